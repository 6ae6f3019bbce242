// An FBX file's takes. Their curves move single angles and offsets about pivots, which a clip cannot say, so each
// node's whole transform is sampled at every key and at every frame between keys.
#include <manx/core/log.h>

#include "content/model/fbx/fbx.h"
#include "content/model/readers.h"

#include <math.h>
#include <stdlib.h>

static const double SAMPLES_A_SECOND = 30, SAME_TIME = 1e-4;

typedef struct MxiFbxMotion {
    MxiFbxCurve curves[MXI_FBX_VECTOR_COUNT][3];
    float values[MXI_FBX_VECTOR_COUNT][3]; // where there is no curve
    bool is_given[MXI_FBX_VECTOR_COUNT];
} MxiFbxMotion;

typedef struct Take {
    MxiFbx *fbx;
    MxText name;
    double ticks_per_second;
    double start, stop;         // in seconds, as the file says
    double first_key, last_key; // likewise, as its curves do
} Take;

static MxiFbxMotion *motion_of(const Take *take, MxiFbxNode *node) {
    if (node->motion) return node->motion;
    node->motion = mxi_source_scratch(take->fbx->source, 1, sizeof *node->motion);
    for (int v = 0; node->motion && v < MXI_FBX_VECTOR_COUNT; v++) {
        MxVec3 rest = node->rest.vectors[v];
        node->motion->values[v][0] = rest.x, node->motion->values[v][1] = rest.y, node->motion->values[v][2] = rest.z;
    }
    return node->motion;
}

static MxiFbxCurve read_curve(Take *take, const MxiSourceRecord *record) {
    MxiFbxCurve curve = mxi_fbx_read_curve(take->fbx, record, take->ticks_per_second);
    if (curve.count == 0) return curve;
    take->first_key = fmin(take->first_key, curve.keys[0].time);
    take->last_key = fmax(take->last_key, curve.keys[curve.count - 1].time);
    return curve;
}

static const MxiSourceRecord *find_channel(MxiSource *source, const MxiSourceRecord *parent, const char *name) {
    const MxiSourceRecord *channel = mxi_record_child(source, parent, "Channel");
    while (channel && !mx_text_equals(mxi_record_string(channel, 0), name))
        channel = mxi_record_next(source, channel->next, "Channel");
    return channel;
}

// Version 6: Model { Channel "Transform" { Channel "T" { Channel "X" { keys } } } }
static void read_old_motion(Take *take, const MxiSourceRecord *model) {
    static const char *const VECTORS[] = {"T", "R", "S"}, *const AXES[] = {"X", "Y", "Z"};
    MxiSource *source = take->fbx->source;
    const MxiFbxObject *object = mxi_fbx_find(take->fbx, mxi_record_string(model, 0));
    const MxiSourceRecord *transform = find_channel(source, model, "Transform");
    MxiFbxMotion *motion = object && object->node && transform ? motion_of(take, object->node) : NULL;
    for (int v = 0; motion && v < MXI_FBX_VECTOR_COUNT; v++) {
        const MxiSourceRecord *vector = find_channel(source, transform, VECTORS[v]);
        for (int axis = 0; vector && axis < 3; axis++) {
            const MxiSourceRecord *channel = find_channel(source, vector, AXES[axis]);
            float *value = &motion->values[v][axis];
            *value = mxi_number_to_float(mxi_record_number(mxi_record_child(source, channel, "Default"), 0, *value));
            motion->curves[v][axis] = read_curve(take, channel);
        }
    }
}

// Version 7: an AnimationCurveNode is connected to a node's property, and has a curve connected for each axis.
static void read_new_vector(Take *take, const MxiFbxObject *curves, MxiFbxMotion *motion, int vector) {
    static const char *const AXES[] = {"d|X", "d|Y", "d|Z"};
    MxiFbx *fbx = take->fbx;
    const MxiFbxLink *link = mxi_fbx_link(fbx, curves->members.first, "AnimationCurve");
    if (motion->is_given[vector]) {
        if (link && !fbx->has_warned_of_layers) {
            mx_log(MX_LOG_LEVEL_WARNING, "%s: where animation layers overlap, all but the lowest are dropped",
                   fbx->source->path);
        }
        fbx->has_warned_of_layers |= link != NULL;
        return;
    }
    motion->is_given[vector] = link != NULL;
    for (int axis = 0; link && axis < 3; axis++) {
        float *value = &motion->values[vector][axis];
        *value = mxi_number_to_float(mxi_fbx_number(fbx, curves, AXES[axis], *value));
    }
    for (; link; link = mxi_fbx_link(fbx, link->next, "AnimationCurve")) {
        for (int axis = 0; axis < 3; axis++) {
            if (mx_text_equals(link->property, AXES[axis]))
                motion->curves[vector][axis] = read_curve(take, link->object->record);
        }
    }
}

