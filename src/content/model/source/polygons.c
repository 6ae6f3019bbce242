// Normals for polygons that have none, and their triangles.
#include "content/model/source/source.h"

#include <math.h>
#include <string.h>

// Outside XNA's pipeline, an edge whose faces meet at more than 60 degrees stays sharp.
static const float CREASE_COSINE = 0.5f;

enum {
    MOST_FACES_COMPARED = 128,  // around one point; beyond it there are no creases
    MOST_CORNERS_CLIPPED = 1024 // in one polygon; beyond it the polygon is taken to be convex
};

static MxVec3 corner_position(const MxiSourceMesh *mesh, int corner) {
    return mesh->positions[mesh->corners[corner].position];
}

// It points to the side from which the corners run counterclockwise.
static MxVec3 face_axis(const MxiSourceMesh *mesh, const MxiSourceFace *face) {
    MxVec3 sum = MX_VEC3_ZERO;
    for (int i = face->first_corner + 2; i < face->first_corner + face->corner_count; i++) {
        MxVec3 start = corner_position(mesh, face->first_corner);
        sum = mx_vec3_add(sum, mx_vec3_cross(mx_vec3_subtract(corner_position(mesh, i - 1), start),
                                             mx_vec3_subtract(corner_position(mesh, i), start)));
    }
    return mx_vec3_normalize_or(sum, MX_VEC3_ZERO);
}

// Which point each position is. Files repeat a position along a texture's seams, and only XNA shows those as edges.
static uint32_t *find_points(MxiSource *source, const MxiSourceMesh *mesh) {
    size_t count = (size_t)mesh->position_count;
    uint32_t *points = mxi_source_scratch(source, count, sizeof *points);
    for (size_t i = 0; points && i < count; i++) points[i] = (uint32_t)i;
    if (source->options.xna_pipeline) return points;
    MxVec3 *copies = mxi_source_scratch(source, count, sizeof *copies);
    if (!copies) return NULL;
    for (size_t i = 0; i < count; i++) copies[i] = mx_vec3_add(mesh->positions[i], MX_VEC3_ZERO); // so that -0 is 0
    MxVertexDeclaration layout = {.vertex_stride = sizeof(MxVec3)};
    MxVertexBufferDesc buffer = {.declaration = &layout, .vertex_count = mesh->position_count, .vertices = copies};
    if (!mx_model_weld_vertices(&buffer, points)) mxi_source_fail(source, 0, "out of memory");
    return source->failed ? NULL : points;
}

typedef struct Point {
    MxVec3 sum;
    int face_count, last_use; // its corners are a list, whose links are a place + 1
} Point;

typedef struct Use {
    MxVec3 normal; // of the corner's face
    int previous;
} Use;

static MxVec3 sum_near(const Point *point, const Use *uses, MxVec3 own) {
    MxVec3 sum = MX_VEC3_ZERO;
    for (int link = point->last_use; link > 0; link = uses[link - 1].previous) {
        if (mx_vec3_dot(uses[link - 1].normal, own) >= CREASE_COSINE) sum = mx_vec3_add(sum, uses[link - 1].normal);
    }
    return sum;
}

static bool lacks_normals(const MxiSourceMesh *mesh) {
    for (int i = 0; i < mesh->corner_count; i++) {
        if (mx_vec3_equals(mesh->corners[i].normal, MX_VEC3_ZERO)) return true;
    }
    return false;
}

