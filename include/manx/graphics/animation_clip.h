// Skeletal animation as plain data. animation_player.h plays it.
#ifndef MANX_GRAPHICS_ANIMATION_CLIP_H
#define MANX_GRAPHICS_ANIMATION_CLIP_H

#include <manx/math/vec4.h>

MX_BEGIN_DECLS

typedef struct MxAnimationKey {
    float time;   // in seconds
    MxVec4 value; // a quaternion, or a translation or scale in x, y and z
} MxAnimationKey;

// Keys in order of time, joined by straight lines or, for rotation, by the shortest arcs. It holds its ends. With no
// keys, the bone keeps that part of its own transform.
typedef struct MxAnimationTrack {
    const MxAnimationKey *keys;
    int key_count;
} MxAnimationTrack;

// How one bone moves, relative to its parent.
typedef struct MxAnimationChannel {
    int bone;
    MxAnimationTrack scale, rotation, translation;
} MxAnimationChannel;

typedef struct MxAnimationClip {
    const char *name;
    float duration; // in seconds
    const MxAnimationChannel *channels;
    int channel_count;
} MxAnimationClip;

MX_END_DECLS

#endif
