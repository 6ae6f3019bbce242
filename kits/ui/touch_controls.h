// What the on-screen controls' input and drawing share.
#ifndef MANX_KITS_UI_TOUCH_CONTROLS_H
#define MANX_KITS_UI_TOUCH_CONTROLS_H

#include <manx/game/component.h>
#include <manx/graphics/sprite_batch.h>
#include <manx/ui/touch_controls.h>

enum {
    MXI_TOUCH_STICK = 0, // the index of the stick among the widgets; the buttons follow, and then the shortcuts
    MXI_TOUCH_FIRST_BUTTON = 1,
    MXI_TOUCH_FIRST_SHORTCUT = MXI_TOUCH_FIRST_BUTTON + MX_TOUCH_CONTROLS_MAX_BUTTONS,
    MXI_TOUCH_WIDGETS = MXI_TOUCH_FIRST_SHORTCUT + MX_TOUCH_CONTROLS_MAX_SHORTCUTS,
    MXI_TOUCH_DIRECTIONS = 4
};

// A binding that is being pressed, kept so that the same one is let go even if the action is rebound meanwhile.
typedef struct MxiTouchPress {
    const char *name; // NULL if this control is absent
    MxBinding binding;
    float amount;
} MxiTouchPress;

typedef struct MxiTouchWidget {
    const char *label;
    MxVec2 center;
    float radius; // 0 if it is absent
    bool is_held;
    MxiTouchPress press; // the stick has its own four
} MxiTouchWidget;

typedef struct MxiTouchFinger {
    bool is_down;
    int index;
    MxiTouchWidget *widget; // NULL for a finger that only looks around
    MxVec2 position;
} MxiTouchFinger;

struct MxTouchControls {
    MxGame *game;
    MxGameComponent *component;
    MxSpriteBatch *batch;
    const MxActionMap *actions;
    bool is_enabled;
    bool is_in_use;         // the last thing that the player used was the screen
    bool screen_was_in_use; // as the touch panel had it in the last Update
    MxiTouchWidget widgets[MXI_TOUCH_WIDGETS];
    MxiTouchPress directions[MXI_TOUCH_DIRECTIONS]; // in the order of MxBindingDirection
    MxVec2 lean;                                    // of the stick: no longer than 1, with y downward
    MxiTouchFinger fingers[MX_TOUCH_MAX_COUNT];
};

// The screen's shorter side, which the controls' sizes are fractions of.
float mxi_touch_controls_unit(const MxTouchControls *controls);

void mxi_touch_controls_lay_out(MxTouchControls *controls);
void mxi_touch_controls_draw(MxGame *game, MxGameTime time, void *user);

#endif
