#include "graphics/model/animation_sample.h"

#include <manx/math/math_helper.h>

#include "math/rotation.h"

#include <limits.h>

// The keys on either side of a time, and how far it is from the first to the second.
typedef struct Span {
    const MxAnimationKey *before, *after;
    float amount;
} Span;

// A time, and the last two keys that it was found between. A clip's tracks mostly have their keys at the same times, so
// one search serves them all.
typedef struct Cursor {
    float time;
    int after; // the second key's index
    float start, end, amount;
} Cursor;

static Cursor cursor_at(float time) {
    return (Cursor){.time = time, .after = INT_MAX};
}

// The last key that is not after `time`, or else the first.
static int find_key(const MxAnimationTrack *track, float time) {
    const MxAnimationKey *keys = track->keys;
    int last = track->key_count - 1;
    if (time >= keys[last].time) return last;
    if (!(time >= keys[0].time)) return 0;
    // Exporters mostly space keys evenly, so the proportion of the time is nearly always the right guess.
    float proportion = (time - keys[0].time) / (keys[last].time - keys[0].time);
    int guess = proportion < 1 ? (int)(proportion * (float)last) : last;
    if (guess < last && keys[guess].time <= time && time < keys[guess + 1].time) return guess;
    int low = 0;
    for (int high = last; low < high;) {
        int middle = low + (high - low + 1) / 2;
        if (keys[middle].time <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static Span search_span(const MxAnimationTrack *track, Cursor *cursor) {
    int index = find_key(track, cursor->time);
    const MxAnimationKey *before = &track->keys[index];
    if (index + 1 == track->key_count) return (Span){before, before, 0};
    float time = cursor->time, start = before->time, end = before[1].time;
    float amount = end - start > 0 ? mx_clamp((time - start) / (end - start), 0, 1) : 0;
    if (start <= time && time < end) *cursor = (Cursor){time, index + 1, start, end, amount};
    return (Span){before, before + 1, amount};
}

static inline Span find_span(const MxAnimationTrack *track, Cursor *cursor) {
    const MxAnimationKey *keys = track->keys;
    if (track->key_count == 1) return (Span){keys, keys, 0};
    int after = cursor->after;
    bool is_known =
        after < track->key_count && keys[after - 1].time == cursor->start && keys[after].time == cursor->end;
    Span span = is_known ? (Span){&keys[after - 1], &keys[after], cursor->amount} : search_span(track, cursor);
    return track->interpolation == MX_ANIMATION_INTERPOLATION_STEP ? (Span){span.before, span.before, 0} : span;
}

static bool is_curved(const MxAnimationTrack *track, Span span) {
    return track->interpolation == MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE && span.after != span.before;
}

static MxVec4 follow_spline(const MxAnimationTrack *track, Span span) {
    const MxVec4 *tangents = track->tangents + 2 * (span.before - track->keys);
    float length = span.after->time - span.before->time;
    return mx_vec4_hermite(span.before->value, mx_vec4_scale(tangents[1], length), span.after->value,
                           mx_vec4_scale(tangents[2], length), span.amount);
}

static inline MxVec3 sample_vector(const MxAnimationTrack *track, Cursor *cursor) {
    Span span = find_span(track, cursor);
    if (is_curved(track, span)) return mx_vec4_xyz(follow_spline(track, span));
    return mx_vec3_lerp(mx_vec4_xyz(span.before->value), mx_vec4_xyz(span.after->value), span.amount);
}

static inline MxQuat as_quat(MxVec4 value) {
    return mx_quat_normalize_safe(mx_quat(value.x, value.y, value.z, value.w));
}

static inline MxQuat sample_rotation(const MxAnimationTrack *track, Cursor *cursor) {
    Span span = find_span(track, cursor);
    if (span.after == span.before) return as_quat(span.before->value);
    if (is_curved(track, span)) return as_quat(follow_spline(track, span));
    return mxi_quat_slerp(as_quat(span.before->value), as_quat(span.after->value), span.amount);
}

static inline void sample_channel(const MxAnimationChannel *channel, Cursor *cursor, MxiLocal *local) {
    local->is_animated = true;
    if (channel->scale.key_count > 0) local->scale = sample_vector(&channel->scale, cursor);
    if (channel->translation.key_count > 0) local->translation = sample_vector(&channel->translation, cursor);
    if (channel->rotation.key_count > 0) local->rotation = sample_rotation(&channel->rotation, cursor);
}

void mxi_animation_sample(const MxAnimationClip *clip, float time, MxiLocalPose pose) {
    Cursor cursor = cursor_at(time);
    for (int i = 0; i < clip->channel_count; i++) {
        sample_channel(&clip->channels[i], &cursor, &pose.bones[clip->channels[i].bone]);
    }
    for (int i = 0; i < clip->morph_channel_count; i++) {
        const MxAnimationMorphChannel *channel = &clip->morph_channels[i];
        if (channel->track.key_count > 0)
            pose.morph_weights[channel->weight] = sample_vector(&channel->track, &cursor).x;
    }
}

// `below`, changed as much as the clip has changed from `start` to `now`.
static MxiLocal add_change(MxiLocal below, MxiLocal start, MxiLocal now) {
    MxQuat turn = mx_quat_multiply(mx_quat_conjugate(start.rotation), now.rotation);
    return (MxiLocal){
        .scale = mx_vec3_add(below.scale, mx_vec3_subtract(now.scale, start.scale)),
        .translation = mx_vec3_add(below.translation, mx_vec3_subtract(now.translation, start.translation)),
        .rotation = mx_quat_multiply(below.rotation, turn),
    };
}

static void mix_channel(const MxAnimationLayer *layer, const MxAnimationChannel *channel, Cursor *now, Cursor *first,
                        MxiLocal *local) {
    MxiLocal wanted = *local;
    sample_channel(channel, now, &wanted);
    if (layer->is_additive) {
        MxiLocal start = *local;
        sample_channel(channel, first, &start);
        wanted = add_change(*local, start, wanted);
    }
    *local = mxi_local_blend(*local, wanted, layer->weight);
    local->is_animated = true;
}

void mxi_animation_mix(const MxAnimationLayer *layer, float time, const bool *mask, MxiLocalPose pose) {
    const MxAnimationClip *clip = layer->clip;
    Cursor now = cursor_at(time), first = cursor_at(0);
    for (int i = 0; i < clip->channel_count; i++) {
        int bone = clip->channels[i].bone;
        if (!mask || mask[bone]) mix_channel(layer, &clip->channels[i], &now, &first, &pose.bones[bone]);
    }
    for (int i = 0; i < clip->morph_channel_count; i++) {
        const MxAnimationTrack *track = &clip->morph_channels[i].track;
        if (track->key_count < 1) continue;
        float *weight = &pose.morph_weights[clip->morph_channels[i].weight];
        float from = layer->is_additive ? sample_vector(track, &first).x : *weight;
        *weight += layer->weight * (sample_vector(track, &now).x - from);
    }
}

MxiLocal mxi_local_blend(MxiLocal from, MxiLocal to, float amount) {
    return (MxiLocal){
        .scale = mx_vec3_lerp(from.scale, to.scale, amount),
        .translation = mx_vec3_lerp(from.translation, to.translation, amount),
        .rotation = mx_quat_slerp(from.rotation, to.rotation, amount),
        .is_animated = from.is_animated || to.is_animated,
    };
}
