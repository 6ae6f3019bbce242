// The options screen and the keys for full screen, in a headless game.
#include "support/test.h"

#include <manx/manx.h>
#include <manx/ui.h>

#include <string.h>

static const MxRect AREA = {0, 0, 400, 240};
static const MxSaveFormat EDITABLE = {.is_editable = true};
static const MxActionDesc ACTIONS[] = {{"jump", "Space, Pad A"}};
static const MxOptionsBinding BINDINGS[] = {{"Jump", "jump"}};
static const char *const SPEEDS[] = {"Slow", "Fast"};

static MxGame *game;
static MxStorageContainer *container;
static MxActionMap *actions;
static MxOptionsScreen *screen;
static MxMenuEventType last_event;
static int speed;

static void update(MxGame *updated, MxGameTime time, void *user) {
    MxMenuEventType event = screen ? mx_options_screen_update(screen, AREA, 1, time.elapsed) : MX_MENU_EVENT_TYPE_NONE;
    if (event != MX_MENU_EVENT_TYPE_NONE) last_event = event;
}

static int create(void **state) {
    MxGameDesc desc = {.width = 40, .height = 24, .headless = true, .update = update};
    desc.full_screen_keys = desc.fit_display = true;
    game = mx_game_create(&desc, 0, NULL);
    container = mx_storage_device_open_container(mx_game_storage(game), "saves");
    actions = mx_action_map_create(mx_game_input_state(game), &(MxActionMapDesc){.actions = ACTIONS, 1});
    return container && actions ? 0 : 1;
}

static int destroy(void **state) {
    mx_action_map_destroy(actions);
    mx_game_destroy(game);
    return 0;
}

// As a new run would: every variable starts from its default.
static MxOptionsScreen *restart(void) {
    mx_options_screen_destroy(screen);
    mx_action_map_reset(actions);
    mx_window_set_full_screen(mx_game_window(game), false);
    speed = 0;
    MxOptionsItem item = {"speed",
                          {MX_MENU_ITEM_TYPE_CHOICE, "Speed", .choice = &speed, .choices = SPEEDS, .choice_count = 2}};
    return screen = mx_options_screen_create(game, &(MxOptionsScreenDesc){.container = container,
                                                                          .has_look = true,
                                                                          .items = &item,
                                                                          .item_count = 1,
                                                                          .actions = actions,
                                                                          .bindings = BINDINGS,
                                                                          .binding_count = 1});
}

static void start_with_file(int version, const char *data) {
    const char *text = test_format("{\"manx_save\": 1, \"version\": %d, \"data\": {%s}}", version, data);
    assert_ok(mx_storage_container_write_file(container, "settings.json", mx_bytes(text, strlen(text))));
    assert_ok(restart());
}

static void frame(const char *line) {
    assert_ok(mx_input_push_line(mx_game_input(game), line) && mx_game_tick(game));
}

static void tap(const char *keys) {
    MxText key;
    for (MxText rest = mx_text(keys); mx_text_next_word(&rest, &key);) {
        frame(test_format("key %.*s down", MX_TEXT_ARGS(key)));
        frame(test_format("key %.*s up", MX_TEXT_ARGS(key)));
    }
}

static bool is_full_screen(void) {
    return mx_window_is_full_screen(mx_game_window(game));
}

