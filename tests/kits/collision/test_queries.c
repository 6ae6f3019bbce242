// Closed forms, and seeded comparisons with brute force that shares no geometry code with the kit.
#include "level.h"

#include "../../../kits/collision/bvh.h"

#define SOUP_TRIANGLES 300
#define SOLIDS 40
#define TOLERANCE 2e-4

static Level level;

// Brute force

static float distance_to_segment(MxVec3 p, MxVec3 a, MxVec3 b) {
    MxVec3 edge = mx_vec3_subtract(b, a);
    float t = mx_vec3_dot(mx_vec3_subtract(p, a), edge) / mx_max(mx_vec3_length_squared(edge), 1e-20f);
    return mx_vec3_distance(p, mx_vec3_add_scaled(a, edge, mx_clamp(t, 0, 1)));
}

static MxVec3 triangle_normal(const MxVec3 *t) {
    return mx_vec3_normalize(mx_vec3_cross(mx_vec3_subtract(t[1], t[0]), mx_vec3_subtract(t[2], t[0])));
}

static bool is_over_triangle(MxVec3 p, const MxVec3 *t) {
    for (int i = 0; i < 3; i++) {
        MxVec3 side = mx_vec3_cross(mx_vec3_subtract(t[(i + 1) % 3], t[i]), mx_vec3_subtract(p, t[i]));
        if (mx_vec3_dot(side, triangle_normal(t)) < 0) return false;
    }
    return true;
}

static float distance_to_triangle(MxVec3 p, const MxVec3 *t) {
    if (is_over_triangle(p, t)) return fabsf(mx_vec3_dot(mx_vec3_subtract(p, t[0]), triangle_normal(t)));
    return mx_min(distance_to_segment(p, t[0], t[1]),
                  mx_min(distance_to_segment(p, t[1], t[2]), distance_to_segment(p, t[2], t[0])));
}

// One triangle, or else one sphere, capsule or box.
typedef struct Piece {
    const MxVec3 *triangle;
    MxCollisionShape shape;
    MxCollider collider;
    uint32_t layers;
    MxBoundingSphere bounds;
} Piece;

static MxVec3 place(const MxCollisionShape *shape, MxVec3 local) {
    return mx_vec3_add(shape->position, mx_vec3_transform_quat(local, shape->rotation));
}

// Zero or less inside.
static float distance_to_piece(MxVec3 p, const Piece *piece) {
    if (piece->triangle) return distance_to_triangle(p, piece->triangle);
    const MxCollisionShape *shape = &piece->shape;
    p = mx_vec3_transform_quat(mx_vec3_subtract(p, shape->position), mx_quat_conjugate(shape->rotation));
    if (shape->type == MX_COLLISION_SHAPE_TYPE_BOX) {
        return mx_vec3_distance(p,
                                mx_vec3_clamp(p, mx_vec3_scale(shape->size, -0.5f), mx_vec3_scale(shape->size, 0.5f)));
    }
    float half = shape->type == MX_COLLISION_SHAPE_TYPE_CAPSULE ? shape->height / 2 - shape->radius : 0;
    return distance_to_segment(p, mx_vec3(0, -half, 0), mx_vec3(0, half, 0)) - shape->radius;
}

// The distance to a convex piece is convex along a segment, so a ternary search finds its least value.
static float segment_to_piece(MxVec3 a, MxVec3 b, const Piece *piece) {
    for (int i = 0; i < 32 && !mx_vec3_equals(a, b); i++) {
        MxVec3 left = mx_vec3_lerp(a, b, 0.4f), right = mx_vec3_lerp(a, b, 0.6f);
        if (distance_to_piece(left, piece) < distance_to_piece(right, piece)) {
            b = right;
        } else {
            a = left;
        }
    }
    return distance_to_piece(a, piece);
}

static float box_edges_to_piece(const MxCollisionShape *box, const Piece *piece) {
    float least = INFINITY;
    for (int edge = 0; edge < 12; edge++) {
        float u = edge & 1 ? 0.5f : -0.5f, v = edge & 2 ? 0.5f : -0.5f;
        MxVec3 ends[][2] = {
            {{-0.5f, u, v}, {0.5f, u, v}}, {{u, -0.5f, v}, {u, 0.5f, v}}, {{u, v, -0.5f}, {u, v, 0.5f}}};
        least = mx_min(least, segment_to_piece(place(box, mx_vec3_multiply(ends[edge / 4][0], box->size)),
                                               place(box, mx_vec3_multiply(ends[edge / 4][1], box->size)), piece));
    }
    return least;
}

