// Each frame, between mx_scene_begin and mx_scene_end, a game hands a scene what there is to see, in any order. The
// scene culls, sorts, instances, lights and draws it. Once its lists have grown to fit, a frame allocates nothing.
//
// Wherever a call takes a material, NULL means a zeroed one. Something with a transform that is not finite is left out,
// and a destroyed texture is drawn white, each with one message.
#ifndef MANX_SCENE_SCENE_H
#define MANX_SCENE_SCENE_H

#include <manx/graphics/animation_player.h>
#include <manx/graphics/mesh.h>
#include <manx/scene/environment.h>
#include <manx/scene/material.h>

MX_BEGIN_DECLS

typedef struct MxScene MxScene;

typedef enum MxSceneQuality {
    MX_SCENE_QUALITY_AUTOMATIC, // LOW on a software renderer, and otherwise HIGH
    MX_SCENE_QUALITY_MINIMAL,   // light is worked out at the vertices, from the nearest 4 lamps
    MX_SCENE_QUALITY_LOW,       // light at each pixel, drawn straight to the target
    MX_SCENE_QUALITY_MEDIUM,    // an HDR target, bloom, FXAA and soft shadows
    MX_SCENE_QUALITY_HIGH,      // multisampling in place of FXAA, and larger shadow maps
} MxSceneQuality;

typedef struct MxSceneDesc {
    MxSceneQuality quality;
    bool no_shadows; // saves their memory, and their time in each pixel

    // In place of shadow maps, the sun's shadows fall only on the level ground at the environment's `floor_height`.
    // That is several times quicker on a software renderer. It clears and uses the target's stencil, and is ignored
    // from MEDIUM up.
    bool flat_shadows;
} MxSceneDesc;

// `desc` may be NULL. It needs the HiDef profile. NULL on failure.
MX_API MxScene *mx_scene_create(MxDevice *device, const MxSceneDesc *desc);

// Destroy a scene before its device. NULL is allowed.
MX_API void mx_scene_destroy(MxScene *scene);

// The quality that it really has: never AUTOMATIC.
MX_API MxSceneQuality mx_scene_quality(const MxScene *scene);

// The scene's own environment, at first the default. Change it at any time; mx_scene_begin reads it.
MX_API MxSceneEnvironment *mx_scene_environment(MxScene *scene);

// Starts a frame, seen through a perspective or orthographic camera. The view should only turn and move: fog and
// shadows measure distances in it, so put any zoom in the projection.
MX_API bool mx_scene_begin(MxScene *scene, MxMatrix view, MxMatrix projection);

// Fills the viewport of the current target, which needs a depth buffer, with the picture and its depth, so that more
// may be drawn among it. Any stencil is cleared. The device's states, textures, buffers, targets and viewport are left
// as they were; apply an effect again before drawing with it. False if anything was left out.
MX_API bool mx_scene_end(MxScene *scene);

// A model, with its bones and morph weights as they are now. It must last until mx_scene_end.
MX_API bool mx_scene_draw_model(MxScene *scene, const MxModel *model, MxMatrix world, const MxSceneMaterial *material);

// The same in a player's pose. For something in its hand, see mx_animation_player_attachment.
MX_API bool mx_scene_draw_player(MxScene *scene, const MxAnimationPlayer *player, MxMatrix world,
                                 const MxSceneMaterial *material);

// The same with the arrays of mx_model_draw_morphed, either of which may be NULL. They need not outlast the call.
MX_API bool mx_scene_draw_posed(MxScene *scene, const MxModel *model, const MxMatrix *pose, const float *morph_weights,
                                MxMatrix world, const MxSceneMaterial *material);

MX_API bool mx_scene_draw_mesh(MxScene *scene, MxMesh mesh, MxMatrix world, const MxSceneMaterial *material);

// A triangle list in buffers of your own. The vertices need a Position, and may have a Normal (or else they are unlit),
// a Tangent, three Colors and two TextureCoordinates.
typedef struct MxSceneGeometry {
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
    int vertex_offset, start_index, triangle_count;
    MxBoundingBox bounds; // zeroed: it is never culled
} MxSceneGeometry;

MX_API bool mx_scene_draw_geometry(MxScene *scene, const MxSceneGeometry *geometry, MxMatrix world,
                                   const MxSceneMaterial *material);

// A light, for this frame.
MX_API bool mx_scene_add_light(MxScene *scene, MxSceneLight light);

// The lights that a model's file has, with their intensities multiplied by `scale`.
MX_API bool mx_scene_add_model_lights(MxScene *scene, const MxModel *model, MxMatrix world, float scale);

// Compiles every shader that a model needs with a material, or that shapes and meshes do if `model` is NULL, so that
// none is compiled in play. It draws with them too, changing no pixel, since a driver finishes a shader only then. Call
// it while loading, outside the scene's frame, for each sky and tone mapping that the environment will have.
MX_API bool mx_scene_prepare(MxScene *scene, const MxModel *model, const MxSceneMaterial *material);

// GLSL that defines any of scene_vertex, scene_surface and scene_pixel (docs/scene.md), and so changes a material while
// keeping its skinning, instancing, lights and shadows. The scene owns it. NULL on failure, with "file:line: cause".
MX_API const MxSceneShader *mx_scene_shader_create(MxScene *scene, const char *source, const char *file_name);

// Of the last frame. An object is one instance of a mesh or of a model's part.
typedef struct MxSceneStats {
    int object_count, visible_count;
    int light_count; // in view
    int draw_call_count;
    int shader_count; // compiled since the scene was created
} MxSceneStats;

MX_API MxSceneStats mx_scene_stats(const MxScene *scene);

MX_END_DECLS

#endif
