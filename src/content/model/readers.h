// What the model decoders share, and the XNB readers for what a model's parts do.
#ifndef MANX_SRC_CONTENT_MODEL_READERS_H
#define MANX_SRC_CONTENT_MODEL_READERS_H

#include <manx/content/model_asset.h>

#include "content/xnb/xnb.h"

// Each value begins with this: its place + 1 in the model's description, once a part has used it.
typedef int MxiPlace;

typedef struct MxiXnbVertexBuffer {
    MxiPlace place;
    MxVertexBufferDesc desc;
    MxVertexDeclaration declaration;
} MxiXnbVertexBuffer;

typedef struct MxiXnbIndexBuffer {
    MxiPlace place;
    MxIndexBufferDesc desc;
} MxiXnbIndexBuffer;

typedef struct MxiXnbEffect {
    MxiPlace place;
    MxModelMaterial material;
    const char *textures[2];
    MxModelMaterialSource custom; // an EffectMaterial's
} MxiXnbEffect;

enum {
    MXI_XNB_EFFECT_COUNT = 6,   // the stock effects, and EffectMaterial
    MXI_XNB_SKINNING_COUNT = 3, // SkinningData, AnimationClip and Keyframe
};

extern const MxXnbTypeReader MXI_XNB_VERTEX_BUFFER, MXI_XNB_INDEX_BUFFER;
extern const MxXnbTypeReader MXI_XNB_MODEL_EFFECTS[MXI_XNB_EFFECT_COUNT], MXI_XNB_SKINNING[MXI_XNB_SKINNING_COUNT];

// Turns the Skinned Model sample's data, if a valid model's tag holds it, into joints and clips.
bool mxi_xnb_model_add_skinning(MxModelData *data, const char *name);

// Whether a texture of this name is a surface's colour.
bool mxi_model_is_color_map(const char *name);

// The material's texture of this name, or NULL.
const MxModelTextureSource *mxi_model_find_map(const MxModelMaterialSource *material, const char *name);

// Fills in a material's `textures` and `map_textures` from the named ones of its source.
void mxi_model_data_choose_maps(MxModelData *data, int place);

// Gives the materials their textures and custom effects. Release the effects afterwards, even after a failure.
bool mxi_model_data_load_materials(const MxAssetSource *source, MxModelData *data);
void mxi_model_data_release_effects(MxModelData *data);

// Makes a channel of up to `count` matrices, added in order of time. `keys` has room for three times as many.
void mxi_model_channel_begin(MxAnimationChannel *channel, MxAnimationKey *keys, int count);
void mxi_model_channel_add_key(MxAnimationChannel *channel, float time, MxMatrix transform);

// What a transform does to normals, apart from their length.
MxMatrix mxi_model_normal_transform(MxMatrix transform);

#endif
