#include "game/full_screen_keys.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

static bool pass_key(MxiFullScreenKeys *keys, MxKey key, bool down) {
    if (key == MX_KEY_LEFT_ALT) keys->is_left_alt_down = down;
    if (key == MX_KEY_RIGHT_ALT) keys->is_right_alt_down = down;
    bool is_taken = key == MX_KEY_F11;
    if (key == MX_KEY_ENTER) {
        is_taken = down ? keys->is_left_alt_down || keys->is_right_alt_down : keys->is_enter_taken;
        keys->is_enter_taken = is_taken && down;
    }
    if (is_taken && down) keys->wants_switch = !keys->wants_switch;
    return !is_taken;
}

static bool filter(MxInput *input, const MxInputEvent *event, void *user) {
    (void)input;
    MxiFullScreenKeys *keys = user;
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_KEY: return pass_key(keys, event->key, event->down);
    case MX_INPUT_EVENT_TYPE_KEY_REPEAT:
        return event->key != MX_KEY_F11 && !(event->key == MX_KEY_ENTER && keys->is_enter_taken);
    case MX_INPUT_EVENT_TYPE_FOCUS:
        // After Alt+Tab it is another window that hears Alt come up.
        if (!event->down) keys->is_left_alt_down = keys->is_right_alt_down = false;
        return true;
    default: return true;
    }
}

bool mxi_full_screen_keys_watch(MxiFullScreenKeys *keys, MxInput *input) {
    return mx_input_add_filter(input, filter, keys);
}

void mxi_full_screen_keys_apply(MxiFullScreenKeys *keys, MxWindow *window) {
    if (!keys->wants_switch) return;
    keys->wants_switch = false;
    if (!mx_window_set_full_screen(window, !mx_window_is_full_screen(window)))
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
}
