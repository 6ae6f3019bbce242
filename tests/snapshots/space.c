// The collision, physics and AI kits.
#include "kits/ai/maps.h"
#include "property.h"

#include <manx/collision.h>
#include <manx/physics.h>

#define STEP (1.0f / 30)

static MxVec3 somewhere(MxRandom *random, float reach) {
    MxVec3 v;
    v.x = mx_random_float(random, -reach, reach);
    v.y = mx_random_float(random, 0, reach / 2);
    v.z = mx_random_float(random, -reach, reach);
    return v;
}

// The collider is the mesh's only owner.
static MxCollider add_triangle(MxCollisionWorld *world, MxVec3 center, float size) {
    MxVec3 corners[] = {{-size, 0, -size}, {size, 0, -size}, {0, 0, size}};
    MxCollisionShape shape =
        mx_collision_shape_mesh(mx_collision_mesh_create(&(MxCollisionMeshDesc){corners, .vertex_count = 3}));
    shape.position = center;
    MxCollider collider = mx_collider_create(world, &(MxColliderDesc){shape});
    mx_collision_mesh_destroy(shape.mesh);
    return collider;
}

typedef struct Space {
    MxCollisionWorld *world;
    MxCollider colliders[24];
    MxCharacter *characters[5];
    MxPhysicsWorld *physics;
    MxBody bodies[32];
} Space;

static void create_space(void *state) {
    Space *space = state;
    space->world = mx_collision_world_create(NULL);
    add_triangle(space->world, MX_VEC3_ZERO, 100);
    space->physics = mx_physics_world_create(&(MxPhysicsWorldDesc){.level = space->world, .body_layers = 2});
}

static void destroy_space(void *state) {
    Space *space = state;
    for (int i = 0; i < MX_COUNT_OF(space->characters); i++) mx_character_destroy(space->characters[i]);
    mx_physics_world_destroy(space->physics);
    mx_collision_world_destroy(space->world);
}

static bool describe_space(MxSnapshot *snapshot, void *state) {
    Space *space = state;
    mx_snapshot_field(snapshot, "space", space, sizeof *space);
    return mx_collision_world_snapshot(space->world, snapshot) && mx_physics_world_snapshot(space->physics, snapshot);
}

static void change_collider(Space *space, MxRandom *random) {
    MxCollider *collider = &space->colliders[mx_random_int(random, 0, MX_COUNT_OF(space->colliders))];
    MxVec3 place = somewhere(random, 3);
    if (!mx_collider_is_valid(space->world, *collider)) {
        MxColliderDesc box = {mx_collision_shape_box(place, mx_vec3(2, 1, 2)), .is_trigger = one_in(random, 2)};
        *collider = one_in(random, 3) ? add_triangle(space->world, place, 2) : mx_collider_create(space->world, &box);
    } else if (one_in(random, 3)) {
        mx_collider_destroy(space->world, *collider);
    } else if (one_in(random, 4)) {
        mx_collider_set_enabled(space->world, *collider, one_in(random, 2));
    } else {
        mx_collider_set_position(space->world, *collider,
                                 mx_vec3_lerp(mx_collider_position(space->world, *collider), place, 0.2f));
    }
    OBSERVE(MxCollider, *collider);
}

static void step_character(MxCollisionWorld *world, MxCharacter **character, MxRandom *random) {
    if (one_in(random, 25)) {
        MxCharacterDesc desc = mx_character_desc_default();
        desc.position = somewhere(random, 3);
        desc.radius = mx_random_float(random, 0.2f, 0.5f);
        desc.gravity = mx_random_float(random, 10, 40);
        mx_character_destroy(*character);
        *character = one_in(random, 3) ? NULL : mx_character_create(world, &desc);
    }
    if (!*character) return;
    if (one_in(random, 20)) mx_character_jump(*character, 4);
    if (one_in(random, 20)) mx_character_set_height(*character, mx_random_float(random, 1, 2));
    OBSERVE(MxVec3, mx_character_velocity(*character));
    OBSERVE(int, mx_character_is_blocked(*character) + 2 * mx_character_is_crushed(*character));
    assert_ok(mx_character_move(*character, somewhere(random, 5), STEP));
    OBSERVE(MxVec3, mx_character_position(*character));
    OBSERVE(MxCollider, mx_character_ground(*character));
}

