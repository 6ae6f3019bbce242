// The lights and the shapes that a 2D lighting holds.
#include "lighting.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <math.h>

enum {
    CIRCLE_SIDES = 24,
    MAX_EDGES = 1 << 24,
};

void mx_lighting_2d_clear(MxLighting2D *lighting) {
    if (MX_NOT_NULL(lighting)) lighting->light_count = lighting->edge_count = 0;
}

void mx_lighting_2d_clear_lights(MxLighting2D *lighting) {
    if (MX_NOT_NULL(lighting)) lighting->light_count = 0;
}

static bool is_finite(MxVec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

bool mx_lighting_2d_add_light(MxLighting2D *lighting, const MxLight2D *light) {
    if (!MX_NOT_NULL(lighting) || !MX_NOT_NULL(light)) return false;
    const float amounts[] = {light->radius, light->intensity, light->source_size, light->cone, light->height};
    bool is_valid = is_finite(light->position) && isfinite(light->direction);
    for (int i = 0; i < MX_COUNT_OF(amounts); i++) is_valid &= isfinite(amounts[i]) && amounts[i] >= 0;
    if (!is_valid) return mx_error_misuse("a 2D light's numbers must be finite, and its sizes not negative");
    if (!MX_ARRAY_RESERVE(lighting->lights, lighting->light_capacity, lighting->light_count + 1)) return false;
    lighting->lights[lighting->light_count++] = *light;
    return true;
}

static bool reserve_edges(MxLighting2D *lighting, const MxVec2 *points, int count) {
    bool is_valid = count <= MAX_EDGES - lighting->edge_count;
    for (int i = 0; is_valid && i < count; i++) is_valid = is_finite(points[i]);
    if (!is_valid) return mx_error_misuse("shapes need finite points, and may have %d edges in all", MAX_EDGES);
    return MX_ARRAY_RESERVE(lighting->edges, lighting->edge_capacity, lighting->edge_count + count);
}

bool mx_lighting_2d_add_wall(MxLighting2D *lighting, MxVec2 from, MxVec2 to) {
    if (!MX_NOT_NULL(lighting) || !reserve_edges(lighting, (const MxVec2[]){from, to}, 2)) return false;
    lighting->edges[lighting->edge_count++] = (Edge){from, to};
    lighting->edges[lighting->edge_count++] = (Edge){to, from};
    return true;
}

bool mx_lighting_2d_add_polygon(MxLighting2D *lighting, const MxVec2 *points, int count) {
    if (!MX_NOT_NULL(lighting) || !MX_NOT_NULL(points)) return false;
    if (count < 3) return mx_error_misuse("mx_lighting_2d_add_polygon: a polygon has at least 3 points");
    if (!reserve_edges(lighting, points, count)) return false;
    float area = 0;
    for (int i = 2; i < count; i++) {
        MxVec2 a = mx_vec2_subtract(points[i - 1], points[0]), b = mx_vec2_subtract(points[i], points[0]);
        area += a.x * b.y - a.y * b.x;
    }
    for (int i = 0; i < count; i++) {
        MxVec2 a = points[i], b = points[(i + 1) % count];
        lighting->edges[lighting->edge_count++] = area >= 0 ? (Edge){a, b} : (Edge){b, a};
    }
    return true;
}

bool mx_lighting_2d_add_box(MxLighting2D *lighting, MxRectF box) {
    MxVec2 min = mx_rectf_min(box), max = mx_rectf_max(box);
    return mx_lighting_2d_add_polygon(lighting, (const MxVec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4);
}

bool mx_lighting_2d_add_circle(MxLighting2D *lighting, MxVec2 center, float radius) {
    MxVec2 points[CIRCLE_SIDES];
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        float angle = 2 * MX_PI * (float)i / CIRCLE_SIDES;
        points[i] = mx_vec2_add_scaled(center, mx_vec2(cosf(angle), sinf(angle)), radius);
    }
    return mx_lighting_2d_add_polygon(lighting, points, CIRCLE_SIDES);
}
