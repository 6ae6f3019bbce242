#include <math.h>

#include "rules.h"

static const float RADIUS = 0.45f;
static const float EYE_HEIGHT = 1.65f, DEAD_EYE_HEIGHT = 0.35f, CHEST_HEIGHT = 1.25f;
static const float EYE_FOLLOW_RATE = 18, DEAD_EYE_FOLLOW_RATE = 4; // a second: the eye glides over stairs
static const float WALK_SPEED = 5.2f, SPRINT_SPEED = 8.2f;
static const float GROUND_GRIP = 14, AIR_GRIP = 3; // how quickly the velocity follows the keys, a second
static const float GRAVITY = 18, JUMP_SPEED = 6.2f;
static const float STRIDE = 2.1f; // metres between footfalls
static const float KICK_RECOVERY_RATE = 9;
static const float RAISE_SECONDS = 0.3f, DRY_FIRE_SECONDS = 0.35f, BURN_INTERVAL = 0.5f;

// The rifle makes itself a few rounds, so that nobody is left with no way to fight.
static const int RECHARGE_LIMIT = 12;
static const float RECHARGE_SECONDS = 0.8f;

const Loadout FIRST_LOADOUT = {
    .health = PLAYER_MAX_HEALTH, .has_weapon = {true}, .ammo = {90}, .difficulty = DIFFICULTY_NORMAL};

int player_number(const World *world, const Player *player) {
    return (int)(player - world->players);
}

static void emit(World *world, const Player *player, EventType type) {
    world_emit(world, (Event){.type = type, .position = player_chest(player), .player = player_number(world, player)});
}

static void face_from(Player *player, const Thing *start) {
    player->camera = mx_first_person_camera(mx_vec3_add_scaled(start->position, MX_VEC3_UP, EYE_HEIGHT));
    player->camera.yaw = mx_wrap_angle((float)start->facing * MX_PI_OVER_2);
    player->raising = 1;
}

bool player_spawn(World *world, Player *player, const Thing *start) {
    MxCharacterDesc body = mx_character_desc_default();
    body.position = start->position;
    body.radius = RADIUS;
    body.gravity = GRAVITY;
    body.layers = LAYER_PLAYER;
    body.user = player;
    player->body = mx_character_create(world->collision, &body);
    player->has_key[KEY_NONE] = true;
    face_from(player, start);
    return player->body != NULL;
}

void player_place(Player *player, const Thing *start) {
    mx_character_set_position(player->body, start->position);
    player->velocity = MX_VEC3_ZERO;
    player->kick = player->cooldown = 0;
    face_from(player, start);
}

bool player_is_alive(const Player *player) {
    return player->loadout.health > 0;
}

MxVec3 player_chest(const Player *player) {
    return mx_vec3_add_scaled(player_position(player), MX_VEC3_UP, CHEST_HEIGHT);
}

MxVec3 player_position(const Player *player) {
    return mx_character_position(player->body);
}

MxFirstPersonCamera player_aim(const Player *player) {
    MxFirstPersonCamera aim = player->camera;
    mx_first_person_camera_turn(&aim, 0, -player->kick);
    return aim;
}

static void walk(World *world, Player *player, Command command, float seconds) {
    bool is_grounded = mx_character_is_grounded(player->body);
    player->camera.speed = command.sprint ? SPRINT_SPEED : WALK_SPEED;
    MxVec3 wanted = mx_first_person_camera_velocity(&player->camera, mx_vec3(command.move.x, 0, command.move.y));
    float grip = is_grounded ? GROUND_GRIP : AIR_GRIP;
    player->velocity = mx_vec3_lerp(player->velocity, wanted, mx_min(1, grip * seconds));
    if (command.jump && mx_character_jump(player->body, JUMP_SPEED)) emit(world, player, EVENT_JUMP);
    mx_character_move(player->body, player->velocity, seconds);

    MxVec3 moved = mx_character_velocity(player->body);
    float walked = player->walked + (is_grounded ? mx_vec2_length(mx_vec2(moved.x, moved.z)) * seconds : 0);
    bool has_landed = !is_grounded && mx_character_is_grounded(player->body);
    if (has_landed || floorf(walked / STRIDE) > floorf(player->walked / STRIDE)) {
        emit(world, player, EVENT_STEP);
    }
    player->walked = walked;
}

static void follow_with_eye(Player *player, float seconds) {
    bool is_dead = !player_is_alive(player);
    MxVec3 eye = player_position(player);
    eye.y = mx_lerp(player->camera.position.y, eye.y + (is_dead ? DEAD_EYE_HEIGHT : EYE_HEIGHT),
                    mx_min(1, (is_dead ? DEAD_EYE_FOLLOW_RATE : EYE_FOLLOW_RATE) * seconds));
    player->camera.position = eye;
}

static void burn(World *world, Player *player, float seconds) {
    MxVec3 feet = player_position(player);
    const Area *area = level_area(world->level, level_cell_at(feet));
    player->burn_timer = mx_max(0, player->burn_timer - seconds);
    if (!area || area->hurt == 0 || player->burn_timer > 0) return;
    if (feet.y > level_floor_at(world->level, feet) + 0.1f) return;
    player->burn_timer = BURN_INTERVAL;
    player_hurt(world, player, area->hurt * BURN_INTERVAL, feet, NOBODY);
}

