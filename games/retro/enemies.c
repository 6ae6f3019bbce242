// Enemies. The AI kit decides what each does, and the retro kit moves it.
#include "play.h"

#include <manx/math.h>

#include <assert.h>
#include <limits.h>
#include <math.h>

#define CELL_SIZE 16.0f
#define HEADROOM 60.0f
#define STEP_HEIGHT 24.0f
#define CHEST_HEIGHT 38.0f
#define ALERT_RANGE 620.0f
#define GIVE_UP_RANGE 1500.0f
#define RESUME_FACTOR 1.22f // of its range, beyond which it goes back to chasing
#define MEMORY_SECONDS 10.0f
#define REPLAN_SECONDS 0.6f
#define MUZZLE_SHARE 0.66f // of its height
#define FAN_ANGLE 0.3f     // radians between the bolts of a volley
#define STING_DAMAGE 7.0f
#define WALK_FRAME_SECONDS 0.16f
#define WING_FRAME_SECONDS 0.05f
#define DEATH_FRAME_SECONDS 0.09f
#define WARNING_SECONDS 0.3f // that it shows its second attack frame before a blow

enum {
    WALK_FRAMES = 4,
    DEATH_FRAMES = 4,
    OPEN_DOORS = 109, // Doom's line types
    LOWER_FLOORS = 38
};

typedef struct Species {
    int type;
    float health, speed, range;
    float interval, windup; // seconds
    int bolts;              // in a volley; with none, it stings
} Species;

static const Species SPECIES[] = {
    {THING_SENTINEL, .health = 100, .speed = 75, .range = 420, .interval = 1.7f, .windup = 0.7f, .bolts = 1},
    {THING_WASP, .health = 50, .speed = 150, .range = 52, .interval = 0.9f, .windup = 0.35f},
    {THING_IDOL, .health = 75, .range = 700, .interval = 1.2f, .windup = 0.8f, .bolts = 1},
    {THING_COLOSSUS, .health = 1500, .speed = 95, .range = 380, .interval = 1.4f, .windup = 0.9f, .bolts = 5},
};

// The AI kit has y up where a level has z. Swapping them converts either way.
static MxVec3 swap_up(MxVec3 vector) {
    return mx_vec3(vector.x, vector.z, vector.y);
}

static const Species *species_of(const MxRetroThingKind *kind) {
    const Species *species = SPECIES;
    while (species->type != kind->type) species++;
    assert(species < SPECIES + MX_COUNT_OF(SPECIES));
    return species;
}

static MxEnemyTuning tuning_for(const MxRetroThingKind *kind) {
    const Species *species = species_of(kind);
    return (MxEnemyTuning){
        .max_health = species->health,
        .alert_range = mx_max(ALERT_RANGE, species->range),
        .give_up_range = GIVE_UP_RANGE,
        .chase_speed = species->speed,
        .attack_range = species->range,
        .resume_range = species->range * RESUME_FACTOR,
        .attack_interval = species->interval,
        .windup = species->windup,
        .memory = kind->type == THING_COLOSSUS ? INFINITY : MEMORY_SECONDS,
        .field_of_view = MX_TWO_PI,
        .eye_height = MX_RETRO_EYE_HEIGHT,
        .radius = kind->radius,
        .replan_interval = REPLAN_SECONDS,
    };
}

void enemies_survey(Play *play, MxVec2 center, float reach) {
    MxPoint first = mx_nav_grid_cell_at(play->grid, mx_vec3(center.x - reach, 0, center.y - reach));
    MxPoint last = mx_nav_grid_cell_at(play->grid, mx_vec3(center.x + reach, 0, center.y + reach));
    for (int y = mx_max_int(first.y, 0); y <= mx_min_int(last.y, mx_nav_grid_height(play->grid) - 1); y++) {
        for (int x = mx_max_int(first.x, 0); x <= mx_min_int(last.x, mx_nav_grid_width(play->grid) - 1); x++) {
            MxVec2 point = mx_vec3_xy(swap_up(mx_nav_grid_cell_center(play->grid, (MxPoint){x, y})));
            const MxRetroSector *sector = &play->level->sectors[mx_retro_level_sector_at(play->level, point)];
            bool is_open = mx_retro_level_contains(play->level, point) && sector->ceiling - sector->floor >= HEADROOM;
            MxNavCell cell = {.type = is_open ? MX_NAV_CELL_TYPE_OPEN : MX_NAV_CELL_TYPE_WALL, .height = sector->floor};
            mx_nav_grid_set_cell(play->grid, (MxPoint){x, y}, cell);
        }
    }
}

