// Reads what XNA's ReflectiveWriter wrote, guided by a table of fields. The file has no names for members: each comes
// in turn, a value type bare, and any other after the number of its type.
#include <manx/core/error.h>

#include "content/data/data.h"
#include "content/xnb/xnb.h"

#include <string.h>

typedef struct Reader {
    MxiDataBuilder *builder;
    MxXnbReader xnb;
    MxiDataResource *resources;
    bool has_member; // the error names one
} Reader;

static bool read_member(Reader *reader, const MxDataType *type, void *value);

// Puts the place before the cause in mx_error(), unless the stream has failed already and done so.
static bool fail(Reader *reader) {
    return mx_byte_reader_fail(&reader->xnb.bytes, "%s", mx_error());
}

// The argument of a row that is for this generic reader of XNA's; empty for any other row.
static MxText row_target(const MxiXnbType *row, const char *generic) {
    MxText arguments, stem = mxi_data_split_name(mx_text(row->name), &arguments);
    return mx_text_equals(stem, generic) ? arguments : mx_text("");
}

static bool is_own_reader(const MxDataType *type, const MxiXnbType *row) {
    return type->reader && type->reader->name && strcmp(type->reader->name, row->name) == 0;
}

static bool row_matches(const MxDataType *type, const MxiXnbType *row) {
    if (is_own_reader(type, row)) return true;
    MxText reflected = row_target(row, MXI_XNA_CONTENT "ReflectiveReader");
    switch (type->kind) {
    case MX_DATA_KIND_ENUM: return mxi_data_type_matches(type, row_target(row, MXI_XNA_CONTENT "EnumReader"));
    case MX_DATA_KIND_LIST:
    case MX_DATA_KIND_DICTIONARY:
        if (reflected.size > 0) return mxi_data_type_matches(type, reflected);
        if (row->reader != (type->kind == MX_DATA_KIND_LIST ? &MX_XNB_LIST : &MX_XNB_DICTIONARY)) return false;
        mxi_data_split_name(mx_text(row->name), &reflected);
        return mxi_data_arguments_match(type, reflected);
    default: return reflected.size > 0 && mxi_data_type_matches(type, reflected);
    }
}

// Which of `choices` the row is for. NULL on failure.
static const MxDataType *choose_type(const MxiXnbType *row, const MxDataType *const *choices) {
    for (const MxDataType *const *choice = choices; *choice; choice++) {
        if (row_matches(*choice, row)) return *choice;
    }
    if (strncmp(row->name, MXI_XNA_CONTENT, strlen(MXI_XNA_CONTENT)) != 0) {
        mx_error_set("a ContentTypeWriter wrote this, so its data type needs a `reader` named \"%s\"", row->name);
    } else {
        mxi_data_refuse_type(mx_text(row->target[0] ? row->target : row->name + strlen(MXI_XNA_CONTENT)), choices);
    }
    return NULL;
}

static bool read_members(Reader *reader, const MxDataType *type, char *value) {
    if (type->base && !(mxi_data_check_type(type->base) && read_members(reader, type->base, value))) return false;
    for (const MxDataField *field = type->fields; field && field->name; field++) {
        if (read_member(reader, field->type, value + field->offset)) continue;
        fail(reader);
        // The innermost member is the one that helps to mend a table.
        if (!reader->has_member) mx_error_set("%s, in %s of %s", mx_error(), field->name, type->name);
        reader->has_member = true;
        return false;
    }
    return true;
}

// A list is a dictionary with no keys.
static bool read_collection(Reader *reader, const MxDataType *type, void *value) {
    size_t key_size = type->key ? mxi_data_size(type->key) : 0, item_size = mxi_data_size(type->item);
    MxiDataDictionary all = {.count = mx_xnb_read_count(&reader->xnb, 1)};
    all.keys = mxi_data_alloc(reader->builder, (size_t)all.count, key_size);
    all.items = all.keys ? mxi_data_alloc(reader->builder, (size_t)all.count, item_size) : NULL;
    for (size_t i = 0; all.items && i < (size_t)all.count; i++) {
        if (type->key && !read_member(reader, type->key, all.keys + i * key_size)) return false;
        if (!read_member(reader, type->item, all.items + i * item_size)) return false;
    }
    if (type->kind == MX_DATA_KIND_LIST) memcpy(value, &(MxiDataList){all.items, all.count}, sizeof(MxiDataList));
    if (type->kind != MX_DATA_KIND_LIST) memcpy(value, &all, sizeof all);
    return all.items != NULL;
}

static bool read_enum(Reader *reader, const MxDataType *type, void *value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < type->size; i++) bits |= (uint64_t)mx_byte_reader_u8(&reader->xnb.bytes) << 8 * i;
    mxi_data_store_integer(value, type->size, bits);
    return true;
}

// What follows a value's type number, if it has one. `row` is NULL if it has none.
static bool read_bare(Reader *reader, const MxDataType *type, const MxiXnbType *row, void *value) {
    if (type == &MX_DATA_EXTERNAL_REFERENCE)
        return mxi_data_store_reference(reader->builder, mx_xnb_read_external_reference(&reader->xnb), value);
    if (type->reader && (!row || type->kind == MX_DATA_KIND_VALUE || is_own_reader(type, row))) {
        mx_xnb_read_raw(&reader->xnb, type->reader, value);
        return true;
    }
    if (type->kind == MX_DATA_KIND_ENUM) return read_enum(reader, type, value);
    if (type->kind == MX_DATA_KIND_LIST || type->kind == MX_DATA_KIND_DICTIONARY)
        return read_collection(reader, type, value);
    mxi_data_set_defaults(type, value);
    return read_members(reader, type, value);
}

