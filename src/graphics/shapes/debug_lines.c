#include <manx/graphics/debug_lines.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw.h>
#include <manx/graphics/stock_effects.h>

#define PIECES_A_HALF_TURN 16

// An arrow's head, as fractions of its length.
#define HEAD_LENGTH 0.15f
#define HEAD_RADIUS 0.05f

struct MxDebugLines {
    MxDevice *device;
    MxEffect effect;
    MxVertexPositionColor *vertices;
    int count, vertex_capacity;
    bool has_dropped;
};

MxDebugLines *mx_debug_lines_create(MxDevice *device) {
    MxDebugLines *lines = mx_alloc(1, sizeof *lines);
    if (!lines) return NULL;
    lines->device = device;
    lines->effect = mx_basic_effect_create(device);
    if (!mx_effect_is_valid(lines->effect)) {
        mx_free(lines);
        return NULL;
    }
    mx_effect_set_vertex_color_enabled(lines->effect, true);
    return lines;
}

void mx_debug_lines_destroy(MxDebugLines *lines) {
    if (!lines) return;
    mx_effect_destroy(lines->effect);
    mx_free(lines->vertices);
    mx_free(lines);
}

void mx_debug_lines_clear(MxDebugLines *lines) {
    if (!MX_NOT_NULL(lines)) return;
    lines->count = 0;
    lines->has_dropped = false;
}

int mx_debug_lines_count(const MxDebugLines *lines) {
    if (!MX_NOT_NULL(lines)) return 0;
    return lines->count;
}

bool mx_debug_lines_draw(MxDebugLines *lines, MxMatrix view, MxMatrix projection) {
    if (!MX_NOT_NULL(lines)) return false;
    mx_effect_set_view(lines->effect, view);
    mx_effect_set_projection(lines->effect, projection);
    if (lines->count > 0 && !(mx_effect_apply(lines->effect) &&
                              mx_device_draw_user_primitives(lines->device, MX_PRIMITIVE_TYPE_LINE_LIST,
                                                             lines->vertices, lines->count, &MX_VERTEX_POSITION_COLOR)))
        return false;
    return !lines->has_dropped ||
           mx_error_set("some debug lines were left out: they were not finite, or there was no room");
}

static bool can_add(MxDebugLines *lines, MxVec3 from, MxVec3 to) {
    if (!mx_vec3_is_finite(from) || !mx_vec3_is_finite(to))
        return mx_error_misuse("a debug line's ends must be finite");
    if (lines->count == MX_DEBUG_LINES_MAX_COUNT)
        return mx_error_misuse("there are over %d debug lines: clear them each frame", MX_DEBUG_LINES_MAX_COUNT);
    return MX_ARRAY_RESERVE(lines->vertices, lines->vertex_capacity, 2 * lines->count + 2);
}

void mx_debug_lines_add_line(MxDebugLines *lines, MxVec3 from, MxVec3 to, MxColor color) {
    if (!MX_NOT_NULL(lines)) return;
    if (!can_add(lines, from, to)) {
        lines->has_dropped = true;
        return;
    }
    lines->vertices[2 * lines->count] = (MxVertexPositionColor){from, color};
    lines->vertices[2 * lines->count++ + 1] = (MxVertexPositionColor){to, color};
}

// Four offsets of one length, a quarter turn apart round an axis, and a fifth along it.
static void spokes_round(MxVec3 axis, float length, MxVec3 spokes[5]) {
    MxMatrix frame = mx_matrix_scale(mx_matrix_create_world(MX_VEC3_ZERO, axis, MX_VEC3_UP), length);
    spokes[0] = mx_matrix_right(frame);
    spokes[1] = mx_matrix_up(frame);
    spokes[2] = mx_matrix_left(frame);
    spokes[3] = mx_matrix_down(frame);
    spokes[4] = mx_matrix_forward(frame);
}

void mx_debug_lines_add_arrow(MxDebugLines *lines, MxVec3 from, MxVec3 to, MxColor color) {
    MxVec3 spokes[5], neck = mx_vec3_lerp(to, from, HEAD_LENGTH);
    spokes_round(mx_vec3_subtract(to, from), HEAD_RADIUS * mx_vec3_distance(from, to), spokes);
    mx_debug_lines_add_line(lines, from, to, color);
    for (int i = 0; i < 4; i++) mx_debug_lines_add_line(lines, mx_vec3_add(neck, spokes[i]), to, color);
}

void mx_debug_lines_add_ray(MxDebugLines *lines, MxRay ray, float distance, MxColor color) {
    mx_debug_lines_add_arrow(lines, ray.position, mx_ray_point_at(ray, distance), color);
}

