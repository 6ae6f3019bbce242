#include "game/game.h"

#include "graphics/window_device.h"
#include "input/input.h"
#include "platform/host.h"
#include "storage/storage_device.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/input/clipboard.h>
#include <manx/math/math_helper.h>
#include <manx/platform/clock.h>
#include <manx/platform/profile.h>

#define SHORTEST_STEP_SECONDS 0.0001
#define DEFAULT_INACTIVE_SLEEP_SECONDS 0.02
#define DRAW_RATE_SMOOTHING 0.1

void mxi_loop_start(MxGame *game) {
    game->loop = (MxiLoop){
        .timer = mxi_step_timer(game->desc.clock),
        .inactive_sleep_time = DEFAULT_INACTIVE_SLEEP_SECONDS,
        .scripted_frame_time = MXI_CUE_UNSET,
        .window_width = mx_window_pixel_width(game->window),
        .window_height = mx_window_pixel_height(game->window),
    };
    game->is_history_void = true;
}

bool mxi_loop_follows_script(const MxGame *game) {
    return game->flags.input && !game->loop.has_left_script;
}

void mxi_loop_leave_script(MxGame *game) {
    game->loop.has_left_script = true;
    game->loop.next_cue = game->script.count;
    game->loop.scripted_frame_time = MXI_CUE_UNSET;
    mxi_input_unmute_devices(game->input);
}

bool mxi_loop_can_update(const MxGame *game) {
    int limit = mxi_loop_follows_script(game) ? game->script.length : INT32_MAX;
    return !game->is_ending && game->loop.frame < (game->flags.has_frames ? game->flags.frames : limit);
}

static bool has_ended(const MxGame *game) {
    bool waits = game->travel.waits_at_end && !game->is_ending && !game->flags.has_frames;
    return !waits && !mxi_loop_can_update(game);
}

// The histories of time travel and of the sync test, where there are any

bool mxi_loop_tend_history(MxGame *game) {
    if (!game->is_history_void) return true;
    game->is_history_void = false;
    mxi_time_travel_drop_future(game);
    return (!game->travel.history || mxi_history_restart(game->travel.history, game)) &&
           (!game->sync_test.history || mxi_history_restart(game->sync_test.history, game));
}

static bool begin_history(MxGame *game, double elapsed) {
    if (game->storage) game->storage->was_used = false;
    game->loop.is_unrepeatable = false;
    return (!game->travel.history || mxi_history_begin_update(game->travel.history, game, elapsed)) &&
           (!game->sync_test.history || mxi_history_begin_update(game->sync_test.history, game, elapsed));
}

static bool end_history(MxGame *game) {
    if (game->is_history_void) return mxi_loop_tend_history(game);
    bool is_unrepeatable = game->loop.is_unrepeatable || (game->storage && game->storage->was_used);
    return (!game->travel.history || mxi_history_end_update(game->travel.history, game, is_unrepeatable)) &&
           (!game->sync_test.history ||
            (mxi_history_end_update(game->sync_test.history, game, is_unrepeatable) && mxi_sync_test_check(game)));
}

void mxi_loop_set_resimulating(MxGame *game, bool resimulating) {
    game->loop.is_resimulating = resimulating;
    mxi_game_announce_resimulating(game);
}

// Updates and Draws. Whatever a game can tell about one goes through the recorder here.

static void announce_events(MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    MxiLoop *loop = &game->loop;
    if (loop->was_resized && desc->client_size_changed) desc->client_size_changed(game, desc->user);
    game->is_history_void |= loop->was_resized;
    loop->was_resized = false;

    if (loop->was_active == mx_game_is_active(game)) return;
    loop->was_active = !loop->was_active;
    void (*callback)(MxGame *, void *) = loop->was_active ? desc->activated : desc->deactivated;
    if (callback) callback(game, desc->user);
}

void mxi_loop_simulate(MxGame *game, double elapsed, bool is_slow) {
    MxiLoop *loop = &game->loop;
    MxGameTime time = {(float)elapsed, loop->total, is_slow, 1};
    if (game->sync_test.history) mxi_sync_test_clear_stack();
    announce_events(game);
    if (game->desc.update) game->desc.update(game, time, game->desc.user);
    mxi_components_update(&game->components, time);
    loop->update_count++;
    loop->total += elapsed;
}

