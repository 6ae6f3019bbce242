#include "support/input_frame.h"

#include <manx/input.h>

static const MxActionDesc actions[] = {
    {"left", "A, Left, Motion Left, Pad LeftThumbstickLeft"},
    {"right", "D, Motion Right, Pad LeftThumbstickRight"},
    {"back", "S"},
    {"forward", "W"},
    {"jump", "Space, Wheel Up, Pad A"},
    {"fire", "Mouse Left, Pad RightTrigger"},
};
static const MxActionAxisDesc axes[] = {{"x", "left", "right"}, {"y", "back", "forward"}};
static const MxActionMapDesc desc = {actions, MX_COUNT_OF(actions), axes, MX_COUNT_OF(axes), MX_PLAYER_INDEX_ONE};

static MxInput *input;
static MxActionMap *map;

static int set_up(void **state) {
    input = mx_input_create(NULL);
    map = mx_action_map_create(mx_input_state(input), &desc);
    return map ? 0 : -1;
}

static int tear_down(void **state) {
    mx_action_map_destroy(map);
    mx_input_destroy(input);
    return 0;
}

static MxBinding binding(const char *text) {
    MxBinding result;
    assert_true(mx_binding_parse(mx_text(text), &result));
    return result;
}

static const char *saved(void) {
    char *text = mx_action_map_save(map);
    assert_ok(text);
    const char *kept = test_format("%s", text);
    mx_free(text);
    return kept;
}

static void an_action_has_one_press_however_many_bindings_are_held(void **state) {
    test_input_frame(input, "key Space down");
    assert_true(mx_action_map_was_pressed(map, "jump") && mx_action_map_is_down(map, "jump"));
    test_input_frame(input, "pad 0 A down");
    assert_false(mx_action_map_was_pressed(map, "jump"));
    test_input_frame(input, "key Space up");
    assert_true(mx_action_map_is_down(map, "jump") && !mx_action_map_was_released(map, "jump"));
    test_input_frame(input, "pad 0 A up");
    assert_true(mx_action_map_was_released(map, "jump") && !mx_action_map_is_down(map, "jump"));
    test_input_frame(input, "pad 1 A down\nwheel -120");
    assert_false(mx_action_map_is_down(map, "jump"));
    test_input_frame(input, "wheel 120\nmouse left down\nmouse left up");
    assert_true(mx_action_map_was_pressed(map, "jump") && mx_action_map_was_pressed(map, "fire"));
}

static void axes_are_analogue_and_diagonals_no_faster(void **state) {
    test_input_frame(input, "key D down\nkey W down");
    assert_near(mx_action_map_axis(map, "x"), 1, 0);
    assert_near(mx_action_map_vector(map, "x", "y").y, 0.70710678, 1e-6);
    test_input_frame(input, "key A down");
    assert_near(mx_action_map_axis(map, "x"), 0, 0);
    test_input_frame(input, "key A up\nkey D up\npad 0 LeftX -0.1\nmouse move -30 5");
    assert_near(mx_action_map_axis(map, "x"), 0, 0);
    assert_near(mx_action_map_motion(map, "x"), -30, 0);
    test_input_frame(input, "pad 0 LeftX -0.62\npad 0 RightTrigger 1");
    assert_near(mx_action_map_axis(map, "x"), -0.5, 0.01); // past XNA's dead zone of 0.24
    assert_near(mx_action_map_value(map, "fire"), 1, 0);
}

static void rebinding_swaps_with_the_action_that_had_it(void **state) {
    const char *defaults = saved();
    assert_ok(mx_action_map_rebind(map, "jump", binding("w")));
    assert_contains(saved(), "forward = Space\njump = W, Wheel Up, Pad A\n");
    assert_ok(mx_action_map_rebind(map, "back", binding("pad a")));
    assert_contains(saved(), "back = S, Pad A\nforward = Space\njump = W, Wheel Up\n");
    assert_ok(mx_action_map_rebind(map, "left", binding("Left")));
    assert_ok(mx_action_map_rebind(map, "left", binding("Left")));
    assert_contains(saved(), "left = Left, A, Motion Left");
    assert_false(mx_action_map_rebind(map, "left", (MxBinding){MX_BINDING_TYPE_PAD, 3}));
    test_input_frame(input, "key W down");
    assert_true(mx_action_map_is_down(map, "jump") && !mx_action_map_is_down(map, "forward"));
    mx_action_map_reset(map);
    assert_string_equal(saved(), defaults);
}