static float shape_reach(MxCollisionShape shape) {
    return mx_vec3_length(shape.size) / 2 + mx_max(shape.radius, shape.height / 2);
}

static float gap(MxCollisionShape shape, const Piece *piece) {
    float at_least = mx_vec3_distance(shape.position, piece->bounds.center) - piece->bounds.radius - shape_reach(shape);
    if (at_least > 0.01f) return at_least;
    if (shape.type != MX_COLLISION_SHAPE_TYPE_BOX) {
        float half = shape.type == MX_COLLISION_SHAPE_TYPE_CAPSULE ? shape.height / 2 - shape.radius : 0;
        return segment_to_piece(place(&shape, mx_vec3(0, -half, 0)), place(&shape, mx_vec3(0, half, 0)), piece) -
               shape.radius;
    }
    Piece box = {.shape = shape, .bounds = {shape.position, shape_reach(shape)}};
    if (piece->triangle) {
        float least = box_edges_to_piece(&shape, piece);
        for (int i = 0; i < 3; i++) {
            least = mx_min(least, segment_to_piece(piece->triangle[i], piece->triangle[(i + 1) % 3], &box));
        }
        return least;
    }
    if (piece->shape.type != MX_COLLISION_SHAPE_TYPE_BOX) return gap(piece->shape, &box);
    return mx_min(box_edges_to_piece(&shape, piece), box_edges_to_piece(&piece->shape, &box));
}

static float ray_to_piece(MxRay ray, const Piece *piece) {
    if (piece->triangle) {
        MxVec3 normal = triangle_normal(piece->triangle);
        float t = mx_vec3_dot(mx_vec3_subtract(piece->triangle[0], ray.position), normal) /
                  mx_vec3_dot(ray.direction, normal);
        return t >= 0 && is_over_triangle(mx_ray_point_at(ray, t), piece->triangle) ? t : INFINITY;
    }
    for (float t = 0; t < 100;) {
        float clear = distance_to_piece(mx_ray_point_at(ray, t), piece);
        if (clear < 3e-6f) return t;
        t += clear;
    }
    return INFINITY;
}

// A turned mesh of loose triangles, and solids that have been created, moved, changed and destroyed many times.
typedef struct Scene {
    MxRandom random;
    MxCollisionWorld *world;
    MxVec3 corners[3 * SOUP_TRIANGLES];
    Piece pieces[SOUP_TRIANGLES + SOLIDS];
} Scene;

static MxCollisionShape random_shape(MxRandom *random) {
    MxVec3 center = random_vec3(random, 10), size = mx_vec3_add(random_vec3(random, 0.9f), MX_VEC3_ONE);
    MxCollisionShape shapes[] = {mx_collision_shape_sphere(center, size.x / 2), mx_collision_shape_box(center, size),
                                 mx_collision_shape_capsule(center, size.x / 2, size.x + size.y)};
    MxCollisionShape shape = shapes[mx_random_int(random, 0, 3)];
    if (mx_random_int(random, 0, 3)) shape.rotation = random_rotation(random);
    return shape;
}

static void stir(Scene *scene) {
    Piece *piece = &scene->pieces[SOUP_TRIANGLES + mx_random_int(&scene->random, 0, SOLIDS)];
    switch (mx_random_int(&scene->random, 0, 4)) {
    case 0:
        mx_collider_destroy(scene->world, piece->collider);
        piece->collider = mx_collider_create(scene->world, &(MxColliderDesc){piece->shape, .layers = piece->layers});
        break;
    case 1:
        piece->layers = (uint32_t)mx_random_int(&scene->random, 1, 8);
        assert_ok(mx_collider_set_layers(scene->world, piece->collider, piece->layers));
        break;
    case 2:
        piece->shape = random_shape(&scene->random);
        assert_ok(mx_collider_set_shape(scene->world, piece->collider, piece->shape));
        break;
    default:
        piece->shape.position = mx_vec3_add(piece->shape.position, random_vec3(&scene->random, 0.3f));
        assert_ok(mx_collider_set_position(scene->world, piece->collider, piece->shape.position));
    }
    piece->bounds = mx_bounding_sphere(piece->shape.position, shape_reach(piece->shape));
}

