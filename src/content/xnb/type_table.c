// An XNB file begins with the names of the readers that its objects need. This matches them with the ones at hand.
#include <manx/core/error.h>

#include "content/manager.h"
#include "content/xnb/xnb.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_TYPE_NAME = 2048
};

typedef struct Generic {
    const char *prefix;
    const MxXnbTypeReader *reader;
    int argument_count; // that the reader needs the rows of
} Generic;

// A row with no argument count reads its argument itself, so a user's reader for that type may stand in for it.
static const Generic GENERICS[] = {
    {MXI_XNA_CONTENT "ListReader`1<", &MX_XNB_LIST, 1},
    {MXI_XNA_CONTENT "ArrayReader`1<", &MX_XNB_LIST, 1},
    {MXI_XNA_CONTENT "DictionaryReader`2<", &MX_XNB_DICTIONARY, 2},
    {MXI_XNA_CONTENT "NullableReader`1<", &MX_XNB_NULLABLE, 1},
    {MXI_XNA_CONTENT "EnumReader`1<", &MX_XNB_ENUM, 0},
    {MXI_XNA_CONTENT "ReflectiveReader`1<", NULL, 0},
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Also gives what is between the angle brackets.
static const Generic *find_generic(const char *name, MxText *arguments) {
    size_t size = strlen(name);
    for (int i = 0; i < MX_COUNT_OF(GENERICS); i++) {
        size_t start = strlen(GENERICS[i].prefix);
        if (!starts_with(name, GENERICS[i].prefix) || name[size - 1] != '>') continue;
        *arguments = (MxText){name + start, size - start - 1};
        return &GENERICS[i];
    }
    return NULL;
}

static bool matches(const MxXnbTypeReader *reader, MxText name, bool by_target) {
    const char *own = by_target ? reader->target_type : reader->name;
    if (own && starts_with(own, MXI_ANY_NAMESPACE)) {
        own += strlen(MXI_ANY_NAMESPACE);
        for (MxText rest; mx_text_split(name, '.', NULL, &rest);) name = rest;
    }
    return own && mx_text_equals(name, own);
}

static const MxXnbTypeReader *find_in(const MxXnbTypeReader *const *readers, MxText name, bool by_target) {
    for (; readers && *readers; readers++) {
        if (matches(*readers, name, by_target)) return *readers;
    }
    return NULL;
}

static const MxXnbTypeReader *find_reader(const MxXnbDesc *desc, MxText name, bool by_target) {
    if (desc->expected && matches(desc->expected, name, by_target)) return desc->expected;
    for (const MxiAddition *added = desc->content ? mxi_content_additions(desc->content) : NULL; added;
         added = added->next) {
        if (added->xnb_reader && matches(added->xnb_reader, name, by_target)) return added->xnb_reader;
    }
    const MxXnbTypeReader *found = find_in(desc->readers, name, by_target);
    return found ? found : find_in(mxi_xnb_value_readers, name, by_target);
}

static const char *format_target(MxXnbReader *reader, const char *before, MxText text, const char *after) {
    size_t size = strlen(before) + text.size + strlen(after) + 1;
    char *target = mx_xnb_alloc(reader, size, 1);
    if (target) snprintf(target, size, "%s%.*s%s", before, MX_TEXT_ARGS(text), after);
    return target ? target : "";
}

static void identify(MxXnbReader *reader, const MxXnbDesc *desc, MxiXnbType *type) {
    MxText arguments;
    const Generic *generic = find_generic(type->name, &arguments);
    type->reader = find_reader(desc, mx_text(type->name), false);
    type->target = type->reader && type->reader->target_type ? type->reader->target_type : "";
    if (type->reader || !generic) return;
    if (generic->argument_count == 0) {
        type->reader = find_reader(desc, arguments, true);
        type->target = format_target(reader, "", arguments, "");
    }
    if (!type->reader) type->reader = generic->reader;
    if (type->reader == &MX_XNB_NULLABLE) type->target = format_target(reader, "System.Nullable`1<", arguments, ">");
}

bool mxi_xnb_read_types(MxXnbReader *reader, const MxXnbDesc *desc) {
    int count = mx_xnb_read_7bit_int(reader);
    if (count < 0 || count > MX_XNB_MAX_TYPE_READERS) {
        return mx_byte_reader_fail(&reader->bytes, "declares %d type readers; the limit is %d", count,
                                   MX_XNB_MAX_TYPE_READERS);
    }
    reader->types = mx_xnb_alloc(reader, (size_t)count, sizeof *reader->types);
    for (int i = 0; i < count && !reader->bytes.failed; i++) {
        size_t size = (uint32_t)mx_xnb_read_7bit_int(reader);
        if (size == 0 || size > MAX_TYPE_NAME) {
            return mx_byte_reader_fail(&reader->bytes, "a type reader's name has %zu bytes, not 1 to %d", size,
                                       MAX_TYPE_NAME);
        }
        MxText name = {(const char *)mx_byte_reader_bytes(&reader->bytes, size).data, size};
        char *plain = mx_xnb_alloc(reader, size + 1, 1);
        if (!plain) return false;
        if (!mxi_xnb_plain_type_name(name, plain)) {
            return mx_byte_reader_fail(&reader->bytes, "malformed type reader name \"%.*s\"", MX_TEXT_ARGS(name));
        }
        reader->types[i] = (MxiXnbType){.name = plain, .version = mx_byte_reader_i32(&reader->bytes)};
        identify(reader, desc, &reader->types[i]);
    }
    reader->type_count = count;
    return !reader->bytes.failed;
}

MxText mxi_xnb_next_argument(MxText *arguments) {
    size_t size = 0;
    for (int depth = 0; size < arguments->size && (depth > 0 || arguments->data[size] != ','); size++) {
        char c = arguments->data[size];
        depth += (c == '<' || c == '[') - (c == '>' || c == ']');
    }
    MxText argument = {arguments->data, size};
    size_t taken = size < arguments->size ? size + 1 : size;
    *arguments = (MxText){arguments->data + taken, arguments->size - taken};
    return argument;
}

// The row for a value type, made up if the file does not list one; NULL for a reference type.
static const MxiXnbType *find_value_type(MxXnbReader *reader, const MxXnbDesc *desc, MxText target) {
    for (int i = 0; i < reader->type_count; i++) {
        const MxiXnbType *type = &reader->types[i];
        if (type->reader && mx_text_equals(target, type->target)) return type->reader->is_value_type ? type : NULL;
    }
    const MxXnbTypeReader *known = find_reader(desc, target, true);
    MxiXnbType *type = known && known->is_value_type ? mx_xnb_alloc(reader, 1, sizeof *type) : NULL;
    if (type) *type = (MxiXnbType){.name = known->target_type, .reader = known, .target = known->target_type};
    return type;
}

bool mxi_xnb_link_types(MxXnbReader *reader, const MxXnbDesc *desc) {
    for (int i = 0; i < reader->type_count; i++) {
        MxiXnbType *type = &reader->types[i];
        MxText arguments;
        const Generic *generic = find_generic(type->name, &arguments);
        if (!type->reader && (generic || !starts_with(type->name, MXI_XNA_CONTENT))) {
            return mxi_xnb_refuse_type(reader, type);
        }
        for (int k = 0; generic && k < generic->argument_count; k++) {
            type->arguments[k] = find_value_type(reader, desc, mxi_xnb_next_argument(&arguments));
        }
    }
    return !reader->bytes.failed;
}

bool mxi_xnb_refuse_type(MxXnbReader *reader, const MxiXnbType *type) {
    if (strcmp(type->name, MXI_XNA_CONTENT "EffectReader") == 0 ||
        strcmp(type->name, MXI_XNA_CONTENT "EffectMaterialReader") == 0) {
        return mx_byte_reader_fail(&reader->bytes,
                                   "needs a compiled shader (%s), so it loads only as an effect or in a model",
                                   type->name + strlen(MXI_XNA_CONTENT));
    }
    if (type->target[0]) {
        return mx_byte_reader_fail(
            &reader->bytes,
            "no type reader is registered for %s, which ReflectiveReader wrote; describe it to mx_content_load_data",
            type->target);
    }
    return mx_byte_reader_fail(&reader->bytes, "unknown type reader %s", type->name);
}

bool mx_content_add_xnb_reader(MxContentManager *content, const MxXnbTypeReader *type) {
    if (!content || !type || !type->read || (!type->name && !type->target_type)) {
        return mx_error_misuse(
            "mx_content_add_xnb_reader: a reader needs a read function, and a name or a target type");
    }
    for (const MxiAddition *added = mxi_content_additions(content); added; added = added->next) {
        if (added->xnb_reader == type) return true;
    }
    return mxi_content_add(content, (MxiAddition){.xnb_reader = type});
}