static void the_stored_sample_opens(void **state) {
    assert_ok(mx_action_map_load(map, test_read_text(test_source_path("tests/actions/bindings-v1.txt")), "v1"));
    const char *want = "bindings 1\nleft = Left, Pad DPadLeft\nright = Right, Motion Right\nback = S\nforward = W\n"
                       "jump = Mouse Right, Wheel Up, Pad LeftTrigger\nfire =\n";
    assert_string_equal(saved(), want);
    assert_ok(
        mx_action_map_load(map, "\xEF\xBB\xBF# mine\r\nBINDINGS 1\r\n\r\n\tFire=mouse  x1 ,\r\nfly = F", "typed"));
    assert_contains(saved(), "fire = Mouse X1\n");
    assert_contains(test_log(), "no action \"fly\"");
}

static void bad_text_changes_nothing(void **state) {
    const char *before = saved();
    const char *cases[][2] = {
        {"bindings 1\njump = J\nfire = Pad Z\n", "keys:3: \"Pad Z\" is not a binding"},
        {"bindings 1\njump J\n", "keys:2: expected \"action ="},
        {"bindings 1\njump = A,B,C,D,E,F,G,H,I\n", "keys:2: more than 8"},
        {"bindings 2\njump = J\n", "keys:1: these bindings are from a newer release"},
        {"jump = J\n", "keys:1: expected \"bindings 1\""},
        {"", "keys: empty"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_false(mx_action_map_load(map, cases[i][0], "keys"));
        assert_error_contains(cases[i][1]);
    }
    assert_false(mx_action_map_set_bindings(map, "jump", "J, Mouse"));
    assert_string_equal(saved(), before);
}

static void mistakes_in_the_program_are_named(void **state) {
    assert_false(mx_action_map_is_down(map, "crouch"));
    assert_error_contains("no action \"crouch\"");
    const MxActionDesc twice[] = {{"a", "A"}, {"A", "B"}}, spaced[] = {{"a = b", "A"}};
    assert_null(mx_action_map_create(mx_input_state(input), &(MxActionMapDesc){.actions = twice, .action_count = 2}));
    assert_error_contains("two actions");
    assert_null(mx_action_map_create(mx_input_state(input), &(MxActionMapDesc){.actions = spaced, .action_count = 1}));
    mx_memory_fail_after(0);
    assert_null(mx_action_map_create(mx_input_state(input), &desc));
}

static void a_key_is_bound_by_place_and_shown_by_label(void **state) {
    assert_ok(
        mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_KEY_LAYOUT, .layout = {MX_KEY_W, MX_KEY_Z}}));
    test_input_frame(input, "key W down");
    MxBinding pressed = mx_binding_pressed(mx_input_state(input), MX_PLAYER_INDEX_ONE);
    MxBindingName name = mx_binding_name(pressed), label = mx_binding_label(pressed, &mx_input_state(input)->keyboard);
    assert_string_equal(name.string, "W");
    assert_string_equal(label.string, "Z");
    assert_true(mx_action_map_is_down(map, "forward"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
TEST_MAIN(TEST(an_action_has_one_press_however_many_bindings_are_held), TEST(axes_are_analogue_and_diagonals_no_faster),
          TEST(rebinding_swaps_with_the_action_that_had_it), TEST(the_stored_sample_opens),
          TEST(bad_text_changes_nothing), TEST(mistakes_in_the_program_are_named),
          TEST(a_key_is_bound_by_place_and_shown_by_label))