static Scene *make_scene(uint64_t seed) {
    static Scene scene;
    scene = (Scene){.random = mx_random(seed), .world = mx_collision_world_create(NULL)};
    MxCollisionShape frame = {.position = {1, -2, 0.5f}, .rotation = random_rotation(&scene.random)};
    MxVec3 center = {0};
    for (level.count = 0; level.count < 3 * SOUP_TRIANGLES; level.count++) {
        if (level.count % 3 == 0) center = random_vec3(&scene.random, 10);
        level.corners[level.count] = mx_vec3_add(center, random_vec3(&scene.random, 1.5f));
        scene.corners[level.count] = place(&frame, level.corners[level.count]);
    }
    MxCollider mesh = level_finish(&level, scene.world);
    mx_collider_set_position(scene.world, mesh, frame.position);
    mx_collider_set_rotation(scene.world, mesh, frame.rotation);
    for (int i = 0; i < SOUP_TRIANGLES; i++) {
        scene.pieces[i] = (Piece){&scene.corners[3 * i], .collider = mesh, .layers = 1,
                                  .bounds = mx_bounding_sphere_create_from_points(&scene.corners[3 * i], 3)};
    }
    for (int i = SOUP_TRIANGLES; i < MX_COUNT_OF(scene.pieces); i++) {
        MxCollisionShape shape = random_shape(&scene.random);
        scene.pieces[i] = (Piece){NULL, shape, add_shape(scene.world, shape), 1, {shape.position, shape_reach(shape)}};
    }
    for (int i = 0; i < 500; i++) stir(&scene);
    return &scene;
}

static const Piece *piece_named(const Scene *scene, MxCollider collider, int triangle) {
    for (int i = triangle < 0 ? SOUP_TRIANGLES : triangle; i < MX_COUNT_OF(scene->pieces); i++) {
        if (scene->pieces[i].collider.id == collider.id) return &scene->pieces[i];
    }
    test_fail(__FILE__, __LINE__, "the hit names no collider");
}

static float least_gap(const Scene *scene, MxCollisionShape shape, uint32_t mask) {
    float least = INFINITY;
    for (int i = 0; i < MX_COUNT_OF(scene->pieces); i++) {
        if (scene->pieces[i].layers & mask) least = mx_min(least, gap(shape, &scene->pieces[i]));
    }
    return least;
}

static void rays_agree_with_brute_force(void **state) {
    Scene *scene = make_scene(1);
    int hits = 0;
    for (int trial = 0; trial < 3000; trial++) {
        stir(scene);
        MxRay ray = {.position = random_vec3(&scene->random, 11)};
        ray.direction = random_vec3(&scene->random, 1);
        if (trial % 4 == 0) ray.direction.x = 0;
        if (trial % 8 == 0) ray.direction.z = -0.0f;
        ray.direction = mx_vec3_normalize(ray.direction);
        MxCollisionFilter filter = {.mask = (uint32_t)mx_random_int(&scene->random, 1, 8)};
        float limit = trial % 2 ? INFINITY : 8, nearest = INFINITY;
        for (int i = 0; i < MX_COUNT_OF(scene->pieces); i++) {
            if (scene->pieces[i].layers & filter.mask) nearest = mx_min(nearest, ray_to_piece(ray, &scene->pieces[i]));
        }
        MxHit hit;
        MxRay stretched = {ray.position, mx_vec3_scale(ray.direction, 4)};
        bool found = mx_collision_world_ray_cast(scene->world, stretched, limit, &filter, &hit);
        assert_int_equal(found, nearest < limit);
        assert_int_equal(found, mx_collision_world_ray_cast(scene->world, ray, limit, &filter, NULL));
        if (!found) continue;
        hits++;
        const Piece *piece = piece_named(scene, hit.collider, hit.triangle);
        float facing = -mx_vec3_dot(hit.normal, ray.direction);
        assert_true(facing > 0);
        assert_near(hit.distance, nearest, TOLERANCE / facing);
        assert_near(mx_vec3_distance(hit.point, mx_ray_point_at(ray, hit.distance)), 0, TOLERANCE);
        if (nearest > 0) assert_near(distance_to_piece(mx_vec3_add(hit.point, hit.normal), piece), 1, TOLERANCE);
    }
    assert_in_range(hits, 300, 2700);
    mx_collision_world_destroy(scene->world);
}

