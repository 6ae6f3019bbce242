// A model as plain data: what a decoder produces, and what a program fills in to make a model of its own.
#ifndef MANX_GRAPHICS_MODEL_DESC_H
#define MANX_GRAPHICS_MODEL_DESC_H

#include <manx/graphics/model.h>
#include <manx/graphics/stock_effects.h>

MX_BEGIN_DECLS

// Limits. Vertices or indices that several parts share count once for each.
#define MX_MODEL_MAX_BONES 65536
#define MX_MODEL_MAX_PARTS 65536
#define MX_MODEL_MAX_INDICES (1 << 28)   // and as many vertices
#define MX_MODEL_MAX_INSTANCES (1 << 20) // each counts once for each of its parts
#define MX_MODEL_MAX_MORPH_WEIGHTS 65536

// A stock effect's values; those that its kind lacks are ignored. Start from mx_model_material_default.
typedef struct MxModelMaterial {
    MxEffectKind kind;
    MxTexture textures[2]; // the second is DualTextureEffect's, or the environment map
    MxVec3 diffuse_color, emissive_color;
    MxVec3 specular_color; // or EnvironmentMapSpecular
    float specular_power, alpha;
    bool vertex_color_enabled;
    MxCompareFunction alpha_function;
    int reference_alpha;
    float environment_map_amount, fresnel_factor;
    int weights_per_vertex;
    bool is_double_sided, is_translucent;
    MxModelSurface surface; // only its name and its maps are used unless it is authored

    MxEffect custom_effect; // if there is one, the material's effect is a clone of it rather than a stock one
    const MxModelNamedTexture *named_textures;
    int named_texture_count;
} MxModelMaterial;

// The values of a new effect of this kind.
MX_API MxModelMaterial mx_model_material_default(MxEffectKind kind);

// A BasicEffect's or SkinnedEffect's values that look as much like a surface as they can, with the surface itself.
MX_API MxModelMaterial mx_model_material_from_surface(const MxModelSurface *surface, bool is_skinned);

// The material's authored surface, or else one that looks as much like its stock values as it can.
MX_API MxModelSurface mx_model_material_surface(const MxModelMaterial *material);

// An effect with those values, which the caller owns. A null handle on failure.
MX_API MxEffect mx_model_material_create_effect(const MxModelMaterial *material, MxDevice *device);

typedef struct MxModelPartDesc {
    int vertex_buffer, index_buffer; // places in the description's arrays
    int material;                    // likewise, or -1 for no effect
    int vertex_offset, vertex_count, start_index, primitive_count;
    const MxModelJoint *joints; // at most MX_SKINNED_EFFECT_MAX_BONES
    int joint_count;
    const void *tag;
    const MxModelMorphTarget *morph_targets; // each array has `vertex_count` elements
    int morph_target_count, first_morph_weight;
    bool is_mirrored;
} MxModelPartDesc;

typedef struct MxModelMeshDesc {
    const char *name;
    int parent_bone;
    MxBoundingSphere bounding_sphere;
    const MxModelPartDesc *parts;
    int part_count;
    const void *tag;
    int line_part_count; // they follow the others in `parts`
    const MxMatrix *instances;
    int instance_count;
} MxModelMeshDesc;

// Everything is copied, except for the textures and what the tags point to.
typedef struct MxModelDesc {
    const MxModelBone *bones; // at least one; their children are worked out
    int bone_count;
    int root;
    const MxModelMeshDesc *meshes;
    int mesh_count;
    const MxVertexBufferDesc *vertex_buffers;
    int vertex_buffer_count;
    const MxIndexBufferDesc *index_buffers;
    int index_buffer_count;
    const MxModelMaterial *materials;
    int material_count;
    const MxAnimationClip *clips;
    int clip_count;
    const void *tag;

    // Called when the model is destroyed, to release what the tags point to. May be NULL.
    void (*release)(void *user);
    void *user;

    const float *morph_weights;
    const char *const *morph_weight_names; // may be NULL
    int morph_weight_count;
    const MxModelCamera *cameras;
    int camera_count;
    const MxModelLight *lights;
    int light_count;
} MxModelDesc;

// Whether every index, range and number in it is sound; if not, mx_error() says which. It needs no device.
MX_API bool mx_model_desc_validate(const MxModelDesc *desc);

// A model, with buffers and effects of its own. NULL on failure, and `release` is not called.
MX_API MxModel *mx_model_create(MxDevice *device, const MxModelDesc *desc);

// A model with no buffers and no effects, which can be posed, picked and collided with but not drawn.
MX_API MxModel *mx_model_create_without_device(const MxModelDesc *desc);

// Destroys a model from either of those. NULL is allowed.
MX_API void mx_model_destroy(MxModel *model);

MX_END_DECLS

#endif
