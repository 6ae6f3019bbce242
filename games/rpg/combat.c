// The sword, wounds, and the coins, hearts and flames that fly about.
#include "adventure.h"

#define SWING_SECONDS 0.28f
#define SWING_CUTS_UNTIL 0.1f // seconds left
#define SWING_REACH 12.0f     // to the middle of the circle that it cuts
#define SWING_RADIUS 13.0f
#define HERO_RADIUS 5.0f
#define TOUCH_MARGIN 3.0f
#define FOE_HURT_SECONDS 0.27f
#define SAFE_SECONDS 1.1f
#define SHAKE_SECONDS 0.2f
#define BLINKS_PER_SECOND 12.0f
#define KNOCK_SPEED 190.0f
#define DRAG 9.0f // a share of the speed, each second
#define SCATTER_SPEED 90.0f
#define MAGNET_RANGE 30.0f
#define MAGNET_SPEED 130.0f
#define MAGNET_DELAY 0.3f
#define HEART_CHANCE 0.25f
#define FIRE_RADIUS 3.0f
#define LOOT_SECONDS 20.0f

enum {
    FIRE_DAMAGE = 1,
    HEART_POINTS = 2
};

void combat_add_mote(Adventure *adventure, MoteType type, MxVec2 position, MxVec2 velocity) {
    static const char *const CLIPS[] = {
        [MOTE_COIN] = "coin", [MOTE_HEART] = "heart", [MOTE_FIRE] = "fire", [MOTE_PUFF] = "idle"};
    for (Mote *mote = adventure->motes; mote < adventure->motes + MAX_MOTES; mote++) {
        if (mote->type != MOTE_NONE) continue;
        *mote = (Mote){.type = type, .position = position, .velocity = velocity};
        mote->animator.sheet = mx_rpg_data_sheet(adventure->data, type == MOTE_PUFF ? "puff" : "trinkets");
        mx_sprite_animator_play(&mote->animator, CLIPS[type], MX_FACING_DOWN);
        return;
    }
}

static int weapon_damage(const Adventure *adventure) {
    const MxInventory *bag = mx_rpg_state_inventory(adventure->state);
    int best = 0;
    for (int i = 0; i < bag->slot_count; i++) {
        int damage = 0;
        if (bag->slots[i].item) mx_rpg_record_int(bag->slots[i].item->record, "damage", 0, INT16_MAX, &damage);
        best = mx_max_int(best, damage);
    }
    return best;
}

MxVec2 combat_steer(Adventure *adventure, Controls controls) {
    MxRpgEntity *hero = mx_rpg_world_player(adventure->world);
    adventure->wants_swing = (adventure->wants_swing || controls.attack) && !mx_rpg_world_is_busy(adventure->world) &&
                             weapon_damage(adventure) > 0;
    if (adventure->wants_swing && adventure->swing_left <= 0) {
        adventure->wants_swing = false;
        adventure->swing_left = SWING_SECONDS;
        adventure->slash = (MxSpriteAnimator){.sheet = mx_rpg_data_sheet(adventure->data, "slash")};
        hero->walker.facing = mx_facing_from_vec2(controls.direction, hero->walker.facing);
        mx_sprite_animator_play(&adventure->slash, "idle", MX_FACING_DOWN);
        mx_sprite_animator_play(&hero->animator, "strike", hero->walker.facing);
        adventure_cue(adventure, "swing");
    }
    hero->is_scripted = adventure->swing_left > 0;
    return hero->is_scripted ? mx_vec2(0, 0) : controls.direction;
}

static bool sword_cuts(const Adventure *adventure, MxVec2 position, float radius) {
    const MxWalker *hero = adventure_hero(adventure);
    MxVec2 middle = mx_vec2_add_scaled(hero->position, mx_facing_to_vec2(hero->facing), SWING_REACH);
    return adventure->swing_left > SWING_CUTS_UNTIL && mx_vec2_distance(middle, position) < SWING_RADIUS + radius;
}

static MxVec2 knock_from(MxVec2 source, MxVec2 target) {
    return mx_vec2_scale(mx_vec2_normalize_safe(mx_vec2_subtract(target, source)), KNOCK_SPEED);
}

static void hurt_hero(Adventure *adventure, MxVec2 source, int damage) {
    if (adventure->safe_left > 0 || damage == 0) return;
    mx_rpg_state_set_flag(adventure->state, "hp", mx_rpg_state_flag(adventure->state, "hp") - damage);
    adventure->safe_left = SAFE_SECONDS;
    adventure->shake_left = SHAKE_SECONDS;
    adventure->knock = knock_from(source, adventure_hero(adventure)->position);
    adventure_cue(adventure, "hurt");
}

static void scatter(Adventure *adventure, MoteType type, MxVec2 position) {
    MxVec2 velocity;
    velocity.x = mx_random_float(&adventure->random, -SCATTER_SPEED, SCATTER_SPEED);
    velocity.y = mx_random_float(&adventure->random, -SCATTER_SPEED, SCATTER_SPEED);
    combat_add_mote(adventure, type, position, velocity);
}

// What follows a defeat, such as the boss's last words, is in the object's properties.
static void defeat(Adventure *adventure, Foe *foe) {
    MxVec2 position = foe->entity->walker.position;
    combat_add_mote(adventure, MOTE_PUFF, position, mx_vec2(0, 0));
    for (int i = 0; i < foe->species.gold; i++) scatter(adventure, MOTE_COIN, position);
    if (mx_random_float(&adventure->random, 0, 1) < HEART_CHANCE) scatter(adventure, MOTE_HEART, position);
    for (Mote *mote = adventure->motes; foe->species.movement == MOVEMENT_BOSS && mote < adventure->motes + MAX_MOTES;
         mote++) {
        if (mote->type == MOTE_FIRE) mote->type = MOTE_NONE;
    }
    mx_rpg_world_activate(adventure->world, foe->entity);
    foe->entity->is_removed = true;
    adventure_cue(adventure, "defeat");
}

