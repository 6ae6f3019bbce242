// What is behind an MxEffect.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_EFFECT_H

#include <manx/graphics/model_surface.h>

#include "graphics/effects/stock_effect.h"
#include "graphics/resources/resource.h"

typedef struct MxiCustomEffect MxiCustomEffect;

typedef struct MxiEffect {
    MxiResource resource;
    MxEffectKind kind;
    MxMatrix world, view, projection;
    // A stamp names one version of some values, so that a program can tell whether it already has them. 0 means that
    // they have changed since they were last worked out.
    uint64_t matrix_stamp;
    bool camera_changed;     // view or projection, since view_projection was worked out
    unsigned given_matrices; // a flag for each that has ever been set
    MxMatrix view_projection;
    MxiStockEffect stock;
    MxiCustomEffect *custom; // NULL in a stock effect
} MxiEffect;

extern const MxiResourceType MXI_EFFECT;

// NULL, after reporting misuse, for a handle that cannot be used.
MxiEffect *mxi_effect_use(MxEffect effect);

// An effect with identity matrices and nothing else. NULL on failure.
MxiEffect *mxi_effect_create(MxDevice *device, MxEffectKind kind);

// Whether each pass of the current technique is a pixel shader alone, which draws sprites straight from their records.
bool mxi_effect_expands_sprites(MxEffect effect);

bool mxi_stock_effect_apply(MxiEffect *effect);

// Makes a new BasicEffect or SkinnedEffect follow a surface's maps, alpha mode, sides and lack of lighting.
// The transforms are those of the base colour's map and the emissive one.
void mxi_stock_effect_set_surface(MxEffect effect, const MxModelSurface *surface, const MxMatrix transforms[2]);

// Sets a stock effect's view and projection. It keeps what it has worked out from them if they are the same.
void mxi_stock_effect_set_camera(MxiEffect *effect, const MxMatrix *view, const MxMatrix *projection);

// Give one stock effect the three matrices, or the bones, of another, with their stamp and all that has been worked out
// from them. A program that already has them is then not sent them again.
void mxi_stock_effect_share_matrices(MxiEffect *effect, const MxiEffect *source);
void mxi_skinned_effect_share_bones(MxiEffect *effect, const MxiEffect *source);

#endif
