// The command line: a level, and the flags that start a match.
#include <stdio.h>
#include <string.h>

#include "../app.h"

enum {
    MAX_PORT = 65535
};

const char FLAGS_HELP[] = "[LEVEL] [--players N] [--bots N] [--host [ADDRESS:]PORT | --join HOST[:PORT]]\n"
                          "    [--password WORD] [--delay N] [--record-match FILE | --replay-match FILE]";

static bool read_number(MxGame *game, const char *flag, const char *value, int least, int most, int *number) {
    if (mx_text_parse_int(mx_text(value), number) && *number >= least && *number <= most) return true;
    return mx_game_fail_usage(game, "%s takes a number from %d to %d, not \"%s\"", flag, least, most, value);
}

static bool read_place(MxGame *game, const char *flag, const char *value, MatchPlan *plan) {
    bool is_host = plan->kind == MATCH_HOST;
    const char *colon = strrchr(value, ':'), *port = colon ? colon + 1 : is_host ? value : NULL;
    size_t length = colon ? (size_t)(colon - value) : is_host ? 0 : strlen(value);
    if (length >= sizeof plan->address || (!length && !is_host))
        return mx_game_fail_usage(game, "%s: \"%s\" is not an address", flag, value);
    memcpy(plan->address, value, length);
    if (port && !read_number(game, is_host ? "--host's port" : "--join's port", port, !is_host, MAX_PORT, &plan->port))
        return false;
    if (port && !plan->port) plan->port = -1;
    return true;
}

static bool set_kind(MxGame *game, MatchPlan *plan, MatchKind kind) {
    if (plan->kind) return mx_game_fail_usage(game, "only one of --host, --join and --replay-match can be given");
    plan->kind = kind;
    return true;
}

static bool set_recording(MxGame *game, MatchPlan *plan, const char *path) {
    if (plan->recording) return mx_game_fail_usage(game, "only one of --record-match and --replay-match can be given");
    plan->recording = path;
    return true;
}

typedef enum Flag {
    FLAG_PLAYERS,
    FLAG_BOTS,
    FLAG_HOST,
    FLAG_JOIN,
    FLAG_PASSWORD,
    FLAG_DELAY,
    FLAG_RECORD,
    FLAG_REPLAY,
    FLAG_COUNT
} Flag;

static bool read_flag(MxGame *game, const char *name, const char *value, MatchPlan *plan) {
    static const char *const NAMES[FLAG_COUNT] = {"--players",  "--bots",  "--host",         "--join",
                                                  "--password", "--delay", "--record-match", "--replay-match"};
    Flag flag = FLAG_PLAYERS;
    while (flag < FLAG_COUNT && strcmp(name, NAMES[flag]) != 0) flag++;
    if (flag == FLAG_COUNT) return mx_game_fail_usage(game, "unknown option \"%s\"", name);
    if (!value) return mx_game_fail_usage(game, "%s needs a value", name);
    switch (flag) {
    case FLAG_PLAYERS: return read_number(game, name, value, 2, WORLD_MAX_PLAYERS, &plan->players);
    case FLAG_BOTS: return read_number(game, name, value, 0, WORLD_MAX_PLAYERS, &plan->bots);
    case FLAG_HOST: return set_kind(game, plan, MATCH_HOST) && read_place(game, name, value, plan);
    case FLAG_JOIN: return set_kind(game, plan, MATCH_JOIN) && read_place(game, name, value, plan);
    case FLAG_PASSWORD: plan->password = value; return true;
    case FLAG_DELAY: return read_number(game, name, value, 0, MX_ROLLBACK_MAX_INPUT_DELAY, &plan->input_delay);
    case FLAG_RECORD: return set_recording(game, plan, value);
    default: return set_kind(game, plan, MATCH_REPLAY) && set_recording(game, plan, value);
    }
}

static bool read_level(App *app, const char *level) {
    if (app->own_level) return mx_game_fail_usage(app->game, "only one level can be given");
    MxFileInfo file;
    bool is_file = mx_file_exists(level, &file) && !file.is_directory;
    app->own_level = is_file ? mx_path_absolute(level) : mx_string_copy(level);
    app->uses_own_level = true;
    return app->own_level != NULL;
}

bool flags_read(App *app) {
    MxGame *game = app->game;
    MatchPlan *plan = &app->plan;
    *plan = (MatchPlan){.input_delay = USUAL_INPUT_DELAY};
    bool has_flags = false;
    for (int i = 0; i < mx_game_argument_count(game); i++) {
        const char *word = mx_game_argument(game, i);
        has_flags |= word[0] == '-';
        if (!(word[0] == '-' ? read_flag(game, word, mx_game_argument(game, ++i), plan) : read_level(app, word)))
            return false;
    }
    if (!has_flags) return true;
    if (!plan->kind) plan->kind = MATCH_LOCAL;
    if (!plan->players)
        plan->players = plan->kind == MATCH_LOCAL ? mx_clamp_int(plan->bots + 1, 2, WORLD_MAX_PLAYERS) : 2;
    int local = plan->kind == MATCH_LOCAL ? plan->players : plan->kind != MATCH_REPLAY;
    return plan->bots <= local || mx_game_fail_usage(game, "--bots is more than this machine's %d players", local);
}