bool enemies_start(Play *play) {
    const MxRetroLevel *level = play->level;
    MxVec2 size = mx_vec2_subtract(level->max, level->min);
    play->grid = mx_nav_grid_create(&(MxNavGridDesc){
        .width = (int)(size.x / CELL_SIZE) + 1,
        .height = (int)(size.y / CELL_SIZE) + 1,
        .cell_size = CELL_SIZE,
        .origin = level->min,
        .max_climb = STEP_HEIGHT,
        // Recordings without portable math were made with enemies that never wait to search.
        .search_budget = mx_math_is_portable() ? 0 : INT_MAX,
    });
    play->minds = mx_alloc((size_t)level->thing_count, sizeof *play->minds);
    if (!play->grid || !play->minds) return false;
    enemies_survey(play, level->min, size.x + size.y);
    for (MxRetroActor actor = {0}; (actor = mx_retro_world_next_actor(play->world, actor)).id;) {
        MxRetroActorState *state = mx_retro_actor_state(play->world, actor);
        if (!(state->flags & MX_RETRO_ACTOR_ENEMY)) continue;
        MxEnemyTuning tuning = tuning_for(state->kind);
        MxEnemy *mind = state->user = &play->minds[play->mind_count++];
        *mind = mx_enemy(swap_up(state->position), &tuning);
        mind->facing = mx_vec3(mx_math_cos(state->angle), 0, mx_math_sin(state->angle));
        if (state->kind->type == THING_COLOSSUS) play->colossus = mind;
    }
    return true;
}

void enemies_wake(Play *play, MxVec2 center, float reach) {
    for (MxEnemy *mind = play->minds; mind && mind < play->minds + play->mind_count; mind++)
        if (mx_vec2_distance(mx_vec3_xy(swap_up(mind->position)), center) < reach) mx_enemy_alert(mind);
}

static bool can_see(MxVec3 from, MxVec3 to, void *user) {
    return mx_retro_world_has_line_of_sight(user, swap_up(from), swap_up(to));
}

static char frame_for(const MxEnemy *mind, const MxRetroActorState *state) {
    if (mind->state == MX_ENEMY_STATE_DEAD)
        return (char)('G' + (int)mx_min(mind->state_time / DEATH_FRAME_SECONDS, DEATH_FRAMES - 1));
    if (mind->state == MX_ENEMY_STATE_ATTACK) return mind->cooldown < WARNING_SECONDS ? 'F' : 'E';
    bool is_wasp = state->kind->type == THING_WASP;
    if (mind->state == MX_ENEMY_STATE_IDLE && !is_wasp) return 'B';
    return (char)('A' + (int)(state->age / (is_wasp ? WING_FRAME_SECONDS : WALK_FRAME_SECONDS)) % WALK_FRAMES);
}

// Making a bolt may move the actors, so `state` is not read after the first.
static void attack(Play *play, const MxRetroActorState *state, MxVec3 target) {
    int bolts = species_of(state->kind)->bolts;
    if (bolts == 0) play_hurt(play, STING_DAMAGE);
    MxVec3 muzzle = {state->position.x, state->position.y, state->position.z + state->height * MUZZLE_SHARE};
    MxVec3 way = mx_vec3_subtract(mx_vec3(target.x, target.y, target.z + CHEST_HEIGHT), muzzle);
    for (int i = 0; i < bolts; i++) {
        MxMatrix turn = mx_matrix_create_rotation_z(FAN_ANGLE * ((float)i - (float)(bolts - 1) / 2));
        spawn_bolt(play, muzzle, mx_vec3_add(muzzle, mx_vec3_transform(way, turn)));
    }
}

void enemy_think(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user) {
    Play *play = user;
    MxRetroActorState *state = mx_retro_actor_state(world, actor);
    MxVec3 target = play_player(play)->position;
    MxEnemy *mind = state->user;
    mind->position = swap_up(state->position);
    MxEnemyWorld known = {
        .target = swap_up(target),
        .is_target_gone = play->outcome != OUTCOME_PLAYING,
        .grid = play->grid,
        .can_see = can_see,
        .user = world,
        .crowd = play->minds,
        .crowd_count = play->mind_count,
    };
    mx_enemy_think(mind, &known, seconds);
    state->velocity = mx_vec3(mind->velocity.x, mind->velocity.z, state->velocity.z);
    state->angle = mx_math_atan2(mind->facing.z, mind->facing.x);
    state->frame = frame_for(mind, state);
    if (mind->blows > 0) attack(play, state, target);
}

// The colossus calls for help when it is half beaten, and the lamp's shield sinks with it.
static void follow_colossus(Play *play) {
    if (play->colossus->health <= play->colossus->tuning.max_health / 2) play_act_on_tag(play, OPEN_DOORS, TAG_HELP);
    if (play->colossus->state == MX_ENEMY_STATE_DEAD) play_act_on_tag(play, LOWER_FLOORS, TAG_SHIELD);
}

void enemy_hurt(Play *play, MxRetroActor actor, float damage) {
    MxRetroActorState *state = mx_retro_actor_state(play->world, actor);
    MxEnemy *mind = state->user;
    if (!mind || !mx_enemy_damage(mind, damage)) return;
    bool is_dead = mind->state == MX_ENEMY_STATE_DEAD;
    if (is_dead) state->flags = 0;
    play_cue(play, is_dead ? SOUND_WRECK : SOUND_HIT, state->position);
    if (mind == play->colossus) follow_colossus(play);
}

int enemies_alive(const Play *play) {
    int count = 0;
    for (int i = 0; i < play->mind_count; i++) count += play->minds[i].state != MX_ENEMY_STATE_DEAD;
    return count;
}

const MxEnemy *enemies_boss(const Play *play) {
    const MxEnemy *boss = play->colossus;
    return boss && (boss->state == MX_ENEMY_STATE_CHASE || boss->state == MX_ENEMY_STATE_ATTACK) ? boss : NULL;
}
