// A floor, a door, a pickup and a player who walks up to them.
#include <manx/collision.h>
#include <manx/core.h>

#include <stdio.h>

enum {
    LAYER_LEVEL = 1,
    LAYER_PLAYER = 2
};

static bool build_level(MxCollisionWorld *world) {
    const MxVec3 corners[] = {{-20, 0, -20}, {20, 0, -20}, {20, 0, 20}, {-20, 0, 20}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    MxCollisionMesh *mesh = mx_collision_mesh_create(
        &(MxCollisionMeshDesc){.positions = corners, .vertex_count = 4, .indices = indices, .index_count = 6});
    if (!mesh) return false;
    MxCollider ground = mx_collider_create(world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh)});
    mx_collision_mesh_destroy(mesh); // the collider keeps it alive

    MxColliderDesc door = {.shape = mx_collision_shape_box(mx_vec3(0, 1.5f, -6), mx_vec3(3, 3, 0.2f)), .user = "door"};
    MxColliderDesc key = {
        .shape = mx_collision_shape_sphere(mx_vec3(0, 1, -3), 0.3f), .is_trigger = true, .user = "key"};
    return ground.id && mx_collider_create(world, &door).id && mx_collider_create(world, &key).id;
}

static void update(MxCollisionWorld *world, MxCharacter *player, float elapsed) {
    mx_character_move(player, mx_vec3(0, 0, -4), elapsed);

    const MxTriggerEvent *events;
    int count = mx_collision_world_update_triggers(world, &events);
    for (int i = 0; i < count; i++) {
        if (events[i].type != MX_TRIGGER_EVENT_TYPE_ENTER) continue;
        printf("picked up the %s\n", (const char *)events[i].trigger_user);
        mx_collider_destroy(world, events[i].trigger);
    }
}

static void shoot(const MxCollisionWorld *world, const MxCharacter *player) {
    MxRay ray = {mx_vec3_add(mx_character_position(player), mx_vec3(0, 1.6f, 0)), MX_VEC3_FORWARD};
    MxHit hit;
    if (mx_collision_world_ray_cast(world, ray, 100, &(MxCollisionFilter){.mask = LAYER_LEVEL}, &hit)) {
        printf("shot the %s from %.2f away\n", (const char *)hit.user, hit.distance);
    }
}

int main(void) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    MxCharacterDesc desc = mx_character_desc_default();
    desc.layers = LAYER_PLAYER;
    MxCharacter *player = world && build_level(world) ? mx_character_create(world, &desc) : NULL;
    int status = player ? 0 : 1;
    if (player) {
        for (int frame = 0; frame < 120; frame++) update(world, player, 1.0f / 60);
        shoot(world, player);
    } else {
        fprintf(stderr, "%s\n", mx_error());
    }
    mx_character_destroy(player);
    mx_collision_world_destroy(world);
    return status;
}
