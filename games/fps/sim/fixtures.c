// The things that stay where the level put them: doors, pickups, barrels, exits and solid props.
#include <math.h>

#include "rules.h"

static const float DOOR_REACH = 3.2f, DOOR_SECONDS = 0.45f, DOOR_THICKNESS = 0.3f;
static const float DOOR_TRAVEL = 0.95f; // of each leaf, into the wall
static const float PICKUP_REACH = 1.25f, EXIT_REACH = 0.9f;
static const float REACH_HEIGHT = 1.4f; // nothing is reached from further above or below
static const float BARREL_HEALTH = 20, BARREL_FUSE = 0.15f, BARREL_RADIUS = 0.42f, BARREL_HEIGHT = 1.3f;
static const float PICKUP_ABSENCE = 12, BARREL_ABSENCE = 25; // seconds, in a deathmatch

static void set_nav_cell(World *world, MxVec3 position, MxNavCellType type) {
    MxPoint at = level_cell_at(position);
    MxNavCell cell = mx_nav_grid_cell(world->grid, at);
    cell.type = type;
    mx_nav_grid_set_cell(world->grid, at, cell);
}

// A box standing on `foot`, whose size is given across, up and along the way that it faces.
static MxCollider add_box(World *world, MxVec3 foot, int facing, MxVec3 size, uint32_t layer) {
    if (facing == EAST || facing == WEST) size = mx_vec3(size.z, size.y, size.x);
    MxCollisionShape box = mx_collision_shape_box(mx_vec3_add_scaled(foot, MX_VEC3_UP, size.y / 2), size);
    return mx_collider_create(world->collision, &(MxColliderDesc){.shape = box, .layers = layer});
}

MxVec3 door_leaf_position(const Door *door, int leaf) {
    float aside = CELL_SIZE / 4 + mx_smooth_step(0, DOOR_TRAVEL, door->open);
    return point_on_body(door->thing->position, direction_vector((Direction)door->thing->facing),
                         mx_vec3(leaf ? -aside : aside, 0, 0));
}

static float door_height(const World *world, const Door *door) {
    return level_area(world->level, door->thing->cell)->ceiling - door->thing->position.y;
}

static bool spawn_door(World *world, const Thing *thing) {
    Door *door = &world->doors[world->door_count++];
    *door = (Door){.thing = thing, .is_locked = thing->kind != KEY_NONE};
    if (door->is_locked) set_nav_cell(world, thing->position, MX_NAV_CELL_TYPE_WALL);
    MxVec3 size = {CELL_SIZE / 2, door_height(world, door), DOOR_THICKNESS};
    for (int leaf = 0; leaf < 2; leaf++) {
        door->leaves[leaf] = add_box(world, door_leaf_position(door, leaf), thing->facing, size, LAYER_DOOR);
    }
    return door->leaves[0].id && door->leaves[1].id;
}

static bool spawn_barrel(World *world, const Thing *thing) {
    Barrel *barrel = &world->barrels[world->barrel_count++];
    MxVec3 center = mx_vec3_add_scaled(thing->position, MX_VEC3_UP, BARREL_HEIGHT / 2);
    MxColliderDesc body = {mx_collision_shape_capsule(center, BARREL_RADIUS, BARREL_HEIGHT), LAYER_BARREL,
                           .user = barrel};
    *barrel = (Barrel){thing->position, mx_collider_create(world->collision, &body), BARREL_HEALTH, BARREL_FUSE,
                       .blame = NOBODY};
    set_nav_cell(world, thing->position, MX_NAV_CELL_TYPE_OBSTACLE);
    return barrel->collider.id != 0;
}

// Enemies keep out of its own cell, and of any other whose middle it covers.
static bool spawn_solid(World *world, const Thing *thing) {
    MxCollider box = add_box(world, thing->position, thing->facing, thing->solid, LAYER_LEVEL);
    if (!box.id) return false;
    MxBoundingBox bounds = mx_collision_shape_bounds(mx_collider_shape(world->collision, box));
    MxVec3 inset = mx_vec3_splat(CELL_SIZE / 2);
    MxPoint first = level_cell_at(mx_vec3_add(bounds.min, inset)),
            last = level_cell_at(mx_vec3_subtract(bounds.max, inset));
    for (int y = mx_min_int(first.y, thing->cell.y); y <= mx_max_int(last.y, thing->cell.y); y++) {
        for (int x = mx_min_int(first.x, thing->cell.x); x <= mx_max_int(last.x, thing->cell.x); x++) {
            if (!level_area(world->level, mx_point(x, y))) continue;
            set_nav_cell(world, level_cell_center(mx_point(x, y), 0), MX_NAV_CELL_TYPE_OBSTACLE);
        }
    }
    return true;
}

bool fixture_spawn(World *world, const Thing *thing) {
    if (thing->type == THING_DOOR) return spawn_door(world, thing);
    if (thing->type == THING_BARREL) return spawn_barrel(world, thing);
    if (thing->type == THING_PICKUP) world->pickups[world->pickup_count++] = (Pickup){.thing = thing};
    if (thing->type != THING_PROP || thing->solid.y == 0) return true;
    return spawn_solid(world, thing);
}