static void step_collision(void *state, MxRandom *random) {
    Space *space = state;
    change_collider(space, random);
    for (int i = 0; i < MX_COUNT_OF(space->characters); i++)
        step_character(space->world, &space->characters[i], random);
    const MxTriggerEvent *events;
    for (int i = mx_collision_world_update_triggers(space->world, &events); i-- > 0;)
        OBSERVE(uint64_t, events[i].type + 3 * events[i].trigger.id + 7 * events[i].collider.id);
    MxCollider found[40] = {0};
    MxCollisionShape ball = mx_collision_shape_sphere(somewhere(random, 3), 2);
    mx_collision_world_overlap(space->world, ball, NULL, found, MX_COUNT_OF(found));
    observe(found, sizeof found);
    OBSERVE(uint64_t, mx_collision_world_revision(space->world));
}

void collision_goes_back(void **unused) {
    check_snapshots(&(Subject){sizeof(Space), create_space, destroy_space, step_collision, describe_space, 12000});
}

static void step_physics(void *state, MxRandom *random) {
    Space *space = state;
    MxPhysicsWorld *world = space->physics;
    if (one_in(random, 8)) change_collider(space, random);
    if (one_in(random, 100)) mx_physics_world_set_gravity(world, mx_gravity_uniform(mx_vec3(0, -20, 0)));
    assert_ok(mx_physics_world_step(world, STEP));
    MxBody *body = &space->bodies[mx_random_int(random, 0, 20)];
    MxVec3 vector = somewhere(random, 3);
    if (!mx_body_is_valid(world, *body)) {
        *body = mx_body_create(world, &(MxBodyDesc){vector, .height = one_in(random, 2) ? 0 : 1.5f, .friction = 0.8f});
    } else if (one_in(random, 8)) {
        mx_body_destroy(world, *body);
    } else if (one_in(random, 4)) {
        mx_body_add_force(world, *body, mx_vec3_scale(vector, 30));
    }
    for (int i = 0; i < 20; i++) {
        if (!mx_body_is_valid(world, space->bodies[i])) continue;
        OBSERVE(MxBody, space->bodies[i]);
        OBSERVE(MxVec3, mx_body_velocity(world, space->bodies[i]));
        OBSERVE(MxVec3, mx_collider_position(space->world, mx_body_collider(world, space->bodies[i])));
    }
    OBSERVE(int, mx_physics_world_awake_count(world));
}

// Bodies in one spot have more contacts than there is room for, and the room that a later world needed must not count.
static void check_crush(void) {
    Space space = {0};
    create_space(&space);
    MxRandom random = mx_random(1);
    for (int i = 0; i < 32; i++)
        space.bodies[i] = mx_body_create(space.physics, &(MxBodyDesc){somewhere(&random, 0.2f)});
    MxSnapshot *start = mx_snapshot_create(), *ends[] = {mx_snapshot_create(), mx_snapshot_create()};
    assert_ok(mx_snapshot_save(start, describe_space, &space));
    for (int run = 0; run < 2; run++) {
        assert_ok(mx_physics_world_step(space.physics, STEP));
        assert_ok(mx_snapshot_save(ends[run], describe_space, &space));
        for (int i = 0; i < 100; i++) mx_body_create(space.physics, NULL);
        assert_ok(mx_snapshot_restore(start, describe_space, &space));
    }
    assert_null(mx_snapshot_first_difference(ends[0], ends[1], NULL));
    mx_snapshot_destroy(start);
    mx_snapshot_destroy(ends[0]);
    mx_snapshot_destroy(ends[1]);
    destroy_space(&space);
}

void physics_goes_back(void **unused) {
    check_snapshots(&(Subject){sizeof(Space), create_space, destroy_space, step_physics, describe_space, 20000});
    check_crush();
}

static bool describe_worlds(MxSnapshot *snapshot, void *state) {
    Space *space = state;
    return mx_collision_world_snapshot(space->world, snapshot) && mx_physics_world_snapshot(space->physics, snapshot);
}

