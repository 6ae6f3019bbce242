#include "match.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char GAME[] = "Ringfall";
static const int RULES_VERSION = 1; // raise it with any change to the simulation that rules_checksum does not see
static const float STEP_SECONDS = 1 / 60.0f;
static const float TURN_UNITS = 8192; // to a radian

enum {
    BUTTON_FIRE = 1,
    BUTTON_JUMP = 2,
    BUTTON_SPRINT = 4,
    BUTTON_NEXT = 8,
    BUTTON_PREVIOUS = 16,
    BUTTON_FIRST_WEAPON = 32
};

static int16_t quantize(float value, float units) {
    return (int16_t)roundf(mx_clamp(value * units, -INT16_MAX, INT16_MAX));
}

// A command is sent in place of the actions, so that each player's sensitivity stays their own affair.
static MxNetInput pack(Command command) {
    int buttons = command.fire * BUTTON_FIRE | command.jump * BUTTON_JUMP | command.sprint * BUTTON_SPRINT |
                  (command.cycle > 0) * BUTTON_NEXT | (command.cycle < 0) * BUTTON_PREVIOUS |
                  (command.choose ? BUTTON_FIRST_WEAPON << (command.choose - 1) : 0);
    return (MxNetInput){
        (uint32_t)buttons,
        {quantize(command.move.x, MX_NET_INPUT_AXIS_ONE), quantize(command.move.y, MX_NET_INPUT_AXIS_ONE)},
        {quantize(command.turn.x, TURN_UNITS), quantize(command.turn.y, TURN_UNITS)},
    };
}

static Command unpack(MxNetInput input) {
    int choose = WEAPON_COUNT;
    while (choose && !(input.buttons & (uint32_t)BUTTON_FIRST_WEAPON << (choose - 1))) choose--;
    return (Command){
        .move = mx_vec2_clamp_length(mx_vec2(mx_net_input_axis(input, 0), mx_net_input_axis(input, 1)), 1),
        .turn = {(float)input.motions[0] / TURN_UNITS, (float)input.motions[1] / TURN_UNITS},
        .fire = input.buttons & BUTTON_FIRE,
        .jump = input.buttons & BUTTON_JUMP,
        .sprint = input.buttons & BUTTON_SPRINT,
        .choose = choose,
        .cycle = ((input.buttons & BUTTON_NEXT) != 0) - ((input.buttons & BUTTON_PREVIOUS) != 0),
    };
}

static bool open_session(Match *match) {
    const MatchPlan *plan = &match->plan;
    MxNetworkSessionDesc desc = {
        .game = GAME,
        .content_version = match->info.content_version,
        .password = plan->password,
        .address = plan->address[0] ? plan->address : NULL,
        .port = plan->port,
        .max_gamers = plan->players,
        .seed = match->info.seed,
        .properties = {plan->players},
        .transport = plan->transport,
    };
    match->session = plan->kind == MATCH_HOST ? mx_network_session_create(&desc) : mx_network_session_join(&desc);
    if (match->session) mx_network_session_set_ready(match->session, true);
    return match->session != NULL;
}

static bool open_replay(Match *match) {
    const char *path = match->plan.recording;
    match->replay = mx_match_recording_load(path);
    if (!match->replay) return false;
    const MxMatchInfo *info = mx_match_recording_info(match->replay);
    if (strcmp(info->game, GAME) != 0) return mx_error_set_at(path, 0, "it is a match of \"%s\"", info->game);
    if (strcmp(info->content_version, match->info.content_version) != 0)
        return mx_error_set_at(path, 0, "it was played on another level, or by other rules");
    match->info = *info;
    return true;
}

bool match_open(Match *match, const MatchPlan *plan, const Level *level, uint64_t seed) {
    *match = (Match){.plan = *plan, .info = {.seed = seed, .player_count = plan->players}};
    snprintf(match->info.game, sizeof match->info.game, "%s", GAME);
    snprintf(match->info.content_version, sizeof match->info.content_version, "%d-%016" PRIx64, RULES_VERSION,
             rules_checksum(level));
    if (plan->kind == MATCH_LOCAL) return true;
    return plan->kind == MATCH_REPLAY ? open_replay(match) : open_session(match);
}

