// Stage 1 of docs/tutorials/retro-engine.md: a player moves over a fixed map.
#include "retro-stage.h"

static void draw(Stage *stage) {
    for (int i = 0; i < CORNER_COUNT; i++)
        draw_map_line(stage, room[i], room[(i + 1) % CORNER_COUNT], i % 2 ? TEAL : SAND);
    draw_map_line(stage, stage->position, mx_vec2_add_scaled(stage->position, right_of(stage), 12), SLATE);
    draw_map_line(stage, stage->position, mx_vec2_add_scaled(stage->position, forward_of(stage), 24), MX_COLOR_WHITE);
}

int main(int argc, char **argv) {
    return run_stage("Moving on a plane", draw, argc, argv);
}
