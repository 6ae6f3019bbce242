// The open game pads, each in the slot that it took when it was plugged in.
#ifndef MANX_SRC_PLATFORM_PAD_SLOTS_H
#define MANX_SRC_PLATFORM_PAD_SLOTS_H

#include "platform/devices.h"
#include "platform/sdl.h"

typedef struct MxiPadSlots {
    SDL_Gamepad *pads[MXI_PAD_SLOTS];
    SDL_JoystickID ids[MXI_PAD_SLOTS];
    bool started;
    bool may_have_newcomer;
} MxiPadSlots;

// Where pads cannot be used it logs why, and the slots stay empty.
void mxi_pad_slots_start(MxiPadSlots *slots);
void mxi_pad_slots_stop(MxiPadSlots *slots);

// Gives a free slot to a pad that has none, and reports it. False if there is no such pair.
bool mxi_pad_slots_admit(MxiPadSlots *slots, MxiDeviceEvent *event);

// False if `from` is not about a pad in a slot.
bool mxi_pad_slots_translate(MxiPadSlots *slots, const SDL_Event *from, MxiDeviceEvent *event);

void mxi_pad_slots_rumble(MxiPadSlots *slots, int slot, float low_frequency, float high_frequency);

#endif
