// Builds test levels from triangles, and walks characters through them.
#ifndef MANX_TESTS_COLLISION_LEVEL_H
#define MANX_TESTS_COLLISION_LEVEL_H

#include "support/test.h"

#include <manx/collision.h>
#include <manx/math.h>

#define assert_vec3_near(got, want_x, want_y, want_z, tolerance) \
    do {                                                         \
        MxVec3 got_vector = (got);                               \
        assert_near(got_vector.x, want_x, tolerance);            \
        assert_near(got_vector.y, want_y, tolerance);            \
        assert_near(got_vector.z, want_z, tolerance);            \
    } while (0)

// Runs the statement that follows with the float `name` set to each of the values in turn.
#define FOR_EACH(name, ...)                                                                         \
    for (float name##_values[] = {__VA_ARGS__, 0}, *name##_at = name##_values, (name) = *name##_at; \
         name##_at < name##_values + MX_COUNT_OF(name##_values) - 1; (name) = *++name##_at)

typedef struct Level {
    MxVec3 corners[6000];
    int count;
} Level;

static inline MxVec3 random_vec3(MxRandom *random, float reach) {
    MxVec3 v;
    v.x = mx_random_float(random, -reach, reach);
    v.y = mx_random_float(random, -reach, reach);
    v.z = mx_random_float(random, -reach, reach);
    return v;
}

static inline MxQuat random_rotation(MxRandom *random) {
    MxVec3 axis = random_vec3(random, 1);
    return mx_quat_normalize_safe(mx_quat_from_vec3(axis, mx_random_float(random, -1, 1)));
}

static inline void level_add_triangle(Level *level, MxVec3 a, MxVec3 b, MxVec3 c) {
    assert_true(level->count + 3 <= MX_COUNT_OF(level->corners));
    level->corners[level->count++] = a;
    level->corners[level->count++] = b;
    level->corners[level->count++] = c;
}

// The parallelogram from `corner` along `u` and `v`, cut into cells x cells squares.
static inline void level_add_sheet(Level *level, MxVec3 corner, MxVec3 u, MxVec3 v, int cells) {
    for (int i = 0; i < cells * cells; i++) {
        MxVec3 p[4];
        for (int k = 0; k < 4; k++) {
            int column = i % cells + k % 2, row = i / cells + k / 2;
            p[k] = mx_vec3_add_scaled(mx_vec3_add_scaled(corner, u, (float)column / cells), v, (float)row / cells);
        }
        level_add_triangle(level, p[0], p[1], p[2]);
        level_add_triangle(level, p[1], p[3], p[2]);
    }
}

static inline void level_add_box(Level *level, MxVec3 low, MxVec3 high) {
    MxVec3 size = mx_vec3_subtract(high, low), sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int i = 0; i < 3; i++) {
        level_add_sheet(level, low, sides[(i + 1) % 3], sides[(i + 2) % 3], 1);
        level_add_sheet(level, mx_vec3_add(low, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3], 1);
    }
}

// A slope that rises toward +X from the line at `x` and `y`, 40 wide.
static inline void level_add_slope(Level *level, float x, float y, float degrees, float length) {
    float angle = mx_to_radians(degrees);
    level_add_sheet(level, mx_vec3(x, y, -20), mx_vec3(length * cosf(angle), length * sinf(angle), 0),
                    mx_vec3(0, 0, 40), 4);
}

// Adds the triangles to a world as one mesh, and empties the level.
static inline MxCollider level_finish(Level *level, MxCollisionWorld *world) {
    MxCollisionMesh *mesh =
        mx_collision_mesh_create(&(MxCollisionMeshDesc){level->corners, .vertex_count = level->count});
    assert_ok(mesh);
    MxCollider collider = mx_collider_create(world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh)});
    assert_ok(collider.id);
    mx_collision_mesh_destroy(mesh);
    level->count = 0;
    return collider;
}

static inline MxCollider add_shape(MxCollisionWorld *world, MxCollisionShape shape) {
    MxCollider collider = mx_collider_create(world, &(MxColliderDesc){.shape = shape});
    assert_ok(collider.id);
    return collider;
}

#endif