// `frame_time` is MXI_CUE_UNSET for the game's own target.
static void run_update(MxGame *game, double frame_time) {
    MxiLoop *loop = &game->loop;
    double elapsed = frame_time == MXI_CUE_UNSET ? game->desc.target_elapsed_time : frame_time;
    if (!mxi_loop_tend_history(game)) {
        mx_game_fail(game);
        return;
    }
    mxi_recorder_update(&game->recorder, frame_time, loop->is_slow);
    loop->has_drawn = loop->is_draw_suppressed = false;

    mxi_full_screen_keys_apply(&game->full_screen_keys, game->window);
    int zone = mx_profile_begin("Update");
    mx_input_update(game->input, (float)elapsed);
    if (!begin_history(game, elapsed)) mx_game_fail(game);
    mx_content_update(game->content);
    if (game->audio) mx_audio_device_update(game->audio, (float)elapsed);

    double start = mx_clock_now();
    mxi_loop_simulate(game, elapsed, loop->is_slow);
    game->meters.update_seconds += mx_clock_now() - start;
    mx_profile_end(zone);

    loop->frame++;
    loop->elapsed_since_draw += elapsed;
    if (!game->is_ending && !end_history(game)) mx_game_fail(game);
}

static void render(MxGame *game, MxGameTime time) {
    MxiMeters *meters = &game->meters;
    double start = mx_clock_now();
    int zone = mx_profile_begin("Draw");
    if (game->desc.draw) game->desc.draw(game, time, game->desc.user);
    mxi_components_draw(&game->components, time);
    meters->draw_seconds += mx_clock_now() - start;
    mx_profile_end(zone);

    zone = mx_profile_begin("Present");
    mx_device_present(game->device);
    // A driver may put its work off, which would leave it out of this frame's time.
    if (game->flags.stats) mxi_device_finish(game->device);
    mx_profile_end(zone);

    if (meters->last_draw_moment != 0) {
        double weight = meters->draw_interval > 0 ? DRAW_RATE_SMOOTHING : 1;
        meters->draw_interval += (start - meters->last_draw_moment - meters->draw_interval) * weight;
    } else {
        meters->first_frame_shaders = mx_device_shader_count(game->device);
    }
    meters->last_draw_moment = start;
}

static void run_draw(MxGame *game, float fraction) {
    MxiLoop *loop = &game->loop;
    if (game->exit_status != 0) return;
    MxGameTime time = {(float)loop->elapsed_since_draw, loop->total, loop->is_slow, fraction};
    mxi_recorder_draw(&game->recorder, fraction);
    loop->elapsed_since_draw = 0;
    loop->has_drawn = true;
    loop->has_skipped_draw = game->flags.no_draw;
    loop->skipped_draw_time = time;
    if (!game->flags.no_draw) render(game, time);
}

void mxi_loop_draw_last_frame(MxGame *game) {
    if (!game->loop.has_drawn) run_draw(game, 1);
    if (game->loop.has_skipped_draw) render(game, game->loop.skipped_draw_time);
}

static bool resize(MxGame *game, int width, int height) {
    if (width == mx_device_back_buffer_width(game->device) && height == mx_device_back_buffer_height(game->device))
        return true;
    if (!mxi_game_resize_back_buffer(game, width, height)) return false;
    mxi_recorder_resize(&game->recorder, width, height);
    game->loop.was_resized = true;
    return true;
}

static void poll_window(MxGame *game) {
    if (!mx_input_poll(game->input, mx_device_back_buffer_width(game->device),
                       mx_device_back_buffer_height(game->device)) ||
        mxi_host_is_closing())
        game->is_ending = true;
}

// A frame that follows the clock

static void follow_window_size(MxGame *game) {
    MxiLoop *loop = &game->loop;
    int width = mx_window_pixel_width(game->window);
    int height = mx_window_pixel_height(game->window);
    if (game->desc.keep_back_buffer_size || width < 1 || height < 1 || mx_window_is_minimized(game->window)) return;
    if (width == loop->window_width && height == loop->window_height) return;
    loop->window_width = width;
    loop->window_height = height;
    if (!resize(game, width, height))
        mx_log(MX_LOG_LEVEL_WARNING, "the picture is scaled to the window instead of following it: %s", mx_error());
}

static bool interpolates(const MxGame *game) {
    return game->desc.interpolate && !game->desc.variable_time_step;
}

static void run_timed_frame(MxGame *game) {
    MxiLoop *loop = &game->loop;
    MxiStepTimer *timer = &loop->timer;
    double step = game->desc.target_elapsed_time;
    bool blends = interpolates(game);
    double frame_time = game->desc.variable_time_step ? mxi_step_timer_take_all(timer, step) : MXI_CUE_UNSET;
    int steps = game->desc.variable_time_step ? 1 : mxi_step_timer_take_steps(timer, step, blends);
    if (steps == 0 && loop->frame == 0) steps = 1;

    for (int i = 0; i < steps && mxi_loop_can_update(game) && !timer->is_reset; i++) {
        if (i == 0) follow_window_size(game);
        loop->is_slow = !game->desc.variable_time_step && mxi_step_timer_is_running_slowly(timer);
        run_update(game, frame_time);
    }
    if (!loop->is_draw_suppressed && !mx_window_is_minimized(game->window))
        run_draw(game, blends ? mx_clamp((float)(timer->owed / step), 0, 1) : 1);
}

