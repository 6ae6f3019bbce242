// Reading clips at a time, into poses that can be blended.
#ifndef MANX_SRC_GRAPHICS_MODEL_ANIMATION_SAMPLE_H
#define MANX_SRC_GRAPHICS_MODEL_ANIMATION_SAMPLE_H

#include <manx/graphics/animation_player.h>

// A bone relative to its parent, in the form that can be blended.
typedef struct MxiLocal {
    MxVec3 scale, translation;
    MxQuat rotation;
    bool is_animated; // otherwise the bone's own matrix is used, which the game may change, and may hold a shear
} MxiLocal;

typedef struct MxiLocalPose {
    MxiLocal *bones;
    float *morph_weights;
} MxiLocalPose;

MxiLocal mxi_local_blend(MxiLocal from, MxiLocal to, float amount);

// Overwrites whatever the clip has keys for.
void mxi_animation_sample(const MxAnimationClip *clip, float time, MxiLocalPose pose);

// Mixes a layer's clip into the pose. `mask` says which bones it may move, or is NULL for all.
void mxi_animation_mix(const MxAnimationLayer *layer, float time, const bool *mask, MxiLocalPose pose);

#endif
