// Stage 5 of docs/tutorials/retro-engine.md: textures on walls, floor and ceiling, in true perspective.
#include "retro-stage.h"

#define WALL_HEIGHT 96.0f

static MxColor brick_at(float u, float v) {
    float course = floorf(v / 12), along = u / 24 + course / 2;
    bool is_mortar = v - course * 12 < 1.5f || along - floorf(along) < 0.06f;
    return mx_color_lerp(SAND, NIGHT, is_mortar ? 0.6f : 0.1f + 0.1f * mx_math_sin(floorf(along) * 5 + course * 3));
}

static MxColor tile_at(MxVec2 point) {
    return (int)(floorf(point.x / 16) + floorf(point.y / 16)) % 2 ? TEAL : SLATE;
}

static void draw_flat(Stage *stage, int x, int top, int bottom, float height_above_eye) {
    MxVec2 ray = mx_vec2_add_scaled(forward_of(stage), right_of(stage), ((float)x + 0.5f - MIDDLE_X) / FOCAL);
    for (int y = top; y < bottom; y++) {
        float depth = FOCAL * height_above_eye / (HORIZON - ((float)y + 0.5f));
        stage->pixels[y][x] = dim(tile_at(mx_vec2_add_scaled(stage->position, ray, depth)), 1 / depth);
    }
}

static void draw_wall(Stage *stage, MxVec2 from, MxVec2 to) {
    MxVec2 start = to_view(stage, from), a = start, b = to_view(stage, to);
    if (!clip(&a, &b)) return;
    float left = column_of(a), right = column_of(b);
    float u_a = mx_vec2_distance(start, a), u_b = mx_vec2_distance(start, b);
    for (int x = pixel_of(left, 0, WIDTH); x < pixel_of(right, 0, WIDTH); x++) {
        float across = ((float)x + 0.5f - left) / (right - left);
        float inverse_depth = mx_lerp(1 / a.y, 1 / b.y, across);
        float u = mx_lerp(u_a / a.y, u_b / b.y, across) / inverse_depth;
        float top_row = row_of(WALL_HEIGHT - EYE_HEIGHT, inverse_depth), step = 1 / (FOCAL * inverse_depth);
        int top = pixel_of(top_row, 0, HEIGHT), bottom = pixel_of(row_of(-EYE_HEIGHT, inverse_depth), 0, HEIGHT);
        for (int y = top; y < bottom; y++)
            stage->pixels[y][x] = dim(brick_at(u, ((float)y + 0.5f - top_row) * step), inverse_depth);
        draw_flat(stage, x, 0, top, WALL_HEIGHT - EYE_HEIGHT);
        draw_flat(stage, x, bottom, HEIGHT, -EYE_HEIGHT);
    }
}

static void draw(Stage *stage) {
    for (int i = 0; i < CORNER_COUNT; i++) draw_wall(stage, room[i], room[(i + 1) % CORNER_COUNT]);
}

int main(int argc, char **argv) {
    return run_stage("Textures", draw, argc, argv);
}
