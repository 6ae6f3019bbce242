// A game that logs a line in each Update, and ends in the way that its argument names, in Update 30 or the Draw after
// it.
#include <manx/manx.h>

#include <stdlib.h>
#include <string.h>

static bool is(MxGame *game, const char *way) {
    return mx_game_update_count(game) >= 30 && strcmp(mx_game_argument(game, 0), way) == 0;
}

static int recurse(const volatile char *above) { // NOLINT(misc-no-recursion)
    volatile char frame[1024] = {*above};
    return *above ? 0 : recurse(frame) + frame[1];
}

static void update(MxGame *game, MxGameTime time, void *user) {
    (void)time, (void)user;
    mx_log(MX_LOG_LEVEL_WARNING, "update %d, seed %d", mx_game_update_count(game), (int)mx_game_seed(game));
    if (is(game, "abort")) abort();
    if (is(game, "quit")) _Exit(3);
    if (is(game, "overflow")) recurse("");
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    (void)time, (void)user;
    if (is(game, "quit-in-draw")) _Exit(4);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {.title = "Victim", .usage = "WAY", .update = update, .draw = draw, .width = 8, .height = 8};
    desc.record_crashes = getenv("VICTIM_RECORDS") != NULL;
    return mx_game_run(&desc, argc, argv);
}