static void read_new_layer(Take *take, const MxiFbxObject *layer) {
    const MxiFbx *fbx = take->fbx;
    for (const MxiFbxLink *at = mxi_fbx_link(fbx, layer->members.first, "AnimationCurveNode"); at;
         at = mxi_fbx_link(fbx, at->next, "AnimationCurveNode")) {
        const MxiFbxLink *target = mxi_fbx_link(fbx, at->object->owners.first, "Model");
        for (int v = 0; target && target->object->node && v < MXI_FBX_VECTOR_COUNT; v++) {
            MxiFbxMotion *motion = mx_text_equals(target->property, MXI_FBX_VECTOR_NAMES[v])
                                       ? motion_of(take, target->object->node)
                                       : NULL;
            if (motion) read_new_vector(take, at->object, motion, v);
        }
    }
}

static MxVec3 vector_at(const MxiFbxNode *node, int vector, double time) {
    if (!node->motion) return node->rest.vectors[vector];
    float values[3];
    for (int axis = 0; axis < 3; axis++) {
        MxiFbxCurve curve = node->motion->curves[vector][axis];
        values[axis] = curve.count > 0 ? mxi_fbx_curve_value(curve, time) : node->motion->values[vector][axis];
    }
    return mx_vec3(values[0], values[1], values[2]);
}

