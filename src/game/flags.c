#include "game/flags.h"

#include "game/sync_test.h"

#include <manx/core/error.h>
#include <manx/core/text.h>
#include <manx/platform/window.h>

#include <string.h>

const char MXI_FLAGS_HELP[] =
    "Run flags:\n"
    "  --headless             no window and no sound card; one Update and one Draw a frame, unthrottled\n"
    "  --frames N             exit after N Updates\n"
    "  --no-draw              draw only the last frame\n"
    "  --screenshot FILE.png  save the last frame\n"
    "  --input FILE           take input from a script; without --frames, exit when it ends\n"
    "  --record FILE          write the input as a script that replays this run\n"
    "  --state FILE.json      write the game's state at exit\n"
    "  --seed N               the seed for the game's random numbers\n"
    "  --size WxH             the back buffer's size\n"
    "  --stats                print frame times, draw calls, allocations and shaders at exit, as JSON\n"
    "  --help                 print this and exit\n";

const char MXI_SNAPSHOT_FLAGS_HELP[] =
    "  --sync-test N          after each Update, go back N and run them again; fail if the state differs\n"
    "  --time-travel          F8 pauses and plays, F7 and F9 step or scrub, F6 takes over from a replay\n";

bool mxi_flag_needs_snapshots(const char *argument) {
    MxText name = {argument, strcspn(argument, "=")};
    return mx_text_equals(name, "--sync-test") || mx_text_equals(name, "--time-travel");
}

static bool *find_switch(MxiFlags *flags, MxText name) {
    if (flags->has_snapshots && mx_text_equals(name, "--time-travel")) return &flags->time_travel;
    if (mx_text_equals(name, "--help") || mx_text_equals(name, "-h")) return &flags->help;
    if (mx_text_equals(name, "--headless")) return &flags->headless;
    if (mx_text_equals(name, "--no-draw")) return &flags->no_draw;
    if (mx_text_equals(name, "--stats")) return &flags->stats;
    return NULL;
}

static const char **find_path(MxiFlags *flags, MxText name) {
    if (mx_text_equals(name, "--screenshot")) return &flags->screenshot;
    if (mx_text_equals(name, "--input")) return &flags->input;
    if (mx_text_equals(name, "--record")) return &flags->record;
    if (mx_text_equals(name, "--state")) return &flags->state;
    return NULL;
}

static bool takes_value(MxiFlags *flags, MxText name) {
    return find_path(flags, name) || mx_text_equals(name, "--frames") || mx_text_equals(name, "--seed") ||
           mx_text_equals(name, "--size") || (flags->has_snapshots && mx_text_equals(name, "--sync-test"));
}

static bool parse_side(MxText text, int *side) {
    return mx_text_parse_int(text, side) && *side >= 1 && *side <= MX_WINDOW_MAX_SIZE;
}

static bool parse_size(MxiFlags *flags, const char *value) {
    MxText width;
    MxText height;
    mx_text_split(mx_text(value), strchr(value, 'X') ? 'X' : 'x', &width, &height);
    return (parse_side(width, &flags->width) && parse_side(height, &flags->height)) ||
           mx_error_set("--size needs a size such as 800x600, with sides from 1 to %d, not \"%s\"", MX_WINDOW_MAX_SIZE,
                        value);
}

static bool set_value(MxiFlags *flags, MxText name, const char *value) {
    if (!value || !*value || strncmp(value, "--", 2) == 0)
        return mx_error_set("%.*s needs a value", MX_TEXT_ARGS(name));
    const char **path = find_path(flags, name);
    if (path) {
        *path = value;
        return true;
    }
    if (mx_text_equals(name, "--frames")) {
        flags->has_frames = mx_text_parse_int(mx_text(value), &flags->frames) && flags->frames >= 0;
        return flags->has_frames ||
               mx_error_set("--frames needs a whole number from 0 to %d, not \"%s\"", INT32_MAX, value);
    }
    if (mx_text_equals(name, "--seed")) {
        flags->has_seed = mx_text_parse_uint64(mx_text(value), &flags->seed);
        return flags->has_seed || mx_error_set("--seed needs a whole number from 0 to 2^64 - 1, not \"%s\"", value);
    }
    if (mx_text_equals(name, "--sync-test"))
        return (mx_text_parse_int(mx_text(value), &flags->sync_test) && flags->sync_test >= 1 &&
                flags->sync_test <= MXI_SYNC_TEST_MAX_UPDATES) ||
               mx_error_set("--sync-test needs a whole number from 1 to %d, not \"%s\"", MXI_SYNC_TEST_MAX_UPDATES,
                            value);
    return parse_size(flags, value);
}

bool mxi_flags_parse(MxiFlags *flags, int argc, char **argv, char **arguments, bool take_run_flags,
                     bool has_snapshots) {
    *flags = (MxiFlags){.arguments = arguments, .has_snapshots = has_snapshots};
    for (int i = 1; i < argc; i++) {
        MxText name;
        MxText joined_value;
        bool is_joined = mx_text_split(mx_text(argv[i]), '=', &name, &joined_value);
        bool *on = take_run_flags ? find_switch(flags, name) : NULL;
        if (on) {
            if (is_joined) return mx_error_set("%.*s takes no value", MX_TEXT_ARGS(name));
            *on = true;
        } else if (take_run_flags && takes_value(flags, name)) {
            const char *value = joined_value.data;
            if (!is_joined) value = ++i < argc ? argv[i] : NULL;
            if (!set_value(flags, name, value)) return false;
        } else if (take_run_flags && strcmp(argv[i], "--") == 0) {
            take_run_flags = false;
        } else {
            arguments[flags->argument_count++] = argv[i];
        }
    }
    return true;
}