static bool is_within(MxVec3 a, MxVec3 b, float reach) {
    return fabsf(a.y - b.y) < REACH_HEIGHT && mx_vec2_length(mx_vec2(a.x - b.x, a.z - b.z)) < reach;
}

static bool is_enemy_at(const World *world, const Door *door) {
    for (const Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        if (!enemy_is_alive(enemy)) continue;
        float reach = enemy->mind.state == MX_ENEMY_STATE_IDLE ? CELL_SIZE / 2 : DOOR_REACH;
        if (is_within(enemy->mind.position, door->thing->position, reach)) return true;
    }
    return false;
}

static const Player *player_within(const World *world, MxVec3 position, float reach) {
    for (const Player *player = world->players; player < world->players + world->player_count; player++) {
        if (!player->has_left && is_within(player_position(player), position, reach)) return player;
    }
    return NULL;
}

static void step_door(World *world, Door *door, float seconds) {
    const Thing *thing = door->thing;
    const Player *player = player_within(world, thing->position, DOOR_REACH);
    bool is_player_near = player != NULL;
    if (door->is_locked && is_player_near) {
        door->is_locked = !player->has_key[thing->kind];
        if (!door->is_locked) set_nav_cell(world, thing->position, MX_NAV_CELL_TYPE_OPEN);
        if (door->is_locked && !door->has_refused) {
            world_emit(world, (Event){.type = EVENT_LOCKED, thing->kind, thing->position});
        }
    }
    door->has_refused = is_player_near;

    bool is_opening = !door->is_locked && (is_player_near || is_enemy_at(world, door));
    if (is_opening != door->is_opening) world_emit(world, (Event){.type = EVENT_DOOR, .position = thing->position});
    door->is_opening = is_opening;
    if (door->open == (float)is_opening) return;
    door->open = mx_move_toward(door->open, is_opening, seconds / DOOR_SECONDS);
    for (int leaf = 0; leaf < 2; leaf++) {
        MxVec3 center = mx_vec3_add_scaled(door_leaf_position(door, leaf), MX_VEC3_UP, door_height(world, door) / 2);
        mx_collider_set_position(world->collision, door->leaves[leaf], center);
    }
}

static void bring_back_barrel(World *world, Barrel *barrel, float seconds) {
    barrel->absence += seconds;
    if (barrel->absence < BARREL_ABSENCE || player_within(world, barrel->position, CELL_SIZE)) return;
    barrel->is_gone = false;
    barrel->health = BARREL_HEALTH;
    barrel->fuse = BARREL_FUSE;
    barrel->absence = 0;
    mx_collider_set_enabled(world->collision, barrel->collider, true);
    set_nav_cell(world, barrel->position, MX_NAV_CELL_TYPE_OBSTACLE);
}

static void step_barrel(World *world, Barrel *barrel, float seconds) {
    if (barrel->is_gone && world_is_match(world)) bring_back_barrel(world, barrel, seconds);
    if (barrel->is_gone || barrel->health > 0) return;
    barrel->fuse -= seconds;
    if (barrel->fuse > 0) return;
    barrel->is_gone = true;
    mx_collider_set_enabled(world->collision, barrel->collider, false);
    set_nav_cell(world, barrel->position, MX_NAV_CELL_TYPE_OPEN);
    shot_explode(world, &BARREL_BLAST, mx_collider_position(world->collision, barrel->collider), barrel->blame);
}

static void step_pickup(World *world, Pickup *pickup, float seconds) {
    const Thing *thing = pickup->thing;
    if (pickup->is_taken && world_is_match(world)) {
        pickup->absence += seconds;
        pickup->is_taken = pickup->absence < PICKUP_ABSENCE;
    }
    for (int i = 0; i < world->player_count && !pickup->is_taken; i++) {
        Player *player = &world->players[i];
        if (!player_is_alive(player) || !is_within(player_position(player), thing->position, PICKUP_REACH)) continue;
        if (!player_take(world, player, &PICKUPS[thing->kind])) continue;
        pickup->is_taken = true;
        pickup->absence = 0;
        world_emit(world, (Event){EVENT_PICKUP, thing->kind, thing->position, .color = PICKUPS[thing->kind].color, i});
    }
}

void fixtures_step(World *world, float seconds) {
    for (int i = 0; i < world->door_count; i++) step_door(world, &world->doors[i], seconds);
    for (int i = 0; i < world->barrel_count; i++) step_barrel(world, &world->barrels[i], seconds);
    if (world->outcome != OUTCOME_PLAYING) return;

    for (int i = 0; i < world->pickup_count; i++) step_pickup(world, &world->pickups[i], seconds);
    if (world_is_match(world)) return;

    MxVec3 feet = player_position(&world->player);
    const Level *level = world->level;
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        if (thing->type != THING_EXIT || !is_within(feet, thing->position, EXIT_REACH)) continue;
        world->outcome = OUTCOME_WON;
        world_emit(world, (Event){.type = EVENT_EXIT});
    }
}