// A frame that follows a script, or is headless

static void fail_at(MxGame *game, const MxiCue *cue) {
    mx_error_set_at(game->flags.input, cue->line, "%s", mx_error());
    mx_game_fail(game);
}

static void apply_cue(MxGame *game, const MxiCue *cue) {
    switch (cue->type) {
    case MXI_CUE_INPUT: mx_input_push(game->input, cue->event); break;
    case MXI_CUE_FRAME_TIME: game->loop.scripted_frame_time = cue->number; break;
    case MXI_CUE_SLOW: game->loop.is_slow = cue->on; break;
    case MXI_CUE_DRAW: break;
    case MXI_CUE_CLIPBOARD:
        if (!mx_clipboard_set_text(game->input, cue->text)) mx_game_fail(game);
        mxi_recorder_clipboard(&game->recorder, game->loop.frame, cue->text);
        break;
    case MXI_CUE_RESIZE:
        if (resize(game, cue->size.width, cue->size.height))
            mx_window_set_size(game->window, cue->size.width, cue->size.height);
        else
            fail_at(game, cue);
        break;
    case MXI_CUE_REWIND:
        if (!mxi_time_travel_rewind(game, cue->updates)) fail_at(game, cue);
        break;
    }
}

void mxi_loop_run_one_update(MxGame *game) {
    MxiLoop *loop = &game->loop;
    const MxiScript *script = &game->script;
    while (loop->next_cue < script->count && script->cues[loop->next_cue].frame == loop->frame &&
           game->exit_status == 0)
        apply_cue(game, &script->cues[loop->next_cue++]);
    if (game->exit_status != 0) return;
    if (!mxi_loop_follows_script(game)) follow_window_size(game);
    run_update(game, loop->scripted_frame_time);
}

static void run_scripted_frame(MxGame *game) {
    MxiLoop *loop = &game->loop;
    const MxiScript *script = &game->script;
    int first_cue = loop->next_cue;
    mxi_loop_run_one_update(game);

    bool has_draw_cue = false;
    for (int i = first_cue; i < loop->next_cue; i++) {
        if (script->cues[i].type != MXI_CUE_DRAW) continue;
        has_draw_cue = true;
        if (script->cues[i].number != MXI_CUE_UNSET) run_draw(game, (float)script->cues[i].number);
    }
    if (!has_draw_cue && !loop->is_draw_suppressed) run_draw(game, 1);
}

// A frame of time travel. Its Draw is no part of the run, so it is not recorded.
static void draw_travelled_frame(MxGame *game) {
    MxiLoop *loop = &game->loop;
    if (game->exit_status != 0) return;
    if (!mxi_loop_follows_script(game)) mxi_step_timer_take_steps(&loop->timer, game->desc.target_elapsed_time, false);
    loop->elapsed_since_draw = 0;
    float elapsed = game->travel.is_paused ? 0 : (float)game->desc.target_elapsed_time;
    if (!game->flags.no_draw && !mx_window_is_minimized(game->window))
        render(game, (MxGameTime){elapsed, loop->total, false, 1});
}

static void measure_frame(MxGame *game, double seconds, uint64_t allocations) {
    MxiMeters *meters = &game->meters;
    meters->last_frame = (MxGameStats){
        .frame_ms = (float)(seconds * 1000),
        .update_ms = (float)(meters->update_seconds * 1000),
        .draw_ms = (float)(meters->draw_seconds * 1000),
        .frames_per_second = meters->draw_interval > 0 ? (float)(1 / meters->draw_interval) : 0,
        .draw_calls = mx_device_last_frame_draw_call_count(game->device),
        .allocations = (int)allocations,
    };
    meters->update_seconds = meters->draw_seconds = 0;
    mx_profile_end_frame();
    if (game->flags.stats) mxi_frame_times_add(&meters->frame_times, seconds * 1000);
}

// When a frame is due

static bool is_paced(const MxGame *game) {
    return !game->flags.headless || game->desc.clock;
}

static bool is_timed(const MxGame *game) {
    return is_paced(game) && !mxi_loop_follows_script(game);
}

