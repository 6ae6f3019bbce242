// FBX's animation curves: the two ways of writing their keys, and their values between keys.
#include "content/model/fbx/fbx.h"

#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

static const float EVEN_WEIGHT = 1.0f / 3; // with which a span is an ordinary cubic

// In version 6 the keys are one run of numbers and letters, in which each letter says what follows it.
typedef struct Run {
    const MxiSourceRecord *record;
    int taken;
} Run;

static double take(Run *run) {
    return mxi_record_number(run->record, run->taken++, 0);
}

static float take_float(Run *run) {
    return mxi_number_to_float(take(run));
}

static int take_letter(Run *run) {
    return mxi_number_to_index(take(run), INT8_MAX);
}

static bool read_weights(Run *run, MxiFbxKey *key) {
    int letter = take_letter(run);
    if (letter == 'a' || letter == 'r') key->weights[0] = take_float(run);
    if (letter == 'a' || letter == 'l') key->weights[1] = take_float(run);
    return letter > 0 && strchr("arlncd", letter);
}

static bool read_cubic(Run *run, int version, MxiFbxKey *key) {
    enum {
        FIRST_WITH_WEIGHTS = 4004,
        FIRST_WITH_MORE_WEIGHTS = 4005
    };
    int letter = take_letter(run), has_more = version >= FIRST_WITH_MORE_WEIGHTS, weight_count = 1;
    key->interpolation = MXI_FBX_CUBIC;
    key->has_automatic_slope = letter != 's' && letter != 'b';
    switch (letter) {
    case 's':
    case 'b':
        for (int i = 0; i < 2; i++) key->slopes[i] = take_float(run);
        weight_count = version >= FIRST_WITH_WEIGHTS;
        break;
    case 'a': weight_count = has_more; break;
    case 'p':
    case 'q': run->taken += 2, weight_count += has_more; break;
    case 't': run->taken += 3, weight_count = 0; break;
    case 'd': run->taken += 1; break;
    default: return false;
    }
    bool ok = true;
    while (ok && weight_count-- > 0) ok = read_weights(run, key);
    return ok;
}

static bool read_old_key(Run *run, int version, MxiFbxKey *key) {
    enum {
        FIRST_WITH_JUMPS = 4004
    };
    key->time = take(run);
    key->value = take_float(run);
    int letter = take_letter(run);
    key->interpolation = letter == 'L' ? MXI_FBX_LINEAR : MXI_FBX_HOLD;
    if (letter == 'C' && version >= FIRST_WITH_JUMPS && take_letter(run) == 'n') key->interpolation = MXI_FBX_JUMP;
    bool ok = letter == 'U' ? read_cubic(run, version, key) : letter == 'L' || letter == 'C';
    return ok && run->taken <= run->record->number_count;
}

static MxiFbxKey *make_keys(MxiSource *source, int count) {
    MxiFbxKey *keys = mxi_source_scratch(source, (size_t)count, sizeof *keys);
    for (int i = 0; keys && i < count; i++)
        keys[i] = (MxiFbxKey){.interpolation = MXI_FBX_LINEAR, .weights = {EVEN_WEIGHT, EVEN_WEIGHT}};
    return keys;
}

static MxiFbxCurve read_old_curve(MxiSource *source, const MxiSourceRecord *channel) {
    enum {
        USUAL_VERSION = 4005,
        SHORTEST_KEY = 3
    };
    Run run = {mxi_record_child(source, channel, "Key"), 0};
    if (!run.record) return (MxiFbxCurve){0};
    int version = mxi_number_to_index(mxi_record_number(mxi_record_child(source, channel, "KeyVer"), 0, USUAL_VERSION),
                                      INT32_MAX);
    MxiFbxKey *keys = make_keys(source, run.record->number_count / SHORTEST_KEY + 1);
    int count = 0;
    while (!source->failed && run.taken < run.record->number_count) {
        if (!read_old_key(&run, version, &keys[count++])) {
            mxi_source_fail(source, run.record->place, "key %d of a curve is cut short, or of an unknown kind", count);
        }
    }
    return (MxiFbxCurve){keys, count};
}

// An ASCII file from version 7.2 on writes these floats as the integers that have their bits.
static float attribute(const MxiFbx *fbx, const MxiSourceRecord *data, int index) {
    enum {
        FIRST_WITH_BITS = 7200
    };
    double number = mxi_record_number(data, index, 0);
    if (!fbx->source->is_text || fbx->version < FIRST_WITH_BITS) return mxi_number_to_float(number);
    int32_t bits = fabs(number) < INT32_MAX ? (int32_t)number : 0;
    float value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 0;
}

static void read_attributes(const MxiFbx *fbx, int flags, const MxiSourceRecord *data, int first, MxiFbxKey *key) {
    enum {
        CONSTANT = 0x2,
        CUBIC = 0x8,
        CONSTANT_NEXT = 0x100,
        USER_SLOPES = 0x400,
        START_IS_WEIGHTED = 0x1000000, // and the next bit is for the end
        WEIGHT_DIVISOR = 9999,
    };
    if (flags & CONSTANT) key->interpolation = flags & CONSTANT_NEXT ? MXI_FBX_JUMP : MXI_FBX_HOLD;
    if (!(flags & CUBIC)) return;
    key->interpolation = MXI_FBX_CUBIC;
    key->has_automatic_slope = !(flags & USER_SLOPES);
    float packed = attribute(fbx, data, first + 2);
    uint32_t weights;
    memcpy(&weights, &packed, sizeof weights);
    for (int i = 0; i < 2; i++) {
        key->slopes[i] = attribute(fbx, data, first + i);
        if (flags & START_IS_WEIGHTED << i) key->weights[i] = (float)(uint16_t)(weights >> 16 * i) / WEIGHT_DIVISOR;
    }
}