// A value whose type number has been read, and is not that of null.
static bool read_numbered(Reader *reader, const MxDataType *type, const MxiXnbType *row, void *value) {
    bool is_object = type->kind == MX_DATA_KIND_OBJECT, is_apart = is_object || type->kind == MX_DATA_KIND_POINTER;
    if (!is_apart)
        return choose_type(row, (const MxDataType *const[]){type, NULL}) && read_bare(reader, type, row, value);
    const MxDataType *inner = is_object ? choose_type(row, type->choices) : type->item;
    if (!inner || !mxi_data_enter(reader->builder, inner)) return false;
    void *item = mxi_data_alloc(reader->builder, 1, mxi_data_size(inner));
    bool ok = item && read_numbered(reader, inner, row, item);
    reader->builder->depth--;
    if (is_object) *(MxDataObject *)value = (MxDataObject){inner, item};
    if (!is_object) memcpy(value, &item, sizeof item);
    return ok;
}

static bool read_object(Reader *reader, const MxDataType *type, void *value) {
    const MxiXnbType *row = mxi_xnb_read_type(&reader->xnb);
    return (!row || read_numbered(reader, type, row, value)) && !reader->xnb.bytes.failed;
}

static bool read_shared(Reader *reader, const MxDataType *type, void *value) {
    const MxXnbObject *shared = mx_xnb_read_shared_resource(&reader->xnb);
    return !shared ||
           mxi_data_store_shared(reader->builder, &reader->resources[shared - reader->xnb.shared], type->item, value);
}

static bool read_nullable(Reader *reader, const MxDataType *type, void *value) {
    if (!mx_xnb_read_bool(&reader->xnb)) return true;
    void *item = mxi_data_alloc(reader->builder, 1, mxi_data_size(type->item));
    memcpy(value, &item, sizeof item);
    return item && read_member(reader, type->item, item);
}

static bool read_member(Reader *reader, const MxDataType *type, void *value) {
    if (!mxi_data_enter(reader->builder, type)) return false;
    memset(value, 0, mxi_data_size(type));
    bool ok = type->kind == MX_DATA_KIND_SHARED    ? read_shared(reader, type, value)
              : !mxi_data_is_value_type(type)      ? read_object(reader, type, value)
              : type->kind == MX_DATA_KIND_POINTER ? read_nullable(reader, type, value)
                                                   : read_bare(reader, type, NULL, value);
    reader->builder->depth--;
    return ok && !reader->xnb.bytes.failed;
}

// XNA writes each resource after the first reference to it, so its type is known by then.
static bool read_resources(Reader *reader) {
    for (int i = 0; i < reader->xnb.shared_count; i++) {
        MxiDataResource resource = reader->resources[i];
        if (resource.type) {
            if (!read_object(reader, resource.type, resource.value)) return false;
            continue;
        }
        // A type's own `reader` may have referred to it.
        reader->xnb.shared[i] = mx_xnb_read_object(&reader->xnb);
        if (reader->xnb.bytes.failed)
            return mx_error_set("%s; no field refers to shared resource %d, so a table may lack one", mx_error(),
                                i + 1);
    }
    return true;
}

static void refuse_nested(MxXnbReader *reader, void *value) {
    (void)value;
    mx_byte_reader_fail(&reader->bytes, "no type reader is registered for %s", reader->current->name);
}

static bool open_file(Reader *reader, const MxAssetSource *source) {
    // A type's own `reader` may use the usual functions, which need every row to have a reader.
    static const MxXnbTypeReader IN_A_TABLE = {.name = "a type of the game's", .size = 1, .read = refuse_nested};
    MxXnbReader *xnb = &reader->xnb;
    MxXnbDesc desc = {.name = source->path, .content = source->content};
    // Values may point into the file.
    void *copy = mx_arena_alloc(&xnb->arena, source->bytes.size, 1);
    if (!copy) return false;
    MxBytes file = mx_bytes(memcpy(copy, source->bytes.data, source->bytes.size), source->bytes.size);
    if (!mxi_xnb_open(xnb, file, source->path, SIZE_MAX) || !mxi_xnb_read_types(xnb, &desc)) return false;
    for (int i = 0; i < xnb->type_count; i++) {
        if (!xnb->types[i].reader) xnb->types[i].reader = &IN_A_TABLE;
    }
    xnb->shared_count = mx_xnb_read_7bit_int(xnb);
    if (!mxi_xnb_link_types(xnb, &desc) || !mx_byte_reader_require(&xnb->bytes, (uint32_t)xnb->shared_count, 1))
        return false;
    xnb->shared = mx_xnb_alloc(xnb, (size_t)xnb->shared_count, sizeof *xnb->shared);
    reader->resources = mx_xnb_alloc(xnb, (size_t)xnb->shared_count, sizeof *reader->resources);
    return !xnb->bytes.failed;
}

static bool read_file(Reader *reader, const MxDataType *type, void *value) {
    if (!read_object(reader, type, value) || !read_resources(reader)) return fail(reader);
    size_t left = mx_byte_reader_remaining(&reader->xnb.bytes);
    return left == 0 || mx_byte_reader_fail(&reader->xnb.bytes, "%zu bytes are left over: a table lacks a field", left);
}

bool mxi_data_from_xnb(MxiDataBuilder *builder, const MxAssetSource *source, const MxDataType *type, void *value,
                       MxArena *xnb) {
    Reader reader = {.builder = builder};
    bool ok = open_file(&reader, source) && read_file(&reader, type, value);
    *xnb = reader.xnb.arena;
    return ok;
}