static void sweeps_agree_with_brute_force(void **state) {
    Scene *scene = make_scene(2);
    int hits = 0;
    for (int trial = 0; trial < 700; trial++) {
        stir(scene);
        MxCollisionShape shape = random_shape(&scene->random), moved = shape;
        MxVec3 motion = random_vec3(&scene->random, 5), direction = mx_vec3_normalize(motion);
        MxCollisionFilter filter = {.mask = (uint32_t)mx_random_int(&scene->random, 1, 8)};
        if (least_gap(scene, shape, filter.mask) < TOLERANCE) continue;
        MxHit hit;
        bool found = mx_collision_world_sweep(scene->world, shape, motion, &filter, &hit);
        assert_int_equal(found, mx_collision_world_sweep(scene->world, shape, motion, &filter, NULL));
        // The way is clear up to just before the hit, and at the hit the piece that it names is touching.
        float length = found ? hit.distance - 0.01f : mx_vec3_length(motion);
        for (int back = 0; back < 4 * length; back++) {
            moved.position = mx_vec3_add_scaled(shape.position, direction, length - back / 4.0f);
            assert_true(least_gap(scene, moved, filter.mask) > 1e-5f);
        }
        if (!found) continue;
        hits++;
        const Piece *piece = piece_named(scene, hit.collider, hit.triangle);
        assert_true(piece->layers & filter.mask);
        moved.position = mx_vec3_add_scaled(shape.position, direction, hit.distance);
        assert_near(gap(moved, piece), 0, TOLERANCE);
        assert_near(distance_to_piece(hit.point, piece), 0, TOLERANCE);
        assert_near(distance_to_piece(hit.point, &(Piece){.shape = moved}), 0, TOLERANCE);
        moved.position = mx_vec3_add_scaled(moved.position, hit.normal, 0.009f);
        assert_near(gap(moved, piece), 0.009, TOLERANCE);
    }
    assert_in_range(hits, 100, 500);
    mx_collision_world_destroy(scene->world);
}

static void overlaps_and_contacts_agree_with_brute_force(void **state) {
    Scene *scene = make_scene(3);
    int total = 0;
    for (int trial = 0; trial < 4000; trial++) {
        stir(scene);
        MxCollisionShape shape = random_shape(&scene->random);
        MxCollisionFilter filter = {.mask = (uint32_t)mx_random_int(&scene->random, 1, 8)};
        MxCollider found[SOLIDS + 1], last = {0};
        int count = mx_collision_world_overlap(scene->world, shape, &filter, found, MX_COUNT_OF(found)), expected = 0;
        for (int i = 0; i < MX_COUNT_OF(scene->pieces); i++) {
            const Piece *piece = &scene->pieces[i];
            if (!(piece->layers & filter.mask) || piece->collider.id == last.id || gap(shape, piece) > 2e-6f) continue;
            last = piece->collider;
            int listed = 0;
            for (int j = 0; j < count; j++) listed += found[j].id == last.id;
            assert_int_equal(listed, 1);
            expected++;
        }
        assert_int_equal(count, expected);
        assert_int_equal(mx_collision_world_overlap(scene->world, shape, &filter, NULL, 0), expected);
        total += count;

        MxContact contacts[4];
        int contact_count = mx_collision_world_contacts(scene->world, shape, &filter, contacts, 4);
        assert_int_equal(contact_count > 0, count > 0);
        for (int i = 0; i < contact_count; i++) {
            assert_true(contacts[i].depth >= 0 && (i == 0 || contacts[i].depth <= contacts[i - 1].depth));
            MxCollisionShape freed = shape;
            freed.position = mx_vec3_add_scaled(shape.position, contacts[i].normal, contacts[i].depth + 0.005f);
            float clearance = gap(freed, piece_named(scene, contacts[i].collider, contacts[i].triangle));
            assert_true(clearance > 0.005 - TOLERANCE);
            if (contacts[i].triangle < 0) assert_near(clearance, 0.005, TOLERANCE);
        }
    }
    assert_in_range(total, 300, 2000);
    mx_collision_world_destroy(scene->world);
}

static void simd_and_scalar_box_tests_agree(void **state) {
    MxRandom random = mx_random(4);
    int seen = 0;
    for (int trial = 0; trial < 5000; trial++) {
        BvhNode node;
        for (int i = 0; i < 3 * BVH_WIDTH; i++) {
            node.sides[0][i % 3][i / 3] = mx_random_float(&random, -3, 1);
            node.sides[1][i % 3][i / 3] = node.sides[0][i % 3][i / 3] + mx_random_float(&random, 0, 5);
        }
        MxVec3 origin = random_vec3(&random, 3), direction = random_vec3(&random, 1);
        if (trial % 3 == 0) direction.y = 0;
        Probe probe = probe_make(mx_bounding_box_create_from_center(origin, mx_vec3_splat(trial % 2)), direction, 6);
        float simd[BVH_WIDTH], scalar[BVH_WIDTH];
        int met = bvh_test_children(&node, &probe, 4, simd);
        assert_int_equal(met, bvh_test_children_scalar(&node, &probe, 4, scalar));
        for (int i = 0; i < BVH_WIDTH; i++) assert_true(!(met >> i & 1) || simd[i] == scalar[i]);
        seen |= 1 << met;
    }
    assert_int_equal(seen, 0xFFFF);
}

