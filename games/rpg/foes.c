// How enemies move, and what the boss does.
#include "adventure.h"

#include <string.h>

#define MAX_DISTANCE 10000.0f
#define DEFAULT_RADIUS 5.0f
#define HOP_SECONDS 0.45f
#define MIN_REST_SECONDS 0.5f
#define MAX_REST_SECONDS 1.0f
#define FLUTTER_SECONDS 0.4f
#define FLUTTER_SWERVE 1.1f // radians
#define IDLE_PACE 0.4f      // of its speed, when it sees nobody
#define FIRE_SPEED 76.0f
#define FAN_SPREAD 0.3f // radians between flames
#define DASH_PACE 5.5f
#define RAGE_PACE 1.3f // of a boss's routine, at half health

enum {
    RING_FLAMES = 10,
    FAN_FLAMES = 3
};

typedef enum BossAction {
    BOSS_DRIFT,
    BOSS_CAST,
    BOSS_RING,
    BOSS_FAN,
    BOSS_DASH,
    BOSS_REST
} BossAction;

// Each attack follows a cast, which warns of it, and leaves an opening.
static const struct {
    BossAction action;
    float seconds;
} ROUTINE[] = {
    {BOSS_REST, 0.8f}, {BOSS_DRIFT, 1.6f}, {BOSS_CAST, 0.8f}, {BOSS_RING, 1.0f}, {BOSS_DRIFT, 1.2f}, {BOSS_CAST, 0.6f},
    {BOSS_FAN, 0.7f},  {BOSS_FAN, 0.9f},   {BOSS_CAST, 0.9f}, {BOSS_DASH, 0.6f}, {BOSS_REST, 0.8f},
};

bool species_read(const MxRpgData *data, const MxRpgRecord *record, Species *species) {
    static const char *const MOVEMENTS[MOVEMENT_COUNT] = {"hop", "flutter", "chase", "boss"};
    *species = (Species){
        .name = mx_rpg_record_string(record, "name", record->id),
        .wakes = mx_rpg_record_string(record, "wakes", ""),
        .sheet = mx_rpg_data_sheet(data, mx_rpg_record_string(record, "sheet", record->id)),
        .health = 1,
        .radius = DEFAULT_RADIUS,
    };
    MxText moves = mx_text(mx_rpg_record_string(record, "moves", "chase"));
    while (species->movement < MOVEMENT_COUNT && !mx_text_equals_ignore_case(moves, MOVEMENTS[species->movement]))
        species->movement++;
    if (!species->sheet || species->movement == MOVEMENT_COUNT) {
        return mx_error_set_at(record->file, record->line,
                               "an enemy needs a sheet, and moves = hop, flutter, chase or boss");
    }
    if (!mx_rpg_check_condition(data, species->wakes))
        return mx_error_set_at(record->file, record->line, "%s", mx_error());
    return mx_rpg_record_int(record, "health", 1, INT16_MAX, &species->health) &&
           mx_rpg_record_int(record, "damage", 0, INT16_MAX, &species->damage) &&
           mx_rpg_record_int(record, "gold", 0, MAX_MOTES, &species->gold) &&
           mx_rpg_record_float(record, "speed", 0, MAX_DISTANCE, &species->speed) &&
           mx_rpg_record_float(record, "sight", 0, MAX_DISTANCE, &species->sight) &&
           mx_rpg_record_float(record, "radius", 1, MAX_DISTANCE, &species->radius);
}

bool foes_gather(Adventure *adventure) {
    const char *path = mx_rpg_world_map(adventure->world)->path;
    adventure->foe_count = 0;
    for (int i = 0; i < mx_rpg_world_entity_count(adventure->world); i++) {
        MxRpgEntity *entity = mx_rpg_world_entity_at(adventure->world, i);
        if (strcmp(entity->object->class_name, "enemy") != 0) continue;
        const char *id = mx_tile_properties_string(&entity->object->properties, "species", "");
        const MxRpgRecord *record = mx_rpg_data_record(adventure->data, "enemy", id);
        if (!record) return mx_error_set_at(path, 0, "object %d: there is no species \"%s\"", entity->object->id, id);
        if (adventure->foe_count == MAX_FOES)
            return mx_error_set_at(path, 0, "more enemies than the limit of %d", MAX_FOES);
        Foe *foe = &adventure->foes[adventure->foe_count++];
        *foe = (Foe){.entity = entity};
        if (!species_read(adventure->data, record, &foe->species)) return false;
        foe->health = foe->species.health;
        entity->animator.sheet = foe->species.sheet;
        entity->walker.speed = foe->species.speed;
        entity->walker.size = mx_vec2(2 * foe->species.radius, 1.5f * foe->species.radius);
        entity->walker.corner_slide = entity->walker.size.x;
    }
    return true;
}

bool foe_is_alive(const Foe *foe) {
    return foe->entity->is_present && !foe->entity->is_removed;
}

