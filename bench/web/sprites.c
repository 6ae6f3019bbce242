// A sprite's cost in a browser: SpriteBatch and raw WebGL 2 take turns at the same frames. Prints one JSON object.
#include "sprite_floor.h"

#include <manx/core.h>
#include <manx/graphics.h>

#include <GLES3/gl3.h>
#include <emscripten/em_asm.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <stdio.h>
#include <stdlib.h>

// A browser's clock is coarse, so a figure is the mean of the quicker half of the rounds, after some to warm up.
enum {
    WARM_UP_ROUNDS = 10,
    ROUNDS = 40,
    ROW_BYTES = SCREEN_WIDTH * 4,
    TOLERANCE = 6,
    AGREEING_PERCENT = 98
};

static MxDevice *device;
static MxSpriteBatch *batch;
static MxTexture texture;
static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE raw_context, manx_context;
static uint8_t manx_pixels[SCREEN_HEIGHT][ROW_BYTES], raw_pixels[SCREEN_HEIGHT][ROW_BYTES];

static bool prepare_manx(void) {
    device =
        mx_device_create(&(MxDeviceDesc){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .no_half_pixel_shift = true});
    batch = device ? mx_sprite_batch_create(device) : NULL;
    if (!batch) return false;
    MxTextureDesc desc = {.width = SPRITE_SIZE, .height = SPRITE_SIZE, .pixels = workload.texels};
    texture = mx_texture_create(device, &desc);
    manx_context = emscripten_webgl_get_current_context();
    return mx_texture_is_valid(texture);
}

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static bool prepare_raw(void) {
    // clang-format off
    EM_ASM({
        const canvas = document.body.appendChild(document.createElement("canvas"));
        Object.assign(canvas, {id: "raw", width: $0, height: $1, hidden: true});
    }, SCREEN_WIDTH, SCREEN_HEIGHT);
    // clang-format on
    raw_context = emscripten_webgl_create_context("#raw", &(EmscriptenWebGLContextAttributes){.majorVersion = 2});
    if (raw_context <= 0) return mx_error_set("there is no second WebGL context");
    emscripten_webgl_make_context_current(raw_context);
    GLuint program = glCreateProgram(), buffer, sheet;
    attach(program, GL_VERTEX_SHADER, SPRITE_VERTEX);
    attach(program, GL_FRAGMENT_SHADER, SPRITE_PIXEL);
    glLinkProgram(program);
    glUseProgram(program);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, SPRITE_COUNT * sizeof(Instance), NULL, GL_STREAM_DRAW);
    for (GLuint i = 0; i < 4; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, i < 3 ? GL_FLOAT : GL_UNSIGNED_BYTE, i == 3, sizeof(Instance),
                              (const void *)(i * sizeof(MxVec4))); // NOLINT(performance-no-int-to-ptr)
        glVertexAttribDivisor(i, 1);
    }
    glGenTextures(1, &sheet);
    glBindTexture(GL_TEXTURE_2D, sheet);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SPRITE_SIZE, SPRITE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, workload.texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return glGetError() == GL_NO_ERROR || mx_error_set("raw WebGL could not be set up");
}

// Each returns the milliseconds taken to submit a frame. Reading the picture back is not timed, and lets the browser's
// GPU process finish before the next round.

static double run_manx(void) {
    emscripten_webgl_make_context_current(manx_context);
    double start = emscripten_get_now();
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    for (const Sprite *sprite = workload.sprites; sprite < workload.sprites + SPRITE_COUNT; sprite++)
        mx_sprite_batch_draw(batch, texture, sprite->position, sprite->tint);
    mx_sprite_batch_end(batch);
    double taken = emscripten_get_now() - start;
    mx_device_get_back_buffer_data(device, NULL, manx_pixels, sizeof manx_pixels);
    return taken;
}

static double run_raw(void) {
    static Instance instances[SPRITE_COUNT];
    emscripten_webgl_make_context_current(raw_context);
    double start = emscripten_get_now();
    glClear(GL_COLOR_BUFFER_BIT);
    floor_fill_instances(instances, false);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof instances, instances);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, SPRITE_COUNT);
    double taken = emscripten_get_now() - start;
    glReadPixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, raw_pixels);
    return taken;
}

static bool pictures_agree(void) {
    int agreeing = 0;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < ROW_BYTES; x++)
            agreeing += x % 4 != 3 && abs(manx_pixels[y][x] - raw_pixels[SCREEN_HEIGHT - 1 - y][x]) <= TOLERANCE;
    }
    return agreeing >= SCREEN_WIDTH * SCREEN_HEIGHT * 3 / 100 * AGREEING_PERCENT ||
           mx_error_set("Manx and raw WebGL drew different pictures");
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double nanoseconds_a_sprite(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    int counted = ROUNDS / 2;
    double sum = 0;
    for (int i = 0; i < counted; i++) sum += times[i];
    return sum / counted * 1e6 / SPRITE_COUNT;
}

// With any argument, it only compares the pictures.
int main(int argc, char **argv) {
    workload_prepare();
    bool ok = prepare_manx() && prepare_raw();
    double manx[ROUNDS], raw[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; ok && round < ROUNDS; round++) {
        workload_move_sprites();
        manx[mx_max_int(round, 0)] = run_manx();
        raw[mx_max_int(round, 0)] = run_raw();
        ok = pictures_agree();
        if (ok && argc > 1) return 0;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", mx_error());
        return 1;
    }
    printf("{\"name\": \"sprites-web\", \"unit\": \"ns/sprite\", \"manx\": %.2f, \"floor\": %.2f}\n",
           nanoseconds_a_sprite(manx), nanoseconds_a_sprite(raw));
    return 0;
}
