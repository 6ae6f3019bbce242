// Boxes, spheres, billboards and triangles in 3D, a call each, as a sprite batch draws sprites. There are no meshes,
// effects or lights to set up. Vertices are made on the CPU in each frame, so it suits prototypes and thousands of
// simple things, not a whole level.
#ifndef MANX_GRAPHICS_SOLID_BATCH_H
#define MANX_GRAPHICS_SOLID_BATCH_H

#include <manx/graphics/mesh.h>
#include <manx/graphics/texture.h>

MX_BEGIN_DECLS

typedef struct MxSolidBatch MxSolidBatch;

// Destroy it before the device. NULL on failure.
MX_API MxSolidBatch *mx_solid_batch_create(MxDevice *device);

// NULL is allowed.
MX_API void mx_solid_batch_destroy(MxSolidBatch *batch);

// Starts a batch, with no texture and with shading on. It sets the device's states for solid things: alpha blending,
// the depth test, culling and a clamped linear sampler. To have others, set them after this and before drawing.
MX_API bool mx_solid_batch_begin(MxSolidBatch *batch, MxMatrix view, MxMatrix projection);

// Draws what is left. False if anything since the begin could not be drawn. Things are drawn in the order given, so
// give translucent ones last, from far to near. Wholly transparent pixels hide nothing.
MX_API bool mx_solid_batch_end(MxSolidBatch *batch);

// The texture of the shapes that follow, or MX_NO_TEXTURE. Each change is a draw call.
MX_API void mx_solid_batch_set_texture(MxSolidBatch *batch, MxTexture texture);

// Whether the shapes that follow are darker where they face away from a fixed light, above and toward +X and +Z.
MX_API void mx_solid_batch_set_shaded(MxSolidBatch *batch, bool is_shaded);

// A ready shape at its default size (see MxMeshDesc), or your own triangles.
MX_API void mx_solid_batch_draw_shape(MxSolidBatch *batch, MxMeshShape shape, MxMatrix world, MxColor color);
MX_API void mx_solid_batch_draw_mesh_data(MxSolidBatch *batch, const MxMeshData *data, MxMatrix world, MxColor color);

MX_API void mx_solid_batch_draw_box(MxSolidBatch *batch, MxVec3 center, MxVec3 size, MxColor color);
MX_API void mx_solid_batch_draw_sphere(MxSolidBatch *batch, MxVec3 center, float radius, MxColor color);

// From the centre of one end to the centre of the other, which for a cone is its tip.
MX_API void mx_solid_batch_draw_cylinder(MxSolidBatch *batch, MxVec3 from, MxVec3 to, float radius, MxColor color);
MX_API void mx_solid_batch_draw_cone(MxSolidBatch *batch, MxVec3 from, MxVec3 to, float radius, MxColor color);

// A triangle, or a quadrilateral whose corners take the texture's top left, top right, bottom right and bottom left.
// Each is seen from where its corners go clockwise.
MX_API void mx_solid_batch_draw_triangle(MxSolidBatch *batch, MxVec3 a, MxVec3 b, MxVec3 c, MxColor color);
MX_API void mx_solid_batch_draw_quad(MxSolidBatch *batch, const MxVec3 *corners, MxColor color);

// A picture that faces the camera, and is never shaded. Zeroed fields mean the defaults.
typedef struct MxBillboard {
    MxTexture texture; // none: a plain rectangle
    MxRect source;     // empty: the whole texture
    MxVec3 center;
    MxVec2 size;     // a width of 0 is 1, and a height of 0 keeps the source's proportions
    float rotation;  // clockwise, in radians
    bool is_upright; // turns only about the Y axis, as a tree or a person should
} MxBillboard;

MX_API void mx_solid_batch_draw_billboard(MxSolidBatch *batch, MxBillboard billboard, MxColor color);

MX_END_DECLS

#endif
