// Matches the names of .NET types in a file with the types of a table.
#include <manx/core/error.h>

#include "content/data/data.h"
#include "content/xnb/xnb.h"

#include <string.h>

// C#'s own names, which XML content prefers.
static const struct {
    const char *keyword;
    const MxDataType *type;
} KEYWORDS[] = {
    {"bool", &MX_DATA_BOOLEAN},  {"byte", &MX_DATA_BYTE},       {"sbyte", &MX_DATA_SBYTE},   {"short", &MX_DATA_INT16},
    {"int", &MX_DATA_INT32},     {"long", &MX_DATA_INT64},      {"ushort", &MX_DATA_UINT16}, {"uint", &MX_DATA_UINT32},
    {"ulong", &MX_DATA_UINT64},  {"float", &MX_DATA_SINGLE},    {"double", &MX_DATA_DOUBLE}, {"char", &MX_DATA_CHAR},
    {"string", &MX_DATA_STRING}, {"decimal", &MX_DATA_DECIMAL},
};

const char *mxi_data_type_name(const MxDataType *type) {
    if (type->name) return type->name;
    switch (type->kind) {
    case MX_DATA_KIND_LIST: return "a list of the table's item type";
    case MX_DATA_KIND_DICTIONARY: return "a dictionary of the table's types";
    case MX_DATA_KIND_OBJECT: return "an object of the table's choices";
    default: return type->item && type->item->name ? type->item->name : "a type with no name";
    }
}

void mxi_data_refuse_type(MxText found, const MxDataType *const *choices) {
    mx_error_set("holds %.*s, not %s%s", MX_TEXT_ARGS(found), mxi_data_type_name(choices[0]),
                 choices[1] ? " or another of the table's choices" : "");
}

MxText mxi_data_split_name(MxText name, MxText *arguments) {
    size_t stem = 0;
    while (stem < name.size && !strchr("`<[", name.data[stem])) stem++;
    size_t open = stem;
    while (open < name.size && !strchr("<[", name.data[open])) open++;
    *arguments = open + 1 < name.size ? (MxText){name.data + open + 1, name.size - open - 2} : mx_text("");
    return (MxText){name.data, stem};
}

// Either name may leave out its namespace, and a nested type may follow a dot or a plus.
static bool names_agree(const char *own_name, MxText found) {
    MxText own = mx_text(own_name);
    if (own.size == 0 || found.size == 0) return false;
    while (own.size > 0 && found.size > 0) {
        char a = own.data[--own.size], b = found.data[--found.size];
        if ((a == '+' ? '.' : a) != (b == '+' ? '.' : b)) return false;
    }
    MxText rest = own.size > 0 ? own : found;
    return rest.size == 0 || strchr(".+", rest.data[rest.size - 1]);
}

// What a member can hold is checked again when each of its values is read, so here an object fits any name.
static bool argument_matches(const MxDataType *type, MxText name) {
    return type->kind == MX_DATA_KIND_OBJECT || type == &MX_DATA_EXTERNAL_REFERENCE ||
           mxi_data_type_matches(type, mx_text_trim(name));
}

bool mxi_data_arguments_match(const MxDataType *type, MxText arguments) {
    if (!type->item) return false;
    if (type->key && !argument_matches(type->key, mxi_xnb_next_argument(&arguments))) return false;
    return argument_matches(type->item, mxi_xnb_next_argument(&arguments)) && arguments.size == 0;
}

bool mxi_data_type_matches(const MxDataType *type, MxText name) {
    bool is_array = name.size > 2 && memcmp(name.data + name.size - 2, "[]", 2) == 0;
    MxText arguments, stem = mxi_data_split_name(name, &arguments);
    switch (type->kind) {
    case MX_DATA_KIND_POINTER:
    case MX_DATA_KIND_SHARED:
        return mxi_data_arguments_match(type, !is_array && names_agree("System.Nullable", stem) ? arguments : name);
    case MX_DATA_KIND_LIST:
    case MX_DATA_KIND_DICTIONARY:
        if (is_array) return mxi_data_arguments_match(type, (MxText){name.data, name.size - 2});
        // A collection class of the game's own is known by the name that the table gives it.
        return names_agree(type->name, stem) || mxi_data_arguments_match(type, arguments);
    default: break;
    }
    for (int i = 0; i < MX_COUNT_OF(KEYWORDS); i++) {
        if (mx_text_equals(name, KEYWORDS[i].keyword)) return type == KEYWORDS[i].type;
    }
    return !is_array && (names_agree(type->name, stem) || names_agree(type->runtime_name, stem));
}