// Particular cases

static void no_ray_slips_between_triangles(void **state) {
    MxRandom random = mx_random(5);
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    level_add_sheet(&level, mx_vec3(-7.3f, 0.1f, -9), mx_vec3(17, 3.3f, 1), mx_vec3(0.7f, -2, 19), 12);
    level_finish(&level, world);
    for (int trial = 0; trial < 20000; trial++) {
        const MxVec3 *triangle =
            &level.corners[6 * (12 * mx_random_int(&random, 1, 11) + mx_random_int(&random, 1, 11))];
        MxVec3 target = mx_vec3_lerp(triangle[trial % 3], triangle[(trial + 1) % 3], trial % 2 ? 0 : 0.37f);
        MxVec3 origin = mx_vec3_add(mx_vec3(0, trial % 4 < 2 ? 20 : -20, 0), random_vec3(&random, 10));
        if (trial % 5 == 0) origin = mx_vec3(target.x, origin.y, target.z);
        assert_true(
            mx_collision_world_ray_cast(world, mx_ray(origin, mx_vec3_subtract(target, origin)), 99, NULL, NULL));
    }
    mx_collision_world_destroy(world);
}

static void touching_shapes_are_hit_only_going_in(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    level_add_sheet(&level, mx_vec3(-8, 0, -8), mx_vec3(16, 0, 0), mx_vec3(0, 0, 16), 16);
    level_finish(&level, world);
    MxVec3 center = {0, 0.5f, 0};
    const MxCollisionShape shapes[] = {mx_collision_shape_sphere(center, 0.5f),
                                       mx_collision_shape_box(center, MX_VEC3_ONE),
                                       mx_collision_shape_capsule(center, 0.25f, 1)};
    for (int i = 0; i < MX_COUNT_OF(shapes); i++) {
        MxHit hit;
        assert_false(mx_collision_world_sweep(world, shapes[i], mx_vec3(5, 0, 3), NULL, &hit));
        assert_false(mx_collision_world_sweep(world, shapes[i], MX_VEC3_UP, NULL, &hit));
        assert_false(mx_collision_world_sweep(world, shapes[i], MX_VEC3_ZERO, NULL, &hit));
        assert_true(mx_collision_world_sweep(world, shapes[i], mx_vec3(5, -0.1f, 3), NULL, &hit));
        assert_near(hit.distance, 0, 0);
        assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
        MxCollisionShape sunk = shapes[i];
        sunk.position = mx_vec3(0.02f, 0.49f, 0.03f);
        MxContact contacts[8];
        assert_int_equal(mx_collision_world_contacts(world, sunk, NULL, contacts, 8), 1);
        assert_near(contacts[0].depth, 0.01, 1e-6);
        assert_vec3_near(contacts[0].normal, 0, 1, 0, 1e-6);
    }
    mx_collision_world_destroy(world);
}

static void pairs_of_shapes_need_no_world(void **state) {
    MxCollisionShape ball = mx_collision_shape_sphere(MX_VEC3_ZERO, 1);
    MxCollisionShape box = {MX_COLLISION_SHAPE_TYPE_BOX, {5, 0, 0}, .size = {2, 4, 6}};
    MxHit hit;
    assert_true(mx_collision_shape_sweep(ball, mx_vec3(1e8f, 0, 0), box, &hit));
    assert_near(hit.distance, 3, 1e-6);
    assert_vec3_near(hit.point, 4, 0, 0, 1e-6);
    assert_true(mx_collision_shape_ray_cast(box, mx_ray(mx_vec3(5, 9, 1), MX_VEC3_DOWN), 7, &hit));
    assert_vec3_near(hit.normal, 0, 1, 0, 0);
    assert_false(mx_collision_shape_ray_cast(box, mx_ray(mx_vec3(5, 9, 1), MX_VEC3_DOWN), 6.9f, &hit));
    MxContact contact;
    assert_false(mx_collision_shape_contact(ball, box, &contact));
    assert_true(mx_collision_shape_contact(ball, ball, &contact));
    assert_near(contact.depth, 2, 0);
    assert_near(mx_vec3_length(contact.normal), 1, 1e-6);
    assert_vec3_near(mx_collision_shape_bounds(box).max, 6, 2, 3, 1e-5);
}

