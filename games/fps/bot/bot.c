#include "bot.h"

#include <math.h>

static const float FIGHT_RANGE = 19, FETCH_RANGE = 14, HUNT_RANGE = 8;
static const float SCATTERGUN_RANGE = 8, LAUNCHER_MIN_RANGE = 6, RETREAT_RANGE = 4;
static const float TURN_SHARE = 0.22f, MAX_TURN = 0.11f; // of the error, and in radians, each step
static const float BODY_RADIUS = 0.6f, LOOK_AHEAD = 1.2f;
static const float KEY_THRESHOLD = 0.38f; // the sine of half the angle between the eight ways that keys can walk
enum {
    DODGE_STEPS = 70,
    REPLAN_STEPS = 20,
    PATH_POINTS = 32
};

static MxVec3 flat(MxVec3 v) {
    return mx_vec3(v.x, 0, v.z);
}

// The length of the way to a place, and its first corner; INFINITY if there is none.
static float find_way(const World *world, const Player *player, MxVec3 to, MxVec3 *corner) {
    MxVec3 from = player_position(player), points[PATH_POINTS];
    MxPath path;
    MxPathQuery query = {from, to, .radius = BODY_RADIUS};
    if (!mx_nav_grid_find_path(world->grid, &query, points, PATH_POINTS, &path) || !path.reaches_goal) return INFINITY;
    *corner = path.count ? points[0] : to;
    float length = 0;
    for (int i = 0; i < path.count; from = points[i++]) length += mx_vec3_distance(from, points[i]);
    return length;
}

typedef struct Choice {
    MxVec3 goal;
    float length;
} Choice;

static void consider(const World *world, const Player *player, Choice *best, MxVec3 place, float range) {
    MxVec3 corner;
    if (mx_vec3_distance(place, player_position(player)) > range) return;
    float length = find_way(world, player, place, &corner);
    if (length < range && length < best->length) *best = (Choice){place, length};
}

static float worth_walking(const Loadout *loadout, const PickupKind *kind) {
    if (kind->key != KEY_NONE || (kind->is_weapon && !loadout->has_weapon[kind->weapon])) return INFINITY;
    if (kind->health > 0) return loadout->health + kind->health <= PLAYER_MAX_HEALTH ? 3 * FETCH_RANGE : 0;
    return loadout->ammo[kind->weapon] * 2 < WEAPONS[kind->weapon].max_ammo ? FETCH_RANGE : 0;
}

// The nearest of: something worth having, an enemy close by, a door that it can now unlock, or a rival. Failing those,
// the exit.
static MxVec3 choose_goal(const World *world, const Player *player) {
    Choice best = {player_position(player), INFINITY};
    for (const Pickup *pickup = world->pickups; pickup < world->pickups + world->pickup_count; pickup++) {
        if (pickup->is_taken) continue;
        consider(world, player, &best, pickup->thing->position,
                 worth_walking(&player->loadout, &PICKUPS[pickup->thing->kind]));
    }
    for (const Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        if (enemy->mind.state == MX_ENEMY_STATE_CHASE) consider(world, player, &best, enemy->mind.position, HUNT_RANGE);
    }
    for (const Door *door = world->doors; door < world->doors + world->door_count; door++) {
        if (!door->is_locked || !player->has_key[door->thing->kind]) continue;
        MxVec3 through = direction_vector((Direction)door->thing->facing);
        consider(world, player, &best, mx_vec3_add_scaled(door->thing->position, through, CELL_SIZE), INFINITY);
        consider(world, player, &best, mx_vec3_add_scaled(door->thing->position, through, -CELL_SIZE), INFINITY);
    }
    for (const Player *rival = world->players; rival < world->players + world->player_count; rival++) {
        if (rival != player && player_is_alive(rival)) consider(world, player, &best, player_position(rival), INFINITY);
    }
    const Level *level = world->level;
    for (const Thing *thing = level->things; isinf(best.length) && thing < level->things + level->thing_count;
         thing++) {
        if (thing->type == THING_EXIT) consider(world, player, &best, thing->position, INFINITY);
    }
    return best.goal;
}

typedef struct Foe {
    MxVec3 center;
    float radius;
    bool is_alive, is_tough;
} Foe;

static Foe foe_at(const World *world, int number) {
    if (world_is_match(world)) {
        const Player *rival = &world->players[number - 1];
        return (Foe){player_chest(rival), mx_character_radius(rival->body), player_is_alive(rival), true};
    }
    const Enemy *enemy = &world->enemies[number - 1];
    return (Foe){enemy_center(enemy), ENEMIES[enemy->kind].radius, enemy_is_alive(enemy), enemy->kind == ENEMY_WARDEN};
}

