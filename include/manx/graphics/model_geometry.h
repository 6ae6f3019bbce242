// A model's shape in a pose: bounds, vertices, triangles and ray picking. Nothing here allocates or uses the device.
//
// `pose` is an absolute transform for each bone, and `morph_weights` has MxModel.morph_weight_count numbers; an
// animation player gives both. Where there is a `model` argument, either may be NULL for the model's own.
#ifndef MANX_GRAPHICS_MODEL_GEOMETRY_H
#define MANX_GRAPHICS_MODEL_GEOMETRY_H

#include <manx/graphics/model.h>
#include <manx/math/ray.h>

MX_BEGIN_DECLS

// Boxes in the model's space, quick enough for culling each frame. They hold everything, for morph weights from 0 to 1,
// but are not the tightest. A part's is for one instance, from 0.
MX_API MxBoundingBox mx_model_bounding_box(const MxModel *model, const MxMatrix *pose);
MX_API MxBoundingBox mx_model_mesh_part_bounding_box(const MxModelMesh *mesh, const MxModelMeshPart *part,
                                                     const MxMatrix *pose, int instance);

// From a part's vertices to the model's space, for one instance. Skinning comes first, and a skinned part ignores the
// mesh's bone.
MX_API MxMatrix mx_model_mesh_part_transform(const MxModelMesh *mesh, const MxModelMeshPart *part, const MxMatrix *pose,
                                             int instance);

// Writes the part's `vertex_count` vertices, in its own layout, with positions, normals and tangents morphed and then
// skinned on the CPU. A NULL `morph_weights` or `pose` leaves that step out. The weights are the whole model's.
MX_API bool mx_model_mesh_part_deform(const MxModelMeshPart *part, const MxMatrix *pose, const float *morph_weights,
                                      void *vertices);

// Whether these weights move any of the part's vertices, so that its vertex buffer does not show it as it is.
MX_API bool mx_model_mesh_part_is_morphed(const MxModelMeshPart *part, const float *morph_weights);

typedef struct MxModelTriangle {
    MxVec3 corners[3]; // clockwise from the front
    const MxModelMesh *mesh;
    const MxModelMeshPart *part;
    int instance;
    int index; // among the part's triangles
} MxModelTriangle;

// The number of triangles, counting each instance's.
MX_API int64_t mx_model_triangle_count(const MxModel *model);

// Calls `visit` with each triangle, after morphing, skinning, instancing and `world`, until it returns false. Returns
// whether all were visited.
MX_API bool mx_model_visit_triangles(const MxModel *model, const MxMatrix *pose, const float *morph_weights,
                                     MxMatrix world, bool (*visit)(const MxModelTriangle *triangle, void *user),
                                     void *user);

typedef struct MxModelHit {
    MxVec3 point;
    MxVec3 normal;  // of unit length, on the side that was hit
    float distance; // from the ray's position
    MxModelTriangle triangle;
} MxModelHit;

// The nearest triangle along a ray, from either side. The direction may have any length but zero, and `hit` may be
// NULL. It tests each triangle of the parts whose boxes the ray meets: for a level, a collision mesh is quicker.
MX_API bool mx_model_ray_cast(const MxModel *model, const MxMatrix *pose, const float *morph_weights, MxMatrix world,
                              MxRay ray, MxModelHit *hit);

MX_END_DECLS

#endif
