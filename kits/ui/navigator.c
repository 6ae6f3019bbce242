#include <manx/core/error.h>
#include <manx/ui/navigator.h>

static const float FIRST_REPEAT = 0.4f, LATER_REPEATS = 0.08f; // seconds

// A stick must lean this far, and mostly one way, so that a sloppy push down does not also move a slider.
static const float STICK_THRESHOLD = 0.5f;

static const struct {
    int x, y;
    MxKey arrow, letter;
    MxButton button;
} directions[] = {
    {0, -1, MX_KEY_UP, MX_KEY_W, MX_BUTTON_DPAD_UP},
    {0, 1, MX_KEY_DOWN, MX_KEY_S, MX_BUTTON_DPAD_DOWN},
    {-1, 0, MX_KEY_LEFT, MX_KEY_A, MX_BUTTON_DPAD_LEFT},
    {1, 0, MX_KEY_RIGHT, MX_KEY_D, MX_BUTTON_DPAD_RIGHT},
};

// The index of the direction in which a left stick leans, or -1.
static int stick_direction(const MxInputState *input) {
    int best = -1;
    float furthest = STICK_THRESHOLD;
    for (int pad = 0; pad < MX_GAME_PAD_COUNT; pad++) {
        MxVec2 stick = mx_game_pad_left_stick(&input->pads[pad], MX_GAME_PAD_DEAD_ZONE_NONE);
        for (int i = 0; i < MX_COUNT_OF(directions); i++) {
            float lean = stick.x * (float)directions[i].x - stick.y * (float)directions[i].y;
            if (lean <= furthest) continue;
            furthest = lean;
            best = i;
        }
    }
    return best;
}

MxNavigation mx_navigator_update(MxNavigator *navigator, const MxInputState *input, float elapsed) {
    if (!MX_NOT_NULL(navigator) || !MX_NOT_NULL(input)) return (MxNavigation){0};
    const MxKeyboardState *keys = &input->keyboard;
    uint32_t buttons_down = 0, buttons_pressed = 0;
    for (int pad = 0; pad < MX_GAME_PAD_COUNT; pad++) {
        buttons_down |= input->pads[pad].down;
        buttons_pressed |= input->pads[pad].pressed;
    }
    MxNavigation result = {
        .accept = mx_keyboard_was_key_pressed(keys, MX_KEY_ENTER) || mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE) ||
                  (buttons_pressed & MX_BUTTON_A),
        .cancel = mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE) || mx_keyboard_was_key_pressed(keys, MX_KEY_BACK) ||
                  (buttons_pressed & (MX_BUTTON_B | MX_BUTTON_BACK)),
    };

    int stick = stick_direction(input), pressed = -1;
    bool still_held = false;
    for (int i = 0; i < MX_COUNT_OF(directions); i++) {
        if (mx_keyboard_was_key_pressed(keys, directions[i].arrow) ||
            mx_keyboard_was_physical_key_pressed(keys, directions[i].letter) ||
            (buttons_pressed & directions[i].button) || (stick == i && navigator->has_begun && navigator->stick != i)) {
            pressed = i;
        }
        if (navigator->held != i + 1) continue;
        still_held = mx_keyboard_is_key_down(keys, directions[i].arrow) || stick == i ||
                     mx_keyboard_is_physical_key_down(keys, directions[i].letter) ||
                     (buttons_down & directions[i].button);
    }
    navigator->stick = stick;
    navigator->has_begun = true;
    navigator->until_repeat -= elapsed;
    if (pressed >= 0) {
        navigator->held = pressed + 1;
        navigator->until_repeat = FIRST_REPEAT;
    } else if (!still_held) {
        navigator->held = 0;
    } else if (navigator->until_repeat <= 0) {
        pressed = navigator->held - 1;
        navigator->until_repeat = LATER_REPEATS;
    }
    if (pressed >= 0) {
        result.x = directions[pressed].x;
        result.y = directions[pressed].y;
    }
    return result;
}
