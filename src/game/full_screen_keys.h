// F11 and Alt+Enter, for a game that asks for them.
#ifndef MANX_SRC_GAME_FULL_SCREEN_KEYS_H
#define MANX_SRC_GAME_FULL_SCREEN_KEYS_H

#include <manx/input/input.h>

typedef struct MxiFullScreenKeys {
    bool is_left_alt_down, is_right_alt_down;
    bool is_enter_taken; // the game did not see it go down, so it sees neither its repeats nor its release
    bool wants_switch;
} MxiFullScreenKeys;

// Starts keeping the keys from the game. `keys` must last as long as `input`.
bool mxi_full_screen_keys_watch(MxiFullScreenKeys *keys, MxInput *input);

// Switches the window if the keys have asked for that since the last call.
void mxi_full_screen_keys_apply(MxiFullScreenKeys *keys, MxWindow *window);

#endif
