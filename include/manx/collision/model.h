// Collision from a model's triangles, with its bones and morph weights as they are now. It needs no graphics device.
#ifndef MANX_COLLISION_MODEL_H
#define MANX_COLLISION_MODEL_H

#include <manx/collision/world.h>
#include <manx/graphics/model.h>

MX_BEGIN_DECLS

// All of the model's triangles, or only those of one of its meshes, moved by `transform`, which may scale. Their
// numbers are in the order of mx_model_visit_triangles. NULL on failure, as when there are none.
MX_API MxCollisionMesh *mx_collision_mesh_create_from_model(const MxModel *model, MxMatrix transform);
MX_API MxCollisionMesh *mx_collision_mesh_create_from_model_mesh(const MxModel *model, const MxModelMesh *mesh,
                                                                 MxMatrix transform);

// Adds the whole model to a world as one collider, on the default layer. A null handle on failure.
MX_API MxCollider mx_collider_create_from_model(MxCollisionWorld *world, const MxModel *model, MxMatrix transform);

MX_END_DECLS

#endif
