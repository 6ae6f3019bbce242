// Errors, memory, and typed members of JSON objects.
#include <manx/core/error.h>
#include <manx/core/log.h>

#include "content/model/gltf/reader.h"

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Sparse and compressed data grow when they are read, but real files stay far below this.
static const uint64_t FREE_BYTES = 64 << 20, GROWTH = 256, MOST_BYTES = (uint64_t)1 << 32;

static const char *const LIST_NAMES[MXI_GLTF_LIST_COUNT] = {
    "accessors", "animations", "buffers",  "bufferViews", "cameras", "images",   "materials",
    "meshes",    "nodes",      "samplers", "scenes",      "skins",   "textures", "lights",
};

typedef struct Place {
    char text[40];
} Place;

static Place describe(MxiGltfObject where) {
    Place place = {""};
    if (where.list < MXI_GLTF_LIST_COUNT) {
        snprintf(place.text, sizeof place.text, "%s[%d]: ", LIST_NAMES[where.list], where.index);
    }
    return place;
}

bool mxi_gltf_fail(MxiGltf *gltf, MxiGltfObject where, const char *format, ...) {
    if (gltf->failed) return false;
    gltf->failed = true;
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mx_error_set_at(gltf->source->path, 0, "%s%s", describe(where).text, cause);
}

bool mxi_gltf_check(MxiGltf *gltf, MxiGltfObject where, bool ok) {
    return ok || mxi_gltf_fail(gltf, where, "%s", mx_error());
}

void mxi_gltf_warn(MxiGltf *gltf, MxiGltfObject where, const char *message) {
    for (int i = 0; i < gltf->warning_count; i++) {
        if (gltf->warnings[i] == message) return;
    }
    if (gltf->failed) return;
    assert(gltf->warning_count < MXI_GLTF_MAX_WARNINGS);
    gltf->warnings[gltf->warning_count++] = message;
    mx_log(MX_LOG_LEVEL_WARNING, "%s: %s%s", gltf->source->path, describe(where).text, message);
}

bool mxi_gltf_spend(MxiGltf *gltf, size_t count, size_t size) {
    uint64_t allowed = FREE_BYTES + GROWTH * gltf->input_size;
    if (allowed > MOST_BYTES) allowed = MOST_BYTES;
    if (count > MOST_BYTES - 1 || size > MOST_BYTES - 1 || (uint64_t)count * size > allowed - gltf->spent) {
        return mxi_gltf_fail(gltf, gltf->root, "decoding it needs more than the limit of %u MiB for a file of its size",
                             (unsigned)(allowed >> 20));
    }
    gltf->spent += (uint64_t)count * size;
    return !gltf->failed;
}

static void *allocate(MxiGltf *gltf, MxArena *arena, size_t count, size_t size) {
    if (!mxi_gltf_spend(gltf, count, size)) return NULL;
    void *memory = mx_arena_alloc(arena, count, size);
    mxi_gltf_check(gltf, gltf->root, memory != NULL);
    return memory;
}

void *mxi_gltf_alloc(MxiGltf *gltf, size_t count, size_t size) {
    return allocate(gltf, &gltf->data->arena, count, size);
}

void *mxi_gltf_alloc_bulk(MxiGltf *gltf, size_t count, size_t size) {
    return allocate(gltf, &gltf->data->bulk_arena, count, size);
}

void *mxi_gltf_scratch(MxiGltf *gltf, size_t count, size_t size) {
    return allocate(gltf, &gltf->scratch, count, size);
}

