#include "storage/save_json.h"

#include "storage/save_data.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LAYOUT = 1,          // the version of the wrapping around a game's data
    WRAPPING_VALUES = 4, // the outer object and its three plain members
    CHECKSUM_SIZE = 9,
};

// The checksum is of the values and not their text, so it survives new line endings and reformatting.

static uLong hash_number(uLong crc, SaveKind kind, uint64_t number) {
    Bytef bytes[9] = {(Bytef)kind};
    for (int i = 0; i < 8; i++) bytes[i + 1] = (Bytef)(number >> (8 * i));
    return crc32(crc, bytes, sizeof bytes);
}

static uLong hash_text(uLong crc, const char *text) {
    return crc32_z(crc, (const Bytef *)text, strlen(text) + 1);
}

static uLong hash_value(uLong crc, const MxSaveData *value) {
    if (value->key) crc = hash_text(crc, value->key);
    int64_t number = value->kind == SAVE_BOOL ? value->integer : value->count;
    bool is_whole = mxi_save_data_whole_number(value, &number);
    if (value->kind == SAVE_REAL && !is_whole) memcpy(&number, &value->real, sizeof number);
    crc = hash_number(crc, is_whole ? SAVE_INTEGER : value->kind, (uint64_t)number);
    if (value->kind == SAVE_STRING) crc = hash_text(crc, value->string);
    for (int i = 0; i < value->count; i++) crc = hash_value(crc, value->children[i]);
    return crc;
}

static void checksum_of(const MxSaveData *root, int version, char checksum[CHECKSUM_SIZE]) {
    uint32_t crc = (uint32_t)hash_value(hash_number(0, SAVE_INTEGER, (uint64_t)version), root);
    snprintf(checksum, CHECKSUM_SIZE, "%08x", (unsigned)crc);
}

// Bounds the values in JSON text from above, before Jansson allocates for them.
static bool check_limits(MxText text, const char *name) {
    size_t values = 1;
    bool is_in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '"') is_in_string = !is_in_string;
        if (c == '\\') i++;
        if (!is_in_string && (c == ',' || c == '[' || c == '{')) values++;
    }
    if (text.size > MX_SAVE_MAX_SIZE)
        return mx_error_set_at(name, 0, "larger than the limit of %zu bytes", MX_SAVE_MAX_SIZE);
    return values <= MX_SAVE_MAX_VALUES + WRAPPING_VALUES ||
           mx_error_set_at(name, 0, "more values than the limit of %d", MX_SAVE_MAX_VALUES);
}

// Jansson prints every number with one precision, and with the full one 0.1 is 0.10000000000000001.
static bool needs_full_precision(const MxSaveData *value) {
    if (value->kind == SAVE_REAL) {
        char text[32]; // read back in the locale that wrote it
        snprintf(text, sizeof text, "%.*g", DBL_DIG, value->real);
        return strtod(text, NULL) != value->real;
    }
    for (int i = 0; i < value->count; i++) {
        if (needs_full_precision(value->children[i])) return true;
    }
    return false;
}

static json_t *to_json(const MxSaveData *value) {
    switch (value->kind) {
    case SAVE_NULL: return json_null();
    case SAVE_BOOL: return json_boolean(value->integer);
    case SAVE_INTEGER: return json_integer(value->integer);
    case SAVE_REAL: return json_real(value->real);
    case SAVE_STRING: return json_string(value->string);
    case SAVE_LIST:
    case SAVE_OBJECT: break;
    }
    json_t *json = value->kind == SAVE_LIST ? json_array() : json_object();
    for (int i = 0; json && i < value->count; i++) {
        const MxSaveData *child = value->children[i];
        json_t *member = to_json(child);
        if ((child->key ? json_object_set_new(json, child->key, member) : json_array_append_new(json, member)) == 0)
            continue;
        json_decref(json);
        json = NULL;
    }
    return json;
}

bool mxi_save_encode(const MxSaveData *root, const MxSaveFormat *format, const char *name, MxBytes *file) {
    *file = (MxBytes){0};
    char checksum[CHECKSUM_SIZE];
    checksum_of(root, format->version, checksum);
    json_t *json = json_pack("{sisiss*so}", "manx_save", LAYOUT, "version", format->version, "checksum",
                             format->is_editable ? NULL : checksum, "data", to_json(root));
    size_t digits = needs_full_precision(root) ? DBL_DECIMAL_DIG : DBL_DIG;
    size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(digits);
    size_t size = json ? json_dumpb(json, NULL, 0, flags) : 0;
    char *text = size > 0 ? mx_alloc(size + 1, 1) : NULL;
    bool ok = text && json_dumpb(json, text, size, flags) == size;
    json_decref(json);
    *file = mx_bytes(text, size + 1);
    if (ok) text[size] = '\n';
    ok = ok ? check_limits((MxText){text, size + 1}, name) : mx_error_set_at(name, 0, "out of memory");
    if (!ok) mx_bytes_free(file);
    return ok;
}

typedef struct Member {
    const char *key;
    json_t *json;
} Member;

static int compare_members(const void *a, const void *b) {
    return strcmp(((const Member *)a)->key, ((const Member *)b)->key);
}

static bool put_json(MxSaveData *data, const char *key, json_t *json);

