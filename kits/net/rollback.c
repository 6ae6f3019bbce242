#include "rollback.h"

#include <manx/game/rewind.h>

#include <string.h>

enum {
    DEFAULT_MAX_PREDICTION = 20,
    SPECTATOR_BUFFER = 6,  // Updates that a spectator may be behind without hurrying
    SPECTATOR_CATCH_UP = 4 // Updates a call, when it is further behind
};

static bool has_names(const MxMatchInfo *info) {
    const char *names[] = {info->game,         info->content_version, info->gamertags[0],
                           info->gamertags[1], info->gamertags[2],    info->gamertags[3]};
    for (int i = 0; i < MX_COUNT_OF(names); i++)
        if (!memchr(names[i], 0, MX_NET_NAME_SIZE) || !mxi_net_is_name(mx_text(names[i]))) return false;
    return true;
}

static bool check_desc(const MxRollbackDesc *desc, const MxMatchInfo *info) {
    if (!desc->advance) return mx_error_misuse("a rollback needs an advance function");
    if (desc->session && desc->replay) return mx_error_misuse("a rollback takes a session or a replay, not both");
    if (desc->session && desc->session->state != MX_NETWORK_SESSION_STATE_PLAYING)
        return mx_error_set("the session's game has not started");
    if (desc->session && !desc->describe && !(desc->state && desc->state_size))
        return mx_error_misuse("a rollback with a session needs a describe function, or a state and its size");
    if (info->player_count < 1 || info->player_count > MX_MATCH_MAX_PLAYERS)
        return mx_error_set("a match has from 1 to %d players, not %d", MX_MATCH_MAX_PLAYERS, info->player_count);
    if (desc->input_delay < 0 || desc->input_delay > MX_ROLLBACK_MAX_INPUT_DELAY)
        return mx_error_misuse("the input delay is from 0 to %d Updates", MX_ROLLBACK_MAX_INPUT_DELAY);
    if (desc->max_prediction < 0 || desc->max_prediction > MX_ROLLBACK_MAX_PREDICTION)
        return mx_error_misuse("the most prediction is from 1 to %d Updates", MX_ROLLBACK_MAX_PREDICTION);
    return has_names(info) || mx_error_misuse("a match's names are each a line of UTF-8");
}

static bool join_match(MxRollback *rollback) {
    const MxNetworkGamer *local = mx_network_session_local_gamer(rollback->desc.session);
    if (local->player >= rollback->history.info.player_count) return mx_error_set("the host's roster is inconsistent");
    rollback->status.local_player = local->player;
    for (int i = 0; local->player >= 0 && i < rollback->desc.max_prediction; i++) {
        rollback->predictions[i].before = mx_snapshot_create();
        if (!rollback->predictions[i].before) return false;
    }
    for (int i = 0; local->player >= 0 && i < rollback->desc.input_delay; i++)
        if (!mxi_track_append(&rollback->history.tracks[local->player], (MxNetInput){0})) return false;
    mxi_peers_attach(rollback);
    return true;
}

MxRollback *mx_rollback_create(const MxRollbackDesc *desc) {
    if (!MX_NOT_NULL(desc)) return NULL;
    const MxMatchInfo *info = desc->session  ? &desc->session->match
                              : desc->replay ? mx_match_recording_info(desc->replay)
                                             : &desc->local;
    MxRollback *rollback = check_desc(desc, info) ? mx_alloc(1, sizeof *rollback) : NULL;
    if (!rollback) return NULL;
    rollback->desc = *desc;
    if (!desc->max_prediction) rollback->desc.max_prediction = DEFAULT_MAX_PREDICTION;
    rollback->status.local_player = -1;
    rollback->playback.recording = desc->replay;
    if (desc->desync_folder) rollback->desync_folder = mx_string_copy(desc->desync_folder);
    if ((rollback->desync_folder || !desc->desync_folder) && mxi_match_history_init(&rollback->history, info) &&
        (!desc->session || join_match(rollback)))
        return rollback;
    mx_rollback_destroy(rollback);
    return NULL;
}

void mx_rollback_destroy(MxRollback *rollback) {
    if (!rollback) return;
    mxi_peers_detach(rollback);
    for (int i = 0; i < MX_ROLLBACK_MAX_PREDICTION; i++) mx_snapshot_destroy(rollback->predictions[i].before);
    mxi_match_history_free(&rollback->history);
    mx_free(rollback->desync_folder);
    mx_free(rollback);
}