// In version 7, runs of keys share their attributes.
static MxiFbxCurve read_new_curve(const MxiFbx *fbx, const MxiSourceRecord *curve) {
    enum {
        ATTRIBUTE_WIDTH = 4
    };
    MxiSource *source = fbx->source;
    const MxiSourceRecord *times = mxi_record_child(source, curve, "KeyTime"),
                          *values = mxi_record_child(source, curve, "KeyValueFloat");
    const MxiSourceRecord *flags = mxi_record_child(source, curve, "KeyAttrFlags"),
                          *data = mxi_record_child(source, curve, "KeyAttrDataFloat");
    const MxiSourceRecord *runs = mxi_record_child(source, curve, "KeyAttrRefCount");
    if (!times || !values) return (MxiFbxCurve){0};
    if (times->number_count != values->number_count)
        mxi_source_fail(source, curve->place, "a curve lacks a value for each time");
    MxiFbxKey *keys = make_keys(source, times->number_count);
    double run_end = 0;
    for (int i = 0, run = -1; keys && i < times->number_count; i++) {
        if (i >= run_end) run_end += mxi_record_number(runs, ++run, INFINITY);
        keys[i].time = times->numbers[i];
        keys[i].value = mxi_number_to_float(values->numbers[i]);
        read_attributes(fbx, (int)fmin(fmax(mxi_record_number(flags, run, 0), INT32_MIN), INT32_MAX), data,
                        ATTRIBUTE_WIDTH * run, &keys[i]);
    }
    return (MxiFbxCurve){keys, times->number_count};
}

// The slope from the key before to the key after, held down so that the curve does not overshoot either of them.
static float automatic_slope(const MxiFbxKey *key) {
    double before = (key->value - (double)key[-1].value) / (key->time - key[-1].time);
    double after = (key[1].value - (double)key->value) / (key[1].time - key->time);
    if (!(before * after > 0)) return 0;
    double across = (key[1].value - (double)key[-1].value) / (key[1].time - key[-1].time);
    return mxi_number_to_float(copysign(fmin(fabs(across), 3 * fmin(fabs(before), fabs(after))), across));
}

MxiFbxCurve mxi_fbx_read_curve(const MxiFbx *fbx, const MxiSourceRecord *record, double ticks_per_second) {
    MxiFbxCurve curve =
        fbx->version < MXI_FBX_VERSION_7 ? read_old_curve(fbx->source, record) : read_new_curve(fbx, record);
    if (fbx->source->failed) return (MxiFbxCurve){0};
    MxiFbxKey *keys = (MxiFbxKey *)curve.keys;
    for (int i = 0; i < curve.count; i++)
        keys[i].time = fmax(keys[i].time / ticks_per_second, i > 0 ? keys[i - 1].time : -INFINITY);
    for (int i = 0; i < curve.count; i++) {
        if (!keys[i].has_automatic_slope) continue;
        bool is_inner =
            i > 0 && i + 1 < curve.count && keys[i - 1].time < keys[i].time && keys[i].time < keys[i + 1].time;
        keys[i].slopes[0] = is_inner ? automatic_slope(&keys[i]) : 0;
        if (i > 0) keys[i - 1].slopes[1] = keys[i].slopes[0];
    }
    return curve;
}

static double bezier(double a, double b, double c, double d, double t) {
    double s = 1 - t;
    return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

// The span is a Bezier curve in both time and value, so the place on it that has this time is searched for.
static float cubic_value(const MxiFbxKey *key, double amount) {
    enum {
        HALVINGS = 20
    };
    double length = key[1].time - key->time, start = mx_clamp(key->weights[0], 0, 1),
           end = mx_clamp(key->weights[1], 0, 1);
    double t = amount;
    if (key->weights[0] != EVEN_WEIGHT || key->weights[1] != EVEN_WEIGHT) {
        t = 0.5;
        for (int i = 0; i < HALVINGS; i++) t += ldexp(bezier(0, start, 1 - end, 1, t) < amount ? 1 : -1, -2 - i);
    }
    return mxi_number_to_float(bezier(key->value, key->value + key->slopes[0] * start * length,
                                      key[1].value - key->slopes[1] * end * length, key[1].value, t));
}

float mxi_fbx_curve_value(MxiFbxCurve curve, double time) {
    const MxiFbxKey *key = curve.keys;
    for (int count = curve.count; count > 1; count -= count / 2) {
        if (key[count / 2].time <= time) key += count / 2;
    }
    if (time <= key->time || key == curve.keys + curve.count - 1 || key->interpolation == MXI_FBX_HOLD)
        return key->value;
    if (key->interpolation == MXI_FBX_JUMP) return key[1].value;
    double amount = (time - key->time) / (key[1].time - key->time);
    if (key->interpolation == MXI_FBX_CUBIC) return cubic_value(key, amount);
    return mxi_number_to_float(key->value + (key[1].value - (double)key->value) * amount);
}