// In sorted order each member goes at the end, which keeps a large object from costing the square of its size.
static bool fill_object(MxSaveData *data, json_t *object) {
    Member *members = data ? mx_alloc(json_object_size(object), sizeof *members) : NULL;
    if (!members) return false;
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        members[count++] = (Member){json_object_iter_key(at), json_object_iter_value(at)};
    qsort(members, count, sizeof *members, compare_members);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) ok = put_json(data, members[i].key, members[i].json);
    mx_free(members);
    return ok;
}

static bool fill_list(MxSaveData *data, json_t *array) {
    bool ok = data != NULL;
    for (size_t i = 0; ok && i < json_array_size(array); i++) ok = put_json(data, NULL, json_array_get(array, i));
    return ok;
}

static bool put_json(MxSaveData *data, const char *key, json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT: return fill_object(mx_save_data_set_object(data, key), json);
    case JSON_ARRAY: return fill_list(mx_save_data_set_list(data, key), json);
    case JSON_STRING: return mx_save_data_set_string(data, key, json_string_value(json));
    case JSON_INTEGER: return mx_save_data_set_int64(data, key, json_integer_value(json));
    case JSON_REAL: return mx_save_data_set_double(data, key, json_real_value(json));
    case JSON_NULL: return mxi_save_data_put(data, key, SAVE_NULL) != NULL;
    default: return mx_save_data_set_bool(data, key, json_is_true(json));
    }
}

static bool is_too_deep(json_t *json, int depth) {
    if (!json_is_object(json) && !json_is_array(json)) return false;
    bool is_deep = depth > MX_SAVE_DATA_MAX_DEPTH;
    for (size_t i = 0; !is_deep && i < json_array_size(json); i++)
        is_deep = is_too_deep(json_array_get(json, i), depth + 1);
    for (void *at = json_object_iter(json); !is_deep && at; at = json_object_iter_next(json, at))
        is_deep = is_too_deep(json_object_iter_value(at), depth + 1);
    return is_deep;
}

static MxSaveStatus damaged(const char *name, int line, const char *cause) {
    mx_error_set_at(name, line, "damaged: %s", cause);
    return MX_SAVE_STATUS_DAMAGED;
}

static MxSaveStatus out_of_memory(const char *name) {
    mx_error_set_at(name, 0, "out of memory");
    return MX_SAVE_STATUS_FAILED;
}

// Some JSON tools write 2 as 2.0. Anything but a whole number gives 0.
static json_int_t version_number(const json_t *json, const char *key) {
    MxSaveData value = {.kind = SAVE_REAL, .real = json_number_value(json_object_get(json, key))};
    int64_t number = 0;
    mxi_save_data_whole_number(&value, &number);
    return number;
}

static MxSaveStatus unwrap(json_t *json, const MxSaveFormat *format, const char *name, MxSaveData **root,
                           int *version) {
    json_int_t layout = version_number(json, "manx_save");
    json_int_t stored = version_number(json, "version");
    json_t *data = json_object_get(json, "data");
    if (layout > LAYOUT) {
        mx_error_set_at(name, 0, "written by a newer Manx (layout %lld; this one reads %d)", layout, LAYOUT);
        return MX_SAVE_STATUS_NEWER;
    }
    if (layout < 1 || stored < 1 || !json_is_object(data))
        return damaged(name, 0, "it needs the numbers \"manx_save\" and \"version\", and the object \"data\"");
    if (stored > format->version) {
        mx_error_set_at(name, 0, "written by a newer version of the game (format %lld; this one reads up to %d)",
                        stored, format->version);
        return MX_SAVE_STATUS_NEWER;
    }
    if (is_too_deep(data, 1)) return damaged(name, 0, "its values are nested too deep");
    *version = (int)stored;
    *root = mx_save_data_create();
    if (!fill_object(*root, data)) return out_of_memory(name);
    if (format->is_editable) return MX_SAVE_STATUS_OK;

    char checksum[CHECKSUM_SIZE];
    checksum_of(*root, *version, checksum);
    bool is_intact = mx_text_equals(mx_text(json_string_value(json_object_get(json, "checksum"))), checksum);
    return is_intact ? MX_SAVE_STATUS_OK : damaged(name, 0, "its checksum does not match its values");
}

MxSaveStatus mxi_save_decode(MxBytes file, const MxSaveFormat *format, const char *name, MxSaveData **root,
                             int *version) {
    *root = NULL;
    char *text = mx_text_decode(file, name);
    if (!text) return strstr(mx_error(), "out of memory") ? MX_SAVE_STATUS_FAILED : damaged(name, 0, "it is not text");
    MxSaveStatus status = MX_SAVE_STATUS_DAMAGED;
    if (check_limits(mx_text(text), name)) {
        json_error_t error;
        json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
        if (json) {
            status = unwrap(json, format, name, root, version);
        } else {
            bool is_damage = json_error_code(&error) != json_error_out_of_memory && error.text[0] != '\0';
            status = is_damage ? damaged(name, error.line > 0 ? error.line : 0, error.text) : out_of_memory(name);
        }
        json_decref(json);
    }
    mx_free(text);
    if (status == MX_SAVE_STATUS_OK) return status;
    mx_save_data_destroy(*root);
    *root = NULL;
    return status;
}