static void save_desync(const MxRollback *rollback) {
    const char *folder = rollback->desync_folder;
    char *path = mx_string_format("%s/desync-gamer-%d.match", folder, rollback->desc.session->local_id);
    if (path && mx_directory_create(folder) && mx_rollback_save_recording(rollback, path))
        mx_log(MX_LOG_LEVEL_INFO, "this machine's recording is in %s", path);
    else
        mx_log(MX_LOG_LEVEL_WARNING, "this machine's recording was not saved: %s", mx_error());
    mx_free(path);
}

void mxi_rollback_report_desync(MxRollback *rollback, int update_count, int gamer) {
    if (rollback->status.desynced) return;
    rollback->status.desynced = true;
    rollback->status.desync_update = update_count;
    rollback->status.desync_gamer = gamer;
    if (gamer == MXI_NO_GAMER) {
        mx_log(MX_LOG_LEVEL_ERROR, "desync: after %d Updates, the state differs from the recording's", update_count);
        return;
    }
    mx_log(MX_LOG_LEVEL_ERROR, "desync: after %d Updates, the state differs from that of %s (gamer %d)", update_count,
           rollback->desc.session->seats[gamer].gamer.gamertag, gamer);
    if (rollback->desync_folder) save_desync(rollback);
}

static bool describe(MxSnapshot *snapshot, void *user) {
    const MxRollbackDesc *desc = user;
    if (desc->state && !mx_snapshot_field(snapshot, "state", desc->state, desc->state_size)) return false;
    return !desc->describe || desc->describe(snapshot, desc->user);
}

static MxRollbackStep make_step(const MxiMatchHistory *history, int update) {
    MxRollbackStep step = {.update = update, .player_count = history->info.player_count};
    for (int player = 0; player < step.player_count; player++) {
        const MxiTrack *track = &history->tracks[player];
        step.inputs[player] = mxi_track_input(track, update);
        step.previous[player] = mxi_track_input(track, update - 1);
        step.dropped[player] = update >= track->end;
    }
    return step;
}

static MxiPrediction *prediction_at(MxRollback *rollback, int update) {
    return &rollback->predictions[update % rollback->desc.max_prediction];
}

static bool simulate(MxRollback *rollback, int update, bool resimulating) {
    MxRollbackDesc *desc = &rollback->desc;
    MxRollbackStep step = make_step(&rollback->history, update);
    step.resimulating = resimulating;
    if (update >= mxi_match_history_known_count(&rollback->history)) {
        MxiPrediction *prediction = prediction_at(rollback, update);
        prediction->step = step;
        if (!mx_snapshot_save(prediction->before, describe, desc)) return false;
    }
    desc->advance(&step, desc->user);
    if (!desc->checksum || (update + 1) % MXI_CHECKSUM_INTERVAL != 0) return true;
    uint64_t checksum = desc->checksum(desc->user);
    if (desc->replay && mxi_playback_differs(&rollback->playback, update + 1, checksum))
        mxi_rollback_report_desync(rollback, update + 1, MXI_NO_GAMER);
    return mxi_match_history_set_checksum(&rollback->history, update / MXI_CHECKSUM_INTERVAL, checksum);
}

static bool prediction_holds(MxRollback *rollback, int update) {
    const MxRollbackStep *predicted = &prediction_at(rollback, update)->step;
    MxRollbackStep step = make_step(&rollback->history, update);
    for (int player = 0; player < step.player_count; player++) {
        if (step.dropped[player] != predicted->dropped[player]) return false;
        if (!mxi_net_inputs_equal(step.inputs[player], predicted->inputs[player])) return false;
    }
    return true;
}

static bool roll_back(MxRollback *rollback, int first) {
    MxRollbackStatus *status = &rollback->status;
    MxGame *game = rollback->desc.game;
    status->rollback_count++;
    status->resimulated_count += status->update_count - first;
    status->longest_rollback = mx_max_int(status->longest_rollback, status->update_count - first);
    bool was_resimulating = game && mx_game_is_resimulating(game);
    if (game) mx_game_set_resimulating(game, true);
    bool done = mx_snapshot_restore(prediction_at(rollback, first)->before, describe, &rollback->desc);
    for (int update = first; done && update < status->update_count; update++) done = simulate(rollback, update, true);
    if (game) mx_game_set_resimulating(game, was_resimulating);
    return done;
}

static void confirm(MxRollback *rollback) {
    MxRollbackStatus *status = &rollback->status;
    status->confirmed_count = mx_min_int(mxi_match_history_known_count(&rollback->history), status->update_count);
}

