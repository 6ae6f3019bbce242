// Menu input from the keyboard and every pad as one, with held directions repeating. For screens of your own.
#ifndef MANX_UI_NAVIGATOR_H
#define MANX_UI_NAVIGATOR_H

#include <manx/input/input.h>

MX_BEGIN_DECLS

// What the player asked for in one Update.
typedef struct MxNavigation {
    int x, y;    // -1, 0 or 1; y grows downward. Arrows, WASD, the directional pad or the left stick
    bool accept; // Enter, Space or A
    bool cancel; // Escape, Backspace, B or Back
} MxNavigation;

// Remembers how long a direction has been held. Zero it whenever its screen appears.
typedef struct MxNavigator {
    bool has_begun;
    int held, stick;
    float until_repeat;
} MxNavigator;

// Call it once an Update. A direction that was held before the first call, as when walking into a menu, is ignored.
MX_API MxNavigation mx_navigator_update(MxNavigator *navigator, const MxInputState *input, float elapsed);

MX_END_DECLS

#endif
