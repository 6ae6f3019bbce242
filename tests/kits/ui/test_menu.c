// A menu's behaviour on every device, with no graphics.
#include "support/input_frame.h"

#include <manx/ui.h>

enum {
    HEADING,
    PLAY,
    LOCKED,
    VOLUME,
    INVERT,
    LEVEL,
    JUMP,
    ITEM_COUNT,
    SCALE = 2
};

static MxInput *input;
static MxActionMap *actions;
static MxMenu *menu;
static MxRect area;
static float volume;
static bool invert;
static int level;

static const char *const levels[] = {"Easy", "Normal", "Hard"};
static const MxMenuItem items[ITEM_COUNT] = {
    {.type = MX_MENU_ITEM_TYPE_LABEL, .label = "Heading"},
    {.label = "Play", .id = 42},
    {.label = "Continue", .is_disabled = true},
    {.type = MX_MENU_ITEM_TYPE_SLIDER, .label = "Volume", .value = &volume, .max = 1, .step = 0.1f},
    {.type = MX_MENU_ITEM_TYPE_TOGGLE, .label = "Invert", .is_on = &invert},
    {.type = MX_MENU_ITEM_TYPE_CHOICE, .label = "Level", .choice = &level, .choices = levels, .choice_count = 3},
    {.type = MX_MENU_ITEM_TYPE_BINDING, .label = "Jump", .action = "jump"},
};

static MxMenuEvent frame(const char *events) {
    test_input_frame(input, events);
    return mx_menu_update(menu, mx_input_state(input), area, SCALE, 1.0f / 60);
}

static MxMenuEventType tap(const char *control) {
    return frame(test_format("%s down\n%s up", control, control)).type;
}

// "X Y" of a point that far across an item's row.
static const char *point_in(int index, float across) {
    MxRect row = mx_menu_item_bounds(menu, index, area, SCALE);
    return test_format("%d %d", row.x + (int)(across * (float)row.width), row.y + row.height / 2);
}

static int set_up(void **state) {
    volume = 0.5f;
    invert = false;
    level = 0;
    area = mx_rect(0, 0, 800, 600);
    input = mx_input_create(NULL);
    const MxActionDesc jump = {"jump", "Space, Pad A"};
    actions = mx_action_map_create(mx_input_state(input), &(MxActionMapDesc){.actions = &jump, .action_count = 1});
    menu = mx_menu_create(&(MxMenuDesc){.items = items, .item_count = ITEM_COUNT, .actions = actions});
    return menu && frame("").index == PLAY ? 0 : -1;
}

static int tear_down(void **state) {
    mx_menu_destroy(menu);
    mx_action_map_destroy(actions);
    mx_input_destroy(input);
    return 0;
}

static void work_every_item(const char *up, const char *down, const char *left, const char *accept,
                            const char *cancel) {
    uint64_t allocations = mx_memory_allocation_count();
    MxMenuEvent event = frame(test_format("%s down\n%s up", accept, accept));
    assert_true(event.type == MX_MENU_EVENT_TYPE_ACTIVATED && event.id == 42);
    assert_true(tap(up) == MX_MENU_EVENT_TYPE_SELECTED && mx_menu_selected(menu) == JUMP);
    tap(down);
    tap(down);
    assert_int_equal(mx_menu_selected(menu), VOLUME);
    for (int i = 0; i < 5; i++) assert_int_equal(tap(left), MX_MENU_EVENT_TYPE_CHANGED);
    assert_true(volume == 0 && tap(left) == MX_MENU_EVENT_TYPE_NONE);
    tap(down);
    assert_true(tap(accept) == MX_MENU_EVENT_TYPE_CHANGED && invert);
    tap(down);
    assert_true(tap(left) == MX_MENU_EVENT_TYPE_CHANGED && level == 2);
    assert_int_equal(tap(cancel), MX_MENU_EVENT_TYPE_CANCELLED);
    assert_int_equal(mx_memory_allocation_count(), allocations);
}

static void the_keyboard_works_every_item(void **state) {
    work_every_item("key Up", "key S", "key Left", "key Enter", "key Escape");
}

static void any_pad_works_every_item(void **state) {
    work_every_item("pad 2 DPadUp", "pad 2 DPadDown", "pad 2 DPadLeft", "pad 2 A", "pad 2 B");
}

static void a_held_stick_repeats_after_a_pause(void **state) {
    assert_int_equal(frame("pad 0 LeftY -0.9\npad 0 LeftX 0.6").index, VOLUME);
    for (int i = 0; i < 20; i++) assert_int_equal(frame("").type, MX_MENU_EVENT_TYPE_NONE);
    for (int i = 0; i < 6; i++) frame("");
    assert_true(mx_menu_selected(menu) == INVERT && volume == 0.5f);

    mx_menu_select(menu, 0); // shown afresh, with the stick still held
    for (int i = 0; i < 60; i++) assert_int_equal(frame("").index, PLAY);
}

