// Stage 2 of docs/tutorials/retro-engine.md: the player stays still, and the world turns around them.
#include "retro-stage.h"

// Half size, so that the room fits wherever in it the player stands.
static MxVec2 on_map(const Stage *stage, MxVec2 point) {
    return mx_vec2_scale(to_view(stage, point), 0.5f);
}

static void draw(Stage *stage) {
    for (int i = 0; i < CORNER_COUNT; i++)
        draw_map_line(stage, on_map(stage, room[i]), on_map(stage, room[(i + 1) % CORNER_COUNT]), i % 2 ? TEAL : SAND);
    draw_map_line(stage, MX_VEC2_ZERO, mx_vec2(-HORIZON, HORIZON), SLATE);
    draw_map_line(stage, MX_VEC2_ZERO, mx_vec2(HORIZON, HORIZON), SLATE);
    draw_map_line(stage, MX_VEC2_ZERO, mx_vec2(0, 12), MX_COLOR_WHITE);
}

int main(int argc, char **argv) {
    return run_stage("Turning the world", draw, argc, argv);
}