static bool is_flat(MxiFbxCurve curve) {
    for (int i = 1; i < curve.count; i++) {
        const MxiFbxKey *key = &curve.keys[i - 1];
        if (key[1].value != key->value || key->slopes[0] != 0 || key->slopes[1] != 0) return false;
    }
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct Times {
    double *items;
    size_t count;
} Times;

// The take's ends, and between them the keys of each curve that moves the node. A parent's scaling may.
static Times key_times(const Take *take, const MxiFbxNode *node) {
    MxiSource *source = take->fbx->source;
    MxiFbxCurve curves[3 * (MXI_FBX_VECTOR_COUNT + 1)];
    size_t curve_count = 0, total = 2;
    for (int i = 0; i < MX_COUNT_OF(curves); i++) {
        bool is_own = i / 3 < MXI_FBX_VECTOR_COUNT;
        const MxiFbxMotion *motion = is_own                               ? node->motion
                                     : mxi_fbx_follows_parent_scale(node) ? node->parent->motion
                                                                          : NULL;
        MxiFbxCurve curve = motion ? motion->curves[is_own ? i / 3 : MXI_FBX_SCALING][i % 3] : (MxiFbxCurve){0};
        if (!mxi_source_spend(source, (size_t)curve.count) || is_flat(curve)) continue;
        curves[curve_count++] = curve;
        total += (size_t)curve.count;
    }
    Times times = {mxi_source_scratch(source, total, sizeof(double)), 0};
    if (!times.items) return times;
    times.items[times.count++] = take->start;
    if (curve_count > 0) times.items[times.count++] = take->stop;
    for (size_t c = 0; c < curve_count; c++) {
        for (const MxiFbxKey *key = curves[c].keys; key < curves[c].keys + curves[c].count; key++) {
            if (key->time > take->start && key->time < take->stop) times.items[times.count++] = key->time;
        }
    }
    qsort(times.items, times.count, sizeof(double), compare_times);
    return times;
}

// How many samples follow one key time, up to and with the next.
static double samples_between(const double *times) {
    return times[1] - times[0] < SAME_TIME ? 0 : fmax(1, ceil((times[1] - times[0] - SAME_TIME) * SAMPLES_A_SECOND));
}

static void add_sample(const Take *take, const MxiFbxNode *node, double time, MxAnimationChannel *channel) {
    MxiFbxPose pose;
    for (int v = 0; v < MXI_FBX_VECTOR_COUNT; v++) pose.vectors[v] = vector_at(node, v, time);
    MxVec3 parent_scaling = node->parent ? vector_at(node->parent, MXI_FBX_SCALING, time) : MX_VEC3_ONE;
    mxi_model_channel_add_key(channel, mxi_number_to_float(time - take->start),
                              mxi_fbx_transform(node, &pose, parent_scaling));
}

static void sample_node(const Take *take, const MxiFbxNode *node, MxAnimationChannel *channel) {
    MxiSource *source = take->fbx->source;
    Times times = key_times(take, node);
    double total = 1;
    for (size_t i = 1; i < times.count; i++) total += samples_between(&times.items[i - 1]);
    int count = (int)fmin(total, INT32_MAX);
    MxAnimationKey *keys = mxi_source_alloc(source, (size_t)count, 3 * sizeof *keys);
    if (!keys) return;
    channel->bone = node->index;
    mxi_model_channel_begin(channel, keys, count);
    add_sample(take, node, take->start, channel);
    for (size_t i = 1; i < times.count; i++) {
        const double *span = &times.items[i - 1];
        int steps = (int)samples_between(span);
        for (int step = 1; step <= steps; step++) {
            add_sample(take, node, step == steps ? span[1] : span[0] + (span[1] - span[0]) * step / steps, channel);
        }
    }
}

static bool is_moved(const MxiFbxNode *node) {
    if (node->motion || !mxi_fbx_follows_parent_scale(node) || !node->parent->motion) return node->motion != NULL;
    const MxiFbxCurve *scaling = node->parent->motion->curves[MXI_FBX_SCALING];
    return scaling[0].count > 0 || scaling[1].count > 0 || scaling[2].count > 0;
}

// A take with no keys is no clip.
static void finish_take(Take *take) {
    MxiSource *source = take->fbx->source;
    if (!(take->stop > take->start)) take->start = take->first_key, take->stop = take->last_key;
    size_t count = 0;
    for (const MxiFbxNode *node = take->fbx->nodes; node; node = node->next) count += is_moved(node);
    if (mxi_source_spend(source, (size_t)source->node_count) && take->first_key <= take->last_key) {
        MxAnimationChannel *channels = mxi_source_alloc(source, count, sizeof *channels);
        MxAnimationClip clip = {.name = mxi_source_copy_name(source, take->name),
                                .duration = mxi_number_to_float(take->stop - take->start),
                                .channels = channels};
        for (const MxiFbxNode *node = take->fbx->nodes; node && !source->failed; node = node->next) {
            if (is_moved(node)) sample_node(take, node, &channels[clip.channel_count++]);
        }
        mxi_source_add_clip(source, clip);
    }
    for (MxiFbxNode *node = take->fbx->nodes; node; node = node->next) node->motion = NULL;
}

// The newest files may count in a coarser unit, and then say so in their header.
static double ticks_per_second(const MxiFbx *fbx) {
    enum {
        OLD_UNIT = 127
    };
    const MxiSourceRecord *header = mxi_record_child(fbx->source, fbx->root, "FBXHeaderExtension");
    const MxiSourceRecord *unit =
        mxi_record_child(fbx->source, mxi_record_child(fbx->source, header, "OtherFlags"), "TCDefinition");
    return mxi_record_number(unit, 0, OLD_UNIT) == OLD_UNIT ? 46186158000.0 : 141120000.0;
}

static void read_old_take(Take take, const MxiSourceRecord *record) {
    MxiSource *source = take.fbx->source;
    const MxiSourceRecord *span = mxi_record_child(source, record, "LocalTime");
    take.name = mxi_record_string(record, 0);
    take.start = mxi_record_number(span, 0, 0) / take.ticks_per_second;
    take.stop = mxi_record_number(span, 1, 0) / take.ticks_per_second;
    for (const MxiSourceRecord *at = mxi_record_child(source, record, "Model"); at;
         at = mxi_record_next(source, at->next, "Model")) {
        read_old_motion(&take, at);
    }
    finish_take(&take);
}

static void read_new_take(Take take, const MxiFbxObject *stack) {
    const MxiFbx *fbx = take.fbx;
    take.name = stack->name;
    take.start = mxi_fbx_number(fbx, stack, "LocalStart", 0) / take.ticks_per_second;
    take.stop = mxi_fbx_number(fbx, stack, "LocalStop", 0) / take.ticks_per_second;
    for (const MxiFbxLink *at = mxi_fbx_link(fbx, stack->members.first, "AnimationLayer"); at;
         at = mxi_fbx_link(fbx, at->next, "AnimationLayer")) {
        read_new_layer(&take, at->object);
    }
    finish_take(&take);
}

void mxi_fbx_read_clips(MxiFbx *fbx) {
    MxiSource *source = fbx->source;
    const Take blank = {fbx, .ticks_per_second = ticks_per_second(fbx), .first_key = INFINITY, .last_key = -INFINITY};
    bool is_old = fbx->version < MXI_FBX_VERSION_7;
    const char *type = is_old ? "Take" : "AnimationStack";
    const MxiSourceRecord *list = mxi_record_child(source, fbx->root, is_old ? "Takes" : "Objects");
    for (const MxiSourceRecord *at = mxi_record_child(source, list, type); at;
         at = mxi_record_next(source, at->next, type)) {
        const MxiFbxObject *stack = is_old ? NULL : mxi_fbx_find_id(fbx, (uint64_t)at->integers[0]);
        if (is_old) read_old_take(blank, at);
        if (stack) read_new_take(blank, stack);
    }
}
