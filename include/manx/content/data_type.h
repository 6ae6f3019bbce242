// A game's own types, each described by one table of fields. The table stands in for .NET's reflection: it reads XNA's
// XML content, and the XNB that XNA built from it, into the same C structs.
#ifndef MANX_CONTENT_DATA_TYPE_H
#define MANX_CONTENT_DATA_TYPE_H

#include <manx/content/xnb.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused.
#define MX_DATA_MAX_SIZE ((size_t)1 << 28) // bytes, of all its values
#define MX_DATA_MAX_DEPTH 128              // of values inside values; a chain of shared resources may be any length

typedef struct MxDataType MxDataType;

// Each kind of .NET type, and what holds it in C. A null is NULL, or an empty or zeroed value.
typedef enum MxDataKind {
    MX_DATA_KIND_CLASS,      // a struct
    MX_DATA_KIND_STRUCT,     // a struct too; an XNB stores the two differently
    MX_DATA_KIND_ENUM,       // an enum, or an integer as wide as the .NET enum
    MX_DATA_KIND_LIST,       // MX_DATA_LIST_OF(item), for a List<T>, a T[] or any other collection
    MX_DATA_KIND_DICTIONARY, // MX_DATA_DICTIONARY_OF(key, item)
    MX_DATA_KIND_POINTER,    // a pointer to the item: for a Nullable<T>, or a class that may be null or holds itself
    MX_DATA_KIND_SHARED,     // a pointer to the item, which is a shared resource
    MX_DATA_KIND_OBJECT,     // an MxDataObject, for a member whose values are of several types
    MX_DATA_KIND_VALUE,      // whatever `reader` makes
} MxDataKind;

// Flags: the properties of XNA's ContentSerializer attribute that change only the XML.
typedef enum MxDataFlags {
    MX_DATA_OPTIONAL = 1, // its element may be missing
    MX_DATA_FLATTEN = 2,  // its members or items are children of its owner's element
} MxDataFlags;

typedef struct MxDataField {
    size_t offset, size;
    const char *name; // of its element
    const MxDataType *type;
    unsigned flags;        // MxDataFlags
    const char *item_name; // a collection's CollectionItemName; NULL for "Item"
} MxDataField;

// A row of a table: MX_DATA_FIELD(Wave, count, "Count", &MX_DATA_INT32). `.flags` and `.item_name` may follow.
#define MX_DATA_FIELD(owner, member, ...) \
    { offsetof(owner, member), sizeof(((owner *)0)->member), .name = __VA_ARGS__ } // NOLINT(bugprone-sizeof-expression)

typedef struct MxDataConstant {
    const char *name;
    int64_t value;
} MxDataConstant;

// Make it a constant that outlives whatever is read with it.
struct MxDataType {
    MxDataKind kind;
    const char *name; // the .NET type's, with or without its namespace, and with no generic arguments
    size_t size;      // of the C type, for a class, struct, enum or value

    // Of a class or struct, in the order of its XML: properties and then fields. They end with a zeroed one.
    const MxDataField *fields;
    const MxDataType *base; // the class that it inherits from, whose struct is the first member of its own
    const void *defaults;   // what its constructor sets, for optional fields; NULL for zeros

    const MxDataConstant *constants; // of an enum, ending with a zeroed one
    const MxDataType *key, *item;
    const MxDataType *const *choices; // of an object, ending with NULL; the first is the member's declared type

    const char *runtime_name;      // its name in an XNB, if ContentSerializerRuntimeType changes that
    const MxXnbTypeReader *reader; // reads it from an XNB, if a ContentTypeWriter of the game's wrote it
};

// What holds a list, a dictionary (in the file's order) and an object.
#define MX_DATA_LIST_OF(item) \
    struct {                  \
        const item *items;    \
        int count;            \
    }
#define MX_DATA_DICTIONARY_OF(key, item) \
    struct {                             \
        const key *keys;                 \
        const item *items;               \
        int count;                       \
    }
typedef struct MxDataObject {
    const MxDataType *type; // one of the choices
    const void *value;
} MxDataObject;

// Types that are made of others, for a table in C outside any function: MX_DATA_LIST(&WAVE).
#define MX_DATA_LIST(item_type) (&(const MxDataType){MX_DATA_KIND_LIST, .item = (item_type)})
#define MX_DATA_DICTIONARY(key_type, item_type) \
    (&(const MxDataType){MX_DATA_KIND_DICTIONARY, .key = (key_type), .item = (item_type)})
#define MX_DATA_POINTER(item_type) (&(const MxDataType){MX_DATA_KIND_POINTER, .item = (item_type)})
#define MX_DATA_SHARED(item_type) (&(const MxDataType){MX_DATA_KIND_SHARED, .item = (item_type)})
#define MX_DATA_OBJECT(...) \
    (&(const MxDataType){MX_DATA_KIND_OBJECT, .choices = (const MxDataType *const[]){__VA_ARGS__, NULL}})

// The types that every table may use, with the C type of their values.
MX_API extern const MxDataType MX_DATA_BOOLEAN, MX_DATA_BYTE, MX_DATA_SBYTE; // bool, uint8_t, int8_t
MX_API extern const MxDataType MX_DATA_INT16, MX_DATA_INT32, MX_DATA_INT64;
MX_API extern const MxDataType MX_DATA_UINT16, MX_DATA_UINT32, MX_DATA_UINT64;
MX_API extern const MxDataType MX_DATA_SINGLE, MX_DATA_DOUBLE, MX_DATA_DECIMAL; // float, double, double
MX_API extern const MxDataType MX_DATA_CHAR;                                    // uint32_t
MX_API extern const MxDataType MX_DATA_STRING;                                  // const char *, UTF-8
MX_API extern const MxDataType MX_DATA_TIME_SPAN;                               // double: seconds
MX_API extern const MxDataType MX_DATA_DATE_TIME;                               // int64_t: .NET's ticks
MX_API extern const MxDataType MX_DATA_EXTERNAL_REFERENCE; // const char *: a name for the manager's load functions
MX_API extern const MxDataType MX_DATA_VEC2, MX_DATA_VEC3, MX_DATA_VEC4, MX_DATA_QUAT, MX_DATA_MATRIX; // MxVec2, ...
MX_API extern const MxDataType MX_DATA_POINT, MX_DATA_RECT, MX_DATA_COLOR, MX_DATA_PLANE, MX_DATA_RAY;
MX_API extern const MxDataType MX_DATA_BOUNDING_BOX, MX_DATA_BOUNDING_SPHERE;
MX_API extern const MxDataType MX_DATA_CURVE; // MxCurveDesc, for mx_curve_create

// The value in an .xnb or .xml file, which the manager owns. Hot reload keeps its address, but not those of the values
// inside it. NULL on failure.
MX_API const void *mx_content_load_data(MxContentManager *content, const char *name, const MxDataType *type);

// The asset type of that, for queueing. Its options are one `const MxDataType *`, and MxAsset.pointer is the value.
MX_API extern const MxAssetType MX_ASSET_DATA;

// The value in either kind of file, with no manager. `name` is for errors, and is where external references start from.
// Release it with mx_data_destroy. NULL on failure.
MX_API void *mx_data_decode(MxBytes file, const char *name, const MxDataType *type);

// Releases a value from mx_data_decode, and everything in it. NULL is allowed.
MX_API void mx_data_destroy(void *value);

MX_END_DECLS

#endif
