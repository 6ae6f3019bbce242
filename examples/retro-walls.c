// Stage 3 of docs/tutorials/retro-engine.md: walls are clipped, projected and filled in columns.
#include "retro-stage.h"

#define WALL_HEIGHT 96.0f

static void draw_wall(Stage *stage, MxVec2 from, MxVec2 to, MxColor color) {
    MxVec2 a = to_view(stage, from), b = to_view(stage, to);
    if (!clip(&a, &b)) return;
    float left = column_of(a), right = column_of(b);
    for (int x = pixel_of(left, 0, WIDTH); x < pixel_of(right, 0, WIDTH); x++) {
        float inverse_depth = mx_lerp(1 / a.y, 1 / b.y, ((float)x + 0.5f - left) / (right - left));
        int top = pixel_of(row_of(WALL_HEIGHT - EYE_HEIGHT, inverse_depth), 0, HEIGHT);
        int bottom = pixel_of(row_of(-EYE_HEIGHT, inverse_depth), 0, HEIGHT);
        fill_column(stage, x, top, bottom, dim(color, inverse_depth));
    }
}

static void draw(Stage *stage) {
    for (int i = 0; i < CORNER_COUNT; i++) draw_wall(stage, room[i], room[(i + 1) % CORNER_COUNT], i % 2 ? TEAL : SAND);
}

int main(int argc, char **argv) {
    return run_stage("Projecting walls", draw, argc, argv);
}
