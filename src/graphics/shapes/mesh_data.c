// The triangles of the ready meshes. Flat shapes are made of faces; round ones are a profile turned about the Y axis.
#include <manx/graphics/mesh.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define DEFAULT_SEGMENTS 32
#define MIN_SEGMENTS 3
#define MAX_PROFILE_POINTS (MX_MESH_MAX_SEGMENTS / 2 + 2)

// A point of a profile, where x is the distance from the axis.
typedef struct ProfilePoint {
    MxVec2 position, normal;
    float v;
    bool is_cap; // part of a flat end, whose texture is laid on from above
} ProfilePoint;

// From top to bottom on the outside. A point repeated with another normal makes a sharp edge.
typedef struct Profile {
    ProfilePoint points[MAX_PROFILE_POINTS];
    int count;
} Profile;

static bool allocate(MxMeshData *data, int vertex_count, int index_count) {
    data->vertices = mx_alloc((size_t)vertex_count, sizeof *data->vertices);
    data->indices = mx_alloc((size_t)index_count, sizeof *data->indices);
    if (data->vertices && data->indices) return true;
    mx_mesh_data_free(data);
    return false;
}

static void add_triangle(MxMeshData *data, int a, int b, int c) {
    data->indices[data->index_count++] = (uint16_t)a;
    data->indices[data->index_count++] = (uint16_t)b;
    data->indices[data->index_count++] = (uint16_t)c;
}

static void add_face(MxMeshData *data, MxVec3 normal, MxVec3 up, MxVec3 size) {
    static const MxVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int first = data->vertex_count;
    for (int i = 0; i < 4; i++) {
        MxVec3 position =
            mx_vec3_add_scaled(mx_vec3_scale(normal, 0.5f), mx_vec3_cross(up, normal), corners[i].x - 0.5f);
        position = mx_vec3_multiply(mx_vec3_add_scaled(position, up, 0.5f - corners[i].y), size);
        data->vertices[data->vertex_count++] = (MxVertexPositionNormalTexture){position, normal, corners[i]};
    }
    add_triangle(data, first, first + 1, first + 2);
    add_triangle(data, first, first + 2, first + 3);
}

static bool make_faces(MxMeshData *data, int count, MxVec3 size) {
    const MxVec3 normals[] = {MX_VEC3_UP, MX_VEC3_DOWN, MX_VEC3_LEFT, MX_VEC3_RIGHT, MX_VEC3_FORWARD, MX_VEC3_BACKWARD};
    if (!allocate(data, 4 * count, 6 * count)) return false;
    for (int i = 0; i < count; i++) add_face(data, normals[i], i < 2 ? mx_vec3(0, 0, -normals[i].y) : MX_VEC3_UP, size);
    return true;
}

