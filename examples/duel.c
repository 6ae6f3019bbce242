// Bat and ball for two, at one keyboard or over the network with rollback.
#include <manx/manx.h>
#include <manx/net.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 800,
    HEIGHT = 480,
    BAT_X = 360, // like every place here, from the middle of the court
    BAT_REACH = 48,
    BAT_SPEED = 7,
    BALL_SPEED = 6,
    BALL_RADIUS = 8
};

// All that the match depends on. It has no pointers or padding, so its bytes are the same on every machine.
typedef struct {
    int32_t bats[2], scores[2];
    int32_t x, y, dx, dy;
} Court;

typedef struct {
    Court court;
    MxNetworkSession *session;
    MxMatchRecording *replay;
    MxRollback *rollback;
    MxActionMap *controls;
    MxSpriteBatch *sprites;
    const char *host, *join, *load, *save;
} Duel;

static void advance(const MxRollbackStep *step, void *user) {
    Court *court = &((Duel *)user)->court;
    for (int i = 0; i < 2; i++) {
        int move = step->inputs[i].axes[0] * BAT_SPEED / MX_NET_INPUT_AXIS_ONE;
        court->bats[i] = mx_clamp_int(court->bats[i] + move, BAT_REACH - HEIGHT / 2, HEIGHT / 2 - BAT_REACH);
    }
    court->x += court->dx;
    court->y += court->dy;
    if (abs(court->y) > HEIGHT / 2 - BALL_RADIUS && court->y * court->dy > 0) court->dy = -court->dy;
    int side = court->x > 0, offset = court->y - court->bats[side];
    if (abs(court->x) == BAT_X && abs(offset) <= BAT_REACH + BALL_RADIUS) {
        court->dx = -court->dx;
        court->dy = offset / BALL_RADIUS;
    } else if (abs(court->x) > WIDTH / 2) {
        court->scores[!side]++;
        court->x = court->y = 0;
    }
}

static uint64_t checksum(void *user) {
    return mx_crc32(mx_bytes(&((Duel *)user)->court, sizeof(Court)));
}

static bool check_arguments(MxGame *game, void *user) {
    Duel *duel = user;
    for (int i = 0; i < mx_game_argument_count(game); i += 2) {
        const char *flag = mx_game_argument(game, i), *value = mx_game_argument(game, i + 1);
        const char **place = strcmp(flag, "--host") == 0   ? &duel->host
                             : strcmp(flag, "--join") == 0 ? &duel->join
                             : strcmp(flag, "--load") == 0 ? &duel->load
                             : strcmp(flag, "--save") == 0 ? &duel->save
                                                           : NULL;
        if (!place || !value) return mx_game_fail_usage(game, "%s is unknown, or has no value", flag);
        *place = value;
    }
    return true;
}

static bool load(MxGame *game, void *user) {
    static const MxActionDesc actions[] = {
        {"up", "W, Pad DPadUp"}, {"down", "S, Pad DPadDown"}, {"up2", "Up"}, {"down2", "Down"}};
    static const MxActionAxisDesc axes[] = {{"first", "up", "down"}, {"second", "up2", "down2"}};
    Duel *duel = user;
    MxActionMapDesc controls = {.actions = actions, .action_count = 4, .axes = axes, .axis_count = 2};
    duel->controls = mx_action_map_create(mx_game_input_state(game), &controls);
    duel->sprites = mx_sprite_batch_create(mx_game_device(game));
    if (!duel->controls || !duel->sprites) return false;

    MxNetworkSessionDesc desc = {.game = "Duel", .content_version = "1", .max_gamers = 2};
    desc.address = duel->host ? duel->host : duel->join;
    if (duel->load) duel->replay = mx_match_recording_load(duel->load);
    if (duel->load || !desc.address) return duel->replay || !duel->load;
    duel->session = duel->host ? mx_network_session_create(&desc) : mx_network_session_join(&desc);
    if (duel->session) mx_network_session_set_ready(duel->session, true);
    return duel->session != NULL;
}