static bool is_not_user(MxCollider collider, void *user) {
    return collider.id != ((MxCollider *)user)->id;
}

static void filters_choose_what_is_seen(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    MxCollider row[4];
    for (int i = 0; i < 4; i++) {
        MxCollisionShape ball = mx_collision_shape_sphere(mx_vec3(i + 1, 0, 0), 0.25f);
        row[i] = mx_collider_create(world, &(MxColliderDesc){ball, 1u << (10 * i), i == 0, .user = &row[i]});
    }
    const MxCollisionFilter filters[] = {{.includes_triggers = true},
                                         {0},
                                         {.ignore = row[1]},
                                         {.mask = ~(1u << 10), .accept = is_not_user, .user = &row[2]}};
    for (int i = 0; i < 4; i++) {
        MxHit hit;
        assert_true(mx_collision_world_ray_cast(world, mx_ray(MX_VEC3_ZERO, MX_VEC3_RIGHT), 9, &filters[i], &hit));
        assert_ptr_equal(hit.user, &row[i]);
        assert_near(hit.distance, i + 0.75, 1e-6);
    }
    mx_collision_world_destroy(world);
}

static void triggers_report_entering_and_leaving(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(&(MxCollisionWorldDesc){.max_trigger_overlaps = 2});
    MxCollisionShape cube = mx_collision_shape_box(MX_VEC3_ZERO, MX_VEC3_ONE);
    MxCollider zone = mx_collider_create(world, &(MxColliderDesc){cube, .is_trigger = true, .trigger_mask = 1, &cube});
    mx_collider_create(world, &(MxColliderDesc){cube, .layers = 2});
    mx_collider_create(world, &(MxColliderDesc){cube, .is_trigger = true, .trigger_mask = 4});
    MxCollider ball = add_shape(world, mx_collision_shape_sphere(mx_vec3(1, 1, 0), 0.7f));
    const MxTriggerEvent *events;
    assert_int_equal(mx_collision_world_update_triggers(world, &events), 0);
    for (int round = 0; round < 3; round++) {
        mx_collider_set_position(world, ball, mx_vec3(1, 0, 0));
        assert_int_equal(mx_collision_world_update_triggers(world, &events), 1);
        assert_true(events->type == MX_TRIGGER_EVENT_TYPE_ENTER && events->trigger.id == zone.id);
        assert_true(events->collider.id == ball.id && events->trigger_user == &cube);
        assert_int_equal(mx_collision_world_update_triggers(world, &events), 0);
        if (round == 0) mx_collider_set_position(world, ball, mx_vec3(2, 0, 0));
        if (round == 1) mx_collider_set_layers(world, zone, 0);
        if (round == 2) mx_collider_destroy(world, ball);
        assert_int_equal(mx_collision_world_update_triggers(world, &events), 1);
        assert_true(events->type == MX_TRIGGER_EVENT_TYPE_EXIT && events->collider.id == ball.id);
        mx_collider_set_layers(world, zone, 1);
    }
    for (int i = 0; i < 3; i++) add_shape(world, cube);
    assert_int_equal(mx_collision_world_update_triggers(world, &events), 2);
    assert_error_contains("max_trigger_overlaps");
    mx_collision_world_destroy(world);
}

static void meshes_take_strides_indices_and_slivers(void **state) {
    const struct {
        MxVec3 position;
        double other;
    } vertices[] = {{{0, 0, 0}, 7}, {{1, 0, 0}, 7}, {{0, 0, 1}, 7}, {{2, 0, 0}, 7}};
    uint16_t indices[] = {0, 1, 3, 2, 2, 2, 0, 1, 2};
    MxCollisionMeshDesc desc = {&vertices->position, sizeof *vertices, 4, .indices_16 = indices, .index_count = 9};
    MxRay ray = {{0.2f, 1, 0}, {0, -1, 0}};
    for (; desc.index_count >= 0; desc.index_count -= 3) {
        MxCollisionMesh *mesh = mx_collision_mesh_create(&desc);
        MxHit hit = {.triangle = -1};
        mx_collision_shape_ray_cast(mx_collision_shape_mesh(mesh), ray, INFINITY, &hit);
        assert_int_equal(hit.triangle, desc.index_count == 9 ? 2 : -1);
        mx_collision_mesh_destroy(mesh);
    }
    desc.index_count = 8;
    assert_null(mx_collision_mesh_create(&desc));
    assert_error_contains("whole number of triangles");
    desc.index_count = 9;
    indices[7] = 4;
    assert_null(mx_collision_mesh_create(&desc));
    assert_error_contains("triangle 2 uses vertex 4");
    assert_null(mx_collision_mesh_create(&(MxCollisionMeshDesc){(MxVec3[3]){[1] = {NAN}}, .vertex_count = 3}));
    assert_error_contains("at vertex 1");
}

