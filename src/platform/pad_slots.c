#include "platform/pad_slots.h"

#include <manx/core/log.h>

#include <math.h>

void mxi_pad_slots_start(MxiPadSlots *slots) {
    // As in XNA, pads do not depend on focus. Otherwise one held while focus returned would be out of step.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // XNA's A is the bottom button, whatever is printed on it. SDL3 has no such hint, and always goes by position.
    SDL_SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
    slots->started = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    slots->may_have_newcomer = slots->started;
    if (!slots->started) mx_log(MX_LOG_LEVEL_WARNING, "game pads cannot be used: %s", SDL_GetError());
}

void mxi_pad_slots_stop(MxiPadSlots *slots) {
    for (int slot = 0; slot < MXI_PAD_SLOTS; slot++)
        if (slots->pads[slot]) SDL_CloseGamepad(slots->pads[slot]);
    if (slots->started) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    *slots = (MxiPadSlots){0};
}

static int find_slot(const MxiPadSlots *slots, SDL_JoystickID id) {
    for (int slot = 0; slot < MXI_PAD_SLOTS; slot++)
        if (slots->pads[slot] && slots->ids[slot] == id) return slot;
    return -1;
}

static MxiPadInfo describe(SDL_Gamepad *pad) {
    MxiPadInfo info = {
        .kind = (int)SDL_GetJoystickType(SDL_GetGamepadJoystick(pad)),
        .has_rumble = SDL_GetBooleanProperty(SDL_GetGamepadProperties(pad), SDL_PROP_GAMEPAD_CAP_RUMBLE_BOOLEAN, false),
    };
    for (int i = 0; i < MXI_PAD_BUTTONS; i++) info.has_button[i] = SDL_GamepadHasButton(pad, (SDL_GamepadButton)i);
    for (int i = 0; i < MXI_PAD_AXES; i++) info.has_axis[i] = SDL_GamepadHasAxis(pad, (SDL_GamepadAxis)i);
    return info;
}

bool mxi_pad_slots_admit(MxiPadSlots *slots, MxiDeviceEvent *event) {
    if (!slots->may_have_newcomer) return false;
    int slot = 0;
    while (slot < MXI_PAD_SLOTS && slots->pads[slot]) slot++;

    int count = 0;
    SDL_JoystickID *ids = slot < MXI_PAD_SLOTS ? SDL_GetGamepads(&count) : NULL;
    SDL_Gamepad *pad = NULL;
    for (int i = 0; i < count && !pad; i++) {
        if (find_slot(slots, ids[i]) >= 0) continue;
        pad = slots->pads[slot] = SDL_OpenGamepad(ids[i]);
        slots->ids[slot] = ids[i];
    }
    SDL_free(ids);

    slots->may_have_newcomer = pad != NULL;
    if (pad) *event = (MxiDeviceEvent){.type = MXI_DEVICE_EVENT_PAD_ADDED, .slot = slot, .pad = describe(pad)};
    return pad != NULL;
}

static bool remove_pad(MxiPadSlots *slots, SDL_JoystickID id, MxiDeviceEvent *event) {
    event->type = MXI_DEVICE_EVENT_PAD_REMOVED;
    event->slot = find_slot(slots, id);
    if (event->slot < 0) return false;
    SDL_CloseGamepad(slots->pads[event->slot]);
    slots->pads[event->slot] = NULL;
    slots->may_have_newcomer = true; // a fifth pad may be waiting
    return true;
}

bool mxi_pad_slots_translate(MxiPadSlots *slots, const SDL_Event *from, MxiDeviceEvent *event) {
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED: slots->may_have_newcomer = true; return mxi_pad_slots_admit(slots, event);
    case SDL_EVENT_GAMEPAD_REMOVED: return remove_pad(slots, from->gdevice.which, event);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        event->type = MXI_DEVICE_EVENT_PAD_BUTTON;
        event->slot = find_slot(slots, from->gbutton.which);
        event->code = from->gbutton.button;
        event->down = from->gbutton.down;
        return event->slot >= 0 && event->code < MXI_PAD_BUTTONS;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        event->type = MXI_DEVICE_EVENT_PAD_AXIS;
        event->slot = find_slot(slots, from->gaxis.which);
        event->code = from->gaxis.axis;
        event->x = fmaxf((float)from->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
        if (event->code == SDL_GAMEPAD_AXIS_LEFTY || event->code == SDL_GAMEPAD_AXIS_RIGHTY) event->x = 0 - event->x;
        return event->slot >= 0 && event->code < MXI_PAD_AXES;
    default: return false;
    }
}

void mxi_pad_slots_rumble(MxiPadSlots *slots, int slot, float low_frequency, float high_frequency) {
    const Uint32 until_further_notice = 0;
    if (slots->pads[slot] && !SDL_RumbleGamepad(slots->pads[slot], (Uint16)(low_frequency * UINT16_MAX),
                                                (Uint16)(high_frequency * UINT16_MAX), until_further_notice))
        mx_log(MX_LOG_LEVEL_DEBUG, "game pad %d cannot vibrate: %s", slot, SDL_GetError());
}