void *mxi_gltf_keep(MxiGltf *gltf, const void *items, size_t count, size_t size) {
    void *copy = mxi_gltf_alloc(gltf, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *mxi_gltf_keep_string(MxiGltf *gltf, const char *string) {
    return mxi_gltf_keep(gltf, string, strlen(string) + 1, 1);
}

void *mxi_gltf_append(MxiGltf *gltf, void *array, int *count, size_t size) {
    if (!mxi_gltf_spend(gltf, 2, size)) return NULL; // an array that doubles leaves its earlier copies behind
    void *item = mx_arena_append(&gltf->scratch, array, count, size);
    mxi_gltf_check(gltf, gltf->root, item != NULL);
    return item;
}

static MxiGltfObject inside(MxiGltfObject object, json_t *json) {
    return (MxiGltfObject){.json = json, .list = object.list, .index = object.index};
}

static json_t *member(const MxiGltf *gltf, MxiGltfObject object, const char *key) {
    json_t *value = gltf->failed || !object.json ? NULL : json_object_get(object.json, key);
    return json_is_null(value) ? NULL : value;
}

static json_t *typed_member(MxiGltf *gltf, MxiGltfObject object, const char *key, json_type type, const char *what) {
    json_t *value = member(gltf, object, key);
    if (!value || json_typeof(value) == type) return value;
    mxi_gltf_fail(gltf, object, "\"%s\" is not %s", key, what);
    return NULL;
}

json_t *mxi_gltf_json_object(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    return typed_member(gltf, object, key, JSON_OBJECT, "an object");
}

MxiGltfObject mxi_gltf_array(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    return inside(object, typed_member(gltf, object, key, JSON_ARRAY, "an array"));
}

MxiGltfObject mxi_gltf_table(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    const json_t *value = member(gltf, object, key);
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;
    if (number < 0 || number >= gltf->records.list_count) return mxi_gltf_array(gltf, object, key);
    MxiGltfObject array = inside(object, NULL);
    array.record = &gltf->records.items[gltf->records.lists[number].first];
    array.record_count = gltf->records.lists[number].count;
    return array;
}

const char *mxi_gltf_string(MxiGltf *gltf, MxiGltfObject object, const char *key, const char *otherwise) {
    const char *string = object.record ? mxi_gltf_record_word(object.record, key)
                                       : json_string_value(typed_member(gltf, object, key, JSON_STRING, "a string"));
    return string ? string : otherwise;
}

bool mxi_gltf_bool(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    if (object.record) return mxi_gltf_record_int(object.record, key) == 1;
    const json_t *value = member(gltf, object, key);
    if (value && !json_is_boolean(value)) mxi_gltf_fail(gltf, object, "\"%s\" is not true or false", key);
    return json_is_true(value);
}

static float to_float(MxiGltf *gltf, MxiGltfObject object, const char *key, const json_t *value) {
    double number = json_number_value(value);
    if (json_is_number(value) && fabs(number) <= FLT_MAX) return (float)number;
    mxi_gltf_fail(gltf, object, "\"%s\" holds something that is not a number, or is too large", key);
    return 0;
}

float mxi_gltf_number(MxiGltf *gltf, MxiGltfObject object, const char *key, float otherwise) {
    const json_t *value = member(gltf, object, key);
    return value ? to_float(gltf, object, key, value) : otherwise;
}

bool mxi_gltf_numbers(MxiGltf *gltf, MxiGltfObject object, const char *key, void *floats, int count) {
    MxiGltfObject array = mxi_gltf_array(gltf, object, key);
    if (!array.json) return false;
    if (mxi_gltf_length(array) != count) return mxi_gltf_fail(gltf, object, "\"%s\" must have %d numbers", key, count);
    for (size_t i = 0; i < (size_t)count; i++) {
        float number = mxi_gltf_number_at(gltf, array, (int)i, key);
        memcpy((uint8_t *)floats + i * sizeof number, &number, sizeof number);
    }
    return !gltf->failed;
}

// glTF allows an integer to be written as 1.0. -1 if it is not one from 0 to INT_MAX.
static int to_int(const json_t *value) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= INT_MAX && number == (int)number ? (int)number : -1;
}

int mxi_gltf_json_int(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    const json_t *value = member(gltf, object, key);
    int number = to_int(value);
    if (value && number < 0) mxi_gltf_fail(gltf, object, "\"%s\" is not a whole number from 0 to %d", key, INT_MAX);
    return number;
}

int mxi_gltf_refuse_index(MxiGltf *gltf, MxiGltfObject object, int index, MxiGltfList list) {
    mxi_gltf_fail(gltf, object, "refers to %s[%d], but there are only %d", LIST_NAMES[list], index, gltf->counts[list]);
    return -1;
}

int mxi_gltf_choice(MxiGltf *gltf, MxiGltfObject object, const char *key, const char *const *names) {
    const char *name = mxi_gltf_string(gltf, object, key, names[0]);
    for (int i = 0; names[i]; i++) {
        if (strcmp(name, names[i]) == 0) return i;
    }
    mxi_gltf_fail(gltf, object, "\"%s\" cannot be \"%.60s\"", key, name);
    return 0;
}

int mxi_gltf_length(MxiGltfObject array) {
    return array.json ? (int)json_array_size(array.json) : array.record_count;
}

float mxi_gltf_number_at(MxiGltf *gltf, MxiGltfObject array, int place, const char *key) {
    const json_t *value = json_array_get(array.json, (size_t)place);
    return value ? to_float(gltf, array, key, value) : 0;
}

int mxi_gltf_index_at(MxiGltf *gltf, MxiGltfObject array, int place, MxiGltfList list) {
    int index = to_int(json_array_get(array.json, (size_t)place));
    if (index < 0) mxi_gltf_fail(gltf, array, "element %d of its %s is not an index", place, LIST_NAMES[list]);
    return index < gltf->counts[list] ? index : mxi_gltf_refuse_index(gltf, array, index, list);
}

const char *mxi_gltf_name(MxiGltf *gltf, MxiGltfObject object) {
    return mxi_gltf_keep_string(gltf, mxi_gltf_string(gltf, object, "name", ""));
}

bool mxi_gltf_find_lists(MxiGltf *gltf) {
    MxiGltfObject lights = mxi_gltf_extension(gltf, gltf->root, "KHR_lights_punctual");
    for (MxiGltfList list = 0; list < MXI_GLTF_LIST_COUNT; list++) {
        MxiGltfObject holder = list == MXI_GLTF_LIGHTS ? lights : gltf->root;
        bool is_table = list == MXI_GLTF_ACCESSORS || list == MXI_GLTF_BUFFER_VIEWS;
        MxiGltfObject array = gltf->lists[list] =
            (is_table ? mxi_gltf_table : mxi_gltf_array)(gltf, holder, LIST_NAMES[list]);
        gltf->counts[list] = mxi_gltf_length(array);
        for (int i = 0; array.json && i < gltf->counts[list]; i++) {
            MxiGltfObject entry = mxi_gltf_entry(gltf, list, i);
            if (!entry.json) return mxi_gltf_fail(gltf, entry, "is not an object");
        }
    }
    return !gltf->failed;
}
