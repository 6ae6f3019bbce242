#include "storage/save_data.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <limits.h>
#include <math.h>
#include <string.h>

MxSaveData *mx_save_data_create(void) {
    MxSaveData *root = mx_alloc(1, sizeof *root);
    if (root) root->kind = SAVE_OBJECT;
    return root;
}

static void release(MxSaveData *value) {
    if (!value) return;
    for (int i = 0; i < value->count; i++) release(value->children[i]);
    mx_free(value->children);
    mx_free(value->key);
    mx_free(value->string);
    mx_free(value);
}

void mx_save_data_destroy(MxSaveData *root) {
    if (root && root->parent) {
        mx_error_misuse("%s: only the root of a tree can be destroyed; remove other values", __func__);
        return;
    }
    release(root);
}

// Marks the tree with mx_error(), so that it is never saved with a change missing. Returns false.
static bool spoil(MxSaveData *data) {
    while (data && data->parent) data = data->parent;
    if (!data || data->has_failed) return false;
    data->has_failed = true;
    data->string = mx_string_copy(mx_error());
    return false;
}

static bool refuse(MxSaveData *data, const char *key, const char *why) {
    mx_error_set("the save value \"%s\" %s", key ? key : "(no key)", why);
    return spoil(data);
}

static int depth_of(const MxSaveData *value) {
    int depth = 0;
    for (; value; value = value->parent) depth++;
    return depth;
}

// The levels of objects and lists in a value, counting itself.
static int height_of(const MxSaveData *value) {
    int height = 0;
    for (int i = 0; i < value->count; i++) {
        int below = height_of(value->children[i]);
        if (below > height) height = below;
    }
    return height + (value->kind == SAVE_OBJECT || value->kind == SAVE_LIST);
}

// Whether an object has the key; either way, the place where it belongs.
static bool find(const MxSaveData *data, const char *key, int *place) {
    if (!data || data->kind != SAVE_OBJECT || !key) return false;
    int low = 0, high = data->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(data->children[middle]->key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *place = low;
    return low < data->count && strcmp(data->children[low]->key, key) == 0;
}

// Does all that could fail in putting `value` under `key`, and gives the copy of the key that attach takes.
static bool prepare(MxSaveData *data, const char *key, const MxSaveData *value, char **key_copy) {
    *key_copy = NULL;
    if (data->kind != (key ? SAVE_OBJECT : SAVE_LIST))
        return refuse(data, key, "is misplaced: values in an object need a key, and those in a list have none");
    if (key && !mx_text_is_utf8(mx_text(key))) return refuse(data, key, "has a key that is not UTF-8");
    if (depth_of(data) + height_of(value) > MX_SAVE_DATA_MAX_DEPTH) return refuse(data, key, "is nested too deep");
    if (!MX_ARRAY_RESERVE(data->children, data->capacity, data->count + 1)) return spoil(data);
    if (key) *key_copy = mx_string_copy(key);
    return !key || *key_copy || spoil(data);
}

static void attach(MxSaveData *data, char *key, MxSaveData *value) {
    mx_free(value->key);
    value->key = key;
    value->parent = data;
    int place = data->count;
    if (find(data, key, &place)) {
        release(data->children[place]);
    } else {
        memmove(&data->children[place + 1], &data->children[place], (size_t)(data->count++ - place) * sizeof(void *));
    }
    data->children[place] = value;
}

static MxSaveData *detach(MxSaveData *data, int place) {
    MxSaveData *value = data->children[place];
    memmove(&data->children[place], &data->children[place + 1], (size_t)(--data->count - place) * sizeof(void *));
    return value;
}

MxSaveData *mxi_save_data_put(MxSaveData *data, const char *key, SaveKind kind) {
    char *key_copy;
    if (!data || !prepare(data, key, &(MxSaveData){.kind = kind}, &key_copy)) return NULL;
    MxSaveData *value = mx_alloc(1, sizeof *value);
    if (!value) {
        mx_free(key_copy);
        spoil(data);
        return NULL;
    }
    value->kind = kind;
    attach(data, key_copy, value);
    return value;
}

static bool set_integer(MxSaveData *data, const char *key, SaveKind kind, int64_t integer) {
    MxSaveData *value = mxi_save_data_put(data, key, kind);
    if (value) value->integer = integer;
    return value != NULL;
}

bool mx_save_data_set_bool(MxSaveData *data, const char *key, bool value) {
    return set_integer(data, key, SAVE_BOOL, value);
}

bool mx_save_data_set_int(MxSaveData *data, const char *key, int value) {
    return set_integer(data, key, SAVE_INTEGER, value);
}

bool mx_save_data_set_int64(MxSaveData *data, const char *key, int64_t value) {
    return set_integer(data, key, SAVE_INTEGER, value);
}

bool mx_save_data_set_float(MxSaveData *data, const char *key, float value) {
    double brief = value; // so that 0.1f is written as 0.1
    if (!mx_text_parse_double(mx_text(mx_format_float(value).string), &brief) || (float)brief != value) brief = value;
    return mx_save_data_set_double(data, key, brief);
}

bool mx_save_data_set_double(MxSaveData *data, const char *key, double value) {
    if (!isfinite(value)) return refuse(data, key, "is not a finite number");
    MxSaveData *real = mxi_save_data_put(data, key, SAVE_REAL);
    if (real) real->real = value;
    return real != NULL;
}

bool mx_save_data_set_string(MxSaveData *data, const char *key, const char *value) {
    if (!value || !mx_text_is_utf8(mx_text(value))) return refuse(data, key, "is NULL or is not UTF-8");
    char *copy = mx_string_copy(value); // first, as `value` may be the text being replaced
    if (!copy) return spoil(data);
    MxSaveData *string = mxi_save_data_put(data, key, SAVE_STRING);
    if (string) {
        string->string = copy;
    } else {
        mx_free(copy);
    }
    return string != NULL;
}

static bool set_floats(MxSaveData *data, const char *key, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        if (!isfinite(values[i])) return refuse(data, key, "is not a finite vector");
    }
    MxSaveData *list = mx_save_data_set_list(data, key);
    for (int i = 0; i < count; i++) {
        if (!mx_save_data_set_float(list, NULL, values[i])) return false;
    }
    return true;
}

