// The floor: the same pictures with as little as OpenGL 3.3 allows, and no checks.
#include "peers.h"
#include "sprite_floor.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

// clang-format off
#define GL_FUNCTIONS(X) \
    X(AttachShader) X(BindBuffer) X(BindTexture) X(BindVertexArray) X(BlendFunc) X(BufferData) X(Clear) X(CompileShader) \
    X(CreateProgram) X(CreateShader) X(DrawArraysInstanced) X(DrawElements) X(Enable) X(EnableVertexAttribArray) \
    X(FrontFace) X(GenBuffers) X(GenTextures) X(GenVertexArrays) X(GetProgramiv) X(GetUniformLocation) X(LinkProgram) \
    X(MapBufferRange) X(ReadPixels) X(ShaderSource) X(TexImage2D) X(TexParameteri) X(UniformMatrix4fv) X(UnmapBuffer) \
    X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer)
// clang-format on

// The prototypes are used only for their types; the functions come from SDL.
#define DECLARE(name) __typeof__(gl##name) *name; // NOLINT(bugprone-macro-parentheses)
#define LOAD(name) gl.name = (__typeof__(gl.name))SDL_GL_GetProcAddress("gl" #name);

static struct { GL_FUNCTIONS(DECLARE) } gl;

static const char CUBE_VERTEX[] = "#version 330\n"
                                  "layout(location = 0) in vec4 position; layout(location = 1) in vec4 tint;\n"
                                  "uniform mat4 world, projection; out vec4 color;\n"
                                  "void main() { gl_Position = projection * (world * position); color = tint; }";
static const char CUBE_PIXEL[] = "#version 330\n"
                                 "in vec4 color; out vec4 pixel; void main() { pixel = color; }";

static SDL_Window *window;
static int flags;
static GLint world_location;
static bool (*draw)(void);
static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];

static bool open_context(void) {
    window = peer_window(true);
    if (!window || !SDL_GL_CreateContext(window)) return false;
    SDL_GL_SetSwapInterval(0);
    GL_FUNCTIONS(LOAD)
    return true;
}

bool raw_gl_first_frame(void) {
    if (!open_context()) return false;
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    SDL_GL_SwapWindow(window);
    return true;
}

// Opens the context, and sets a program and a vertex array. 0 on failure.
static GLuint set_up(const char *vertex_source, const char *pixel_source) {
    workload_prepare();
    if (!open_context()) return 0;
    GLuint program = gl.CreateProgram(), array;
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl.CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl.ShaderSource(shader, 1, i ? &pixel_source : &vertex_source, NULL);
        gl.CompileShader(shader);
        gl.AttachShader(program, shader);
    }
    GLint is_linked;
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) SDL_SetError("the shaders do not link");
    gl.UseProgram(program);
    gl.GenVertexArrays(1, &array);
    gl.BindVertexArray(array);
    return is_linked ? program : 0;
}

static void make_buffer(GLenum target, size_t size, const void *data) {
    GLuint buffer;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(target, buffer);
    gl.BufferData(target, (GLsizeiptr)size, data, data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
}

// Floats, or with a count of 0 a colour.
static void set_attribute(GLuint index, int float_count, int stride, size_t offset) {
    gl.EnableVertexAttribArray(index);
    gl.VertexAttribPointer(index, float_count ? float_count : 4, float_count ? GL_FLOAT : GL_UNSIGNED_BYTE,
                           !float_count, stride, (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

static bool draw_sprites(void) {
    gl.Clear(GL_COLOR_BUFFER_BIT);
    Instance *instances = gl.MapBufferRange(GL_ARRAY_BUFFER, 0, SPRITE_COUNT * sizeof *instances,
                                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!instances) return SDL_SetError("cannot map the buffer") == 0;
    floor_fill_instances(instances, flags & SPRITES_ROTATED);
    gl.UnmapBuffer(GL_ARRAY_BUFFER);
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, SPRITE_COUNT);
    return true;
}

static bool prepare_sprites(int variant) {
    flags = variant;
    draw = draw_sprites;
    if (!set_up(SPRITE_VERTEX, SPRITE_PIXEL)) return false;
    make_buffer(GL_ARRAY_BUFFER, SPRITE_COUNT * sizeof(Instance), NULL);
    for (GLuint i = 0; i < 4; i++) {
        set_attribute(i, i < 3 ? 4 : 0, sizeof(Instance), i * sizeof(MxVec4));
        gl.VertexAttribDivisor(i, 1);
    }
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SPRITE_SIZE, SPRITE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, workload.texels);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

static bool draw_cubes(void) {
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < CUBE_COUNT; i++) {
        gl.UniformMatrix4fv(world_location, 1, GL_FALSE, &workload.cube_worlds[i].m11);
        gl.DrawElements(GL_TRIANGLES, CUBE_INDEX_COUNT, GL_UNSIGNED_SHORT, NULL);
    }
    return true;
}

static bool prepare_cubes(int variant) {
    (void)variant;
    draw = draw_cubes;
    GLuint program = set_up(CUBE_VERTEX, CUBE_PIXEL);
    if (!program) return false;
    make_buffer(GL_ARRAY_BUFFER, sizeof workload.cube_corners, workload.cube_corners);
    set_attribute(0, 3, 0, 0);
    make_buffer(GL_ARRAY_BUFFER, sizeof workload.cube_colors, workload.cube_colors);
    set_attribute(1, 0, 0, 0);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof workload.cube_indices, workload.cube_indices);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "projection"), 1, GL_FALSE, &workload.projection.m11);
    world_location = gl.GetUniformLocation(program, "world");
    gl.Enable(GL_DEPTH_TEST);
    gl.Enable(GL_CULL_FACE);
    gl.FrontFace(GL_CW);
    return true;
}

static bool frame_round(double *cost) {
    if (draw == draw_sprites) workload_move_sprites();
    double start = worker_now();
    bool ok = draw();
    SDL_GL_SwapWindow(window);
    *cost = (worker_now() - start) / (draw == draw_sprites ? SPRITE_COUNT : CUBE_COUNT);
    return ok;
}

// Swapping leaves the picture undefined, so it is drawn again.
static int evidence(float values[MAX_EVIDENCE]) {
    if (!draw()) return 0;
    gl.ReadPixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return worker_picture(pixels, SCREEN_WIDTH, SCREEN_HEIGHT, true, values);
}

const Contender RAW_GL_CONTENDERS[] = {
    {"sdl-gl-sprites", 0, prepare_sprites, frame_round, evidence},
    {"sdl-gl-rotated", SPRITES_ROTATED, prepare_sprites, frame_round, evidence},
    {"sdl-gl-cubes", 0, prepare_cubes, frame_round, evidence},
    {0},
};
