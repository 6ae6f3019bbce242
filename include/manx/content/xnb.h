// XNB files, as XNA and MonoGame write them, decoded to plain data. For a type of your own, see data_type.h, or
// xnb_reader.h if it had a ContentTypeReader.
#ifndef MANX_CONTENT_XNB_H
#define MANX_CONTENT_XNB_H

#include <manx/content/asset_type.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused.
#define MX_XNB_MAX_SIZE ((size_t)1 << 29) // bytes, of the decompressed file and again of its values
#define MX_XNB_MAX_TYPE_READERS 1024
#define MX_XNB_MAX_DEPTH 64 // of objects inside objects

typedef struct MxXnb MxXnb;
typedef struct MxXnbReader MxXnbReader;

// XNA's ContentTypeReader: how one .NET type is read. Make it a constant: its address is its identity.
typedef struct MxXnbTypeReader {
    // The reader's and the type's full .NET names, with no assembly: "MyGame.LevelReader" and "MyGame.Level". A type
    // that XNA wrote by reflection needs no `name`.
    const char *name;
    const char *target_type;

    bool is_value_type; // a .NET struct, which lists store with no type number
    size_t size;        // of the C value

    // Fills the zeroed `value`. Memory comes from mx_xnb_alloc, so there is nothing to release. It may run on a worker
    // thread. To refuse the file, call mx_byte_reader_fail on mx_xnb_bytes(reader).
    void (*read)(MxXnbReader *reader, void *value);
} MxXnbTypeReader;

// A value and the reader that made it; both are NULL for .NET's null.
typedef struct MxXnbObject {
    const MxXnbTypeReader *type;
    void *value;
} MxXnbObject;

// A List<T> or a T[]. Items of a value type are packed in `items`, as a C array of that type. Otherwise `item_type` is
// NULL and `items` is an array of MxXnbObject. mx_xnb_list_at works for both.
typedef struct MxXnbList {
    const MxXnbTypeReader *item_type;
    int count;
    void *items;
} MxXnbList;

// A Dictionary<K, V>, in the file's order.
typedef struct MxXnbDictionary {
    MxXnbList keys, values;
} MxXnbDictionary;

// The readers that every file may use, with the C type of their values. image.h and font_data.h have the others.
MX_API extern const MxXnbTypeReader MX_XNB_BOOLEAN, MX_XNB_BYTE, MX_XNB_SBYTE; // bool, uint8_t, int8_t
MX_API extern const MxXnbTypeReader MX_XNB_INT16, MX_XNB_INT32, MX_XNB_INT64;
MX_API extern const MxXnbTypeReader MX_XNB_UINT16, MX_XNB_UINT32, MX_XNB_UINT64;
MX_API extern const MxXnbTypeReader MX_XNB_SINGLE, MX_XNB_DOUBLE, MX_XNB_DECIMAL; // float, double, double
MX_API extern const MxXnbTypeReader MX_XNB_CHAR;                                  // uint32_t
MX_API extern const MxXnbTypeReader MX_XNB_STRING;                                // const char *, UTF-8
MX_API extern const MxXnbTypeReader MX_XNB_TIME_SPAN, MX_XNB_DATE_TIME;           // int64_t ticks of 100 ns
MX_API extern const MxXnbTypeReader MX_XNB_ENUM;                                  // int32_t
MX_API extern const MxXnbTypeReader MX_XNB_NULLABLE;                              // MxXnbObject
MX_API extern const MxXnbTypeReader MX_XNB_LIST;                                  // MxXnbList, for arrays too
MX_API extern const MxXnbTypeReader MX_XNB_DICTIONARY;                            // MxXnbDictionary
MX_API extern const MxXnbTypeReader MX_XNB_EXTERNAL_REFERENCE; // const char *: see mx_xnb_read_external_reference
MX_API extern const MxXnbTypeReader MX_XNB_VEC2, MX_XNB_VEC3, MX_XNB_VEC4, MX_XNB_QUAT, MX_XNB_MATRIX; // MxVec2, ...
MX_API extern const MxXnbTypeReader MX_XNB_POINT, MX_XNB_RECT, MX_XNB_COLOR, MX_XNB_PLANE, MX_XNB_RAY;
MX_API extern const MxXnbTypeReader MX_XNB_BOUNDING_BOX, MX_XNB_BOUNDING_SPHERE;
MX_API extern const MxXnbTypeReader MX_XNB_BOUNDING_FRUSTUM; // MxMatrix
MX_API extern const MxXnbTypeReader MX_XNB_CURVE;            // MxCurveDesc, for mx_curve_create

// An item; a null object if `index` is out of range.
MX_API MxXnbObject mx_xnb_list_at(const MxXnbList *list, int index);

// The value for a string key; a null object if there is none.
MX_API MxXnbObject mx_xnb_dictionary_find(const MxXnbDictionary *dictionary, const char *key);

typedef enum MxXnbCompression {
    MX_XNB_COMPRESSION_NONE,
    MX_XNB_COMPRESSION_LZX,
    MX_XNB_COMPRESSION_LZ4,
} MxXnbCompression;

typedef struct MxXnbHeader {
    char platform; // 'w' Windows, 'x' Xbox 360, 'm' Windows Phone, 'd' DesktopGL, ...
    int version;   // 5 for XNA 4.0 and MonoGame, 4 for XNA 3.1, 3 for XNA 3.0
    bool is_hi_def;
    MxXnbCompression compression;
} MxXnbHeader;

typedef struct MxXnbDesc {
    const char *name;                      // of the file, for errors
    const MxXnbTypeReader *expected;       // refuse a file that holds anything else; it counts as one of `readers`
    const MxXnbTypeReader *const *readers; // beyond the built-in ones, ending with NULL; may be NULL
    const MxContentManager *content;       // whose added readers are used too; may be NULL
} MxXnbDesc;

// Whether the bytes begin as an XNB file does.
MX_API bool mx_xnb_is_recognized(MxBytes file);

// Whether it is an XNB file whose main object is read by `type`. It decompresses only the start, and is false if that
// is damaged.
MX_API bool mx_xnb_holds(MxBytes file, const MxXnbTypeReader *type);

// The first type in a file that only its game can read: one that was written by reflection, or the name of a reader
// that is not XNA's. Release it with mx_free. NULL if there is none, or the start of the file is damaged.
// Advanced: for tools.
MX_API char *mx_xnb_find_game_type(MxBytes file);

// Decodes a whole file. Values may point into `file`, which must outlive the result. NULL on failure.
MX_API MxXnb *mx_xnb_decode(MxBytes file, const MxXnbDesc *desc);

// Releases the file's values. NULL is allowed.
MX_API void mx_xnb_destroy(MxXnb *xnb);

// The file's header, and its main object, which is never null. NULL gives zeroed ones, and keeps the decoder's error.
MX_API MxXnbHeader mx_xnb_header(const MxXnb *xnb);
MX_API MxXnbObject mx_xnb_root(const MxXnb *xnb);

// Lets every XNB that this manager loads use a reader, ahead of the built-in ones.
MX_API bool mx_content_add_xnb_reader(MxContentManager *content, const MxXnbTypeReader *type);

// An XNB file as plain data; MxAsset.pointer is its root, a const MxXnbObject *.
MX_API extern const MxAssetType MX_ASSET_XNB;

// The value in an XNB file, which the manager owns: mx_content_load_xnb(content, "names", &MX_XNB_LIST). A reader of
// your own is added to the manager by this. NULL on failure, or if the file holds another type.
MX_API const void *mx_content_load_xnb(MxContentManager *content, const char *name, const MxXnbTypeReader *type);

MX_END_DECLS

#endif