// The direction `step` steps out of `steps` round a circle from +Y toward +X, exact at the quarters so that poles and
// seams close.
static MxVec2 direction(int step, int steps) {
    static const MxVec2 quarters[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    if (4 * step % steps == 0) return quarters[4 * step / steps % 4];
    float angle = MX_TWO_PI * (float)step / (float)steps;
    return mx_vec2(mx_math_sin(angle), mx_math_cos(angle));
}

static void add_point(Profile *profile, MxVec2 position, MxVec2 normal, float v, bool is_cap) {
    profile->points[profile->count++] = (ProfilePoint){position, normal, v, is_cap};
}

// Two quarter circles, `middle` apart.
static void profile_capsule(Profile *profile, float radius, float middle, int segments) {
    int rings = mx_max_int(segments / 4, 1);
    float length = MX_PI * radius + middle;
    for (int half = 0; half < 2; half++) {
        for (int i = half && middle == 0 ? 1 : 0; i <= rings; i++) {
            int step = half * rings + i;
            MxVec2 normal = direction(step, 4 * rings);
            float along = MX_PI_OVER_2 * radius * (float)step / (float)rings + (float)half * middle;
            add_point(profile, mx_vec2_add_scaled(mx_vec2(0, half ? -middle / 2 : middle / 2), normal, radius), normal,
                      along / length, false);
        }
    }
}

static void profile_cone(Profile *profile, float top_radius, float radius, float height) {
    MxVec2 top = mx_vec2(top_radius, height / 2), bottom = mx_vec2(radius, -height / 2);
    MxVec2 normal = mx_vec2_normalize_safe(mx_vec2(height, radius - top_radius));
    if (top_radius > 0) {
        add_point(profile, mx_vec2(0, top.y), MX_VEC2_UNIT_Y, 0, true);
        add_point(profile, top, MX_VEC2_UNIT_Y, 0, true);
    }
    add_point(profile, top, normal, 0, false);
    add_point(profile, bottom, normal, 1, false);
    add_point(profile, bottom, mx_vec2(0, -1), 0, true);
    add_point(profile, mx_vec2(0, bottom.y), mx_vec2(0, -1), 0, true);
}

static void profile_torus(Profile *profile, float radius, float tube_radius, int segments) {
    int rings = 4 * mx_max_int(segments / 8, 1);
    for (int i = 0; i <= rings; i++) {
        MxVec2 normal = direction(i, rings);
        add_point(profile, mx_vec2_add_scaled(mx_vec2(radius - tube_radius, 0), normal, tube_radius), normal,
                  (float)i / (float)rings, false);
    }
}

// The seam is at the back, so the middle of the texture faces +Z.
static MxVertexPositionNormalTexture turn_point(ProfilePoint point, int step, int segments, MxVec3 size,
                                                MxVec3 stretch) {
    MxVec2 out = mx_vec2_negate(direction(step, segments));
    MxVec3 position =
        mx_vec3_multiply(mx_vec3(out.x * point.position.x, point.position.y, out.y * point.position.x), stretch);
    MxVec3 normal = mx_vec3_divide(mx_vec3(out.x * point.normal.x, point.normal.y, out.y * point.normal.x), stretch);
    MxVec2 texture = point.is_cap ? mx_vec2(0.5f + position.x / size.x, 0.5f + point.normal.y * position.z / size.z)
                                  : mx_vec2((float)step / (float)segments, point.v);
    return (MxVertexPositionNormalTexture){position, mx_vec3_normalize_safe(normal), texture};
}

static bool turn_profile(MxMeshData *data, const Profile *profile, int segments, MxVec3 size, MxVec3 stretch) {
    int row = segments + 1;
    if (!allocate(data, profile->count * row, 6 * (profile->count - 1) * segments)) return false;
    for (int i = 0; i < profile->count * row; i++) {
        data->vertices[data->vertex_count++] = turn_point(profile->points[i / row], i % row, segments, size, stretch);
    }
    for (int i = 0; i + 1 < profile->count; i++) {
        MxVec2 upper = profile->points[i].position, lower = profile->points[i + 1].position;
        if (mx_vec2_equals(upper, lower)) continue;
        for (int corner = i * row; corner < i * row + segments; corner++) {
            if (upper.x > 0) add_triangle(data, corner, corner + 1, corner + row + 1);
            if (lower.x > 0) add_triangle(data, corner, corner + row + 1, corner + row);
        }
    }
    return true;
}

static bool make_round(MxMeshData *data, MxMeshShape shape, MxVec3 size, int segments) {
    Profile profile = {.count = 0};
    float radius = size.x / 2;
    MxVec3 stretch = mx_vec3(1, shape == MX_MESH_SHAPE_SPHERE ? size.y / size.x : 1, size.z / size.x);
    switch (shape) {
    case MX_MESH_SHAPE_SPHERE: profile_capsule(&profile, radius, 0, segments); break;
    case MX_MESH_SHAPE_CAPSULE: profile_capsule(&profile, radius, mx_max(size.y - size.x, 0), segments); break;
    case MX_MESH_SHAPE_CYLINDER: profile_cone(&profile, radius, radius, size.y); break;
    case MX_MESH_SHAPE_CONE: profile_cone(&profile, 0, radius, size.y); break;
    case MX_MESH_SHAPE_TORUS: profile_torus(&profile, radius, mx_min(size.y, radius) / 2, segments); break;
    default: return mx_error_misuse("%d is not a mesh shape", (int)shape);
    }
    return turn_profile(data, &profile, segments, size, stretch);
}

static float or_default(float value, float fallback) {
    return value == 0 ? fallback : value;
}

bool mx_mesh_data_generate(const MxMeshDesc *desc, MxMeshData *data) {
    if (!MX_NOT_NULL(data)) return false;
    *data = (MxMeshData){0};
    MxMeshDesc wanted = desc ? *desc : (MxMeshDesc){0};
    float width = or_default(wanted.size.x, 1);
    float tallness = wanted.shape == MX_MESH_SHAPE_CAPSULE ? 2 : wanted.shape == MX_MESH_SHAPE_TORUS ? 0.25f : 1;
    MxVec3 size = mx_vec3(width, or_default(wanted.size.y, width * tallness), or_default(wanted.size.z, width));
    MxVec2 repeat = mx_vec2(or_default(wanted.texture_repeat.x, 1), or_default(wanted.texture_repeat.y, 1));
    int segments = wanted.segments ? wanted.segments : DEFAULT_SEGMENTS;
    if (!mx_vec3_is_finite(size) || size.x < 0 || size.y < 0 || size.z < 0 || !mx_vec2_is_finite(repeat)) {
        return mx_error_misuse("a mesh's size and texture repeat must be finite, and its size not negative");
    }
    if (segments < MIN_SEGMENTS || segments > MX_MESH_MAX_SEGMENTS) {
        return mx_error_misuse("a mesh needs from %d to %d segments, not %d", MIN_SEGMENTS, MX_MESH_MAX_SEGMENTS,
                               segments);
    }

    bool ok = wanted.shape == MX_MESH_SHAPE_CUBE    ? make_faces(data, 6, size)
              : wanted.shape == MX_MESH_SHAPE_PLANE ? make_faces(data, 1, mx_vec3(size.x, 0, size.z))
                                                    : make_round(data, wanted.shape, size, segments);
    for (int i = 0; ok && i < data->vertex_count; i++) {
        data->vertices[i].texture_coordinate = mx_vec2_multiply(data->vertices[i].texture_coordinate, repeat);
    }
    return ok;
}

void mx_mesh_data_free(MxMeshData *data) {
    if (!data) return;
    mx_free(data->vertices);
    mx_free(data->indices);
    *data = (MxMeshData){0};
}
