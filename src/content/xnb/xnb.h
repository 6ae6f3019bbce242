// The parts of the XNB decoder: the container, the table of type readers, and the objects.
#ifndef MANX_SRC_CONTENT_XNB_XNB_H
#define MANX_SRC_CONTENT_XNB_XNB_H

#include <manx/content/xnb_reader.h>
#include <manx/core/arena.h>

#define MXI_XNA_CONTENT "Microsoft.Xna.Framework.Content."

// Before a class's name in a reader's target type.
#define MXI_ANY_NAMESPACE "*."

enum {
    MXI_XNB_VERSION_XNA_3_0 = 3,
    MXI_XNB_VERSION_XNA_3_1 = 4,
    MXI_XNB_VERSION_XNA_4_0 = 5
};

// A row of a file's table of type readers.
typedef struct MxiXnbType {
    const char *name;              // from mxi_xnb_plain_type_name
    const MxXnbTypeReader *reader; // NULL if it is unknown
    int version;
    const char *target; // the .NET type that it reads, or ""

    // For a list, dictionary or nullable, the rows of the types that it holds; NULL for a reference type.
    const struct MxiXnbType *arguments[2];
} MxiXnbType;

struct MxXnbReader {
    MxByteReader bytes;
    MxXnbHeader header;
    MxArena arena;
    size_t allocated;
    MxiXnbType *types;
    int type_count;
    MxXnbObject *shared;
    int shared_count;
    const MxiXnbType *current;
    int depth;
};

// As mx_xnb_decode, for a file that must hold one of several types (ending with NULL). If there are none, any will do.
MxXnb *mxi_xnb_decode_one_of(MxBytes file, const MxXnbDesc *desc, const MxXnbTypeReader *const *expected);

// As mx_xnb_decode, with a copy of the file inside the result, which can then outlive it.
MxXnb *mxi_xnb_decode_copy(MxBytes file, const MxXnbDesc *desc);

// Reads the header, and points `reader->bytes` at what follows, decompressed into the reader's arena if need be.
// It may stop once it has `wanted` bytes.
bool mxi_xnb_open(MxXnbReader *reader, MxBytes file, const char *name, size_t wanted);

// A .NET type name without its assemblies, and with generic arguments in angle brackets: "List`1<System.Int32>".
// `plain` has room for name.size + 1 bytes. False if the name is malformed.
bool mxi_xnb_plain_type_name(MxText name, char *plain);

// Takes the next of a type's generic arguments, and the comma after it, off the front of `arguments`.
MxText mxi_xnb_next_argument(MxText *arguments);

// Reads the table and finds each row's reader.
bool mxi_xnb_read_types(MxXnbReader *reader, const MxXnbDesc *desc);

// Works out what the generic rows hold. It fails on a reader that is neither XNA's nor known, since there is no telling
// how a list stores that reader's type.
bool mxi_xnb_link_types(MxXnbReader *reader, const MxXnbDesc *desc);

// Fails the reader, saying which type it cannot read.
bool mxi_xnb_refuse_type(MxXnbReader *reader, const MxiXnbType *type);

// Sets the error for a file that holds another type than was asked for.
bool mxi_xnb_refuse_root(const char *file, MxText found, const MxXnbTypeReader *expected);

// The row that the next type number names; NULL for a null object, and on failure.
const MxiXnbType *mxi_xnb_read_type(MxXnbReader *reader);

void mxi_xnb_read_value(MxXnbReader *reader, const MxiXnbType *type, void *value);
MxXnbObject mxi_xnb_read_boxed(MxXnbReader *reader, const MxiXnbType *type);

// The name of a reader's or a row's type for errors, without its namespace.
MxText mxi_xnb_short_name(const char *name);
MxText mxi_xnb_reader_name(const MxXnbTypeReader *type);

// The built-in readers, ending with NULL.
extern const MxXnbTypeReader *const mxi_xnb_value_readers[];

#endif