static void the_mouse_hovers_clicks_and_drags(void **state) {
    assert_int_equal(frame(test_format("mouse position %s", point_in(INVERT, 0.1f))).index, INVERT);
    assert_true(tap("mouse left") == MX_MENU_EVENT_TYPE_CHANGED && invert);
    tap("key Down");
    assert_int_equal(frame("").index, LEVEL); // a resting pointer does not take the highlight back

    frame(test_format("mouse position %s", point_in(LOCKED, 0.5f)));
    assert_int_equal(tap("mouse left"), MX_MENU_EVENT_TYPE_NONE);

    frame(test_format("mouse position %s\nmouse left down", point_in(VOLUME, 0.5f)));
    assert_near(volume, 0.2, 0.051);
    assert_int_equal(frame("mouse position 799 0").index, VOLUME);
    frame("mouse left up\nmouse position 0 0");
    assert_near(volume, 1, 0);
    assert_int_equal(frame(test_format("touch 0 down %s", point_in(PLAY, 0.5f))).type, MX_MENU_EVENT_TYPE_ACTIVATED);
}

static void a_binding_takes_the_next_press(void **state) {
    mx_menu_select(menu, JUMP);
    tap("key Enter");
    assert_true(frame("").type == MX_MENU_EVENT_TYPE_NONE && mx_menu_is_rebinding(menu));
    assert_int_equal(frame("key Down down").type, MX_MENU_EVENT_TYPE_CHANGED);
    for (int i = 0; i < 60; i++) assert_int_equal(frame("").index, JUMP);
    tap("pad 0 A");
    assert_int_equal(tap("pad 0 B"), MX_MENU_EVENT_TYPE_CHANGED);

    tap("key Enter");
    assert_true(tap("key Escape") == MX_MENU_EVENT_TYPE_NONE && !mx_menu_is_rebinding(menu));
    tap("key Enter");
    for (int i = 0; i < 301; i++) frame("");
    assert_false(mx_menu_is_rebinding(menu));
    assert_int_equal(mx_action_map_binding(actions, "jump", 0).code, MX_KEY_DOWN);
    assert_int_equal(mx_action_map_binding(actions, "jump", 1).code, MX_BUTTON_B);
}

static void a_small_area_scrolls_to_the_highlight(void **state) {
    area = mx_rect(10, 20, 400, 130);
    assert_true(mx_rect_is_empty(mx_menu_item_bounds(menu, JUMP, area, SCALE)));
    for (int i = 0; i < 9; i++) {
        MxRect row = mx_menu_item_bounds(menu, frame("wheel -120").index, area, SCALE);
        assert_true(row.height > 0 && mx_rect_contains_rect(area, row));
    }
    assert_int_equal(mx_menu_selected(menu), JUMP);
    tap("key Down");
    assert_false(mx_rect_is_empty(mx_menu_item_bounds(menu, HEADING, area, SCALE)));
}

static void items_can_change_and_bad_ones_are_refused(void **state) {
    mx_menu_item(menu, PLAY)->is_disabled = true;
    assert_int_equal(frame("").index, VOLUME);
    assert_false(mx_menu_set_items(menu, &(MxMenuItem){.type = MX_MENU_ITEM_TYPE_SLIDER, .value = &volume}, 1));
    assert_error_contains("needs a `min` below its `max`");
    assert_false(mx_menu_set_items(menu, &(MxMenuItem){.type = MX_MENU_ITEM_TYPE_BINDING, .action = "fly"}, 1));
    assert_null(mx_menu_create(&(MxMenuDesc){.theme = &(MxUiTheme){.padding = 1}}));
    assert_ok(mx_menu_set_items(menu, NULL, 0));
    assert_true(tap("key Enter") == MX_MENU_EVENT_TYPE_NONE && mx_menu_selected(menu) == -1);
    assert_int_equal(tap("key Escape"), MX_MENU_EVENT_TYPE_CANCELLED);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
TEST_MAIN(TEST(the_keyboard_works_every_item), TEST(any_pad_works_every_item), TEST(a_held_stick_repeats_after_a_pause),
          TEST(the_mouse_hovers_clicks_and_drags), TEST(a_binding_takes_the_next_press),
          TEST(a_small_area_scrolls_to_the_highlight), TEST(items_can_change_and_bad_ones_are_refused))