const Foe *foes_boss(const Adventure *adventure) {
    for (const Foe *foe = adventure->foes; foe < adventure->foes + adventure->foe_count; foe++) {
        if (foe->species.movement == MOVEMENT_BOSS && foe->is_awake && foe_is_alive(foe)) return foe;
    }
    return NULL;
}

static MxVec2 turned(MxVec2 direction, float angle) {
    return mx_vec2_add_scaled(mx_vec2_scale(direction, mx_math_cos(angle)), mx_vec2(-direction.y, direction.x),
                              mx_math_sin(angle));
}

static void throw_fire(Adventure *adventure, const Foe *foe, MxVec2 aim, int count, float spread) {
    for (int i = 0; i < count; i++) {
        MxVec2 direction = turned(aim, ((float)i - (float)(count - 1) / 2) * spread);
        MxVec2 from = mx_vec2_add_scaled(foe->entity->walker.position, direction, foe->species.radius);
        combat_add_mote(adventure, MOTE_FIRE, from, mx_vec2_scale(direction, FIRE_SPEED));
    }
    adventure_cue(adventure, "cast");
}

static void begin_boss_step(Adventure *adventure, Foe *foe, MxVec2 aim) {
    bool is_raging = 2 * foe->health <= foe->species.health;
    foe->step %= MX_COUNT_OF(ROUTINE);
    BossAction action = ROUTINE[foe->step].action;
    foe->step_left = ROUTINE[foe->step].seconds / (is_raging ? RAGE_PACE : 1);
    foe->heading = action == BOSS_DRIFT || action == BOSS_DASH ? aim : mx_vec2(0, 0);
    foe->entity->walker.speed = foe->species.speed * (action == BOSS_DASH ? DASH_PACE : 1);
    foe->entity->is_scripted =
        action == BOSS_CAST && mx_sprite_animator_play(&foe->entity->animator, "cast", MX_FACING_DOWN);
    if (action == BOSS_RING) throw_fire(adventure, foe, aim, RING_FLAMES, MX_TWO_PI / RING_FLAMES);
    if (action == BOSS_FAN) throw_fire(adventure, foe, aim, FAN_FLAMES + 2 * is_raging, FAN_SPREAD);
}

// Decides on a heading, and for how long to keep it.
static void begin_step(Adventure *adventure, Foe *foe, MxVec2 aim) {
    MxRandom *random = &adventure->random;
    bool rests = ++foe->step % 2 == 0;
    foe->step_left = mx_random_float(random, MIN_REST_SECONDS, MAX_REST_SECONDS);
    if (!foe->is_awake) aim = turned(mx_vec2(IDLE_PACE, 0), mx_random_float(random, 0, MX_TWO_PI));
    switch (foe->species.movement) {
    case MOVEMENT_BOSS: begin_boss_step(adventure, foe, aim); break;
    case MOVEMENT_FLUTTER:
        foe->heading = turned(aim, mx_random_float(random, -FLUTTER_SWERVE, FLUTTER_SWERVE));
        foe->step_left = FLUTTER_SECONDS;
        break;
    default:
        foe->heading = rests ? mx_vec2(0, 0) : aim;
        if (!rests && foe->species.movement == MOVEMENT_HOP) foe->step_left = HOP_SECONDS;
    }
}

static bool sees_hero(const Adventure *adventure, const Foe *foe, MxVec2 gap) {
    if (mx_vec2_length(gap) > foe->species.sight || !mx_rpg_state_test(adventure->state, foe->species.wakes))
        return false;
    MxVec2 eye = foe->entity->walker.position;
    return foe->is_awake ||
           !mx_tilemap_sweep_box(mx_rpg_world_map(adventure->world), mx_rectf(eye.x, eye.y, 0, 0), gap, NULL).hit;
}

void foes_update(Adventure *adventure, float seconds) {
    for (Foe *foe = adventure->foes; foe < adventure->foes + adventure->foe_count; foe++) {
        if (!foe_is_alive(foe)) continue;
        MxWalker *walker = &foe->entity->walker;
        MxVec2 gap = mx_vec2_subtract(adventure_hero(adventure)->position, walker->position);
        MxVec2 aim = mx_vec2_normalize_or(gap, mx_vec2(0, 1));
        bool is_boss = foe->species.movement == MOVEMENT_BOSS;
        foe->is_awake = sees_hero(adventure, foe, gap);
        if ((is_boss && !foe->is_awake) || (!is_boss && foe->hurt_left > 0)) continue;
        foe->step_left -= seconds;
        if (foe->step_left <= 0) begin_step(adventure, foe, aim);
        if (foe->is_awake && foe->species.movement == MOVEMENT_CHASE) foe->heading = aim;
        mx_walker_step(walker, foe->heading, seconds, mx_rpg_world_map(adventure->world),
                       mx_rpg_world_obstacles(adventure->world, foe->entity));
    }
}
