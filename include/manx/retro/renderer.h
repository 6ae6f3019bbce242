// Draws a level in software, into a buffer of palette indices. It needs no graphics device.
#ifndef MANX_RETRO_RENDERER_H
#define MANX_RETRO_RENDERER_H

#include <manx/math/vec3.h>
#include <manx/retro/art.h>
#include <manx/retro/level.h>

MX_BEGIN_DECLS

#define MX_RETRO_MAX_FRAME_SIZE 16384 // either way

typedef struct MxRetroRenderer MxRetroRenderer;

typedef struct MxRetroRendererDesc {
    int width, height; // 0: 320 by 240
    int thread_count;  // the caller's included; 0: one a CPU, up to 8. Where there are no threads, only the caller
    bool scalar;       // use no vector instructions; the picture is the same
} MxRetroRendererDesc;

typedef struct MxRetroCamera {
    MxVec3 position; // of the eye
    float angle;
    float pitch; // up from level, to about a radian. The picture slides, so that walls stay upright
    // Across a 4:3 picture; a wider one sees more at the sides. 0: a right angle.
    float field_of_view;
    // How much taller than wide a texel is drawn. 0: 1.2, as Doom's were on its monitors.
    float stretch;
    int extra_light; // added to every sector's, as for a muzzle flash
} MxRetroCamera;

// A picture that faces the viewer. One whose picture is not in the art is not drawn.
typedef struct MxRetroSprite {
    MxVec3 position;
    float angle;  // the way that it faces, which chooses among its rotations
    char name[5]; // four letters
    char frame;   // from 'A'
    bool bright;  // not dimmed by darkness or distance
} MxRetroSprite;

typedef struct MxRetroScene {
    const MxRetroLevel *level;
    const MxRetroArt *art;
    const MxRetroSprite *sprites;
    int sprite_count;
    double time; // seconds, for animated textures
} MxRetroScene;

// The index at (x, y), from the top left, is pixels[x * stride + y].
typedef struct MxRetroFrame {
    int width, height, stride;
    uint8_t *pixels;
    const MxColor *palette; // of the art that it was drawn with
    int undrawn_pixels;     // those that look out of the level, which are filled with black
} MxRetroFrame;

// `desc` may be NULL. NULL on failure.
MX_API MxRetroRenderer *mx_retro_renderer_create(const MxRetroRendererDesc *desc);

// NULL is allowed.
MX_API void mx_retro_renderer_destroy(MxRetroRenderer *renderer);

// Changes the size of the frames to come; cheap if it is the same. On failure the renderer is as it was.
MX_API bool mx_retro_renderer_resize(MxRetroRenderer *renderer, int width, int height);

// Draws every pixel of a frame, which lasts until the next draw or resize. Textures that the art lacks are drawn
// chequered, with one warning for the level. NULL on failure.
MX_API const MxRetroFrame *mx_retro_renderer_draw(MxRetroRenderer *renderer, const MxRetroScene *scene,
                                                  const MxRetroCamera *camera);

// Writes the frame as width * height colours, top row first, as for saving an image.
MX_API void mx_retro_frame_to_colors(const MxRetroFrame *frame, MxColor *colors);

MX_END_DECLS

#endif