// Whether the match can begin.
static bool wait_in_lobby(MxNetworkSession *session) {
    mx_network_session_update(session);
    if (mx_network_session_is_host(session) && mx_network_session_player_count(session) == 2 &&
        mx_network_session_is_everyone_ready(session))
        mx_network_session_start_game(session);
    return mx_network_session_state(session) == MX_NETWORK_SESSION_STATE_PLAYING;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Duel *duel = user;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    if (!duel->rollback && duel->session && !wait_in_lobby(duel->session)) return;
    if (!duel->rollback) {
        duel->rollback = mx_rollback_create(&(MxRollbackDesc){
            .session = duel->session,
            .replay = duel->replay,
            .local = {.game = "Duel", .player_count = 2},
            .user = duel,
            .advance = advance,
            .checksum = checksum,
            .state = &duel->court,
            .state_size = sizeof duel->court,
            .input_delay = 2,
            .desync_folder = ".",
        });
    }
    MxNetInput inputs[] = {mx_net_input_read(duel->controls, &(MxNetInputLayout){.axes = {"first"}}),
                           mx_net_input_read(duel->controls, &(MxNetInputLayout){.axes = {"second"}})};
    if (!duel->rollback || !mx_rollback_update(duel->rollback, inputs)) mx_game_fail(game);
}

static const char *news(const Duel *duel) {
    if (!duel->session) return duel->replay ? "Replay" : "W and S against Up and Down";
    if (mx_network_session_end_reason(duel->session)) return mx_network_session_end_message(duel->session);
    if (!duel->rollback) return "Waiting for the other player";
    MxRollbackStatus status = mx_rollback_status(duel->rollback);
    return status.desynced ? "Desync" : status.dropped[1] ? "The other player has left" : "W and S move your bat";
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    const Duel *duel = user;
    const Court *court = &duel->court;
    MxSpriteFont font = mx_device_default_font(mx_game_device(game));
    MxVec2 middle = {WIDTH / 2.0f, HEIGHT / 2.0f};
    mx_device_clear(mx_game_device(game), mx_color_from_rgb(18, 52, 66));
    mx_sprite_batch_begin(duel->sprites, NULL);
    mx_sprite_batch_draw_circle(duel->sprites, middle, 90, mx_stroke(MX_COLOR_TEAL, 3));
    for (int i = 0; i < 2; i++) {
        MxColor color = i ? MX_COLOR_ORANGE : MX_COLOR_SKY_BLUE;
        float side = i ? 1 : -1, x = middle.x + side * (BAT_X + 14), y = middle.y + (float)court->bats[i];
        mx_sprite_batch_draw_line(duel->sprites, mx_vec2(x, y - BAT_REACH), mx_vec2(x, y + BAT_REACH),
                                  mx_stroke(color, 12));
        mx_sprite_batch_draw_format(duel->sprites, font, mx_vec2(middle.x + side * 80 - 12, 20), color, 4, "%d",
                                    (int)court->scores[i]);
    }
    MxVec2 ball = mx_vec2_add(middle, mx_vec2((float)court->x, (float)court->y));
    mx_sprite_batch_draw_circle(duel->sprites, ball, BALL_RADIUS, mx_fill(MX_COLOR_WHITE));
    mx_sprite_batch_draw_format(duel->sprites, font, mx_vec2(50, HEIGHT - 36), MX_COLOR_WHITE, 2, "%s", news(duel));
    mx_sprite_batch_end(duel->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "checksum", (int64_t)checksum(user));
}

static void unload(MxGame *game, void *user) {
    Duel *duel = user;
    if (duel->save && duel->rollback && !mx_rollback_save_recording(duel->rollback, duel->save)) mx_game_fail(game);
    mx_rollback_destroy(duel->rollback);
    mx_match_recording_destroy(duel->replay);
    mx_network_session_destroy(duel->session);
    mx_action_map_destroy(duel->controls);
    mx_sprite_batch_destroy(duel->sprites);
}

int main(int argc, char **argv) {
    Duel duel = {.court = {.dx = BALL_SPEED, .dy = 2}};
    MxGameDesc desc = {
        .title = "Duel",
        .description = "W and S move the left bat, or over the network your own. Up and Down move the right one.",
        .usage = "[--host ADDRESS[:PORT] | --join HOST[:PORT] | --load FILE.match] [--save FILE.match]",
        .keep_back_buffer_size = true,
        .user = &duel,
        .check_arguments = check_arguments,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
        .unload_content = unload,
    };
    return mx_game_run(&desc, argc, argv);
}
