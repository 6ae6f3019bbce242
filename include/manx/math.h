// XNA's math: vectors, matrices, quaternions, bounding volumes, rectangles, colours, curves and packed vectors.
// Also easings, tweens, splines and noise.
#ifndef MANX_MATH_H
#define MANX_MATH_H

#include <manx/math/bounds.h>
#include <manx/math/color.h>
#include <manx/math/curve.h>
#include <manx/math/easing.h>
#include <manx/math/hsv.h>
#include <manx/math/intersection.h>
#include <manx/math/lanes.h>
#include <manx/math/math_helper.h>
#include <manx/math/matrix.h>
#include <manx/math/noise.h>
#include <manx/math/packed_vector.h>
#include <manx/math/planar.h>
#include <manx/math/plane.h>
#include <manx/math/point.h>
#include <manx/math/portable.h>
#include <manx/math/quat.h>
#include <manx/math/ray.h>
#include <manx/math/rect.h>
#include <manx/math/rectf.h>
#include <manx/math/spline.h>
#include <manx/math/transform.h>
#include <manx/math/tween.h>
#include <manx/math/vec2.h>
#include <manx/math/vec3.h>
#include <manx/math/vec4.h>
#include <manx/math/viewport.h>

#endif