static void lopsided_meshes_and_worlds_stay_searchable(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    for (int i = 0; i < 1500; i++) {
        float x = i < 1000 ? 1e8f * powf(0.92f, i) : 0;
        level_add_triangle(&level, mx_vec3(x, -1, -1), mx_vec3(x, 2, -1), mx_vec3(x, -1, 2));
    }
    level_finish(&level, world);
    for (int i = 0; i < 3000; i++) add_shape(world, mx_collision_shape_sphere(mx_vec3(i < 2000 ? i : 0, 9, 0), 1));
    MxHit hit;
    assert_true(mx_collision_world_ray_cast(world, mx_ray(MX_VEC3_LEFT, MX_VEC3_RIGHT), INFINITY, NULL, &hit));
    assert_near(hit.distance, 1, 0);
    assert_int_equal(mx_collision_world_overlap(world, mx_collision_shape_sphere(MX_VEC3_ZERO, 1e9f), NULL, NULL, 0),
                     3001);
    mx_collision_world_destroy(world);
}

static void bad_input_changes_nothing(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    MxCollisionShape ball = mx_collision_shape_sphere(MX_VEC3_ZERO, 1);
    MxCollider collider = add_shape(world, ball), stale = add_shape(world, ball);
    mx_collider_destroy(world, stale);
    uint64_t revision = mx_collision_world_revision(world);
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        const MxCollisionShape shapes[] = {mx_collision_shape_sphere(MX_VEC3_ZERO, bad[i]),
                                           mx_collision_shape_capsule(MX_VEC3_ZERO, 1, bad[i]),
                                           mx_collision_shape_capsule(MX_VEC3_ZERO, bad[i], 1),
                                           mx_collision_shape_box(MX_VEC3_ZERO, mx_vec3(1, 1, bad[i])),
                                           mx_collision_shape_sphere(mx_vec3(bad[i % 2], 0, 0), 1),
                                           mx_collision_shape_mesh(NULL),
                                           {.rotation = {.w = bad[i % 2]}},
                                           {.type = 9}};
        for (int j = 0; j < MX_COUNT_OF(shapes); j++) {
            mx_error_clear();
            assert_int_equal(mx_collider_create(world, &(MxColliderDesc){.shape = shapes[j]}).id, 0);
            assert_string_not_equal(mx_error(), "");
            assert_false(mx_collider_set_shape(world, collider, shapes[j]));
            assert_false(mx_collision_world_sweep(world, shapes[j], MX_VEC3_ONE, NULL, NULL));
            assert_int_equal(mx_collision_world_overlap(world, shapes[j], NULL, NULL, 0), 0);
        }
        assert_false(mx_collision_world_ray_cast(world, mx_ray(MX_VEC3_ZERO, MX_VEC3_UP), bad[i & 2], NULL, NULL));
        assert_false(
            mx_collision_world_ray_cast(world, mx_ray(MX_VEC3_ZERO, mx_vec3(bad[i] + 1, 0, 0)), 1, NULL, NULL));
        assert_false(mx_collider_set_position(world, collider, mx_vec3(0, bad[i % 2], 0)));
    }
    assert_false(mx_collider_set_position(world, stale, MX_VEC3_ONE));
    assert_error_contains("destroyed");
    assert_false(mx_collider_is_valid(world, stale));
    assert_int_equal(mx_collision_world_revision(world), revision);
    assert_near(mx_collider_shape(world, collider).radius, 1, 0);
    mx_collision_world_destroy(world);
}

