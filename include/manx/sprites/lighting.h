// 2D lights with hard or soft shadows. Each frame: clear, add lights and what blocks them, render; then draw the scene,
// and apply the light to it. Distances are in the world's units.
#ifndef MANX_SPRITES_LIGHTING_H
#define MANX_SPRITES_LIGHTING_H

#include <manx/graphics/texture.h>
#include <manx/math/matrix.h>
#include <manx/math/rectf.h>

MX_BEGIN_DECLS

typedef struct MxLighting2D MxLighting2D;

typedef struct MxLight2D {
    MxVec2 position;
    float radius; // at which it has faded to nothing
    MxColor color;
    float intensity;   // 0 means 1. In all, light can double a colour
    float source_size; // the radius of what shines, which softens the shadows; 0 for hard ones
    float cone;        // a spot light's full angle, in radians; 0 shines all round
    float direction;   // of a spot light, clockwise from the right
    float height;      // above the picture, for a normal map; 0 means a quarter of the radius
    bool no_shadows;
} MxLight2D;

typedef struct MxLighting2DDesc {
    MxColor ambient;                  // the light where nothing shines
    const MxMatrix *transform_matrix; // the sprite batch's: it may move, turn, mirror and zoom; default the identity
    // The scene's normals as a picture of the whole viewport, with green up. Where it is transparent, light falls as it
    // does with none.
    MxTexture normals;
    bool dark_shapes; // shapes lie in their own shadows; by default, light shows them and stops at their far sides
} MxLighting2DDesc;

// NULL on failure. Destroy it before the device; NULL is allowed there.
MX_API MxLighting2D *mx_lighting_2d_create(MxDevice *device);
MX_API void mx_lighting_2d_destroy(MxLighting2D *lighting);

// Takes away all the lights and shapes, or only the lights.
MX_API void mx_lighting_2d_clear(MxLighting2D *lighting);
MX_API void mx_lighting_2d_clear_lights(MxLighting2D *lighting);

// The calls that add fail on a number that is not finite. They allocate only when there is more than ever before.
MX_API bool mx_lighting_2d_add_light(MxLighting2D *lighting, const MxLight2D *light);

// What casts shadows. A wall is a line with two sides. A polygon has 3 or more points, in either winding.
MX_API bool mx_lighting_2d_add_wall(MxLighting2D *lighting, MxVec2 from, MxVec2 to);
MX_API bool mx_lighting_2d_add_box(MxLighting2D *lighting, MxRectF box);
MX_API bool mx_lighting_2d_add_circle(MxLighting2D *lighting, MxVec2 center, float radius);
MX_API bool mx_lighting_2d_add_polygon(MxLighting2D *lighting, const MxVec2 *points, int count);

// Draws the light for the current viewport into a texture. Call it before clearing and drawing the scene, since a
// change of render target discards what has been drawn. The targets, viewport and states are put back.
MX_API bool mx_lighting_2d_render(MxLighting2D *lighting, const MxLighting2DDesc *desc);

// Multiplies the viewport by that light, outside any batch. What is drawn afterwards is not lit.
MX_API bool mx_lighting_2d_apply(MxLighting2D *lighting);

// That texture, for an effect of your own: it holds half of the light. Null before the first render.
MX_API MxTexture mx_lighting_2d_texture(const MxLighting2D *lighting);

MX_END_DECLS

#endif
