#define MX_NO_SIMD
#define mx_vec2_transform_array scalar_vec2_transform_array
#define mx_vec3_transform_array scalar_vec3_transform_array
#define mx_vec4_transform_array scalar_vec4_transform_array
#define mx_vec2_transform_normal_array scalar_vec2_transform_normal_array
#define mx_vec3_transform_normal_array scalar_vec3_transform_normal_array
#define mx_vec2_transform_quat_array scalar_vec2_transform_quat_array
#define mx_vec3_transform_quat_array scalar_vec3_transform_quat_array
#define mx_vec4_transform_quat_array scalar_vec4_transform_quat_array
#define mx_bounding_frustum_cull_boxes scalar_cull_boxes
#include "math/cull.c"      // NOLINT(bugprone-suspicious-include)
#include "math/transform.c" // NOLINT(bugprone-suspicious-include)

#ifdef MXI_SIMD
#error "this is not the scalar path"
#endif

MxMatrix scalar_multiply(MxMatrix a, MxMatrix b) {
    return mx_matrix_multiply(a, b);
}

MxMatrix scalar_invert(MxMatrix m) {
    return mx_matrix_invert(m);
}