static void slide(Adventure *adventure, MxRpgEntity *entity, MxVec2 *knock, float seconds) {
    if (mx_vec2_length(*knock) < 1) return;
    mx_walker_push(&entity->walker, mx_vec2_scale(*knock, seconds), mx_rpg_world_map(adventure->world),
                   mx_rpg_world_obstacles(adventure->world, entity));
    *knock = mx_vec2_scale(*knock, mx_max(1 - DRAG * seconds, 0));
}

static void fight(Adventure *adventure, Foe *foe, float seconds) {
    const MxWalker *hero = adventure_hero(adventure), *body = &foe->entity->walker;
    bool is_boss = foe->species.movement == MOVEMENT_BOSS;
    foe->hurt_left -= seconds;
    if (foe->hurt_left <= 0 && sword_cuts(adventure, body->position, foe->species.radius)) {
        foe->health -= weapon_damage(adventure);
        foe->hurt_left = FOE_HURT_SECONDS;
        if (!is_boss) foe->knock = knock_from(hero->position, body->position);
        adventure_cue(adventure, "hit");
        if (foe->health <= 0) defeat(adventure, foe);
    } else if ((is_boss || foe->hurt_left <= 0) &&
               mx_rectf_intersects(mx_rectf_inflate(mx_walker_box(body), 1, 1), mx_walker_box(hero))) {
        hurt_hero(adventure, body->position, foe->species.damage);
    }
    foe->entity->color = foe->hurt_left > FOE_HURT_SECONDS / 2 ? MX_COLOR_TOMATO : MX_COLOR_WHITE;
    slide(adventure, foe->entity, &foe->knock, seconds);
}

// False once it is taken.
static bool attract(Adventure *adventure, Mote *mote, float seconds) {
    MxVec2 gap = mx_vec2_subtract(adventure_hero(adventure)->position, mote->position);
    mote->velocity = mx_vec2_scale(mote->velocity, mx_max(1 - DRAG * seconds, 0));
    if (mote->age < MAGNET_DELAY || mx_vec2_length(gap) > MAGNET_RANGE) return true;
    mote->velocity = mx_vec2_scale(mx_vec2_normalize_safe(gap), MAGNET_SPEED);
    if (mx_vec2_length(gap) > HERO_RADIUS + TOUCH_MARGIN) return true;
    MxRpgState *state = adventure->state;
    if (mote->type == MOTE_HEART) {
        mx_rpg_state_set_flag(state, "hp", mx_rpg_state_flag(state, "hp") + HEART_POINTS);
    } else if (!mx_inventory_add(mx_rpg_state_inventory(state), mx_rpg_data_item(adventure->data, "gold"), 1)) {
        return true;
    }
    adventure_cue(adventure, mote->type == MOTE_HEART ? "heal" : "coin");
    return false;
}

// False once it is over.
static bool update_mote(Adventure *adventure, Mote *mote, float seconds) {
    mote->age += seconds;
    mx_sprite_animator_update(&mote->animator, seconds);
    MxTileMove move =
        mx_tilemap_move_box(mx_rpg_world_map(adventure->world), mx_rectf(mote->position.x, mote->position.y, 0, 0),
                            mx_vec2_scale(mote->velocity, seconds), &(MxTileObstacles){.map_edges = true});
    mote->position = move.position;
    if (mote->type == MOTE_PUFF) return !mx_sprite_animator_is_finished(&mote->animator);
    if (mote->type != MOTE_FIRE) return mote->age < LOOT_SECONDS && attract(adventure, mote, seconds);
    if (move.hit || sword_cuts(adventure, mote->position, FIRE_RADIUS)) return false;
    if (mx_vec2_distance(mote->position, adventure_hero(adventure)->position) > HERO_RADIUS + FIRE_RADIUS) return true;
    hurt_hero(adventure, mote->position, FIRE_DAMAGE);
    return false;
}

void combat_update(Adventure *adventure, float seconds) {
    MxRpgEntity *hero = mx_rpg_world_player(adventure->world);
    bool is_still = mx_rpg_world_is_busy(adventure->world);
    adventure->swing_left = mx_max(adventure->swing_left - seconds, 0);
    adventure->safe_left = mx_max(adventure->safe_left - seconds, 0);
    adventure->shake_left = mx_max(adventure->shake_left - seconds, 0);
    mx_sprite_animator_update(&adventure->slash, seconds);
    hero->color = fmodf(adventure->safe_left * BLINKS_PER_SECOND, 2) > 1 ? mx_color_multiply(MX_COLOR_TOMATO, 0.6f)
                                                                         : MX_COLOR_WHITE;
    for (Mote *mote = adventure->motes; mote < adventure->motes + MAX_MOTES; mote++) {
        if (mote->type == MOTE_NONE || (is_still && mote->type == MOTE_FIRE)) continue;
        if (!update_mote(adventure, mote, seconds)) mote->type = MOTE_NONE;
    }
    if (is_still) return;
    slide(adventure, hero, &adventure->knock, seconds);
    for (int i = 0; i < adventure->foe_count; i++) {
        if (foe_is_alive(&adventure->foes[i])) fight(adventure, &adventure->foes[i], seconds);
    }
}