static void choose_weapon(World *world, Player *player, WeaponId weapon) {
    if (weapon == player->loadout.weapon || !player->loadout.has_weapon[weapon]) return;
    player->loadout.weapon = weapon;
    player->raising = 1;
    emit(world, player, EVENT_SWITCH);
}

static void cycle_weapon(World *world, Player *player, int step) {
    const Loadout *loadout = &player->loadout;
    for (int i = 1; i < WEAPON_COUNT; i++) {
        int weapon = ((int)loadout->weapon + step * i + WEAPON_COUNT) % WEAPON_COUNT;
        if (!loadout->has_weapon[weapon] || !loadout->ammo[weapon]) continue;
        choose_weapon(world, player, (WeaponId)weapon);
        return;
    }
}

static void fire(World *world, Player *player) {
    WeaponId id = player->loadout.weapon;
    if (!player->loadout.ammo[id]) {
        player->cooldown = DRY_FIRE_SECONDS;
        emit(world, player, EVENT_DRY_FIRE);
        cycle_weapon(world, player, -1);
        return;
    }
    const WeaponKind *weapon = &WEAPONS[id];
    MxFirstPersonCamera aim = player_aim(player);
    MxRay ray = {aim.position, mx_first_person_camera_forward(&aim)};
    int number = player_number(world, player);
    world_emit(world, (Event){EVENT_FIRE, (int)id, ray.position, ray.direction, weapon->shot.color, number});
    shot_fire(world, &weapon->shot, ray, number);
    player->shield = 0;
    enemies_hear(world, ray.position);
    player->loadout.ammo[id]--;
    player->cooldown = weapon->interval;
    player->kick += weapon->kick;
}

static void use_weapon(World *world, Player *player, Command command, float seconds) {
    player->cooldown = mx_max(0, player->cooldown - seconds);
    player->raising = mx_max(0, player->raising - seconds / RAISE_SECONDS);
    player->kick = mx_lerp(player->kick, 0, mx_min(1, KICK_RECOVERY_RATE * seconds));
    player->recharge = player->loadout.ammo[WEAPON_RIFLE] < RECHARGE_LIMIT ? player->recharge + seconds : 0;
    if (player->recharge >= RECHARGE_SECONDS) {
        player->recharge = 0;
        player->loadout.ammo[WEAPON_RIFLE]++;
    }
    if (command.choose >= 1 && command.choose <= WEAPON_COUNT)
        choose_weapon(world, player, (WeaponId)(command.choose - 1));
    if (command.cycle) cycle_weapon(world, player, command.cycle > 0 ? 1 : -1);
    if (command.fire && player->cooldown == 0 && player->raising == 0) fire(world, player);
}

void player_step(World *world, Player *player, Command command, float seconds) {
    mx_first_person_camera_turn(&player->camera, command.turn.x, command.turn.y);
    walk(world, player, command, seconds);
    follow_with_eye(player, seconds);
    burn(world, player, seconds);
    use_weapon(world, player, command, seconds);
}

void player_hurt(World *world, Player *player, float damage, MxVec3 from, int attacker) {
    if (world->outcome != OUTCOME_PLAYING || !player_is_alive(player) || player->shield > 0) return;
    if (world->winner != NOBODY) return;
    int number = player_number(world, player);
    Loadout *loadout = &player->loadout;
    loadout->health = mx_max(0, loadout->health - damage * DIFFICULTIES[loadout->difficulty].damage);
    world_emit(world, (Event){.type = EVENT_HURT, .position = from, .player = number});
    player->since_hit = 0;
    if (attacker != NOBODY && attacker != number) {
        world_emit(world, (Event){EVENT_HIT, 0, player_chest(player), MX_VEC3_UP, .player = attacker});
    }
    if (player_is_alive(player)) return;
    emit(world, player, EVENT_DEATH);
    if (world_is_match(world)) {
        deathmatch_score(world, player, attacker);
    } else {
        world->outcome = OUTCOME_LOST;
    }
}

bool player_take(World *world, Player *player, const PickupKind *pickup) {
    Loadout *loadout = &player->loadout;
    int *ammo = &loadout->ammo[pickup->weapon], max_ammo = WEAPONS[pickup->weapon].max_ammo;
    bool is_new_weapon = pickup->is_weapon && !loadout->has_weapon[pickup->weapon];
    bool heals = pickup->health > 0 && loadout->health < PLAYER_MAX_HEALTH;
    if (!is_new_weapon && !heals && pickup->key == KEY_NONE && !(pickup->ammo && *ammo < max_ammo)) return false;
    loadout->health = mx_min(PLAYER_MAX_HEALTH, loadout->health + pickup->health);
    *ammo = mx_min_int(max_ammo, *ammo + pickup->ammo);
    player->has_key[pickup->key] = true;
    if (is_new_weapon) {
        loadout->has_weapon[pickup->weapon] = true;
        choose_weapon(world, player, pickup->weapon);
    }
    return true;
}