static void add_edges(MxDebugLines *lines, const MxVec3 corners[8], MxColor color) {
    for (int i = 0; i < 4; i++) {
        mx_debug_lines_add_line(lines, corners[i], corners[(i + 1) % 4], color);
        mx_debug_lines_add_line(lines, corners[4 + i], corners[4 + (i + 1) % 4], color);
        mx_debug_lines_add_line(lines, corners[i], corners[4 + i], color);
    }
}

void mx_debug_lines_add_box(MxDebugLines *lines, MxBoundingBox box, MxColor color) {
    mx_debug_lines_add_transformed_box(lines, box, MX_MATRIX_IDENTITY, color);
}

void mx_debug_lines_add_transformed_box(MxDebugLines *lines, MxBoundingBox box, MxMatrix transform, MxColor color) {
    MxVec3 corners[MX_BOUNDING_BOX_CORNER_COUNT];
    mx_bounding_box_get_corners(box, corners);
    mx_vec3_transform_array(corners, MX_COUNT_OF(corners), transform, corners);
    add_edges(lines, corners, color);
}

void mx_debug_lines_add_frustum(MxDebugLines *lines, MxBoundingFrustum frustum, MxColor color) {
    MxVec3 corners[MX_BOUNDING_FRUSTUM_CORNER_COUNT];
    mx_bounding_frustum_get_corners(frustum, corners);
    add_edges(lines, corners, color);
}

// From center + start, by way of center + toward.
static void add_half_turns(MxDebugLines *lines, MxVec3 center, MxVec3 start, MxVec3 toward, int halves, MxColor color) {
    MxVec3 last = mx_vec3_add(center, start);
    for (int i = 1; i <= halves * PIECES_A_HALF_TURN; i++) {
        float angle = MX_PI * (float)i / PIECES_A_HALF_TURN;
        MxVec3 point = mx_vec3_add_scaled(mx_vec3_add_scaled(center, start, cosf(angle)), toward, sinf(angle));
        mx_debug_lines_add_line(lines, last, point, color);
        last = point;
    }
}

void mx_debug_lines_add_circle(MxDebugLines *lines, MxVec3 center, MxVec3 normal, float radius, MxColor color) {
    MxVec3 spokes[5];
    spokes_round(normal, radius, spokes);
    add_half_turns(lines, center, spokes[0], spokes[1], 2, color);
}

void mx_debug_lines_add_sphere(MxDebugLines *lines, MxBoundingSphere sphere, MxColor color) {
    mx_debug_lines_add_circle(lines, sphere.center, MX_VEC3_UNIT_X, sphere.radius, color);
    mx_debug_lines_add_circle(lines, sphere.center, MX_VEC3_UNIT_Y, sphere.radius, color);
    mx_debug_lines_add_circle(lines, sphere.center, MX_VEC3_UNIT_Z, sphere.radius, color);
}

void mx_debug_lines_add_capsule(MxDebugLines *lines, MxVec3 a, MxVec3 b, float radius, MxColor color) {
    MxVec3 spokes[5];
    spokes_round(mx_vec3_subtract(b, a), radius, spokes);
    for (int i = 0; i < 4; i++)
        mx_debug_lines_add_line(lines, mx_vec3_add(a, spokes[i]), mx_vec3_add(b, spokes[i]), color);
    for (int i = 0; i < 2; i++) {
        add_half_turns(lines, i ? b : a, spokes[0], spokes[1], 2, color);
        add_half_turns(lines, a, spokes[i], mx_vec3_negate(spokes[4]), 1, color);
        add_half_turns(lines, b, spokes[i], spokes[4], 1, color);
    }
}

void mx_debug_lines_add_axes(MxDebugLines *lines, MxMatrix transform, float length) {
    MxVec3 origin = mx_matrix_translation(transform);
    mx_debug_lines_add_ray(lines, mx_ray(origin, mx_matrix_right(transform)), length, MX_COLOR_RED);
    mx_debug_lines_add_ray(lines, mx_ray(origin, mx_matrix_up(transform)), length, MX_COLOR_LIME);
    mx_debug_lines_add_ray(lines, mx_ray(origin, mx_matrix_backward(transform)), length, MX_COLOR_BLUE);
}

void mx_debug_lines_add_grid(MxDebugLines *lines, MxVec3 center, int cells, float spacing, MxColor color) {
    if (!MX_NOT_NULL(lines)) return;
    cells = mx_clamp_int(cells, -1, MX_DEBUG_LINES_MAX_COUNT);
    float reach = (float)cells * spacing;
    for (int i = -cells; i <= cells; i++) {
        float at = (float)i * spacing;
        mx_debug_lines_add_line(lines, mx_vec3_add(center, mx_vec3(at, 0, -reach)),
                                mx_vec3_add(center, mx_vec3(at, 0, reach)), color);
        mx_debug_lines_add_line(lines, mx_vec3_add(center, mx_vec3(-reach, 0, at)),
                                mx_vec3_add(center, mx_vec3(reach, 0, at)), color);
    }
}
