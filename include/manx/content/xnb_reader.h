// XNA's ContentReader: what an MxXnbTypeReader reads with. After the first failure every call gives zero or NULL, so a
// reader checks only what it dereferences, and stops long loops with mx_xnb_failed.
// Advanced: for a type that had a ContentTypeReader of its own.
#ifndef MANX_CONTENT_XNB_READER_H
#define MANX_CONTENT_XNB_READER_H

#include <manx/content/xnb.h>

MX_BEGIN_DECLS

// The stream, for integers, floats and runs of bytes, and for mx_byte_reader_fail. Its `name` is XNA's AssetName.
MX_API MxByteReader *mx_xnb_bytes(MxXnbReader *reader);

// Whether anything has failed.
MX_API bool mx_xnb_failed(const MxXnbReader *reader);

// The file's header. Xbox 360 files hold pixels, vertices, indices and samples big-endian.
MX_API MxXnbHeader mx_xnb_reader_header(const MxXnbReader *reader);

// The ContentSerializerTypeVersion that the file gives for the type being read.
MX_API int mx_xnb_type_version(const MxXnbReader *reader);

// Zeroed memory that lasts as long as the file's other values. NULL on failure, which fails the reader.
MX_API void *mx_xnb_alloc(MxXnbReader *reader, size_t count, size_t size);

// A 32-bit count of records, each at least `record_size` bytes in the file. Fails if the file is too short for them.
MX_API int mx_xnb_read_count(MxXnbReader *reader, size_t record_size);

// .NET's BinaryReader forms: a byte, an integer of seven bits a byte, and a UTF-8 character.
MX_API bool mx_xnb_read_bool(MxXnbReader *reader);
MX_API int mx_xnb_read_7bit_int(MxXnbReader *reader);
MX_API uint32_t mx_xnb_read_char(MxXnbReader *reader);

// A string with no type number, as from ReadString. "" on failure.
MX_API const char *mx_xnb_read_string(MxXnbReader *reader);

// XNA's ReadRawObject, ReadVector3, ReadMatrix, ReadColor and their like: a value of a known type, with no type number.
// mx_xnb_read_raw(reader, &MX_XNB_VEC3, &position). The type cannot be a list, dictionary or nullable.
MX_API void mx_xnb_read_raw(MxXnbReader *reader, const MxXnbTypeReader *type, void *value);

// XNA's ReadObject: a type number and then a value of that type, or a null object.
MX_API MxXnbObject mx_xnb_read_object(MxXnbReader *reader);

// As mx_xnb_read_object, failing unless the object is of this type. Gives its value.
MX_API void *mx_xnb_read_object_of(MxXnbReader *reader, const MxXnbTypeReader *type);

// A List<T> or T[] object, failing unless every item is of this type. Gives its values as a C array, even those of a
// reference type. A null list is an empty one.
MX_API void *mx_xnb_read_list_of(MxXnbReader *reader, const MxXnbTypeReader *item_type, int *count);

// A string object, as a reflected field holds; NULL for null.
MX_API const char *mx_xnb_read_string_object(MxXnbReader *reader);

// A reference to a shared resource; NULL for none. Shared resources come at the end of the file, so the object is
// filled in only once mx_xnb_decode has returned: keep the pointer, and check its type then.
MX_API const MxXnbObject *mx_xnb_read_shared_resource(MxXnbReader *reader);

// The name of another asset, relative to this file, for mx_content_load_beside in an asset type's `create`. NULL for
// none.
MX_API const char *mx_xnb_read_external_reference(MxXnbReader *reader);

MX_END_DECLS

#endif