bool mx_save_data_set_vec2(MxSaveData *data, const char *key, MxVec2 value) {
    return set_floats(data, key, (const float[]){value.x, value.y}, 2);
}

bool mx_save_data_set_vec3(MxSaveData *data, const char *key, MxVec3 value) {
    return set_floats(data, key, (const float[]){value.x, value.y, value.z}, 3);
}

MxSaveData *mx_save_data_set_object(MxSaveData *data, const char *key) {
    return mxi_save_data_put(data, key, SAVE_OBJECT);
}

MxSaveData *mx_save_data_set_list(MxSaveData *data, const char *key) {
    return mxi_save_data_put(data, key, SAVE_LIST);
}

// Never NULL: what is absent reads as a null value.
static const MxSaveData *value_of(const MxSaveData *data, const char *key) {
    static const MxSaveData absent = {.kind = SAVE_NULL};
    const MxSaveData *value = key ? mx_save_data_get(data, key) : data;
    return value ? value : &absent;
}

bool mxi_save_data_whole_number(const MxSaveData *value, int64_t *number) {
    bool is_whole_real = value->kind == SAVE_REAL && value->real == trunc(value->real) && fabs(value->real) < 0x1p63;
    if (value->kind != SAVE_INTEGER && !is_whole_real) return false;
    *number = is_whole_real ? (int64_t)value->real : value->integer;
    return true;
}

bool mx_save_data_bool(const MxSaveData *data, const char *key, bool fallback) {
    const MxSaveData *value = value_of(data, key);
    return value->kind == SAVE_BOOL ? value->integer != 0 : fallback;
}

int mx_save_data_int(const MxSaveData *data, const char *key, int fallback) {
    int64_t number = mx_save_data_int64(data, key, fallback);
    return number >= INT_MIN && number <= INT_MAX ? (int)number : fallback;
}

int64_t mx_save_data_int64(const MxSaveData *data, const char *key, int64_t fallback) {
    int64_t number;
    return mxi_save_data_whole_number(value_of(data, key), &number) ? number : fallback;
}

float mx_save_data_float(const MxSaveData *data, const char *key, float fallback) {
    float number = (float)mx_save_data_double(data, key, fallback);
    return isfinite(number) ? number : fallback;
}

double mx_save_data_double(const MxSaveData *data, const char *key, double fallback) {
    const MxSaveData *value = value_of(data, key);
    return value->kind == SAVE_REAL ? value->real : value->kind == SAVE_INTEGER ? (double)value->integer : fallback;
}

const char *mx_save_data_string(const MxSaveData *data, const char *key, const char *fallback) {
    const MxSaveData *value = value_of(data, key);
    return value->kind == SAVE_STRING ? value->string : fallback;
}

static bool get_floats(const MxSaveData *list, int count, float *values) {
    if (list->kind != SAVE_LIST || list->count != count) return false;
    for (int i = 0; i < count; i++) {
        values[i] = mx_save_data_float(list->children[i], NULL, NAN);
        if (isnan(values[i])) return false;
    }
    return true;
}

MxVec2 mx_save_data_vec2(const MxSaveData *data, const char *key, MxVec2 fallback) {
    float values[2];
    return get_floats(value_of(data, key), 2, values) ? (MxVec2){values[0], values[1]} : fallback;
}

MxVec3 mx_save_data_vec3(const MxSaveData *data, const char *key, MxVec3 fallback) {
    float values[3];
    return get_floats(value_of(data, key), 3, values) ? (MxVec3){values[0], values[1], values[2]} : fallback;
}

MxSaveData *mx_save_data_get(const MxSaveData *data, const char *key) {
    int place;
    return find(data, key, &place) ? data->children[place] : NULL;
}

int mx_save_data_count(const MxSaveData *data) {
    return data ? data->count : 0;
}

MxSaveData *mx_save_data_at(const MxSaveData *data, int index) {
    return data && index >= 0 && index < data->count ? data->children[index] : NULL;
}

const char *mx_save_data_key(const MxSaveData *data) {
    return data ? data->key : NULL;
}

bool mx_save_data_remove(MxSaveData *data, const char *key) {
    int place;
    return find(data, key, &place) && mx_save_data_remove_at(data, place);
}

bool mx_save_data_remove_at(MxSaveData *data, int index) {
    if (!mx_save_data_at(data, index)) return false;
    release(detach(data, index));
    return true;
}

bool mx_save_data_move(MxSaveData *data, const char *key, MxSaveData *destination, const char *new_key) {
    int place;
    if (!find(data, key, &place)) return true;
    if (!destination) return refuse(data, key, "has nowhere to move to");
    for (const MxSaveData *above = destination; above; above = above->parent) {
        if (above == data->children[place]) return refuse(data, key, "cannot move into itself");
    }
    char *key_copy;
    if (!prepare(destination, new_key, data->children[place], &key_copy)) return false;
    attach(destination, key_copy, detach(data, place));
    return true;
}
