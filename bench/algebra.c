// Manx's math and cglm's, on the same memory: a matrix of rows for row vectors is one of columns for column vectors.
#include "contenders.h"
#include "workload.h"

#include <manx/math.h>

#ifdef BENCH_HAS_CGLM
#include <cglm/cglm.h>
#endif

// Few enough to stay in the cache.
#define COUNT 1024
#define REPEATS 64

enum {
    MULTIPLY,
    INVERT,
    VEC3,
    VEC4,
    CULL,
};

#define ALIGNED _Alignas(64)

static ALIGNED MxMatrix left[COUNT], right[COUNT], matrix_results[COUNT];
static ALIGNED MxVec4 vec4s[COUNT], vec4_results[COUNT];
static ALIGNED MxVec3 vec3s[COUNT], vec3_results[COUNT];
static ALIGNED MxBoundingBox boxes[COUNT];
static ALIGNED MxVec4 inward_planes[6];
static bool visible[COUNT];
static MxBoundingFrustum frustum;
static int operation;

static MxMatrix random_transform(void) {
    MxVec3 angles = workload_random_vec3(MX_PI), scale = mx_vec3_add(workload_random_vec3(0.5f), MX_VEC3_ONE);
    return mx_matrix_compose(scale, mx_quat_create_from_yaw_pitch_roll(angles.x, angles.y, angles.z),
                             workload_random_vec3(10));
}

static bool prepare(int variant) {
    operation = variant;
    for (int i = 0; i < COUNT; i++) {
        left[i] = random_transform();
        right[i] = random_transform();
        vec3s[i] = workload_random_vec3(50);
        vec4s[i] = mx_vec4_from_vec3(vec3s[i], workload_random(0, 1));
        boxes[i] = mx_bounding_box_create_from_center(vec3s[i], mx_vec3_splat(4));
    }
    frustum = mx_bounding_frustum(mx_matrix_create_perspective_field_of_view(MX_PI / 3, 16.0f / 9, 0.1f, 100));
    for (int i = 0; i < 6; i++)
        inward_planes[i] = mx_vec4_negate(mx_vec4_from_vec3(frustum.planes[i].normal, frustum.planes[i].d));
    return true;
}

static void run_manx(void) {
    switch (operation) {
    case MULTIPLY:
        for (int i = 0; i < COUNT; i++) matrix_results[i] = mx_matrix_multiply(left[i], right[i]);
        break;
    case INVERT:
        for (int i = 0; i < COUNT; i++) matrix_results[i] = mx_matrix_invert(left[i]);
        break;
    case VEC3: mx_vec3_transform_array(vec3s, COUNT, left[0], vec3_results); break;
    case VEC4: mx_vec4_transform_array(vec4s, COUNT, left[0], vec4_results); break;
    default: mx_bounding_frustum_cull_boxes(frustum, boxes, COUNT, visible); break;
    }
}

// Calling through a volatile pointer keeps the compiler from merging the repeats.
static bool time_repeats(void (*volatile run)(void), double *cost) {
    double start = worker_now();
    for (int i = 0; i < REPEATS; i++) run();
    *cost = (worker_now() - start) / (COUNT * REPEATS);
    return true;
}

static bool manx_round(double *cost) {
    return time_repeats(run_manx, cost);
}

#ifdef BENCH_HAS_CGLM
static void run_cglm(void) {
    mat4 by;
    memcpy(by, &left[0], sizeof by);
    switch (operation) {
    case MULTIPLY:
        for (int i = 0; i < COUNT; i++) glm_mat4_mul((vec4 *)&right[i], (vec4 *)&left[i], (vec4 *)&matrix_results[i]);
        break;
    case INVERT:
        for (int i = 0; i < COUNT; i++) glm_mat4_inv((vec4 *)&left[i], (vec4 *)&matrix_results[i]);
        break;
    case VEC3:
        for (int i = 0; i < COUNT; i++) glm_mat4_mulv3(by, (float *)&vec3s[i], 1, (float *)&vec3_results[i]);
        break;
    case VEC4:
        for (int i = 0; i < COUNT; i++) glm_mat4_mulv(by, (float *)&vec4s[i], (float *)&vec4_results[i]);
        break;
    default:
        for (int i = 0; i < COUNT; i++) visible[i] = glm_aabb_frustum((vec3 *)&boxes[i], (vec4 *)inward_planes);
        break;
    }
}

static bool cglm_round(double *cost) {
    return time_repeats(run_cglm, cost);
}
#endif

static int copy_floats(float *values, const void *source, size_t size) {
    memcpy(values, source, size);
    return (int)(size / sizeof *values);
}

static int evidence(float values[MAX_EVIDENCE]) {
    if (operation == VEC3) return copy_floats(values, vec3_results, sizeof vec3_results);
    if (operation == VEC4) return copy_floats(values, vec4_results, sizeof vec4_results);
    if (operation != CULL) return copy_floats(values, matrix_results, sizeof matrix_results);
    for (int i = 0; i < COUNT; i++) values[i] = visible[i];
    return COUNT;
}

const Contender ALGEBRA_CONTENDERS[] = {
    {"multiply", MULTIPLY, prepare, manx_round, evidence},
    {"invert", INVERT, prepare, manx_round, evidence},
    {"vec3", VEC3, prepare, manx_round, evidence},
    {"vec4", VEC4, prepare, manx_round, evidence},
    {"cull", CULL, prepare, manx_round, evidence},
#ifdef BENCH_HAS_CGLM
    {"cglm-multiply", MULTIPLY, prepare, cglm_round, evidence},
    {"cglm-invert", INVERT, prepare, cglm_round, evidence},
    {"cglm-vec3", VEC3, prepare, cglm_round, evidence},
    {"cglm-vec4", VEC4, prepare, cglm_round, evidence},
    {"cglm-cull", CULL, prepare, cglm_round, evidence},
#endif
    {0},
};
