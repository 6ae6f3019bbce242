// One player's input for one Update, as whole numbers that are the same on every machine.
#ifndef MANX_NET_INPUT_H
#define MANX_NET_INPUT_H

#include <manx/input/action_map.h>

MX_BEGIN_DECLS

enum {
    MX_NET_INPUT_BUTTONS = 32,
    MX_NET_INPUT_AXES = 4,
    MX_NET_INPUT_MOTIONS = 2,
    MX_NET_INPUT_AXIS_ONE = 32767, // an axis pushed all the way
    MX_NET_INPUT_MOTION_ONE = 8    // a pixel
};

// It comes from another machine, so a simulation must cope with any values.
typedef struct MxNetInput {
    uint32_t buttons; // bit N is the layout's action N, while it is held
    int16_t axes[MX_NET_INPUT_AXES];
    int16_t motions[MX_NET_INPUT_MOTIONS];
} MxNetInput;

// Which of an action map's names go where. Those left NULL read as zero.
typedef struct MxNetInputLayout {
    const char *actions[MX_NET_INPUT_BUTTONS];
    const char *axes[MX_NET_INPUT_AXES];
    const char *motions[MX_NET_INPUT_MOTIONS]; // axes whose mouse motion is wanted
} MxNetInputLayout;

MX_API MxNetInput mx_net_input_read(const MxActionMap *map, const MxNetInputLayout *layout);

// An index out of range reads as false or 0.
MX_API bool mx_net_input_is_down(MxNetInput input, int action);
MX_API float mx_net_input_axis(MxNetInput input, int axis);     // from -1 to 1
MX_API float mx_net_input_motion(MxNetInput input, int motion); // in pixels

MX_END_DECLS

#endif