// The nearest foe in sight, with a liking for the one that it is already fighting.
static int choose_foe(const Bot *bot, const World *world) {
    MxVec3 eye = world->players[bot->player].camera.position;
    int nearest = 0, count = world_is_match(world) ? world->player_count : world->enemy_count;
    float range = FIGHT_RANGE;
    for (int number = 1; number <= count; number++) {
        if (world_is_match(world) && number == bot->player + 1) continue;
        Foe foe = foe_at(world, number);
        float distance = mx_vec3_distance(eye, foe.center) * (number == bot->foe ? 0.7f : 1);
        if (!foe.is_alive || distance >= range || !world_can_see(world, eye, foe.center)) continue;
        nearest = number;
        range = distance;
    }
    return nearest;
}

static WeaponId choose_weapon(const Loadout *loadout, Foe foe, float distance) {
    bool can_use[WEAPON_COUNT];
    for (int i = 0; i < WEAPON_COUNT; i++) can_use[i] = loadout->has_weapon[i] && loadout->ammo[i] > 0;
    if (can_use[WEAPON_LAUNCHER] && foe.is_tough && distance > LAUNCHER_MIN_RANGE) return WEAPON_LAUNCHER;
    float reach = SCATTERGUN_RANGE * (loadout->weapon == WEAPON_SCATTERGUN ? 1.3f : 1);
    return can_use[WEAPON_SCATTERGUN] && distance < reach ? WEAPON_SCATTERGUN : WEAPON_RIFLE;
}

// Turns toward a point, and returns the angle that is left.
static float turn_toward(const Player *player, MxVec3 point, Command *command) {
    MxFirstPersonCamera aim = player_aim(player), wanted = aim;
    mx_first_person_camera_look_at(&wanted, point);
    MxVec2 error = {mx_wrap_angle(wanted.yaw - aim.yaw), wanted.pitch - aim.pitch};
    command->turn = mx_vec2_clamp_length(mx_vec2_scale(error, TURN_SHARE), MAX_TURN);
    return mx_vec2_distance(error, command->turn);
}

static float key_for(float amount) {
    return (float)((amount > KEY_THRESHOLD) - (amount < -KEY_THRESHOLD));
}

static void walk_along(const Player *player, MxVec3 direction, Command *command) {
    MxVec3 right = mx_first_person_camera_right(&player->camera), forward = mx_vec3_cross(MX_VEC3_UP, right);
    direction = mx_vec3_normalize_safe(flat(direction));
    command->move = mx_vec2(key_for(mx_vec3_dot(direction, right)), key_for(mx_vec3_dot(direction, forward)));
}

static void fight(const Bot *bot, const World *world, Command *command) {
    const Player *player = &world->players[bot->player];
    Foe foe = foe_at(world, bot->foe);
    MxVec3 feet = player_position(player), target = foe.center;
    float distance = mx_vec3_distance(player->camera.position, target);
    WeaponId weapon = choose_weapon(&player->loadout, foe, distance);
    if (weapon != player->loadout.weapon) command->choose = (int)weapon + 1;
    float miss = turn_toward(player, target, command) * distance;
    command->fire = miss < foe.radius * (player->cooldown > 0 ? 1.5f : 0.8f) && !command->choose;

    MxVec3 toward = mx_vec3_normalize_safe(flat(mx_vec3_subtract(target, feet)));
    MxVec3 dodge = mx_vec3_scale(mx_vec3_cross(toward, MX_VEC3_UP), bot->steps / DODGE_STEPS % 2 ? 1 : -1);
    if (distance < RETREAT_RANGE) dodge = mx_vec3_negate(toward);
    if (mx_nav_grid_is_walkable(world->grid, feet, mx_vec3_add_scaled(feet, dodge, LOOK_AHEAD), BODY_RADIUS)) {
        walk_along(player, dodge, command);
    }
}

static void travel(Bot *bot, const World *world, Command *command) {
    const Player *player = &world->players[bot->player];
    MxVec3 feet = player_position(player), corner = bot->goal;
    if (bot->steps % REPLAN_STEPS == 0 || mx_vec3_equals(bot->goal, MX_VEC3_ZERO))
        bot->goal = choose_goal(world, player);
    find_way(world, player, bot->goal, &corner);
    MxVec3 way = flat(mx_vec3_subtract(corner, feet));
    if (turn_toward(player, mx_vec3_add(player->camera.position, way), command) < MX_PI_OVER_2) {
        walk_along(player, way, command);
    }
}

Command bot_decide(Bot *bot, const World *world) {
    Command command = {0};
    bot->foe = choose_foe(bot, world);
    if (bot->foe) {
        fight(bot, world, &command);
    } else {
        travel(bot, world, &command);
    }
    bot->steps++;
    return command;
}
