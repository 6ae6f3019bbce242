// A game that writes all that it sees to /seen.json in each Update, for runtime.test.js. The digit keys give it orders.
#include <manx/manx.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Probe {
    int updates, resizes, wheel_x;
    char text[256], keys[256], error[256];
    MxVec2 moved;
    bool recentres;
} Probe;

static MxStorageContainer *open_saves(MxGame *game) {
    return mx_storage_device_open_container(mx_game_storage(game), "saves");
}

static void save(MxGame *game, Probe *probe, size_t size) {
    uint8_t *bytes = mx_alloc(size, 1);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)i;
    MxStorageContainer *saves = open_saves(game);
    bool saved = mx_storage_container_write_file(saves, "slots/Zoë", mx_bytes(bytes, size));
    snprintf(probe->error, sizeof probe->error, "%s", saved ? "" : mx_error());
    mx_storage_container_destroy(saves);
    mx_free(bytes);
}

// The size of the save, or -1 if it is missing or not as it was written.
static int check_save(MxGame *game) {
    MxStorageContainer *saves = open_saves(game);
    MxBytes file;
    int size = mx_storage_container_read_file(saves, "slots/Zoë", &file) ? (int)file.size : -1;
    for (size_t i = 0; i < file.size; i++)
        if (file.data[i] != (uint8_t)i) size = -1;
    mx_bytes_free(&file);
    mx_storage_container_destroy(saves);
    return size;
}

static void hum(MxGame *game) {
    static int16_t samples[48000 * 30];
    for (int i = 0; i < MX_COUNT_OF(samples); i++) samples[i] = i % 100 < 50 ? 8000 : -8000;
    MxSoundData data = {samples, MX_COUNT_OF(samples), 48000, MX_AUDIO_CHANNELS_MONO, 0, 0};
    mx_sound_effect_play(mx_sound_effect_create(mx_game_audio(game), &data));
}

static void obey(MxGame *game, Probe *probe, MxKey key) {
    MxInput *input = mx_game_input(game);
    MxWindow *window = mx_game_window(game);
    switch (key) {
    case MX_KEY_D1: mx_mouse_set_relative(input, !mx_game_mouse(game)->is_relative); break;
    case MX_KEY_D2: mx_text_input_start(input, (MxRect){10, 10, 100, 20}); break;
    case MX_KEY_D3: save(game, probe, 20000); break;
    case MX_KEY_D4: save(game, probe, 12 << 20); break;
    case MX_KEY_D5: mx_storage_device_delete_container(mx_game_storage(game), "saves"); break;
    case MX_KEY_D6: mx_window_set_full_screen(window, !mx_window_is_full_screen(window)); break;
    case MX_KEY_D7: mx_game_pad_set_vibration(input, MX_PLAYER_INDEX_ONE, 1, 0.5f); break;
    case MX_KEY_D8: probe->recentres = true; break;
    case MX_KEY_D9: abort();
    case MX_KEY_C:
        mx_clipboard_set_text(input, "Zoë\nand me");
        mx_mouse_set_visible(input, true);
        mx_mouse_set_cursor(input, MX_MOUSE_CURSOR_HAND);
        break;
    default: break;
    }
}

static void write_vector(MxJsonWriter *json, const char *key, float x, float y) {
    mx_json_write_floats(json, key, (const float[]){x, y}, 2);
}

