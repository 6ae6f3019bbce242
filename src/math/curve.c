#include <manx/math/curve.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/sort.h>
#include <manx/math/math_helper.h>

#include <string.h>

struct MxCurve {
    MxCurveLoopType pre_loop, post_loop;
    MxCurveKey *keys;
    int count, capacity;
};

static bool check_index(const MxCurve *curve, int index) {
    return (index >= 0 && index < curve->count) ||
           mx_error_misuse("a curve with %d keys has no key %d", curve->count, index);
}

static bool check_key(MxCurveKey key) {
    return isfinite(key.position) || mx_error_misuse("a curve key's position must be finite");
}

// The index of the first key past a position.
static int first_after(const MxCurveKey *keys, int count, float position) {
    int low = 0, high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (keys[middle].position <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_keys(const void *a, const void *b) {
    float first = ((const MxCurveKey *)a)->position, second = ((const MxCurveKey *)b)->position;
    return (first > second) - (first < second);
}

static bool copy_sorted(MxCurve *curve, const MxCurveKey *keys, int count) {
    if (count == 0) return true;
    if (!MX_ARRAY_RESERVE(curve->keys, curve->capacity, count)) return false;
    curve->count = count;
    memcpy(curve->keys, keys, (size_t)count * sizeof *keys);
    mx_sort(curve->keys, count, sizeof *keys, compare_keys);
    return true;
}

MxCurve *mx_curve_create(const MxCurveDesc *desc) {
    MxCurveDesc wanted = desc ? *desc : (MxCurveDesc){0};
    if (wanted.key_count < 0 || (wanted.key_count > 0 && !wanted.keys)) {
        mx_error_misuse("a curve's description counts %d keys but does not give them", wanted.key_count);
        return NULL;
    }
    for (int i = 0; i < wanted.key_count; i++) {
        if (!check_key(wanted.keys[i])) return NULL;
    }
    MxCurve *curve = mx_alloc(1, sizeof *curve);
    if (!curve) return NULL;
    *curve = (MxCurve){.pre_loop = wanted.pre_loop, .post_loop = wanted.post_loop};
    if (copy_sorted(curve, wanted.keys, wanted.key_count)) return curve;
    mx_curve_destroy(curve);
    return NULL;
}

MxCurve *mx_curve_clone(const MxCurve *curve) {
    if (!MX_NOT_NULL(curve)) return NULL;
    return mx_curve_create(&(MxCurveDesc){curve->pre_loop, curve->post_loop, curve->keys, curve->count});
}

void mx_curve_destroy(MxCurve *curve) {
    if (!curve) return;
    mx_free(curve->keys);
    mx_free(curve);
}

static float interpolate(const MxCurve *curve, float position) {
    int index = first_after(curve->keys, curve->count, position);
    if (index == 0) return curve->keys[0].value;
    MxCurveKey from = curve->keys[index - 1];
    if (index == curve->count || from.continuity == MX_CURVE_CONTINUITY_STEP) return from.value;
    MxCurveKey to = curve->keys[index];
    float amount = (position - from.position) / (to.position - from.position);
    return mx_hermite(from.value, from.tangent_out, to.value, to.tangent_in, amount);
}

float mx_curve_evaluate(const MxCurve *curve, float position) {
    if (!MX_NOT_NULL(curve)) return 0;
    if (curve->count < 2) return curve->count ? curve->keys[0].value : 0;
    MxCurveKey first = curve->keys[0], last = curve->keys[curve->count - 1];
    bool is_before = position < first.position;
    if (!is_before && !(position > last.position)) return interpolate(curve, position);

    MxCurveLoopType loop = is_before ? curve->pre_loop : curve->post_loop;
    MxCurveKey end = is_before ? first : last;
    if (loop == MX_CURVE_LOOP_TYPE_LINEAR) {
        return end.value + (is_before ? end.tangent_in : end.tangent_out) * (position - end.position);
    }
    double period = (double)last.position - first.position, offset = (double)position - first.position;
    if (loop == MX_CURVE_LOOP_TYPE_CONSTANT || period == 0 || isinf(position)) return end.value;

    // As in XNA, a whole number of periods before the start is the end of a cycle, not its beginning.
    double cycle = is_before ? ceil(offset / period) - 1 : floor(offset / period);
    offset -= cycle * period;
    if (loop == MX_CURVE_LOOP_TYPE_OSCILLATE && fmod(cycle, 2) != 0) offset = period - offset;
    float value = interpolate(curve, (float)(first.position + offset));
    return loop == MX_CURVE_LOOP_TYPE_CYCLE_OFFSET ? value + (float)cycle * (last.value - first.value) : value;
}

bool mx_curve_is_constant(const MxCurve *curve) {
    return MX_NOT_NULL(curve) && curve->count < 2;
}

MxCurveLoopType mx_curve_pre_loop(const MxCurve *curve) {
    return MX_NOT_NULL(curve) ? curve->pre_loop : MX_CURVE_LOOP_TYPE_CONSTANT;
}

MxCurveLoopType mx_curve_post_loop(const MxCurve *curve) {
    return MX_NOT_NULL(curve) ? curve->post_loop : MX_CURVE_LOOP_TYPE_CONSTANT;
}

void mx_curve_set_pre_loop(MxCurve *curve, MxCurveLoopType loop) {
    if (!MX_NOT_NULL(curve)) return;
    curve->pre_loop = loop;
}

void mx_curve_set_post_loop(MxCurve *curve, MxCurveLoopType loop) {
    if (!MX_NOT_NULL(curve)) return;
    curve->post_loop = loop;
}

const MxCurveKey *mx_curve_keys(const MxCurve *curve) {
    return MX_NOT_NULL(curve) ? curve->keys : NULL;
}

int mx_curve_key_count(const MxCurve *curve) {
    return MX_NOT_NULL(curve) ? curve->count : 0;
}

bool mx_curve_add_key(MxCurve *curve, MxCurveKey key) {
    if (!MX_NOT_NULL(curve)) return false;
    if (!check_key(key) || !MX_ARRAY_RESERVE(curve->keys, curve->capacity, curve->count + 1)) return false;
    int index = first_after(curve->keys, curve->count, key.position);
    memmove(curve->keys + index + 1, curve->keys + index, (size_t)(curve->count - index) * sizeof key);
    curve->keys[index] = key;
    curve->count++;
    return true;
}

bool mx_curve_set_key(MxCurve *curve, int index, MxCurveKey key) {
    if (!MX_NOT_NULL(curve)) return false;
    if (!check_index(curve, index) || !check_key(key)) return false;
    if (curve->keys[index].position != key.position) {
        return mx_curve_remove_key_at(curve, index) && mx_curve_add_key(curve, key);
    }
    curve->keys[index] = key;
    return true;
}

int mx_curve_index_of_key(const MxCurve *curve, MxCurveKey key) {
    if (!MX_NOT_NULL(curve)) return -1;
    for (int i = 0; i < curve->count; i++) {
        MxCurveKey other = curve->keys[i];
        if (other.position == key.position && other.value == key.value && other.tangent_in == key.tangent_in &&
            other.tangent_out == key.tangent_out && other.continuity == key.continuity) {
            return i;
        }
    }
    return -1;
}

bool mx_curve_remove_key(MxCurve *curve, MxCurveKey key) {
    if (!MX_NOT_NULL(curve)) return false;
    int index = mx_curve_index_of_key(curve, key);
    return index >= 0 && mx_curve_remove_key_at(curve, index);
}

bool mx_curve_remove_key_at(MxCurve *curve, int index) {
    if (!MX_NOT_NULL(curve)) return false;
    if (!check_index(curve, index)) return false;
    curve->count--;
    memmove(curve->keys + index, curve->keys + index + 1, (size_t)(curve->count - index) * sizeof *curve->keys);
    return true;
}

void mx_curve_clear_keys(MxCurve *curve) {
    if (!MX_NOT_NULL(curve)) return;
    curve->count = 0;
}

// A key's tangent over the span `from`..`to`, which is one side of the span `before`..`after` between its neighbours.
static float span_tangent(MxCurveTangent type, MxCurveKey from, MxCurveKey to, MxCurveKey before, MxCurveKey after) {
    if (type == MX_CURVE_TANGENT_LINEAR) return to.value - from.value;
    if (type != MX_CURVE_TANGENT_SMOOTH || after.position == before.position) return 0;
    return (after.value - before.value) * ((to.position - from.position) / (after.position - before.position));
}

bool mx_curve_compute_tangent(MxCurve *curve, int index, MxCurveTangent tangent_in, MxCurveTangent tangent_out) {
    if (!MX_NOT_NULL(curve)) return false;
    if (!check_index(curve, index)) return false;
    MxCurveKey *key = &curve->keys[index];
    MxCurveKey before = curve->keys[mx_max_int(index - 1, 0)],
               after = curve->keys[mx_min_int(index + 1, curve->count - 1)];
    key->tangent_in = span_tangent(tangent_in, before, *key, before, after);
    key->tangent_out = span_tangent(tangent_out, *key, after, before, after);
    return true;
}

void mx_curve_compute_tangents(MxCurve *curve, MxCurveTangent tangent_in, MxCurveTangent tangent_out) {
    if (!MX_NOT_NULL(curve)) return;
    for (int i = 0; i < curve->count; i++) mx_curve_compute_tangent(curve, i, tangent_in, tangent_out);
}
