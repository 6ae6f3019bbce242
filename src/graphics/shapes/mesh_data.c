// The triangles of the ready meshes. Flat shapes are made of faces; round ones are a profile turned about the Y axis.
#include <manx/graphics/mesh.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define DEFAULT_SEGMENTS 32
#define MIN_SEGMENTS 3
#define MAX_VERTICES 65536
#define MAX_BLOCKS_A_SIDE 1024
#define MAX_ATLAS_SIDE 256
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

static const MxVec3 FACE_NORMALS[] = {{0, 1, 0}, {0, -1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};

static void add_face(MxMeshData *data, int face, MxVec3 size) {
    MxVec3 normal = FACE_NORMALS[face], up = face < 2 ? mx_vec3(0, 0, -normal.y) : MX_VEC3_UP;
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
    if (!allocate(data, 4 * count, 6 * count)) return false;
    for (int i = 0; i < count; i++) add_face(data, i, size);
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

static void profile_hemisphere(Profile *profile, float radius, int segments) {
    int rings = mx_max_int(segments / 4, 1);
    MxVec2 base = mx_vec2(0, -radius / 2);
    for (int i = 0; i <= rings; i++) {
        MxVec2 normal = direction(i, 4 * rings);
        add_point(profile, mx_vec2_add_scaled(base, normal, radius), normal, (float)i / (float)rings, false);
    }
    add_point(profile, mx_vec2(radius, base.y), mx_vec2(0, -1), 0, true);
    add_point(profile, base, mx_vec2(0, -1), 0, true);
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
    case MX_MESH_SHAPE_HEMISPHERE:
        stretch.y = size.y / radius;
        profile_hemisphere(&profile, radius, segments);
        break;
    case MX_MESH_SHAPE_DISC:
        add_point(&profile, MX_VEC2_ZERO, MX_VEC2_UNIT_Y, 0, true);
        add_point(&profile, mx_vec2(radius, 0), MX_VEC2_UNIT_Y, 0, true);
        break;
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
    if (wanted.shape == MX_MESH_SHAPE_HEMISPHERE) tallness = 0.5f;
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

// `across`, made square to a new direction by the least turn.
static MxVec3 carry(MxVec3 across, MxVec3 forward) {
    MxVec3 any = mx_vec3_normalize(mx_vec3_cross(forward, fabsf(forward.y) < 0.5f ? MX_VEC3_UP : MX_VEC3_RIGHT));
    MxVec3 square = mx_vec3_add_scaled(across, forward, -mx_vec3_dot(across, forward));
    return mx_vec3_length_squared(square) > 1e-6f ? mx_vec3_normalize(square) : any;
}

static MxVec3 tube_direction(MxSpline3D path, int ring, int rings) {
    return mx_vec3_normalize_or(mx_spline_3d_tangent(path, (float)ring / (float)rings), MX_VEC3_FORWARD);
}

// How far a direction that is carried round a closed path has turned when it comes back.
static float closing_twist(MxSpline3D path, int rings) {
    MxVec3 forward = tube_direction(path, 0, rings), first = carry(MX_VEC3_ZERO, forward), last = first;
    for (int ring = 1; ring <= rings; ring++) last = carry(last, tube_direction(path, ring, rings));
    return mx_math_atan2(mx_vec3_dot(last, mx_vec3_cross(forward, first)), mx_vec3_dot(last, first));
}

bool mx_mesh_data_generate_tube(MxSpline3D path, float radius, int rings, int segments, MxMeshData *data) {
    if (!MX_NOT_NULL(data)) return false;
    *data = (MxMeshData){0};
    if (mx_spline_3d_piece_count(path) == 0 || !(radius > 0) || !isfinite(radius))
        return mx_error_misuse("a tube needs a spline with a piece, and a finite radius above 0");
    if (rings < 1 || segments < MIN_SEGMENTS || ((int64_t)rings + 1) * ((int64_t)segments + 1) > MAX_VERTICES)
        return mx_error_misuse("a tube needs a ring and %d segments, and may have %d vertices", MIN_SEGMENTS,
                               MAX_VERTICES);
    int row = segments + 1;
    if (!allocate(data, (rings + 1) * row, 6 * rings * segments)) return false;
    float twist = path.is_closed ? closing_twist(path, rings) : 0;
    MxVec3 across = MX_VEC3_ZERO;
    for (int ring = 0; ring <= rings; ring++) {
        float v = (float)ring / (float)rings;
        MxVec3 center = mx_spline_3d_point(path, v), forward = tube_direction(path, ring, rings);
        across = carry(across, forward);
        for (int step = 0; step <= segments; step++) {
            float u = (float)step / (float)segments, angle = -MX_TWO_PI * u - twist * v;
            MxVec3 normal = mx_vec3_add_scaled(mx_vec3_scale(across, mx_math_cos(angle)),
                                               mx_vec3_cross(forward, across), mx_math_sin(angle));
            int corner = data->vertex_count++;
            data->vertices[corner] =
                (MxVertexPositionNormalTexture){mx_vec3_add_scaled(center, normal, radius), normal, {u, v}};
            if (ring == rings || step == segments) continue;
            add_triangle(data, corner, corner + 1, corner + row + 1);
            add_triangle(data, corner, corner + row + 1, corner + row);
        }
    }
    return true;
}

static int block_at(const MxBlocksDesc *desc, MxVec3 place) {
    int x = (int)place.x, y = (int)place.y, z = (int)place.z;
    bool is_inside = x >= 0 && y >= 0 && z >= 0 && x < desc->width && y < desc->height && z < desc->depth;
    return is_inside ? desc->cells[(y * desc->depth + z) * desc->width + x] : 0;
}

static void add_block_face(MxMeshData *data, const MxBlocksDesc *desc, MxVec3 place, int face) {
    int columns = mx_max_int(desc->atlas_columns, 1), rows = mx_max_int(desc->atlas_rows, 1);
    int tile = block_at(desc, place) - 1, column = tile % columns, row = tile / columns % rows;
    add_face(data, face, MX_VEC3_ONE);
    for (int i = data->vertex_count - 4; i < data->vertex_count; i++) {
        MxVertexPositionNormalTexture *vertex = &data->vertices[i];
        vertex->position = mx_vec3_add(vertex->position, mx_vec3_add(place, mx_vec3_splat(0.5f)));
        vertex->texture_coordinate = mx_vec2((vertex->texture_coordinate.x + (float)column) / (float)columns,
                                             (vertex->texture_coordinate.y + (float)row) / (float)rows);
    }
}

// Counts the faces that show, stopping once there are too many, and adds them to `data` unless that is NULL.
static int add_blocks(MxMeshData *data, const MxBlocksDesc *desc) {
    int count = 0;
    for (int i = 0; i < desc->width * desc->height * desc->depth && 4 * count <= MAX_VERTICES; i++) {
        int x = i % desc->width, z = i / desc->width % desc->depth, y = i / desc->width / desc->depth;
        MxVec3 place = {(float)x, (float)y, (float)z};
        for (int face = 0; desc->cells[i] && face < MX_COUNT_OF(FACE_NORMALS); face++) {
            if (block_at(desc, mx_vec3_add(place, FACE_NORMALS[face]))) continue;
            if (data) add_block_face(data, desc, place, face);
            count++;
        }
    }
    return count;
}

bool mx_mesh_data_generate_blocks(const MxBlocksDesc *desc, MxMeshData *data) {
    if (!MX_NOT_NULL(data)) return false;
    *data = (MxMeshData){0};
    if (!MX_NOT_NULL(desc) || !MX_NOT_NULL(desc->cells)) return false;
    if ((unsigned)desc->width > MAX_BLOCKS_A_SIDE || (unsigned)desc->height > MAX_BLOCKS_A_SIDE ||
        (unsigned)desc->depth > MAX_BLOCKS_A_SIDE || (unsigned)desc->atlas_columns > MAX_ATLAS_SIDE ||
        (unsigned)desc->atlas_rows > MAX_ATLAS_SIDE)
        return mx_error_misuse("a grid has up to %d blocks a side, and its atlas up to %d tiles a side",
                               MAX_BLOCKS_A_SIDE, MAX_ATLAS_SIDE);
    int faces = add_blocks(NULL, desc);
    if (4 * faces > MAX_VERTICES)
        return mx_error_set("a mesh of blocks may show %d faces: split the grid", MAX_VERTICES / 4);
    if (!allocate(data, 4 * faces, 6 * faces)) return false;
    add_blocks(data, desc);
    return true;
}

bool mx_mesh_data_generate_terrain(const float *heights, int columns, int rows, MxVec3 size, MxMeshData *data) {
    if (!MX_NOT_NULL(data)) return false;
    *data = (MxMeshData){0};
    if (!MX_NOT_NULL(heights)) return false;
    if (columns < 2 || rows < 2 || (int64_t)columns * rows > MAX_VERTICES)
        return mx_error_misuse("a terrain needs 2x2 heights, and may have %d: split a larger one", MAX_VERTICES);
    if (!mx_vec3_is_finite(size) || size.x <= 0 || size.z <= 0)
        return mx_error_misuse("a terrain's size must be finite, and its width and depth above 0");
    if (!allocate(data, columns * rows, 6 * (columns - 1) * (rows - 1))) return false;
    MxVertexPositionNormalTexture *grid = data->vertices;
    data->vertex_count = columns * rows;
    for (int i = 0; i < data->vertex_count; i++) {
        int x = i % columns, z = i / columns;
        MxVec2 place = grid[i].texture_coordinate =
            mx_vec2((float)x / (float)(columns - 1), (float)z / (float)(rows - 1));
        grid[i].position = mx_vec3_multiply(mx_vec3(place.x - 0.5f, heights[i], place.y - 0.5f), size);
    }
    for (int i = 0; i < data->vertex_count; i++) {
        bool has_east = i % columns + 1 < columns, has_south = i / columns + 1 < rows;
        MxVec3 east = mx_vec3_subtract(grid[i + has_east].position, grid[i - (i % columns > 0)].position);
        MxVec3 south =
            mx_vec3_subtract(grid[has_south ? i + columns : i].position, grid[i >= columns ? i - columns : i].position);
        grid[i].normal = mx_vec3_normalize_or(mx_vec3_cross(south, east), MX_VEC3_UP);
        if (!has_east || !has_south) continue;
        add_triangle(data, i, i + 1, i + columns + 1);
        add_triangle(data, i, i + columns + 1, i + columns);
    }
    return true;
}

void mx_mesh_data_free(MxMeshData *data) {
    if (!data) return;
    mx_free(data->vertices);
    mx_free(data->indices);
    *data = (MxMeshData){0};
}
