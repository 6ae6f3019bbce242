#include "frame.h"

#include <float.h>

// Far beyond any real coordinate, and small enough that sums of them fit an int.
#define MAX_WHOLE_NUMBER 1e8f

bool frame_fail(Frame *frame, const char *key, const char *problem) {
    if (!frame->failed) mx_error_set("\"%s\" %s", key, problem);
    return frame_check(frame, false);
}

bool frame_check(Frame *frame, bool succeeded) {
    if (!succeeded) frame->failed = true;
    return !frame->failed;
}

bool is_given(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

bool read_bool(Frame *frame, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_boolean(value)) frame_fail(frame, key, "must be true or false");
    return json_is_true(value);
}

static float to_float(Frame *frame, const json_t *value, const char *key) {
    if (json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX) return (float)json_number_value(value);
    frame_fail(frame, key, "is missing, or is not a number where one is needed");
    return 0;
}

static int to_int(Frame *frame, float value, const char *key) {
    if (fabsf(value) <= MAX_WHOLE_NUMBER && value == floorf(value)) return (int)value;
    frame_fail(frame, key, "must hold whole numbers of a sensible size");
    return 0;
}

float read_float(Frame *frame, const json_t *object, const char *key) {
    return to_float(frame, json_object_get(object, key), key);
}

int read_int(Frame *frame, const json_t *object, const char *key) {
    return to_int(frame, read_float(frame, object, key), key);
}

const char *read_string(Frame *frame, const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    if (!value) frame_fail(frame, key, "must be a string");
    return value ? value : "";
}

const json_t *read_array(Frame *frame, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_array(value)) frame_fail(frame, key, "must be an array");
    return value;
}

void to_floats(Frame *frame, const json_t *array, const char *key, float *values, size_t count) {
    if (json_array_size(array) != count) frame_fail(frame, key, "is missing, or has the wrong number of components");
    for (size_t i = 0; i < count; i++) values[i] = to_float(frame, json_array_get(array, i), key);
}

static MxRect to_rect(Frame *frame, const json_t *array, const char *key) {
    float v[4];
    to_floats(frame, array, key, v, 4);
    return mx_rect(to_int(frame, v[0], key), to_int(frame, v[1], key), to_int(frame, v[2], key),
                   to_int(frame, v[3], key));
}

MxColor to_color(Frame *frame, const json_t *array, const char *key) {
    MxRect four = to_rect(frame, array, key);
    return mx_color(four.x, four.y, four.width, four.height);
}

MxVec2 read_vec2(Frame *frame, const json_t *object, const char *key) {
    float v[2];
    to_floats(frame, json_object_get(object, key), key, v, 2);
    return mx_vec2(v[0], v[1]);
}

MxVec3 read_vec3(Frame *frame, const json_t *object, const char *key) {
    float v[3];
    to_floats(frame, json_object_get(object, key), key, v, 3);
    return mx_vec3(v[0], v[1], v[2]);
}

MxRect read_rect(Frame *frame, const json_t *object, const char *key) {
    return to_rect(frame, json_object_get(object, key), key);
}

MxColor read_color(Frame *frame, const json_t *object, const char *key) {
    return to_color(frame, json_object_get(object, key), key);
}

MxMatrix read_matrix(Frame *frame, const json_t *object, const char *key) {
    MxMatrix matrix;
    to_floats(frame, json_object_get(object, key), key, (float *)&matrix, 16);
    return matrix;
}

int read_choice(Frame *frame, const json_t *object, const char *key, const char *names) {
    const char *value = read_string(frame, object, key);
    MxText rest = mx_text(names), name;
    for (int index = 0; rest.size > 0; index++) {
        mx_text_split(rest, '|', &name, &rest);
        if (mx_text_equals(name, value)) return index;
    }
    if (!frame->failed) mx_error_set("\"%s\" is \"%s\", and must be one of %s", key, value, names);
    frame->failed = true;
    return 0;
}