static void only_creating_allocates_and_failure_leaks_nothing(void **state) {
    level_add_box(&level, MX_VEC3_ZERO, MX_VEC3_ONE);
    bool complete = false;
    for (int successes = 0; !complete; successes++) {
        int64_t live = mx_memory_live_count();
        mx_memory_fail_after(successes);
        MxCollisionMesh *mesh =
            mx_collision_mesh_create(&(MxCollisionMeshDesc){level.corners, .vertex_count = level.count});
        MxCollisionWorld *world = mesh ? mx_collision_world_create(NULL) : NULL;
        bool added = world && mx_collider_create(world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh)}).id;
        MxCharacter *character = added ? mx_character_create(world, NULL) : NULL;
        mx_memory_fail_after(-1);
        complete = character != NULL;
        if (complete) {
            uint64_t allocations = mx_memory_allocation_count();
            MxCollisionShape ball = mx_collision_shape_sphere(mx_vec3(0.5f, 3, 0.5f), 1);
            assert_ok(mx_character_set_position(character, mx_vec3(50, 0, 0)));
            assert_true(mx_collision_world_sweep(world, ball, mx_vec3(0, -5, 0), NULL, NULL));
            assert_true(mx_collision_world_ray_cast(world, mx_ray(ball.position, MX_VEC3_DOWN), 5, NULL, NULL));
            assert_int_equal(mx_collision_world_overlap(world, ball, NULL, NULL, 0), 0);
            assert_int_equal(mx_collision_world_update_triggers(world, NULL), 0);
            assert_int_equal(mx_memory_allocation_count(), allocations);
        }
        mx_character_destroy(character);
        mx_collision_mesh_destroy(mesh);
        mx_collision_world_destroy(world);
        assert_int_equal(mx_memory_live_count(), live);
    }
    level.count = 0;
}

static void a_disabled_collider_is_not_found_and_keeps_its_layers(void **state) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    MxCollisionShape cube = mx_collision_shape_box(MX_VEC3_ZERO, MX_VEC3_ONE);
    MxCollider zone = mx_collider_create(world, &(MxColliderDesc){cube, .is_trigger = true});
    MxCollider crate = mx_collider_create(world, &(MxColliderDesc){cube, .layers = 2, .is_disabled = true});
    MxRay ray = {{0, 5, 0}, MX_VEC3_DOWN};
    assert_true(mx_collider_is_enabled(world, zone) && !mx_collider_is_enabled(world, crate));
    assert_ok(mx_collider_set_position(world, crate, MX_VEC3_UP) && mx_collider_set_layers(world, crate, 6));
    assert_false(mx_collision_world_ray_cast(world, ray, 10, NULL, NULL));
    assert_int_equal(mx_collision_world_overlap(world, cube, NULL, NULL, 0), 0);
    assert_int_equal(mx_collision_world_update_triggers(world, NULL), 0);

    const struct {
        MxCollider collider;
        bool is_enabled;
    } changes[] = {{crate, true}, {zone, false}, {zone, true}, {crate, false}};
    for (int i = 0; i < MX_COUNT_OF(changes); i++) {
        uint64_t revision = mx_collision_world_revision(world);
        assert_ok(mx_collider_set_enabled(world, changes[i].collider, changes[i].is_enabled));
        assert_true(mx_collision_world_revision(world) != revision);
        const MxTriggerEvent *events;
        assert_int_equal(mx_collision_world_update_triggers(world, &events), 1);
        assert_int_equal(events->type,
                         changes[i].is_enabled ? MX_TRIGGER_EVENT_TYPE_ENTER : MX_TRIGGER_EVENT_TYPE_EXIT);
        assert_int_equal(mx_collision_world_ray_cast(world, ray, 10, &(MxCollisionFilter){.mask = 4}, NULL), i < 3);
        assert_int_equal(mx_collider_layers(world, crate), 6);
    }
    mx_collision_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(rays_agree_with_brute_force), cmocka_unit_test(sweeps_agree_with_brute_force),
          cmocka_unit_test(overlaps_and_contacts_agree_with_brute_force),
          cmocka_unit_test(simd_and_scalar_box_tests_agree), cmocka_unit_test(no_ray_slips_between_triangles),
          cmocka_unit_test(touching_shapes_are_hit_only_going_in), cmocka_unit_test(pairs_of_shapes_need_no_world),
          cmocka_unit_test(filters_choose_what_is_seen), cmocka_unit_test(triggers_report_entering_and_leaving),
          cmocka_unit_test(meshes_take_strides_indices_and_slivers),
          cmocka_unit_test(lopsided_meshes_and_worlds_stay_searchable), cmocka_unit_test(bad_input_changes_nothing),
          cmocka_unit_test(only_creating_allocates_and_failure_leaks_nothing),
          cmocka_unit_test(a_disabled_collider_is_not_found_and_keeps_its_layers))
