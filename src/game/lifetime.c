#include "game/game.h"

#include "graphics/window_device.h"
#include "input/clipboard.h"
#include "input/input.h"
#include "platform/host.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/game/services.h>
#include <manx/math/portable.h>
#include <manx/platform/clock.h>

#include <math.h>
#include <string.h>
#include <time.h>

#define DEFAULT_STEP_SECONDS (1.0 / 60)

MxGame *mxi_game_prepare(const MxGameDesc *desc, int argc, char **argv) {
    mxi_host_connect();
    if (!argv || argc < 0) argc = 0;
    argv = mxi_host_arguments(argc, argv);
    MxGame *game = mx_alloc(1, sizeof *game);
    char **arguments = game ? mx_alloc((size_t)argc, sizeof *arguments) : NULL;
    if (!arguments) {
        mx_free(game);
        return NULL;
    }
    if (desc) game->desc = *desc;
    game->had_portable_math = mx_math_is_portable();
    game->program_name = argc > 0 ? mx_path_file_name(argv[0]) : "Manx";
    if (!game->desc.title) game->desc.title = game->program_name;

    if (!mxi_flags_parse(&game->flags, argc, argv, arguments, !game->desc.no_run_flags,
                         mxi_game_has_snapshots(&game->desc)))
        mx_game_fail_usage(game, "%s", mx_error());
    else if (game->flags.argument_count > 0 && !game->desc.usage && !game->desc.no_run_flags && !game->flags.help)
        mx_game_fail_usage(game, "unknown argument \"%s\"%s", arguments[0],
                           mxi_flag_needs_snapshots(arguments[0]) ? ": the game has no snapshots" : "");
    game->flags.headless |= game->desc.headless;
    return game;
}

static uint64_t choose_seed(const MxGame *game) {
    if (game->flags.has_seed) return game->flags.seed;
    if (game->flags.input || game->flags.headless) return game->script.seed;
    return (uint64_t)time(NULL) * 1000003 + (uint64_t)(mx_clock_now() * 1e6);
}

static bool open_graphics(MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    int width = game->flags.width ? game->flags.width : game->script.width;
    int height = game->flags.height ? game->flags.height : game->script.height;
    bool is_size_imposed = width != 0;
    if (!is_size_imposed) {
        width = desc->width ? desc->width : MX_WINDOW_DEFAULT_WIDTH;
        height = desc->height ? desc->height : MX_WINDOW_DEFAULT_HEIGHT;
    }
    game->window = mx_window_create(&(MxWindowDesc){
        .title = desc->title,
        .width = width,
        .height = height,
        .headless = game->flags.headless,
        .allow_user_resizing = desc->allow_user_resizing,
        .full_screen = desc->full_screen,
        .high_dpi = desc->high_dpi && !is_size_imposed,
        .no_vsync = desc->no_vsync,
        .fit_display = desc->fit_display && !is_size_imposed && !game->flags.input,
    });
    if (!game->window) return false;

    bool follows_window = !is_size_imposed && !desc->keep_back_buffer_size && !game->flags.input;
    MxDeviceDesc device = desc->device;
    device.width = follows_window ? mx_window_pixel_width(game->window) : width;
    device.height = follows_window ? mx_window_pixel_height(game->window) : height;
    game->device = mxi_device_create_on_window(game->window, &device);
    return game->device != NULL;
}

static bool open_input(MxGame *game) {
    game->input = mx_input_create(game->window);
    if (!game->input) return false;
    if (game->flags.input) mxi_input_mute_devices(game->input);
    mx_mouse_set_visible(game->input, game->desc.mouse_visible);
    if (!game->desc.full_screen_keys) return true;
    if (!game->flags.headless) mxi_host_claim_f11();
    return mxi_full_screen_keys_watch(&game->full_screen_keys, game->input);
}

// A recording that the user did not ask for is no reason to stop the game.
static bool excuse_recorder(const MxGame *game) {
    if (!game->flags.record) mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    return !game->flags.record;
}

static bool open_recorder(MxGame *game) {
    const char *path = game->flags.record ? game->flags.record : game->crash_recording;
    if (!path) return true;
    mxi_input_set_listener(game->input, mxi_recorder_event, &game->recorder);
    MxiClipboard *clipboard = mxi_input_clipboard(game->input);
    clipboard->listener = mxi_recorder_clipboard_read;
    clipboard->listener_user = &game->recorder;
    return mxi_recorder_open(&game->recorder, path, game->seed, mx_device_back_buffer_width(game->device),
                             mx_device_back_buffer_height(game->device)) ||
           excuse_recorder(game);
}

static bool chooses_portable_math(const MxGame *game) {
    if (game->script.has_math) return game->script.has_portable_math;
    return !mxi_game_is_first_version_replay(game) && (game->desc.portable_math || game->had_portable_math);
}

static void *find_service(const char *name, void *game) {
    return mx_game_service(game, name);
}

static bool open_content(MxGame *game) {
    game->content = mx_content_create(&(MxContentDesc){
        .root_directory = game->desc.content_root,
        .device = game->device,
        .get_service = find_service,
        .user = game,
        .hot_reload = game->desc.hot_reload,
        .deterministic = mxi_game_is_repeatable(game),
    });
    return game->content != NULL;
}