static void write_devices(MxJsonWriter *json, const MxInputState *input) {
    write_vector(json, "mouse", input->mouse.position.x, input->mouse.position.y);
    mx_json_write_int(json, "wheel", input->mouse.scroll_wheel_value);
    mx_json_begin_array(json, "buttons");
    for (MxMouseButton button = 0; button < MX_MOUSE_BUTTON_COUNT; button++)
        if (mx_mouse_is_button_down(&input->mouse, button))
            mx_json_write_string(json, NULL, mx_mouse_button_name(button));
    mx_json_end(json);
    mx_json_write_string(json, "composition", input->text.composition);
    mx_json_write_bool(json, "touchInUse", input->touch.is_in_use);
    mx_json_begin_array(json, "touches");
    for (int i = 0; i < input->touch.count; i++)
        write_vector(json, NULL, input->touch.touches[i].position.x, input->touch.touches[i].position.y);
    mx_json_end(json);
    mx_json_write_bool(json, "pad", input->pads[0].is_connected);
    mx_json_write_bool(json, "padStart", mx_game_pad_is_button_down(&input->pads[0], MX_BUTTON_START));
    write_vector(json, "stickAndTrigger", input->pads[0].left_stick.y, input->pads[0].right_trigger);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Probe *probe = user;
    MxViewport view = mx_device_viewport(mx_game_device(game));
    write_devices(json, mx_game_input_state(game));
    write_vector(json, "size", (float)view.width, (float)view.height);
    write_vector(json, "moved", probe->moved.x, probe->moved.y);
    mx_json_write_int(json, "updates", probe->updates);
    mx_json_write_int(json, "resizes", probe->resizes);
    mx_json_write_int(json, "wheelX", probe->wheel_x);
    mx_json_write_int(json, "save", check_save(game));
    mx_json_write_bool(json, "fullScreen", mx_window_is_full_screen(mx_game_window(game)));
    mx_json_write_string(json, "keys", probe->keys);
    mx_json_write_string(json, "text", probe->text);
    mx_json_write_string(json, "clipboard", mx_clipboard_text(mx_game_input(game)));
    mx_json_write_string(json, "error", probe->error);
}

static void append(char buffer[256], const char *text) {
    snprintf(buffer + strlen(buffer), 256 - strlen(buffer), "%s", text);
}

static void note_keys(MxGame *game, Probe *probe) {
    const MxKeyboardState *keyboard = mx_game_keyboard(game);
    for (MxKey key = 0; key < MX_KEY_LIMIT; key++) {
        if (!mx_keyboard_was_physical_key_pressed(keyboard, key)) continue;
        MxKey label = mx_keyboard_key_label(keyboard, key);
        append(probe->keys, mx_key_name(key));
        append(probe->keys, label == key ? "" : "=");
        append(probe->keys, label == key ? "" : mx_key_name(label));
        append(probe->keys, " ");
        obey(game, probe, key);
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Probe *probe = user;
    probe->updates++;
    probe->moved = mx_vec2_add(probe->moved, mx_game_mouse(game)->movement);
    probe->wheel_x += mx_game_mouse(game)->horizontal_wheel_delta;
    append(probe->text, mx_game_text_input(game)->text);
    note_keys(game, probe);
    if (probe->recentres) mx_mouse_set_position(mx_game_input(game), (MxVec2){100.5f, 50});

    MxJsonWriter *json = mx_json_writer_create();
    write_state(game, json, probe);
    const char *text = mx_json_writer_finish(json);
    if (!mx_game_is_headless(game)) mx_file_write("/seen.json", mx_bytes(text, strlen(text)));
    mx_json_writer_destroy(json);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    mx_device_clear(mx_game_device(game), mx_color(255, 128, 0, 255));
}

static void resized(MxGame *game, void *user) {
    ((Probe *)user)->resizes++;
}

static bool has_argument(int argc, char **argv, const char *word) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], word) == 0) return true;
    return false;
}

static bool crash(MxGame *game, void *user) {
    __builtin_trap();
}

static bool start_humming(MxGame *game, void *user) {
    hum(game);
    return true;
}

// The state is a local variable, and is used after the game has ended.
int main(int argc, char **argv) {
    Probe probe = {0};
    MxGameDesc desc = {
        .title = has_argument(argc, argv, "other") ? "Other" : "Probe",
        .usage = "[other] [resizable] [dense] [hum] [count] [trap]",
        .user = &probe,
        .width = 200,
        .height = 100,
        .allow_user_resizing = has_argument(argc, argv, "resizable"),
        .high_dpi = has_argument(argc, argv, "dense"),
        .load_content = has_argument(argc, argv, "hum") ? start_humming : NULL,
        .initialize = has_argument(argc, argv, "trap") ? crash : NULL,
        .update = update,
        .draw = draw,
        .client_size_changed = resized,
        .write_state = write_state,
    };
    int status = mx_game_run(&desc, argc, argv);
    return has_argument(argc, argv, "count") ? probe.updates : status;
}
