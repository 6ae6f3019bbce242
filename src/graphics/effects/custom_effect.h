// An effect compiled from its description, and its values.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_CUSTOM_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_CUSTOM_EFFECT_H

#include "graphics/effects/effect.h"
#include "graphics/effects/effect_data.h"

typedef struct MxiPass {
    MxiProgram *program;
    int *used_bindings; // the places of those that the program uses
    int used_count;
    MxiNumber *uploaded; // what the program holds, laid out as the effect's numbers
    bool has_uploaded;
} MxiPass;

// What an effect shares with its clones.
typedef struct MxiShaders {
    int users;
    MxiEffectData data;
    MxiPass *passes;              // of a GLSL file
    struct MxiLinkedPair *pairs;  // of a definition: a list
    struct MxiShaders *successor; // what has replaced a definition's, for the clones to follow; it counts as a user
} MxiShaders;

// What an effect holds for a parameter besides its numbers.
typedef struct MxiSetting {
    bool is_set, has_sampler;
    uint64_t resource; // a texture's or a uniform buffer's id
    MxSamplerState sampler;
} MxiSetting;

// Flags for the matrices of IEffectMatrices that have been set.
enum {
    MXI_SET_WORLD = 1,
    MXI_SET_VIEW = 2,
    MXI_SET_PROJECTION = 4,
};

struct MxiCustomEffect {
    MxiShaders *shaders;
    int technique;
    unsigned changed_matrices; // since they were last copied to parameters
    MxiNumber *numbers;
    MxiSetting *settings;
};

// NULL on failure. The first takes over the data, as mxi_effect_create_from_data does.
MxiCustomEffect *mxi_custom_effect_create(MxDevice *device, MxiEffectData *data);
MxiCustomEffect *mxi_custom_effect_clone(MxDevice *device, const MxiCustomEffect *original);
void mxi_custom_effect_destroy(MxDevice *device, MxiCustomEffect *custom);

// Copies the values that were set, and the technique, wherever they still fit.
void mxi_custom_effect_inherit(MxiCustomEffect *custom, const MxiCustomEffect *old);

// Gives a clone the shaders that have replaced its own, if there are any and there is memory.
void mxi_custom_effect_follow(MxiEffect *effect);

bool mxi_custom_effect_apply(MxiEffect *effect, int pass);

// Copies the effect's changed matrices to the parameters that are named for them.
void mxi_custom_effect_sync_matrices(MxiEffect *effect);

// Copies the upper left of a matrix to the numbers of one element of that type.
void mxi_copy_matrix(MxiNumber *numbers, MxiShaderType type, const MxMatrix *matrix);

#endif
