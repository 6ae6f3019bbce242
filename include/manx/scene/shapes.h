// Things that take one call and no loading. Colours are premultiplied, so mx_color_multiply fades them.
#ifndef MANX_SCENE_SHAPES_H
#define MANX_SCENE_SHAPES_H

#include <manx/graphics/sprite_font.h>
#include <manx/scene/scene.h>

MX_BEGIN_DECLS

// Lit shapes that cast shadows, each placed by its centre. The plane faces up.
MX_API bool mx_scene_draw_cube(MxScene *scene, MxVec3 center, MxVec3 size, MxColor color);
MX_API bool mx_scene_draw_sphere(MxScene *scene, MxVec3 center, float radius, MxColor color);
MX_API bool mx_scene_draw_plane(MxScene *scene, MxVec3 center, MxVec2 size, MxColor color);

// The same, from one end to the other. A capsule's ends are the centres of its caps.
MX_API bool mx_scene_draw_cylinder(MxScene *scene, MxVec3 start, MxVec3 end, float radius, MxColor color);
MX_API bool mx_scene_draw_cone(MxScene *scene, MxVec3 base, MxVec3 tip, float radius, MxColor color);
MX_API bool mx_scene_draw_capsule(MxScene *scene, MxVec3 start, MxVec3 end, float radius, MxColor color);

// A shape of mx_mesh_create's default size, with any transform and material, and fewer triangles the smaller it looks.
MX_API bool mx_scene_draw_shape(MxScene *scene, MxMeshShape shape, MxMatrix world, const MxSceneMaterial *material);

// A square picture that lies on a flat surface, and is lit and shadowed as that is. It is not cut at the surface's
// edge.
MX_API bool mx_scene_draw_decal(MxScene *scene, MxTexture texture, MxVec3 center, MxVec3 normal, float size,
                                float rotation, MxColor color);

// The rest are unlit, and are blended from the farthest. A colour with no alpha adds light. A null texture is white.

// A picture that faces the camera. `source` is in pixels, or NULL for the whole texture.
MX_API bool mx_scene_draw_billboard(MxScene *scene, MxTexture texture, MxVec3 center, MxVec2 size, MxColor color);
MX_API bool mx_scene_draw_billboard_transformed(MxScene *scene, MxTexture texture, MxVec3 center, MxVec2 size,
                                                const MxRect *source, MxColor color, float rotation);

// A triangle list in world space, such as a trail. It is copied, kept in its order, and seen from both sides.
MX_API bool mx_scene_draw_triangles(MxScene *scene, MxTexture texture, const MxVertexPositionColorTexture *vertices,
                                    int triangle_count);

// Centred text that faces the camera, with lines `height` apart. A null font is the device's default.
MX_API bool mx_scene_draw_text(MxScene *scene, MxSpriteFont font, const char *string, MxVec3 center, float height,
                               MxColor color);

// The same in the XY plane of `world`, read from +Z, with lines 1 apart.
MX_API bool mx_scene_draw_text_transformed(MxScene *scene, MxSpriteFont font, const char *string, MxMatrix world,
                                           MxColor color);

MX_END_DECLS

#endif
