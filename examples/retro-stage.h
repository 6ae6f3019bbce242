// What the stages of docs/tutorials/retro-engine.md share: a player, a buffer of pixels, and a window to show it in.
#ifndef RETRO_STAGE_H
#define RETRO_STAGE_H

#include <manx/manx.h>

#include <math.h>

#define WALK_SPEED 100.0f // units a second
#define TURN_SPEED 2.0f   // radians a second
#define EYE_HEIGHT 41.0f
#define FOCAL 160.0f // half the width, for a view of 90 degrees
#define NEAR 0.5f

#define NIGHT mx_color_from_rgb(16, 14, 30)
#define SAND mx_color_from_rgb(225, 175, 115)
#define TEAL mx_color_from_rgb(50, 170, 165)
#define SLATE mx_color_from_rgb(85, 95, 130)

enum {
    WIDTH = 320,
    HEIGHT = 200,
    MIDDLE_X = WIDTH / 2,
    HORIZON = HEIGHT / 2,
    ZOOM = 3
};

typedef struct Stage {
    MxVec2 position; // x is east and y is north
    float angle;     // radians anticlockwise from east
    void (*draw)(struct Stage *stage);
    MxColor pixels[HEIGHT][WIDTH];
    MxTexture texture;
    MxSpriteBatch *sprites;
} Stage;

static inline MxVec2 forward_of(const Stage *stage) {
    return mx_vec2(mx_math_cos(stage->angle), mx_math_sin(stage->angle));
}

static inline MxVec2 right_of(const Stage *stage) {
    return mx_vec2(mx_math_sin(stage->angle), -mx_math_cos(stage->angle));
}

// x is to the player's right, and y is the depth ahead of them.
static inline MxVec2 to_view(const Stage *stage, MxVec2 point) {
    MxVec2 offset = mx_vec2_subtract(point, stage->position);
    return mx_vec2(mx_vec2_dot(offset, right_of(stage)), mx_vec2_dot(offset, forward_of(stage)));
}

// Cuts off what is behind the player. False if nothing is left.
static inline bool clip(MxVec2 *a, MxVec2 *b) {
    if (a->y < NEAR && b->y < NEAR) return false;
    if (a->y < NEAR) *a = mx_vec2_lerp(*a, *b, (NEAR - a->y) / (b->y - a->y));
    if (b->y < NEAR) *b = mx_vec2_lerp(*b, *a, (NEAR - b->y) / (a->y - b->y));
    return true;
}

static inline float column_of(MxVec2 seen) {
    return MIDDLE_X + FOCAL * seen.x / seen.y;
}

static inline float row_of(float height_above_eye, float inverse_depth) {
    return HORIZON - FOCAL * height_above_eye * inverse_depth;
}

// The first pixel whose centre is past `position`, held between two others.
static inline int pixel_of(float position, int first, int end) {
    return (int)ceilf(mx_clamp(position - 0.5f, (float)first, (float)end));
}

static inline void fill_column(Stage *stage, int x, int top, int bottom, MxColor color) {
    for (int y = top; y < bottom; y++) stage->pixels[y][x] = color;
}

static inline MxColor dim(MxColor color, float inverse_depth) {
    return mx_color_lerp(NIGHT, color, 0.3f + 70 * inverse_depth);
}

// A line on a map whose origin is in the middle of the picture, with y up.
static inline void draw_map_line(Stage *stage, MxVec2 from, MxVec2 to, MxColor color) {
    int steps = (int)mx_vec2_distance(from, to) * 2 + 1;
    for (int i = 0; i <= steps; i++) {
        MxVec2 point = mx_vec2_lerp(from, to, (float)i / (float)steps);
        int x = MIDDLE_X + (int)lroundf(point.x), y = HORIZON - (int)lroundf(point.y);
        if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) stage->pixels[y][x] = color;
    }
}

static inline bool stage_load(MxGame *game, void *user) {
    Stage *stage = user;
    stage->texture = mx_texture_create(mx_game_device(game), &(MxTextureDesc){.width = WIDTH, .height = HEIGHT});
    stage->sprites = mx_sprite_batch_create(mx_game_device(game));
    return mx_texture_is_valid(stage->texture) && stage->sprites;
}

static inline void stage_update(MxGame *game, MxGameTime time, void *user) {
    Stage *stage = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    stage->angle += mx_keyboard_physical_axis(keys, MX_KEY_RIGHT, MX_KEY_LEFT) * TURN_SPEED * time.elapsed;
    MxVec2 ahead = mx_vec2_scale(forward_of(stage), mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W));
    MxVec2 aside = mx_vec2_scale(right_of(stage), mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D));
    MxVec2 way = mx_vec2_normalize_safe(mx_vec2_add(ahead, aside));
    stage->position = mx_vec2_add_scaled(stage->position, way, WALK_SPEED * time.elapsed);
}

static inline void stage_draw(MxGame *game, MxGameTime time, void *user) {
    Stage *stage = user;
    for (int x = 0; x < WIDTH; x++) fill_column(stage, x, 0, HEIGHT, NIGHT);
    stage->draw(stage);
    mx_texture_set_data(stage->texture, stage->pixels, sizeof stage->pixels);
    MxViewport window = mx_device_viewport(mx_game_device(game));
    mx_sprite_batch_begin(stage->sprites, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    mx_sprite_batch_draw_rect(stage->sprites, stage->texture, (MxRect){0, 0, window.width, window.height}, NULL,
                              MX_COLOR_WHITE);
    mx_sprite_batch_end(stage->sprites);
}

static inline int run_stage(const char *title, void (*draw)(Stage *stage), int argc, char **argv) {
    static Stage stage = {.position = {-40, -30}, .angle = 0.5f};
    stage.draw = draw;
    MxGameDesc desc = {
        .title = title,
        .description = "WASD walks, the left and right arrows turn, and Escape quits.",
        .width = ZOOM * WIDTH,
        .height = ZOOM * HEIGHT,
        .mouse_visible = true,
        .user = &stage,
        .load_content = stage_load,
        .update = stage_update,
        .draw = stage_draw,
    };
    return mx_game_run(&desc, argc, argv);
}

// A room's corners, clockwise, so that each wall runs from left to right as it is seen from inside.
static const MxVec2 room[] = {{-90, -70}, {-90, 50}, {-30, 85}, {70, 85}, {120, 20}, {90, -70}};
enum {
    CORNER_COUNT = MX_COUNT_OF(room)
};

#endif
