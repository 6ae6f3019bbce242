// XNA's Model: a tree of bones, and meshes that hang from them. Models come from content/model_asset.h, or from
// model_desc.h. The fields are XNA's properties; change only those that a comment says may be changed.
#ifndef MANX_GRAPHICS_MODEL_H
#define MANX_GRAPHICS_MODEL_H

#include <manx/graphics/animation_clip.h>
#include <manx/graphics/buffer.h>
#include <manx/graphics/effect.h>
#include <manx/math/bounds.h>

MX_BEGIN_DECLS

// Bones are known by their index, and a parent always comes before its children.
typedef struct MxModelBone {
    const char *name;   // "" if it has none
    int parent;         // -1 for none
    MxMatrix transform; // relative to the parent; may be changed
    const int *children;
    int child_count;
} MxModelBone;

// What a vertex's blend index refers to.
typedef struct MxModelJoint {
    int bone;
    MxMatrix inverse_bind_pose; // from the vertices' space to the bone's
} MxModelJoint;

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
} MxModelMeshPart;

typedef struct MxModelMesh {
    const char *name; // "" if it has none
    int parent_bone;
    MxBoundingSphere bounding_sphere; // in the parent bone's space, as loaded
    MxModelMeshPart *parts;
    int part_count;
    const void *tag; // as a part's
} MxModelMesh;

typedef struct MxModel {
    MxModelBone *bones;
    int bone_count;
    int root;
    MxModelMesh *meshes;
    int mesh_count;
    const MxAnimationClip *clips;
    int clip_count;
    const void *tag; // as a part's
} MxModel;

// The first with this name, or else -1 or NULL with mx_error() set.
MX_API int mx_model_find_bone(const MxModel *model, const char *name);
MX_API MxModelMesh *mx_model_find_mesh(const MxModel *model, const char *name);
MX_API const MxAnimationClip *mx_model_find_clip(const MxModel *model, const char *name);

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

// The same in a pose: an absolute transform for each bone, as from an animation player.
MX_API bool mx_model_draw_posed(const MxModel *model, const MxMatrix *pose, MxMatrix world, MxMatrix view,
                                MxMatrix projection);

// Draw with every pass of the effects as they are, for when the caller sets the matrices.
MX_API bool mx_model_mesh_draw(const MxModelMesh *mesh);
MX_API bool mx_model_mesh_part_draw(const MxModelMeshPart *part);

// Fills `joint_count` matrices, for skinning a part in a pose with an effect of your own.
MX_API void mx_model_mesh_part_skin_transforms(const MxModelMeshPart *part, const MxMatrix *pose, MxMatrix *transforms);

MX_END_DECLS

#endif
