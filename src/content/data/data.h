// What the two readers of a game's own types share.
#ifndef MANX_SRC_CONTENT_DATA_DATA_H
#define MANX_SRC_CONTENT_DATA_DATA_H

#include <manx/content/data_type.h>
#include <manx/content/xml_content.h>

enum {
    MXI_TICKS_PER_SECOND = 10000000 // as .NET counts time
};

// The layouts of MX_DATA_LIST_OF and MX_DATA_DICTIONARY_OF. They are copied into place, since the types differ.
typedef struct MxiDataList {
    char *items;
    int count;
} MxiDataList;

typedef struct MxiDataDictionary {
    char *keys, *items;
    int count;
} MxiDataDictionary;

// A shared resource. Its memory is set aside at the first reference to it, and filled after the main object.
typedef struct MxiDataResource {
    const MxDataType *type;
    void *value;
} MxiDataResource;

// One file's reading. Its functions set mx_error() to a cause alone, and the reader adds the place.
typedef struct MxiDataBuilder {
    const char *path;
    MxArena *arena;
    size_t allocated;
    int depth;
} MxiDataBuilder;

// data.c

size_t mxi_data_size(const MxDataType *type);

// Whether .NET holds it by value. A pointer to such a type is a Nullable<T>, which is one too.
bool mxi_data_is_value_type(const MxDataType *type);

// Fails, as misuse, if the type or any of its own fields is incomplete or of the wrong size.
bool mxi_data_check_type(const MxDataType *type);

// Zeroed values in the arena, within MX_DATA_MAX_SIZE. NULL on failure.
void *mxi_data_alloc(MxiDataBuilder *builder, size_t count, size_t size);
const char *mxi_data_copy_text(MxiDataBuilder *builder, MxText text);

// Counts one more level of nesting, and checks the type. On success, `depth` is for the caller to take back.
bool mxi_data_enter(MxiDataBuilder *builder, const MxDataType *type);

// Gives a class or struct what its constructors would.
void mxi_data_set_defaults(const MxDataType *type, void *value);

void mxi_data_store_integer(void *value, size_t size, uint64_t bits);

// Stores in `value` the path that a reference from the builder's file means, or NULL for an empty one.
bool mxi_data_store_reference(MxiDataBuilder *builder, const char *reference, void *value);

// Stores in `value` a pointer to the resource, which must be of one type wherever it is referred to.
bool mxi_data_store_shared(MxiDataBuilder *builder, MxiDataResource *resource, const MxDataType *type, void *value);

// type_names.c

// Whether a .NET type's name, as XML content or mxi_xnb_plain_type_name spells it, means the type.
bool mxi_data_type_matches(const MxDataType *type, MxText name);

// The same, for the generic arguments of a list or a dictionary.
bool mxi_data_arguments_match(const MxDataType *type, MxText arguments);

// Splits "Name`1<A,B>" or "Name[A,B]" into "Name" and "A,B".
MxText mxi_data_split_name(MxText name, MxText *arguments);

// For errors.
const char *mxi_data_type_name(const MxDataType *type);

// Sets the error for a value whose type is none of `choices`, which end with NULL.
void mxi_data_refuse_type(MxText found, const MxDataType *const *choices);

// xml_content.c

// A Type attribute with the root's aliases expanded, in the arena. NULL on failure.
const char *mxi_xml_content_expand(const MxXmlElement *root, const char *type, MxArena *arena);

// The index of the entry with an ID, or -1.
int mxi_xml_content_find(MxXmlContentEntries entries, MxText id);

// xml_values.c

// How many words of text a value is. 0 for a type that cannot be written so.
int mxi_data_word_count(const MxDataType *type);

// Takes one value's words off the front of `rest`.
bool mxi_data_parse_words(const MxDataType *type, MxText *rest, void *value);

// A constant's name or number, or several with commas between them.
bool mxi_data_parse_enum(const MxDataType *type, MxText text, void *value);

// The readers. `xnb` gets whatever must outlast the values, even after a failure.

bool mxi_data_from_xml(MxiDataBuilder *builder, MxBytes file, const MxDataType *type, void *value);
bool mxi_data_from_xnb(MxiDataBuilder *builder, const MxAssetSource *source, const MxDataType *type, void *value,
                       MxArena *xnb);

#endif
