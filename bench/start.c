// manx-bench-start: the smallest game, for timing from its start to its first frame.
#include "worker.h"

#include <manx/manx.h>

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxColor pixel;
    mx_device_clear(mx_game_device(game), MX_COLOR_CORNFLOWER_BLUE);
    if (!mx_device_get_back_buffer_data(mx_game_device(game), &(MxRect){0, 0, 1, 1}, &pixel, sizeof pixel))
        mx_game_fail(game);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    if (mx_game_update_count(game) != 1) return;
    worker_report_started();
    mx_game_exit(game);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {
        .description = "A part of manx-bench.", .width = 800, .height = 600, .update = update, .draw = draw};
    return mx_game_run(&desc, argc, argv);
}