// The seconds from one frame to the next; 0 if the loop goes as fast as it can. In a window, a script plays at the
// speed at which it was recorded, or as near as it can.
static double frame_interval(const MxGame *game) {
    const MxiLoop *loop = &game->loop;
    double step = game->desc.target_elapsed_time;
    if (!is_paced(game)) return 0;
    if (game->travel.is_paused) return step;
    if (mxi_loop_follows_script(game)) {
        if (loop->scripted_frame_time > 0) step = loop->scripted_frame_time;
        return step < SHORTEST_STEP_SECONDS ? 0 : step;
    }
    bool is_drawing = !mx_window_is_minimized(game->window) && !game->flags.no_draw && !loop->is_draw_suppressed;
    return is_drawing && (game->desc.variable_time_step || interpolates(game)) ? 0 : step;
}

static bool is_frame_due(MxGame *game) {
    double interval = frame_interval(game);
    return interval == 0 || mxi_step_timer_is_due(&game->loop.timer, interval);
}

static void sleep_until_frame(MxGame *game) {
    MxiLoop *loop = &game->loop;
    if (is_timed(game) && !mx_game_is_active(game) && loop->inactive_sleep_time > 0)
        loop->timer.clock.sleep(loop->inactive_sleep_time, loop->timer.clock.user);
    double interval = frame_interval(game);
    if (interval > 0) mxi_step_timer_wait(&loop->timer, interval);
}

static void wait_for_frame(MxGame *game) {
    if (!mxi_host_drives_frames() || game->flags.headless || game->desc.clock) {
        mxi_host_yield();
        sleep_until_frame(game);
        return;
    }
    do {
        if (!mxi_host_wait_for_display()) mx_game_reset_elapsed_time(game);
    } while (!is_frame_due(game));
}

static bool run_frame(MxGame *game) {
    if (!mxi_host_check_graphics()) return mx_game_fail(game);
    bool is_first = game->loop.frame == 0;
    double script_interval = mxi_loop_follows_script(game) ? frame_interval(game) : 0;
    if (script_interval > 0) mxi_step_timer_take_steps(&game->loop.timer, script_interval, false);

    double start = mx_clock_now();
    uint64_t allocations = mx_memory_allocation_count();
    poll_window(game);
    if (game->is_ending) return false;
    if (mxi_time_travel_run_frame(game))
        draw_travelled_frame(game);
    else if (is_timed(game))
        run_timed_frame(game);
    else
        run_scripted_frame(game);
    measure_frame(game, mx_clock_now() - start, mx_memory_allocation_count() - allocations);
    if (is_first && game->exit_status == 0) {
        mx_game_reset_elapsed_time(
            game); // the first Draw compiles shaders and uploads textures: it belongs with loading
        mxi_host_announce_first_frame(game->desc.title, game->desc.description);
    }
    return !has_ended(game);
}

bool mx_game_tick(MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    if (has_ended(game)) return false;
    wait_for_frame(game);
    return run_frame(game);
}

bool mx_game_advance(MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    return !has_ended(game) && (!is_frame_due(game) || run_frame(game));
}

int mx_game_update_count(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->loop.update_count;
}

bool mx_game_is_fixed_time_step(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    return !game->desc.variable_time_step;
}

void mx_game_set_fixed_time_step(MxGame *game, bool fixed) {
    if (!MX_NOT_NULL(game)) return;
    game->desc.variable_time_step = !fixed;
}

double mx_game_target_elapsed_time(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->desc.target_elapsed_time;
}

bool mx_game_set_target_elapsed_time(MxGame *game, double seconds) {
    if (!MX_NOT_NULL(game)) return false;
    if (!(seconds >= SHORTEST_STEP_SECONDS && seconds <= MXI_LONGEST_STEP))
        return mx_error_misuse("the target elapsed time must be from 0.0001 to 3600 seconds");
    game->desc.target_elapsed_time = seconds;
    return true;
}

double mx_game_inactive_sleep_time(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->loop.inactive_sleep_time;
}

bool mx_game_set_inactive_sleep_time(MxGame *game, double seconds) {
    if (!MX_NOT_NULL(game)) return false;
    if (!(seconds >= 0 && seconds <= 1)) return mx_error_misuse("the inactive sleep time must be from 0 to 1 second");
    game->loop.inactive_sleep_time = seconds;
    return true;
}

void mx_game_reset_elapsed_time(MxGame *game) {
    if (!MX_NOT_NULL(game)) return;
    mxi_step_timer_reset(&game->loop.timer);
}

void mx_game_suppress_draw(MxGame *game) {
    if (!MX_NOT_NULL(game)) return;
    game->loop.is_draw_suppressed = true;
}