// Only a world that has never been so full allocates as it is restored.
void new_worlds_take_a_snapshot_or_fail_cleanly(void **unused) {
    Space old = {0};
    create_space(&old);
    MxRandom random = mx_random(2);
    for (int i = 0; i < 60; i++) {
        step_collision(&old, &random);
        step_physics(&old, &random);
    }
    MxSnapshot *snapshot = mx_snapshot_create(), *again = mx_snapshot_create();
    assert_ok(mx_snapshot_save(snapshot, describe_worlds, &old));
    destroy_space(&old);
    int successes = 0;
    for (bool ok = false; !ok; successes++) {
        Space fresh = {0};
        create_space(&fresh);
        mx_memory_fail_after(successes);
        ok = mx_snapshot_restore(snapshot, describe_worlds, &fresh);
        mx_memory_fail_after(-1);
        if (!ok) assert_error_contains("out of memory");
        assert_ok(mx_snapshot_restore(snapshot, describe_worlds, &fresh));
        assert_ok(mx_snapshot_save(again, describe_worlds, &fresh));
        assert_null(mx_snapshot_first_difference(snapshot, again, NULL));
        assert_ok(mx_physics_world_step(fresh.physics, STEP));
        assert_true(mx_collision_world_ray_cast(fresh.world, mx_ray(mx_vec3(0, 1, 50), MX_VEC3_DOWN), 2, NULL, NULL));
        destroy_space(&fresh);
    }
    assert_true(successes > 8);
    mx_snapshot_destroy(snapshot);
    mx_snapshot_destroy(again);
}

#define GRID_SIDE 200
#define ARENA_SIDE 14

typedef struct Hunt {
    MxNavGrid *grid;
    MxEnemy enemies[8];
    MxVec3 target;
} Hunt;

static void create_hunt(void *state) {
    Hunt *hunt = state;
    hunt->grid = mx_nav_grid_create(&(MxNavGridDesc){GRID_SIDE, GRID_SIDE, .search_budget = 10});
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        int x = i % GRID_SIDE, y = i / GRID_SIDE;
        if (x >= ARENA_SIDE || y >= ARENA_SIDE || (x % 4 == 2 && y % 5 > 1))
            mx_nav_grid_set_cell(hunt->grid, mx_point(x, y), (MxNavCell){MX_NAV_CELL_TYPE_WALL});
    }
    for (int i = 0; i < MX_COUNT_OF(hunt->enemies); i++) hunt->enemies[i] = mx_enemy(at(i, 0), NULL);
}

static void destroy_hunt(void *state) {
    mx_nav_grid_destroy(((Hunt *)state)->grid);
}

static bool describe_hunt(MxSnapshot *snapshot, void *state) {
    Hunt *hunt = state;
    for (int i = 0; i < MX_COUNT_OF(hunt->enemies); i++) mx_enemy_snapshot(&hunt->enemies[i], snapshot);
    MX_SNAPSHOT_FIELD(snapshot, hunt->target);
    return mx_nav_grid_snapshot(hunt->grid, snapshot);
}

static void step_hunt(void *state, MxRandom *random) {
    Hunt *hunt = state;
    int x = mx_random_int(random, 0, ARENA_SIDE), y = mx_random_int(random, 0, ARENA_SIDE);
    OBSERVE(MxNavCell, mx_nav_grid_cell(hunt->grid, mx_point(x, y)));
    if (one_in(random, 3)) {
        MxNavCell cell = {one_in(random, 3) ? MX_NAV_CELL_TYPE_WALL : MX_NAV_CELL_TYPE_OPEN};
        mx_nav_grid_set_cell(hunt->grid, mx_point(x, y), cell);
    } else if (one_in(random, 10)) {
        hunt->target = at(x, y);
    } else if (one_in(random, 10)) {
        hunt->enemies[x % MX_COUNT_OF(hunt->enemies)] = mx_enemy(at(x, y), NULL);
    }
    MxEnemyWorld world = {hunt->target, .grid = hunt->grid, .crowd = hunt->enemies, MX_COUNT_OF(hunt->enemies)};
    for (int i = 0; i < MX_COUNT_OF(hunt->enemies); i++) {
        if (one_in(random, 20)) mx_enemy_damage(&hunt->enemies[i], 9);
        assert_ok(mx_enemy_update(&hunt->enemies[i], &world, STEP));
        OBSERVE(MxVec3, hunt->enemies[i].position);
        OBSERVE(float, hunt->enemies[i].route.life);
    }
}

void ai_goes_back(void **unused) {
    check_snapshots(&(Subject){sizeof(Hunt), create_hunt, destroy_hunt, step_hunt, describe_hunt, 10000});
}