void mxi_source_make_normals(MxiSource *source, MxiSourceMesh *mesh) {
    if (!lacks_normals(mesh)) return;
    const uint32_t *places = find_points(source, mesh);
    Point *points = mxi_source_scratch(source, (size_t)mesh->position_count, sizeof *points);
    Use *uses = mxi_source_scratch(source, (size_t)mesh->corner_count, sizeof *uses);
    if (!places || !points || !uses) return;
    for (const MxiSourceFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
        MxVec3 normal = mx_vec3_scale(face_axis(mesh, face), source->is_counterclockwise ? 1 : -1);
        for (int i = face->first_corner; i < face->first_corner + face->corner_count; i++) {
            Point *point = &points[places[mesh->corners[i].position]];
            uses[i] = (Use){normal, point->last_use};
            *point = (Point){mx_vec3_add(point->sum, normal), point->face_count + 1, i + 1};
        }
    }
    for (int i = 0; i < mesh->corner_count; i++) {
        MxiSourceCorner *corner = &mesh->corners[i];
        if (!mx_vec3_equals(corner->normal, MX_VEC3_ZERO)) continue;
        const Point *point = &points[places[corner->position]];
        bool is_smooth = source->options.xna_pipeline || point->face_count > MOST_FACES_COMPARED;
        MxVec3 sum = is_smooth ? point->sum : sum_near(point, uses, uses[i].normal);
        corner->normal = mx_vec3_normalize_or(sum, mx_vec3_normalize_or(uses[i].normal, MX_VEC3_UP));
    }
}

// The corners of a polygon that have not been cut off yet.
typedef struct Ring {
    const MxiSourceMesh *mesh;
    MxVec3 axis;
    int corners[MOST_CORNERS_CLIPPED];
    int count;
} Ring;

static MxVec3 ring_point(const Ring *ring, int place) {
    return corner_position(ring->mesh, ring->corners[(place + ring->count) % ring->count]);
}

// Positive if the path from a through b to c bends the way that the polygon runs.
static float turn(const Ring *ring, MxVec3 a, MxVec3 b, MxVec3 c) {
    return mx_vec3_dot(mx_vec3_cross(mx_vec3_subtract(b, a), mx_vec3_subtract(c, b)), ring->axis);
}

static bool is_convex(const Ring *ring) {
    for (int i = 0; i < ring->count; i++) {
        if (turn(ring, ring_point(ring, i - 1), ring_point(ring, i), ring_point(ring, i + 1)) < 0) return false;
    }
    return true;
}

static bool is_ear(const Ring *ring, int place) {
    MxVec3 a = ring_point(ring, place - 1), b = ring_point(ring, place), c = ring_point(ring, place + 1);
    if (turn(ring, a, b, c) < 0) return false;
    for (int i = 2; i < ring->count - 1; i++) {
        MxVec3 other = ring_point(ring, place + i);
        // A polygon with a hole visits the ends of the bridge to it twice.
        if (mx_vec3_equals(other, a) || mx_vec3_equals(other, b) || mx_vec3_equals(other, c)) continue;
        if (turn(ring, a, b, other) >= 0 && turn(ring, b, c, other) >= 0 && turn(ring, c, a, other) >= 0) return false;
    }
    return true;
}

// A polygon that crosses itself may have no ear, and then loses any corner.
static void clip_ears(MxiSource *source, Ring *ring, int *corners) {
    for (int place = 1, misses = 0; ring->count >= 3 && mxi_source_spend(source, (size_t)ring->count);) {
        place %= ring->count;
        if (misses < ring->count && !is_ear(ring, place)) {
            place++, misses++;
            continue;
        }
        for (int i = -1; i <= 1; i++) *corners++ = ring->corners[(place + i + ring->count) % ring->count];
        ring->count--;
        memmove(&ring->corners[place], &ring->corners[place + 1], (size_t)(ring->count - place) * sizeof(int));
        misses = 0;
    }
}

void mxi_source_triangulate(MxiSource *source, const MxiSourceMesh *mesh, const MxiSourceFace *face, int *corners) {
    if (face->corner_count > 3 && face->corner_count <= MOST_CORNERS_CLIPPED) {
        Ring ring; // it is large, and only its start is used
        ring.mesh = mesh, ring.axis = face_axis(mesh, face), ring.count = face->corner_count;
        for (int i = 0; i < ring.count; i++) ring.corners[i] = face->first_corner + i;
        if (!is_convex(&ring)) {
            clip_ears(source, &ring, corners);
            return;
        }
    }
    for (int i = 2; i < face->corner_count; i++) {
        *corners++ = face->first_corner;
        *corners++ = face->first_corner + i - 1;
        *corners++ = face->first_corner + i;
    }
}