static void every_row_is_applied_and_is_there_in_the_next_run(void **state) {
    start_with_file(1, "\"name\": \"Ada\"");
    tap("Right Down Enter Down Left Down Right Down Enter Down Enter Down Right Down Enter Enter J Escape");
    assert_int_equal(last_event, MX_MENU_EVENT_TYPE_ACTIVATED);
    tap("Escape");
    assert_int_equal(last_event, MX_MENU_EVENT_TYPE_CANCELLED);
    mx_window_set_vsync(mx_game_window(game), true);
    mx_sound_effect_set_master_volume(mx_game_audio(game), 1);
    assert_ok(restart());
    assert_near(mx_options_screen_options(screen).sensitivity, 1.1, 1e-5);
    assert_near(mx_media_player_volume(mx_game_media_player(game)), 0.45, 1e-5);
    assert_near(mx_sound_effect_master_volume(mx_game_audio(game)), 0.85, 1e-5);
    assert_true(mx_options_screen_options(screen).invert && speed == 1);
    assert_true(is_full_screen() && !mx_window_is_vsync(mx_game_window(game)));
    assert_int_equal(mx_action_map_primary_binding(actions, "jump", false).code, MX_KEY_J);
    MxSaveData *data = mx_storage_container_load(container, "settings.json", &EDITABLE, NULL);
    assert_string_equal(mx_save_data_string(data, "name", ""), "Ada");
    mx_save_data_destroy(data);

    // Restoring the defaults is saved although the screen is never left.
    tap("Up Up Enter Down Enter");
    for (int i = 0; i < 20; i++) tap("F1");
    assert_ok(restart());
    assert_int_equal(mx_action_map_primary_binding(actions, "jump", false).code, MX_KEY_SPACE);
}

static void bad_values_keep_their_defaults_and_a_newer_file_is_left_alone(void **state) {
    start_with_file(1, "\"sensitivity\": 99, \"invert\": 3, \"speed\": 2, \"bindings\": \"what\"");
    assert_true(mx_options_screen_options(screen).sensitivity == 1 && !mx_options_screen_options(screen).invert);
    assert_int_equal(speed, 0);
    assert_contains(test_log(), "settings.json: bindings");

    start_with_file(2, "\"speed\": 1");
    tap("Right Escape");
    assert_true(mx_options_screen_has_failed_to_save(screen));
    MxSaveStatus status;
    assert_null(mx_storage_container_load(container, "settings.json", &EDITABLE, &status));
    assert_int_equal(status, MX_SAVE_STATUS_NEWER);

    assert_false(mx_options_screen_set_theme(screen, &(MxUiTheme){0}));
    MxOptionsItem button = {"key", {.label = "Press"}};
    assert_null(mx_options_screen_create(game, &(MxOptionsScreenDesc){.items = &button, .item_count = 1}));
    assert_null(mx_options_screen_create(game, &(MxOptionsScreenDesc){.bindings = BINDINGS, .binding_count = 1}));
    assert_error_contains("action map");
}

static void f11_and_alt_enter_switch_unseen_and_are_remembered(void **state) {
    start_with_file(1, "");
    assert_int_equal(mx_device_back_buffer_width(mx_game_device(game)), 40);
    frame("key F11 down");
    frame("key F11 repeat");
    assert_true(is_full_screen() && !mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_F11));
    frame("key F11 up");
    assert_ok(restart());
    assert_true(is_full_screen());

    tap("Down");
    frame("key RightAlt down");
    frame("key Enter down");
    frame("key RightAlt up");
    frame("key Enter repeat");
    assert_false(mx_keyboard_was_key_typed(mx_game_keyboard(game), MX_KEY_ENTER));
    frame("key Enter up");
    assert_false(is_full_screen() || mx_options_screen_options(screen).invert);

    // After Alt+Tab, Enter is the game's again.
    frame("key LeftAlt down");
    frame("focus lost");
    frame("focus gained");
    tap("Enter");
    assert_true(!is_full_screen() && mx_options_screen_options(screen).invert);
}

static void a_failed_allocation_is_an_error(void **state) {
    int failures = 0;
    for (MxOptionsScreen *made = NULL; !made; failures++) {
        mx_memory_fail_after(failures);
        made = mx_options_screen_create(game, &(MxOptionsScreenDesc){0});
        mx_memory_fail_after(-1);
        if (!made) assert_error_contains("memory");
    }
    assert_true(failures > 3);
}

TEST_MAIN_WITH(create, destroy, cmocka_unit_test(every_row_is_applied_and_is_there_in_the_next_run),
               cmocka_unit_test(bad_values_keep_their_defaults_and_a_newer_file_is_left_alone),
               cmocka_unit_test(f11_and_alt_enter_switch_unseen_and_are_remembered),
               cmocka_unit_test(a_failed_allocation_is_an_error))
