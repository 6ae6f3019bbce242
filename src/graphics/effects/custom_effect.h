// An effect compiled from its author's GLSL.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_CUSTOM_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_CUSTOM_EFFECT_H

#include "graphics/effects/effect.h"
#include "graphics/effects/effect_source.h"

typedef union MxiNumber {
    float real;
    int32_t whole; // of an int or a bool
} MxiNumber;

typedef struct MxiPass {
    MxiProgram *program;
    int *locations;      // of each uniform
    MxiNumber *uploaded; // what the program holds
} MxiPass;

// What an effect shares with its clones.
typedef struct MxiShaders {
    int users;
    MxiEffectSource source;
    MxiPass passes[MXI_EFFECT_MAX_PASSES];
    int number_count;
    MxiNumber *initial_numbers;
} MxiShaders;

// What an effect holds for a parameter besides its numbers.
typedef struct MxiSetting {
    bool is_set, has_sampler;
    MxTexture texture;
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

// NULL on failure.
MxiCustomEffect *mxi_custom_effect_create(MxDevice *device, const char *text, const char *file_name);
MxiCustomEffect *mxi_custom_effect_clone(MxDevice *device, const MxiCustomEffect *original);
void mxi_custom_effect_destroy(MxDevice *device, MxiCustomEffect *custom);

// Copies the values that were set, and the technique, wherever they still fit.
void mxi_custom_effect_inherit(MxiCustomEffect *custom, const MxiCustomEffect *old);

bool mxi_custom_effect_apply(MxiEffect *effect, int pass);

// Copies the effect's changed matrices to the parameters that are named for them.
void mxi_custom_effect_sync_matrices(MxiEffect *effect);

#endif