static bool open_everything(MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    if (desc->clock && (!desc->clock->now || !desc->clock->sleep))
        return mx_error_set("a game's clock needs both its functions");
    if (!mxi_game_check_snapshots(desc)) return false;
    double step = desc->target_elapsed_time != 0 ? desc->target_elapsed_time : DEFAULT_STEP_SECONDS;
    if (!mx_game_set_target_elapsed_time(game, step)) return false;
    if (game->flags.input && !mxi_script_load(&game->script, game->flags.input)) return false;
    if (game->flags.input && game->script.count == 0 && game->script.length == 0 && !game->flags.has_frames)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: the script ends before the first Update", game->flags.input);
    game->seed = choose_seed(game);
    mx_math_set_portable(chooses_portable_math(game));
    return open_graphics(game) && open_input(game) && open_recorder(game) && open_content(game) &&
           mxi_time_travel_open(game) && mxi_sync_test_open(&game->sync_test, game->flags.sync_test) &&
           (!game->script.has_storage || mx_game_storage(game));
}

static bool load(MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    game->has_begun = true;
    mx_error_clear();
    return (!desc->initialize || desc->initialize(game, desc->user)) && game->exit_status == 0 &&
           mxi_components_start(&game->components) && (!desc->load_content || desc->load_content(game, desc->user));
}

bool mxi_game_start(MxGame *game) {
    if (game->exit_status != 0) return false;
    if (game->desc.check_arguments && !game->desc.check_arguments(game, game->desc.user)) return mx_game_fail(game);
    if (!open_everything(game)) return mx_game_fail(game);
    mxi_loop_start(game);
    game->has_loaded = load(game) || mx_game_fail(game);
    return game->exit_status == 0;
}

MxGame *mx_game_create(const MxGameDesc *desc, int argc, char **argv) {
    MxGame *game = mxi_game_prepare(desc, argc, argv);
    if (!game || mxi_game_start(game)) return game;
    char failure[MXI_FAILURE_CAPACITY];
    memcpy(failure, game->failure, sizeof failure);
    mx_game_destroy(game);
    mx_error_set("%s", failure);
    return NULL;
}

static bool write_state(MxGame *game) {
    MxJsonWriter *json = mx_json_writer_create();
    if (!json) return false;
    if (game->desc.write_state) game->desc.write_state(game, json, game->desc.user);
    const char *text = mx_json_writer_finish(json);
    bool written = text && mx_file_write(game->flags.state, mx_bytes(text, strlen(text)));
    mx_json_writer_destroy(json);
    return written;
}

static double rounded_quantile(const MxGame *game, double part) {
    return round(mxi_frame_times_quantile(&game->meters.frame_times, part) * 1000) / 1000;
}

static bool print_stats(const MxGame *game) {
    MxJsonWriter *json = mx_json_writer_create();
    if (!json) return false;
    mx_json_write_int(json, "frames", game->loop.frame);
    mx_json_write_double(json, "frame_ms_median", rounded_quantile(game, 0.5));
    mx_json_write_double(json, "frame_ms_p99", rounded_quantile(game, 0.99));
    mx_json_write_int(json, "draw_calls", mx_device_last_frame_draw_call_count(game->device));
    mx_json_write_int(json, "allocations_last_frame", game->meters.last_frame.allocations);
    int shaders = mx_device_shader_count(game->device);
    mx_json_write_int(json, "shaders", shaders);
    mx_json_write_int(json, "shaders_after_first_frame", shaders - game->meters.first_frame_shaders);
    const char *text = mx_json_writer_finish(json);
    bool printed = text && ((fputs(text, stdout) != EOF && fflush(stdout) == 0) ||
                            mx_error_set("cannot write the statistics to standard output"));
    mx_json_writer_destroy(json);
    return printed;
}

// One output that fails does not stop the others.
static void write_outputs(MxGame *game) {
    const MxiFlags *flags = &game->flags;
    if (flags->screenshot && !mx_device_save_screenshot(game->device, flags->screenshot)) mx_game_fail(game);
    if (flags->state && !write_state(game)) mx_game_fail(game);
    if (flags->stats && !print_stats(game)) mx_game_fail(game);
}

bool mx_game_finish(MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    if (!game->is_finished) {
        game->is_finished = game->is_ending = true;
        if (game->has_loaded && game->exit_status == 0) mxi_time_travel_return(game);
        if (game->has_loaded && game->exit_status == 0) mxi_loop_draw_last_frame(game);
        if (game->has_loaded && game->exit_status == 0) write_outputs(game);
        if (!mxi_recorder_close(&game->recorder) && !excuse_recorder(game)) mx_game_fail(game);
        if (game->has_loaded && game->desc.exiting) game->desc.exiting(game, game->desc.user);
    }
    return game->exit_status == 0 || mx_error_set("%s", game->failure);
}

void mx_game_destroy(MxGame *game) {
    if (!game) return;
    mx_game_finish(game);
    // Snapshots may hold shares of what the game is about to unload.
    mxi_time_travel_free(&game->travel);
    mxi_sync_test_free(&game->sync_test);
    if (game->has_begun && game->desc.unload_content) game->desc.unload_content(game, game->desc.user);
    mxi_components_free(&game->components);
    mx_content_destroy(game->content);
    mxi_game_free_services(game);
    mx_storage_device_destroy(game->storage);
    mx_audio_device_destroy(game->audio);
    mx_input_destroy(game->input);
    mx_device_destroy(game->device);
    mx_window_destroy(game->window);
    mxi_script_free(&game->script);
    mxi_report_unwatch(game);
    mx_math_set_portable(game->had_portable_math);
    mx_free(game->flags.arguments);
    mx_free(game);
}
