#include "game/game.h"

#include "storage/snapshot.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

#include <stdarg.h>

void mx_game_exit(MxGame *game) {
    if (!MX_NOT_NULL(game)) return;
    game->is_ending = true;
}

// The first failure is the one that is reported.
static bool fail_with(MxGame *game, int status) {
    game->is_ending = true;
    if (game->exit_status != 0) return false;
    game->exit_status = status;
    snprintf(game->failure, sizeof game->failure, "%s", *mx_error() ? mx_error() : "the game failed, giving no cause");
    return false;
}

bool mx_game_fail(MxGame *game) {
    return MX_NOT_NULL(game) && fail_with(game, MXI_EXIT_FAILURE);
}

bool mx_game_fail_usage(MxGame *game, const char *format, ...) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(format)) return false;
    char cause[MXI_FAILURE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    mx_error_set("%s%s", cause, game->desc.no_run_flags ? "" : " (see --help)");
    return fail_with(game, MXI_EXIT_USAGE);
}

int mx_game_exit_status(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->exit_status;
}

MxWindow *mx_game_window(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return game->window;
}

MxDevice *mx_game_device(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return game->device;
}

MxContentManager *mx_game_content(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return game->content;
}

MxInput *mx_game_input(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return game->input;
}

MxAudioDevice *mx_game_audio(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    if (!game->audio)
        game->audio = mx_audio_device_create(&(MxAudioDeviceDesc){
            .mode = game->flags.headless ? MX_AUDIO_MODE_NONE : MX_AUDIO_MODE_SOUND_CARD,
            .seed = game->seed,
        });
    mxi_game_announce_resimulating(game);
    return game->audio;
}

MxMediaPlayer *mx_game_media_player(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return mx_game_audio(game) ? mx_audio_device_media_player(game->audio) : NULL;
}

static MxStorageDevice *create_script_storage(const MxGame *game) {
    MxStorageDevice *storage = mxi_storage_device_create_empty();
    for (int i = 0; storage && i < game->script.stored_count; i++) {
        const MxiStored *stored = &game->script.stored[i];
        if (mxi_storage_put(storage, stored->path, stored->is_folder ? NULL : &stored->bytes)) continue;
        mx_storage_device_destroy(storage);
        mx_error_set_at(game->flags.input, stored->line, "%s", mx_error());
        return NULL;
    }
    return storage;
}

MxStorageDevice *mx_game_storage(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    if (game->storage) return game->storage;
    MxStorageDeviceDesc desc = {.name = game->desc.title, .is_throwaway = game->flags.headless || game->flags.input};
    game->storage = game->script.has_storage ? create_script_storage(game) : mx_storage_device_create(&desc);
    mxi_game_announce_resimulating(game);
    if (!game->storage || !game->recorder.file) return game->storage;
    mxi_recorder_storage(&game->recorder);
    if (!mxi_storage_watch(game->storage, mxi_recorder_stored, &game->recorder))
        mx_log(MX_LOG_LEVEL_WARNING, "%s: some saves are left out: %s", game->recorder.path, mx_error());
    return game->storage;
}

const MxInputState *mx_game_input_state(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return mx_input_state(game->input);
}

const MxKeyboardState *mx_game_keyboard(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return &mx_game_input_state(game)->keyboard;
}

const MxMouseState *mx_game_mouse(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return &mx_game_input_state(game)->mouse;
}

const MxGamePadState *mx_game_pad(const MxGame *game, MxPlayerIndex player) {
    if (!MX_NOT_NULL(game)) return NULL;
    static const MxGamePadState absent;
    return (unsigned)player < MX_GAME_PAD_COUNT ? &mx_game_input_state(game)->pads[player] : &absent;
}

const MxTouchPanelState *mx_game_touch_panel(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return &mx_game_input_state(game)->touch;
}

const MxTextInputState *mx_game_text_input(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    return &mx_game_input_state(game)->text;
}

bool mx_game_is_active(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    return mx_game_input_state(game)->has_focus;
}

uint64_t mx_game_seed(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->seed;
}

int mx_game_argument_count(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    return game->flags.argument_count;
}

const char *mx_game_argument(const MxGame *game, int index) {
    if (!MX_NOT_NULL(game)) return NULL;
    return index >= 0 && index < game->flags.argument_count ? game->flags.arguments[index] : NULL;
}

bool mx_game_is_headless(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    return game->flags.headless;
}

bool mx_game_is_scripted(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return false;
    return game->flags.input != NULL;
}

bool mxi_game_is_repeatable(const MxGame *game) {
    return game->flags.headless || game->flags.input || game->flags.record || game->crash_recording;
}

bool mxi_game_is_first_version_replay(const MxGame *game) {
    return game->script.version == 1;
}

bool mxi_game_resize_back_buffer(MxGame *game, int width, int height) {
    MxDeviceDesc desc = mx_device_presentation_parameters(game->device);
    bool is_new = width != desc.width || height != desc.height;
    if (is_new && game->desc.device_resetting) game->desc.device_resetting(game, game->desc.user);
    game->is_history_void |= is_new; // Updates may depend on the size
    desc.width = width;
    desc.height = height;
    return mx_device_reset(game->device, &desc);
}

bool mx_game_set_back_buffer_size(MxGame *game, int width, int height) {
    if (!MX_NOT_NULL(game)) return false;
    if (width < 1 || height < 1 || width > MX_WINDOW_MAX_SIZE || height > MX_WINDOW_MAX_SIZE)
        return mx_error_misuse("a back buffer cannot be %dx%d: each side must be from 1 to %d", width, height,
                               MX_WINDOW_MAX_SIZE);
    bool is_new =
        width != mx_device_back_buffer_width(game->device) || height != mx_device_back_buffer_height(game->device);
    if (!mxi_game_resize_back_buffer(game, width, height)) return false;
    if (is_new && !mxi_game_is_first_version_replay(game)) game->loop.was_resized = true;
    int units = mx_window_client_bounds(game->window).width;
    int pixels = mx_window_pixel_width(game->window);
    if (units < 1 || pixels < units) units = pixels = 1;
    return mx_window_set_size(game->window, (width * units + pixels - 1) / pixels,
                              (height * units + pixels - 1) / pixels);
}

MxGameStats mx_game_stats(const MxGame *game) {
    if (!MX_NOT_NULL(game)) return (MxGameStats){0};
    return game->meters.last_frame;
}
