// XNA's Model: a tree of bones, and meshes that hang from them. Models come from content/model_asset.h, or from
// model_desc.h. The fields are XNA's properties and then glTF's; change only those that a comment says may be changed.
#ifndef MANX_GRAPHICS_MODEL_H
#define MANX_GRAPHICS_MODEL_H

#include <manx/graphics/animation_clip.h>
#include <manx/graphics/buffer.h>
#include <manx/graphics/effect.h>
#include <manx/graphics/model_surface.h>
#include <manx/math/bounds.h>

MX_BEGIN_DECLS

// Bones are known by their index, and a parent always comes before its children.
typedef struct MxModelBone {
    const char *name;   // "" if it has none
    int parent;         // -1 for none
    MxMatrix transform; // relative to the parent; may be changed
    const int *children;
    int child_count;
    const char *extras; // a glTF node's custom properties, as JSON; "" if it has none
} MxModelBone;

// What a vertex's blend index refers to.
typedef struct MxModelJoint {
    int bone;
    MxMatrix inverse_bind_pose; // from the vertices' space to the bone's
} MxModelJoint;

// What one morph target adds to each of a part's vertices, at a weight of 1. Any array may be NULL.
typedef struct MxModelMorphTarget {
    const MxVec3 *positions, *normals, *tangents;
} MxModelMorphTarget;

// A part's vertices and indices as they were loaded, in main memory.
typedef struct MxModelGeometry {
    const MxVertexDeclaration *declaration;
    const void *vertices; // from the part's first
    const void *indices;  // from the part's first, and counting from `vertices`
    MxIndexElementSize index_size;
    int vertex_count;                  // that the indices may reach
    MxBoundingBox bounds;              // before skinning, for morph weights from 0 to 1
    const MxBoundingBox *joint_bounds; // likewise, of the vertices that each joint moves; min > max if there are none
} MxModelGeometry;

// One of the textures that a part's material has, whether or not its effect uses it.
typedef struct MxModelNamedTexture {
    const char *name; // "Texture", "Specular", "Bump", "NormalMap" and so on, or a custom effect's parameter
    MxTexture texture;
} MxModelNamedTexture;

// Triangles that are drawn with one effect.
typedef struct MxModelMeshPart {
    MxEffect effect; // may be changed, to one that the caller then owns; parts often share one
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
    int vertex_offset, vertex_count, start_index, primitive_count;

    // If there are any, they place the vertices instead of the mesh's parent bone.
    const MxModelJoint *joints;
    int joint_count;

    // Imported materials may ask for no culling, or for alpha blending after the other parts. May be changed.
    bool is_double_sided, is_translucent;

    const void *tag; // may be changed; from an XNB file, a const MxXnbObject * or NULL

    const MxModelSurface *surface; // the whole material; never NULL
    MxModelGeometry geometry;

    // Their weights are consecutive ones of the model's.
    const MxModelMorphTarget *morph_targets;
    int morph_target_count, first_morph_weight;

    bool is_lines;    // the primitives are a line list
    bool is_mirrored; // the triangles are wound for a transform that mirrors them, which their bone had when loaded

    // XNA's MaterialContent.Textures, from an FBX, X or OBJ file or a custom effect's material. glTF's are in
    // `surface`.
    const MxModelNamedTexture *named_textures;
    int named_texture_count;
} MxModelMeshPart;

typedef struct MxModelMesh {
    const char *name; // "" if it has none
    int parent_bone;
    MxBoundingSphere bounding_sphere; // in the parent bone's space, as loaded
    MxModelMeshPart *parts;
    int part_count;
    const void *tag; // as a part's

    // The parts that are lines. They follow the others, as parts[part_count] and onward.
    int line_part_count;

    // If there are any, the mesh is drawn once with each transform, which comes before its bone's.
    const MxMatrix *instances;
    int instance_count;
} MxModelMesh;

// It looks along its bone's -Z, with +Y up.
typedef struct MxModelCamera {
    const char *name;
    int bone;
    bool is_orthographic;
    float field_of_view;         // perspective: from top to bottom, in radians
    float aspect_ratio;          // perspective: 0 if the file leaves it to the viewport
    float width, height;         // orthographic
    float near_plane, far_plane; // the far one may be INFINITY
} MxModelCamera;

typedef enum MxModelLightKind {
    MX_MODEL_LIGHT_KIND_DIRECTIONAL,
    MX_MODEL_LIGHT_KIND_POINT,
    MX_MODEL_LIGHT_KIND_SPOT,
} MxModelLightKind;

