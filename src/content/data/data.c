// A game's own types as an asset, and the memory that their values live in.
#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/data/data.h"

#include <string.h>

enum {
    MAX_BASES = 64
};

// The main value comes straight after what owns its parts, so that its address is all that a game needs to keep.
typedef struct Holder {
    MxArena values, xnb;
    size_t size;
    max_align_t root[];
} Holder;

size_t mxi_data_size(const MxDataType *type) {
    switch (type->kind) {
    case MX_DATA_KIND_LIST: return sizeof(MxiDataList);
    case MX_DATA_KIND_DICTIONARY: return sizeof(MxiDataDictionary);
    case MX_DATA_KIND_POINTER:
    case MX_DATA_KIND_SHARED: return sizeof(void *);
    case MX_DATA_KIND_OBJECT: return sizeof(MxDataObject);
    default: return type->size;
    }
}

bool mxi_data_is_value_type(const MxDataType *type) {
    if (type->kind == MX_DATA_KIND_POINTER) type = type->item;
    if (type->kind == MX_DATA_KIND_VALUE) return type->reader && type->reader->is_value_type;
    return type->kind == MX_DATA_KIND_STRUCT || type->kind == MX_DATA_KIND_ENUM;
}

static bool check_fields(const MxDataType *type) {
    int bases = 0;
    for (const MxDataType *base = type->base; base; base = base->base) {
        if (base->size > type->size || !base->name || ++bases > MAX_BASES)
            return mx_error_misuse("the data type %s does not begin with its base", type->name);
    }
    for (const MxDataField *field = type->fields; field && field->name; field++) {
        if (field->type && mxi_data_size(field->type) == field->size && field->offset + field->size <= type->size)
            continue;
        return mx_error_misuse("in the table of %s, the C member for %s is not the size of its data type", type->name,
                               field->name);
    }
    return true;
}

static bool has_plain_choices(const MxDataType *type) {
    for (const MxDataType *const *choice = type->choices; choice && *choice; choice++) {
        MxDataKind kind = (*choice)->kind;
        if (kind == MX_DATA_KIND_POINTER || kind == MX_DATA_KIND_SHARED || kind == MX_DATA_KIND_OBJECT) return false;
    }
    return type->choices && type->choices[0];
}

static bool is_complete(const MxDataType *type) {
    switch (type->kind) {
    case MX_DATA_KIND_CLASS:
    case MX_DATA_KIND_STRUCT: return type->name && type->size > 0;
    case MX_DATA_KIND_ENUM: return type->name && type->size <= 8 && type->size > 0 && !(type->size & (type->size - 1));
    case MX_DATA_KIND_DICTIONARY: return type->key && type->item;
    case MX_DATA_KIND_OBJECT: return has_plain_choices(type);
    case MX_DATA_KIND_VALUE: return type->name && type->reader;
    case MX_DATA_KIND_LIST: return type->item && !type->key;
    default: return type->item && type->item->kind != MX_DATA_KIND_SHARED;
    }
}

bool mxi_data_check_type(const MxDataType *type) {
    if (!is_complete(type) || (type->reader && type->reader->size != mxi_data_size(type))) {
        return mx_error_misuse("the data type %s lacks a name, a size or a part that its kind needs",
                               mxi_data_type_name(type));
    }
    return check_fields(type);
}

bool mxi_data_enter(MxiDataBuilder *builder, const MxDataType *type) {
    if (builder->depth == MX_DATA_MAX_DEPTH)
        return mx_error_set("values are nested more than %d deep", MX_DATA_MAX_DEPTH);
    if (!mxi_data_check_type(type)) return false;
    builder->depth++;
    return true;
}

void *mxi_data_alloc(MxiDataBuilder *builder, size_t count, size_t size) {
    if (size > 0 && count > (MX_DATA_MAX_SIZE - builder->allocated) / size) {
        mx_error_set("the values need more than the limit of %zu bytes", MX_DATA_MAX_SIZE);
        return NULL;
    }
    builder->allocated += count * size;
    return mx_arena_alloc(builder->arena, count, size);
}

const char *mxi_data_copy_text(MxiDataBuilder *builder, MxText text) {
    char *copy = mxi_data_alloc(builder, text.size + 1, 1);
    return copy ? memcpy(copy, text.data, text.size) : NULL;
}

void mxi_data_set_defaults(const MxDataType *type, void *value) {
    memset(value, 0, type->size);
    while (!type->defaults && type->base) type = type->base;
    if (type->defaults) memcpy(value, type->defaults, type->size);
}