// Takes what has arrived, and simulates again from the first Update whose prediction it overturns.
static bool catch_up(MxRollback *rollback) {
    mxi_peers_receive(rollback);
    if (rollback->receive_failed) return mx_error_set("out of memory for the match's input");
    int first = rollback->status.confirmed_count;
    while (first < rollback->status.update_count && prediction_holds(rollback, first)) first++;
    if (first < rollback->status.update_count && !roll_back(rollback, first)) return false;
    confirm(rollback);
    return true;
}

static bool advance(MxRollback *rollback) {
    if (!simulate(rollback, rollback->status.update_count, false)) return false;
    rollback->status.update_count++;
    rollback->has_news = true;
    confirm(rollback);
    return true;
}

// A tap or a movement of the mouse is not lost for having come during a wait.
static MxNetInput merge(MxNetInput input, MxNetInput unspent) {
    input.buttons |= unspent.buttons;
    for (int i = 0; i < MX_NET_INPUT_MOTIONS; i++) {
        int sum = input.motions[i] + unspent.motions[i];
        input.motions[i] = (int16_t)mx_clamp_int(sum, INT16_MIN, INT16_MAX);
    }
    return input;
}

static bool play(MxRollback *rollback, MxNetInput input) {
    MxRollbackStatus *status = &rollback->status;
    input = merge(input, rollback->unspent);
    bool must_wait = status->update_count - status->confirmed_count >= rollback->desc.max_prediction ||
                     mxi_peers_should_yield(rollback);
    rollback->unspent = must_wait ? input : (MxNetInput){0};
    status->wait_count += must_wait;
    return must_wait || (mxi_track_append(&rollback->history.tracks[status->local_player], input) && advance(rollback));
}

static bool watch(MxRollback *rollback) {
    int behind = mxi_match_history_known_count(&rollback->history) - rollback->status.update_count;
    int count = mx_min_int(mx_max_int(behind - SPECTATOR_BUFFER, 1), mx_min_int(behind, SPECTATOR_CATCH_UP));
    rollback->status.wait_count += count == 0;
    for (int i = 0; i < count; i++)
        if (!advance(rollback)) return false;
    return true;
}

static bool is_finished(const MxRollback *rollback) {
    const MxRollbackStatus *status = &rollback->status;
    if (rollback->desc.replay) return status->update_count == mx_match_recording_update_count(rollback->desc.replay);
    return rollback->is_cut_off && status->local_player < 0 &&
           status->update_count == mxi_match_history_known_count(&rollback->history);
}

static bool update_alone(MxRollback *rollback, const MxNetInput *inputs) {
    MxiMatchHistory *history = &rollback->history;
    if (is_finished(rollback)) return true;
    if (rollback->desc.replay)
        return mxi_playback_feed(&rollback->playback, history, rollback->status.update_count) && advance(rollback);
    for (int player = 0; player < history->info.player_count; player++)
        if (!mxi_track_append(&history->tracks[player], inputs ? inputs[player] : (MxNetInput){0})) return false;
    return advance(rollback);
}

bool mx_rollback_update(MxRollback *rollback, const MxNetInput *inputs) {
    if (!MX_NOT_NULL(rollback)) return false;
    if (!rollback->desc.session) return update_alone(rollback, inputs);
    if (!catch_up(rollback)) return false;
    bool done =
        rollback->status.local_player < 0 ? watch(rollback) : play(rollback, inputs ? *inputs : (MxNetInput){0});
    mxi_peers_send(rollback);
    return done;
}

bool mx_rollback_poll(MxRollback *rollback) {
    if (!MX_NOT_NULL(rollback)) return false;
    if (!rollback->desc.session) return true;
    if (!catch_up(rollback)) return false;
    mxi_peers_send(rollback);
    return true;
}

MxRollbackStatus mx_rollback_status(const MxRollback *rollback) {
    if (!MX_NOT_NULL(rollback)) return (MxRollbackStatus){0};
    MxRollbackStatus status = rollback->status;
    for (int player = 0; player < rollback->history.info.player_count; player++)
        status.dropped[player] = rollback->history.tracks[player].end != MXI_NEVER;
    status.settled = status.confirmed_count == status.update_count && mxi_peers_are_served(rollback);
    status.finished = is_finished(rollback);
    return status;
}

const MxMatchInfo *mx_rollback_info(const MxRollback *rollback) {
    return MX_NOT_NULL(rollback) ? &rollback->history.info : NULL;
}

bool mx_rollback_save_recording(const MxRollback *rollback, const char *path) {
    return MX_NOT_NULL(rollback) && MX_NOT_NULL(path) &&
           mxi_match_history_save(&rollback->history, rollback->status.confirmed_count, path);
}