// It is at its bone's origin, and shines along its -Z. The stock effects do not use it.
typedef struct MxModelLight {
    const char *name;
    int bone;
    MxModelLightKind kind;
    MxVec3 color;                             // linear
    float intensity;                          // lux if directional; otherwise candelas
    float range;                              // INFINITY if it has none
    float inner_cone_angle, outer_cone_angle; // a spot's, in radians from its axis
} MxModelLight;

typedef struct MxModel {
    MxModelBone *bones;
    int bone_count;
    int root;
    MxModelMesh *meshes;
    int mesh_count;
    const MxAnimationClip *clips;
    int clip_count;
    const void *tag; // as a part's

    float *morph_weights;                  // each mesh's in turn; may be changed
    const char *const *morph_weight_names; // "" where a target has none
    int morph_weight_count;
    const MxModelCamera *cameras;
    int camera_count;
    const MxModelLight *lights;
    int light_count;

    int revision; // rises with each hot reload, after which meshes, parts and effects are new ones
    struct MxiModel *internal;
} MxModel;

// The first with this name, or else -1 or NULL with mx_error() set.
MX_API int mx_model_find_bone(const MxModel *model, const char *name);
MX_API MxModelMesh *mx_model_find_mesh(const MxModel *model, const char *name);
MX_API const MxAnimationClip *mx_model_find_clip(const MxModel *model, const char *name);

// The part's named texture with this name, or else a null handle with mx_error() set.
MX_API MxTexture mx_model_mesh_part_find_texture(const MxModelMeshPart *part, const char *name);

// The place in `morph_weights` of the first target with this name, or else -1 with mx_error() set.
MX_API int mx_model_find_morph_weight(const MxModel *model, const char *name);

// The bones' absolute transforms as they are now, in memory that the model reuses at the next call or draw.
MX_API const MxMatrix *mx_model_pose(const MxModel *model);

// A camera's matrices. `bone_world` is its bone's absolute transform times the model's world; `aspect_ratio` is the
// viewport's, or 0 for the camera's own.
MX_API MxMatrix mx_model_camera_view(MxMatrix bone_world);
MX_API MxMatrix mx_model_camera_projection(const MxModelCamera *camera, float aspect_ratio);

// Copy a matrix for each bone: relative to its parent or, if absolute, to the model. They fail if `count` is too small.
MX_API bool mx_model_copy_bone_transforms_to(const MxModel *model, MxMatrix *transforms, int count);
MX_API bool mx_model_copy_bone_transforms_from(MxModel *model, const MxMatrix *transforms, int count);
MX_API bool mx_model_copy_absolute_bone_transforms_to(const MxModel *model, MxMatrix *transforms, int count);

// A sphere around all of the meshes, with the bones as they are now.
MX_API MxBoundingSphere mx_model_bounding_sphere(const MxModel *model);

// XNA's ModelMesh.Effects: the parts' effects, each once. A null handle for an index out of range.
MX_API int mx_model_mesh_effect_count(const MxModelMesh *mesh);
MX_API MxEffect mx_model_mesh_effect(const MxModelMesh *mesh, int index);

// Turns on XNA's default lights in each part that has normals and an effect that can be lit.
MX_API void mx_model_enable_default_lighting(MxModel *model);

// Sets each effect's matrices, and the bones of a SkinnedEffect, and draws. As in XNA it uses the device's states, so
// after a SpriteBatch set the depth, blend and sampler states back. False if any part was not drawn.
MX_API bool mx_model_draw(const MxModel *model, MxMatrix world, MxMatrix view, MxMatrix projection);

// The same in a pose: an absolute transform for each bone, as from an animation player. A custom effect that reads
// BlendIndices gets a skinned part's joints in its parameter `mat4 Bones[]`, if it has one. For any other effect that
// cannot skin, the vertices are skinned on the CPU.
MX_API bool mx_model_draw_posed(const MxModel *model, const MxMatrix *pose, MxMatrix world, MxMatrix view,
                                MxMatrix projection);

// The same with `morph_weight_count` weights in place of the model's own. Either array may be NULL for the model's.
MX_API bool mx_model_draw_morphed(const MxModel *model, const MxMatrix *pose, const float *morph_weights,
                                  MxMatrix world, MxMatrix view, MxMatrix projection);

// Draw with every pass of the effects as they are, for when the caller sets the matrices: once, and with no morphing.
MX_API bool mx_model_mesh_draw(const MxModelMesh *mesh);
MX_API bool mx_model_mesh_part_draw(const MxModelMeshPart *part);

// Fills `joint_count` matrices, for skinning a part in a pose with an effect of your own.
MX_API void mx_model_mesh_part_skin_transforms(const MxModelMeshPart *part, const MxMatrix *pose, MxMatrix *transforms);

MX_END_DECLS

#endif
