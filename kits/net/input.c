#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/net/input.h>

#include <math.h>

static int16_t quantize(float value, float one) {
    return (int16_t)lroundf(mx_clamp(value * one, -INT16_MAX, INT16_MAX));
}

MxNetInput mx_net_input_read(const MxActionMap *map, const MxNetInputLayout *layout) {
    MxNetInput input = {0};
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(layout)) return input;
    for (int i = 0; i < MX_NET_INPUT_BUTTONS; i++)
        if (layout->actions[i] && mx_action_map_is_down(map, layout->actions[i])) input.buttons |= UINT32_C(1) << i;
    for (int i = 0; i < MX_NET_INPUT_AXES; i++)
        if (layout->axes[i]) input.axes[i] = quantize(mx_action_map_axis(map, layout->axes[i]), MX_NET_INPUT_AXIS_ONE);
    for (int i = 0; i < MX_NET_INPUT_MOTIONS; i++) {
        const char *axis = layout->motions[i];
        if (axis) input.motions[i] = quantize(mx_action_map_motion(map, axis), MX_NET_INPUT_MOTION_ONE);
    }
    return input;
}

bool mx_net_input_is_down(MxNetInput input, int action) {
    return action >= 0 && action < MX_NET_INPUT_BUTTONS && (input.buttons >> action & 1);
}

float mx_net_input_axis(MxNetInput input, int axis) {
    if (axis < 0 || axis >= MX_NET_INPUT_AXES) return 0;
    return mx_clamp((float)input.axes[axis] / MX_NET_INPUT_AXIS_ONE, -1, 1);
}

float mx_net_input_motion(MxNetInput input, int motion) {
    return motion >= 0 && motion < MX_NET_INPUT_MOTIONS ? (float)input.motions[motion] / MX_NET_INPUT_MOTION_ONE : 0;
}
