// Enemies. The AI kit decides what each does, and the retro kit moves it.
#include "play.h"

#include <manx/math/portable.h>

#include <math.h>

#include <limits.h>

#define CELL_SIZE 16.0f
#define HEADROOM 60.0f
#define STEP_HEIGHT 24.0f
#define CHEST_HEIGHT 38.0f
#define STING_DAMAGE 7.0f
#define WALK_FRAME_SECONDS 0.16f
#define WING_FRAME_SECONDS 0.05f
#define DEATH_FRAME_SECONDS 0.09f
#define WARNING_SECONDS 0.3f // that it shows its second attack frame before a blow

enum {
    WALK_FRAMES = 4,
    DEATH_FRAMES = 4
};

// The AI kit has y up where a level has z. Swapping them converts either way.
static MxVec3 swap_up(MxVec3 vector) {
    return mx_vec3(vector.x, vector.z, vector.y);
}

static MxEnemyTuning tuning_for(const MxRetroThingKind *kind) {
    bool is_wasp = kind->type == THING_WASP;
    return (MxEnemyTuning){
        .max_health = is_wasp ? 50 : 100,
        .alert_range = 620,
        .give_up_range = 1500,
        .chase_speed = is_wasp ? 150 : 75,
        .attack_range = is_wasp ? 52 : 420,
        .resume_range = is_wasp ? 66 : 500,
        .attack_interval = is_wasp ? 0.9f : 1.7f,
        .windup = is_wasp ? 0.35f : 0.7f,
        .memory = 10,
        .field_of_view = MX_TWO_PI,
        .eye_height = MX_RETRO_EYE_HEIGHT,
        .radius = kind->radius,
        .replan_interval = 0.6f,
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
    }
    return true;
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
    if (mind->blows == 0) return;
    if (state->kind->type == THING_WASP) {
        play_hurt(play, STING_DAMAGE);
        return;
    }
    MxVec3 chest = {0, 0, CHEST_HEIGHT};
    spawn_bolt(play, mx_vec3_add(state->position, chest), mx_vec3_add(target, chest));
}

void enemy_hurt(Play *play, MxRetroActor actor, float damage) {
    MxRetroActorState *state = mx_retro_actor_state(play->world, actor);
    MxEnemy *mind = state->user;
    if (!mind || !mx_enemy_damage(mind, damage)) return;
    bool is_dead = mind->state == MX_ENEMY_STATE_DEAD;
    if (is_dead) state->flags = 0;
    play_cue(play, is_dead ? SOUND_WRECK : SOUND_HIT, state->position);
}

int enemies_alive(const Play *play) {
    int count = 0;
    for (int i = 0; i < play->mind_count; i++) count += play->minds[i].state != MX_ENEMY_STATE_DEAD;
    return count;
}
