// Colours by hue, saturation and value.
#ifndef MANX_MATH_HSV_H
#define MANX_MATH_HSV_H

#include <manx/math/color.h>

MX_BEGIN_DECLS

// An opaque colour. The hue is in degrees (0 red, 120 green, 240 blue) and wraps; the others are held within 0 to 1.
MX_API MxColor mx_color_from_hsv(float hue, float saturation, float value);

// The hue, saturation and value, as x, y and z. Grey has a hue of 0.
MX_API MxVec3 mx_color_to_hsv(MxColor color);

MX_END_DECLS

#endif
