// Animation of bones and morph weights, as plain data. animation_player.h plays it.
#ifndef MANX_GRAPHICS_ANIMATION_CLIP_H
#define MANX_GRAPHICS_ANIMATION_CLIP_H

#include <manx/math/vec4.h>

MX_BEGIN_DECLS

typedef struct MxAnimationKey {
    float time;   // in seconds
    MxVec4 value; // a quaternion, or a translation or scale in x, y and z, or a weight in x
} MxAnimationKey;

typedef enum MxAnimationInterpolation {
    MX_ANIMATION_INTERPOLATION_LINEAR,       // straight lines or, for rotation, the shortest arcs
    MX_ANIMATION_INTERPOLATION_STEP,         // each key holds until the next
    MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE, // Hermite curves
} MxAnimationInterpolation;

// Keys in order of time. It holds its ends. With no keys, the bone keeps that part of its own transform.
typedef struct MxAnimationTrack {
    const MxAnimationKey *keys;
    int key_count;
    MxAnimationInterpolation interpolation;
    const MxVec4 *tangents; // of a spline: each key's incoming and then outgoing slope, in units a second
} MxAnimationTrack;

// How one bone moves, relative to its parent.
typedef struct MxAnimationChannel {
    int bone;
    MxAnimationTrack scale, rotation, translation;
} MxAnimationChannel;

// How one of the model's morph weights changes.
typedef struct MxAnimationMorphChannel {
    int weight;
    MxAnimationTrack track;
} MxAnimationMorphChannel;

typedef struct MxAnimationClip {
    const char *name;
    float duration; // in seconds
    const MxAnimationChannel *channels;
    int channel_count;
    const MxAnimationMorphChannel *morph_channels;
    int morph_channel_count;
} MxAnimationClip;

MX_END_DECLS

#endif
