// The matrix and array functions as a compiler with no vector types builds them.
#ifndef MANX_TESTS_MATH_SCALAR_PATH_H
#define MANX_TESTS_MATH_SCALAR_PATH_H

#include <manx/math.h>

MxMatrix scalar_multiply(MxMatrix a, MxMatrix b);
MxMatrix scalar_invert(MxMatrix m);
void scalar_vec2_transform_array(const MxVec2 *vectors, int count, MxMatrix m, MxVec2 *results);
void scalar_vec3_transform_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results);
void scalar_vec4_transform_array(const MxVec4 *vectors, int count, MxMatrix m, MxVec4 *results);
int scalar_cull_boxes(MxBoundingFrustum frustum, const MxBoundingBox *boxes, int count, bool *visible);

#endif