void match_close(Match *match) {
    mx_rollback_destroy(match->rollback);
    mx_network_session_destroy(match->session);
    mx_match_recording_destroy(match->replay);
    *match = (Match){0};
}

Lobby match_gather(Match *match) {
    MxNetworkSession *session = match->session;
    if (session) {
        mx_network_session_update(session);
        bool is_full = mx_network_session_player_count(session) == match->plan.players;
        if (match->plan.kind == MATCH_HOST && is_full && mx_network_session_is_everyone_ready(session) &&
            !mx_network_session_start_game(session)) {
            return LOBBY_FAILED;
        }
        if (mx_network_session_state(session) == MX_NETWORK_SESSION_STATE_ENDED) {
            mx_error_set("%s", mx_network_session_end_message(session));
            return LOBBY_FAILED;
        }
        if (mx_network_session_state(session) != MX_NETWORK_SESSION_STATE_PLAYING) return LOBBY_WAITING;
        match->info.seed = mx_network_session_seed(session);
        match->info.player_count = mx_network_session_player_count(session);
    }
    if (match->info.player_count >= 2 && match->info.player_count <= WORLD_MAX_PLAYERS) return LOBBY_READY;
    mx_error_set("a match is for 2 to %d players, not %d", WORLD_MAX_PLAYERS, match->info.player_count);
    return LOBBY_FAILED;
}

static void advance(const MxRollbackStep *step, void *user) {
    Match *match = user;
    Command commands[WORLD_MAX_PLAYERS] = {0};
    for (int i = 0; i < match->world->player_count; i++) {
        commands[i] = unpack(step->inputs[i]);
        if (step->dropped[i]) world_remove_player(match->world, i);
    }
    world_step_match(match->world, commands, STEP_SECONDS);
    news_gather(&match->news, match->world, step->resimulating);
}

static bool describe(MxSnapshot *snapshot, void *user) {
    return world_snapshot(((Match *)user)->world, snapshot);
}

static uint64_t checksum(void *user) {
    return world_checksum(((Match *)user)->world);
}

bool match_begin(Match *match, World *world) {
    const MatchPlan *plan = &match->plan;
    match->world = world;
    match->local_count = match->session ? 1 : world->player_count;
    if (plan->kind == MATCH_LOCAL && !plan->recording) return true;
    match->rollback = mx_rollback_create(&(MxRollbackDesc){
        .session = match->session,
        .replay = match->replay,
        .local = match->info,
        .user = match,
        .advance = advance,
        .describe = describe,
        .checksum = checksum,
        .input_delay = match->session ? plan->input_delay : 0,
        .max_prediction = MX_ROLLBACK_MAX_PREDICTION, // guests hear each other by way of the host
        .desync_folder = plan->desync_folder,
        .game = plan->game,
    });
    if (match->rollback && match->session) match->first_local = mx_rollback_status(match->rollback).local_player;
    return match->rollback != NULL;
}

bool match_update(Match *match, const Command *commands) {
    World *world = match->world;
    MxRollbackStep step = {0};
    int humans = match->local_count - match->plan.bots;
    for (int i = 0; i < match->local_count && !match->replay; i++) {
        match->bots[i].player = match->first_local + i;
        step.inputs[i] = pack(i >= humans ? bot_decide(&match->bots[i], world) : commands[i]);
    }
    if (!match->rollback) {
        advance(&step, match);
    } else if (!mx_rollback_update(match->rollback, step.inputs)) {
        return false;
    }
    news_publish(&match->news, world);
    return true;
}

bool match_is_shared(const Match *match) {
    return match->session || match->rollback;
}

bool match_is_over(const Match *match) {
    return match->replay && match->world->steps >= mx_match_recording_update_count(match->replay);
}

bool match_has_diverged(const Match *match) {
    if (!match->rollback) return false;
    MxRollbackStatus status = mx_rollback_status(match->rollback);
    if (status.desynced) {
        mx_error_set("the match is out of step with %s since Update %d",
                     match->replay ? "its recording" : "another machine", status.desync_update);
    }
    return status.desynced;
}