void mxi_data_store_integer(void *value, size_t size, uint64_t bits) {
    if (size == 1) memcpy(value, &(uint8_t){(uint8_t)bits}, size);
    if (size == 2) memcpy(value, &(uint16_t){(uint16_t)bits}, size);
    if (size == 4) memcpy(value, &(uint32_t){(uint32_t)bits}, size);
    if (size == 8) memcpy(value, &bits, size);
}

bool mxi_data_store_reference(MxiDataBuilder *builder, const char *reference, void *value) {
    if (!reference || !reference[0]) return true;
    char *path = mx_path_beside(builder->path, reference);
    const char *kept = *(const char **)value = path ? mxi_data_copy_text(builder, mx_text(path)) : NULL;
    mx_free(path);
    return kept != NULL;
}

// Types that are made of others have no one address, since each use of a macro makes another.
static bool is_same_type(const MxDataType *a, const MxDataType *b) {
    if (a == b) return true;
    if (!a || !b || a->kind != b->kind || a->name || b->name) return false;
    if (a->kind != MX_DATA_KIND_OBJECT) return is_same_type(a->key, b->key) && is_same_type(a->item, b->item);
    int at = 0;
    while (a->choices[at] && is_same_type(a->choices[at], b->choices[at])) at++;
    return !a->choices[at] && !b->choices[at];
}

bool mxi_data_store_shared(MxiDataBuilder *builder, MxiDataResource *resource, const MxDataType *type, void *value) {
    if (!mxi_data_check_type(type)) return false;
    if (resource->type && !is_same_type(resource->type, type)) {
        return mx_error_set("one shared resource is referred to as %s and as %s", mxi_data_type_name(resource->type),
                            mxi_data_type_name(type));
    }
    if (!resource->type) *resource = (MxiDataResource){type, mxi_data_alloc(builder, 1, mxi_data_size(type))};
    memcpy(value, &resource->value, sizeof resource->value);
    return resource->value != NULL;
}

static Holder *holder_of(void *value) {
    return (Holder *)(void *)((char *)value - offsetof(Holder, root));
}

void mx_data_destroy(void *value) {
    if (!value) return;
    Holder *holder = holder_of(value);
    mx_arena_free(&holder->values);
    mx_arena_free(&holder->xnb);
    mx_free(holder);
}

static void *decode_source(const MxAssetSource *source, const MxDataType *type) {
    if (type->kind == MX_DATA_KIND_SHARED) {
        mx_error_misuse("a file's main value cannot be a shared resource");
        return NULL;
    }
    Holder *holder = mxi_data_check_type(type) ? mx_alloc(1, sizeof *holder + mxi_data_size(type)) : NULL;
    if (!holder) return NULL;
    holder->size = mxi_data_size(type);
    MxiDataBuilder builder = {.path = source->path, .arena = &holder->values};
    bool ok = mx_xnb_is_recognized(source->bytes)
                  ? mxi_data_from_xnb(&builder, source, type, holder->root, &holder->xnb)
                  : mxi_data_from_xml(&builder, source->bytes, type, holder->root);
    if (ok) return holder->root;
    mx_data_destroy(holder->root);
    return NULL;
}

void *mx_data_decode(MxBytes file, const char *name, const MxDataType *type) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(type)) return NULL;
    return decode_source(&(MxAssetSource){.path = name, .bytes = file}, type);
}

static bool decode(const MxAssetSource *source, void *data) {
    const MxDataType *type = *(const MxDataType *const *)source->options;
    if (!type) return mx_error_misuse("%s: loading data needs its type as the options", source->path);
    *(void **)data = decode_source(source, type);
    return *(void **)data != NULL;
}

static void free_data(void *data) {
    mx_data_destroy(*(void **)data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    (void)source;
    asset->pointer = *(void **)data;
    *(void **)data = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_data_destroy(asset.pointer);
}

// Nothing inside a value points to the main one, so two holders can trade all their bytes.
static bool swap(MxAsset asset, MxAsset fresh) {
    unsigned char *a = (unsigned char *)holder_of(asset.pointer), *b = (unsigned char *)holder_of(fresh.pointer);
    for (size_t i = 0, size = sizeof(Holder) + holder_of(asset.pointer)->size; i < size; i++) {
        unsigned char held = a[i];
        a[i] = b[i], b[i] = held;
    }
    return true;
}

const MxAssetType MX_ASSET_DATA = {
    .name = "data",
    .extensions = (const char *const[]){".xnb", ".xml", NULL},
    .options_size = sizeof(const MxDataType *),
    .data_size = sizeof(void *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

const void *mx_content_load_data(MxContentManager *content, const char *name, const MxDataType *type) {
    return MX_NOT_NULL(type) ? mx_content_load(content, &MX_ASSET_DATA, name, &type).pointer : NULL;
}
