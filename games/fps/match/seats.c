#include "seats.h"

bool seats_bind(Seats *seats, const MxActionMap *actions) {
    if (!seats->actions) seats->actions = controls_create(&seats->input);
    char *bindings = seats->actions ? mx_action_map_save(actions) : NULL;
    bool ok = bindings && mx_action_map_load(seats->actions, bindings, "bindings");
    mx_free(bindings);
    return ok;
}

void seats_unload(Seats *seats) {
    mx_action_map_destroy(seats->actions);
}

int seats_first_pad(const MxInputState *input, int count) {
    return count > 1 && !input->pads[count - 1].is_connected ? -1 : 0;
}

void seats_select(Seats *seats, const MxInputState *input, int first_pad, int seat) {
    seats->input.has_focus = input->has_focus;
    seats->input.keyboard = seat ? (MxKeyboardState){0} : input->keyboard;
    seats->input.mouse = seat ? (MxMouseState){0} : input->mouse;
    seats->input.pads[MX_PLAYER_INDEX_ONE] = first_pad + seat < 0 ? (MxGamePadState){0} : input->pads[first_pad + seat];
}
