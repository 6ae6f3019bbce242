// From the USB usages that keyboards send to XNA's keys.
#ifndef MANX_SRC_INPUT_KEY_USAGE_H
#define MANX_SRC_INPUT_KEY_USAGE_H

#include "platform/devices.h"

#include <manx/input/keys.h>

// The usages that a layout can change are below this.
enum {
    MXI_KEYBOARD_USAGE_LIMIT = 0xE8
};

// The key that a US keyboard has there; MX_KEY_NONE if XNA has no name for it.
MxKey mxi_key_from_usage(int usage);

// The label of a physical key to which the layout gives this meaning.
MxKey mxi_key_label(MxKey physical_key, MxiKeyMeaning meaning);

#endif
