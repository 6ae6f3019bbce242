// What the raw OpenGL and raw WebGL sprite floors share.
#ifndef MANX_BENCH_SPRITE_FLOOR_H
#define MANX_BENCH_SPRITE_FLOOR_H

#include "workload.h"

#ifdef __EMSCRIPTEN__
#define FLOOR_GLSL_VERSION "#version 300 es\nprecision highp float;\n"
#else
#define FLOOR_GLSL_VERSION "#version 330\n"
#endif

// All that a general sprite needs: 52 bytes.
typedef struct Instance {
    MxVec4 place;  // position and size
    MxVec4 turn;   // origin, rotation and depth
    MxVec4 source; // in texture coordinates
    MxColor tint;
} Instance;

static const char SPRITE_VERTEX[] =
    FLOOR_GLSL_VERSION "layout(location = 0) in vec4 place; layout(location = 1) in vec4 turn;\n"
                       "layout(location = 2) in vec4 source; layout(location = 3) in vec4 tint;\n"
                       "out vec2 uv; out vec4 color;\n"
                       "void main() {\n"
                       "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                       "    float c = cos(turn.z), s = sin(turn.z);\n"
                       "    vec2 at = place.xy + mat2(c, s, -s, c) * (corner * place.zw - turn.xy);\n"
                       "    gl_Position = vec4(at / vec2(400, -300) + vec2(-1, 1), turn.w, 1);\n"
                       "    uv = source.xy + corner * source.zw; color = tint;\n"
                       "}";
static const char SPRITE_PIXEL[] =
    FLOOR_GLSL_VERSION "uniform sampler2D sheet; in vec2 uv; in vec4 color; out vec4 pixel;\n"
                       "void main() { pixel = texture(sheet, uv) * color; }";

static inline void floor_fill_instances(Instance *instances, bool is_rotated) {
    float origin = is_rotated ? SPRITE_SIZE / 2.0f : 0;
    for (int i = 0; i < SPRITE_COUNT; i++) {
        const Sprite *sprite = &workload.sprites[i];
        instances[i] = (Instance){mx_vec4_from_vec2(sprite->position, SPRITE_SIZE, SPRITE_SIZE),
                                  {origin, origin, is_rotated ? sprite->rotation : 0, 0},
                                  {0, 0, 1, 1},
                                  sprite->tint};
    }
}

#endif
