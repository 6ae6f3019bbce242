#include "steering.h"

#include "grid.h"

#include <manx/math/portable.h>

// Bounds the cost of looking for a target that cannot be reached.
#define MAX_SEARCHED_CELLS 20000

// A search that finds the grid's budget spent is put off by at most this many seconds, and this many steps.
#define LONGEST_WAIT 0.5f
#define MOST_WAITED_STEPS 1000

// In cells: this near a point of its route an enemy has arrived; and this near, it turns early if the way on is clear.
#define ARRIVAL_DISTANCE 0.01f
#define EARLY_TURN_DISTANCE 0.75f

// It walks no nearer than this fraction of its attack range, however long the step.
#define STOPPING_FRACTION 0.9f

// Overlapping enemies would be apart in about this many seconds, if their speed allowed.
#define SEPARATION_TIME 0.1f

// An enemy starts to give way at this multiple of the distance at which the two touch.
#define YIELD_DISTANCE 1.2f

// The share of an overlap that is left to the enemy that goes first.
#define LEADER_SHARE 0.15f

// Nearer than this multiple of that distance it comes no closer. One that goes first may squeeze further, or a crowd
// would lock into an arch across a doorway.
#define PRESSED_DISTANCE 0.95f
#define SQUEEZED_DISTANCE 0.8f

// Squeezed this close by one that goes first, an enemy stops pressing on and lets itself be pushed back.
#define WAITING_DISTANCE 0.9f

// More neighbours than fit round an enemy.
#define MAX_PRESSED 8

// Multiples of this angle never bunch up.
#define GOLDEN_ANGLE 2.39996323f

static float level_distance(MxVec3 a, MxVec3 b) {
    return mx_vec3_length(mxi_level_offset(a, b));
}

static void plan(MxEnemy *enemy, const MxEnemyWorld *world) {
    MxEnemyRoute *route = &enemy->route;
    *route = (MxEnemyRoute){.life = enemy->tuning.replan_interval};
    MxPathQuery query = {
        .from = enemy->position, .to = world->target, .radius = enemy->tuning.radius, .max_cells = MAX_SEARCHED_CELLS};
    int64_t before = world->grid->searched_cells;
    mx_nav_grid_find_path(world->grid, &query, route->points, MX_ENEMY_ROUTE_CAPACITY, &route->path);
    world->grid->load.searched_cells += world->grid->searched_cells - before;
}

void mxi_enemy_check_in(MxEnemy *enemy, MxNavGrid *grid) {
    if (enemy->grid_update == grid->load.update) grid->load = (MxiNavLoad){.update = grid->load.update + 1};
    enemy->grid_update = grid->load.update;
}

// Deals the searches that are over the budget out among the coming steps, one to each in turn. None is put off twice,
// so no enemy starves, and enemies that were in step stay apart afterwards.
static bool put_off_search(MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    MxiNavLoad *load = &world->grid->load;
    float longest = mx_min(enemy->tuning.replan_interval, LONGEST_WAIT);
    if (enemy->route.is_put_off || load->searched_cells < world->grid->desc.search_budget) return false;
    if (seconds == 0 || longest < seconds) return false;
    if (mx_nav_grid_is_walkable(world->grid, enemy->position, world->target, enemy->tuning.radius)) return false;
    int steps = (int)mx_min(longest / seconds, MOST_WAITED_STEPS);
    enemy->route.life = ((float)(load->put_off_count++ % steps) + 0.5f) * seconds;
    enemy->route.is_put_off = true;
    return true;
}

static bool has_passed_point(const MxEnemy *enemy, const MxNavGrid *grid) {
    const MxEnemyRoute *route = &enemy->route;
    float cells = level_distance(enemy->position, route->points[route->next]) / mx_nav_grid_cell_size(grid);
    if (cells <= ARRIVAL_DISTANCE) return true;
    return cells <= EARLY_TURN_DISTANCE && route->next + 1 < route->path.count &&
           mx_nav_grid_is_walkable(grid, enemy->position, route->points[route->next + 1], enemy->tuning.radius);
}

// The point to walk to now.
static MxVec3 follow_route(MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    MxEnemyRoute *route = &enemy->route;
    route->life -= seconds;
    bool has_run_out = route->next >= route->path.count && route->path.is_cut_short;
    if (has_run_out || (route->life <= 0 && !put_off_search(enemy, world, seconds))) plan(enemy, world);
    while (route->next < route->path.count && has_passed_point(enemy, world->grid)) route->next++;

    // On the last leg it keeps up with a moving target between searches.
    bool is_last_leg = route->path.reaches_goal && !route->path.is_cut_short && route->next >= route->path.count - 1;
    if (is_last_leg && mx_nav_grid_is_walkable(world->grid, enemy->position, world->target, enemy->tuning.radius)) {
        route->remaining = level_distance(enemy->position, world->target);
        return world->target;
    }
    MxVec3 at = enemy->position;
    route->remaining = 0;
    for (int i = route->next; i < route->path.count; at = route->points[i++])
        route->remaining += level_distance(at, route->points[i]);
    route->remaining += level_distance(at, world->target);
    return route->next < route->path.count ? route->points[route->next] : enemy->position;
}

MxVec3 mxi_enemy_pursue(MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    enemy->route.remaining = level_distance(enemy->position, world->target);
    MxVec3 offset =
        mxi_level_offset(enemy->position, world->grid ? follow_route(enemy, world, seconds) : world->target);
    float room = mx_vec3_length(offset);
    if (enemy->sees_target) {
        float gap = mx_vec3_distance(enemy->position, world->target) - STOPPING_FRACTION * enemy->tuning.attack_range;
        room = mx_clamp(gap, 0, room);
    }
    float speed = enemy->tuning.chase_speed * seconds > room ? room / seconds : enemy->tuning.chase_speed;
    return mx_vec3_scale(mx_vec3_normalize_safe(offset), speed);
}

static bool goes_before(const MxEnemy *a, const MxEnemy *b) {
    bool a_chases = a->state == MX_ENEMY_STATE_CHASE, b_chases = b->state == MX_ENEMY_STATE_CHASE;
    // One that is idle is pushed aside, and one that is attacking is walked round.
    if (a_chases != b_chases) return a_chases ? b->state == MX_ENEMY_STATE_IDLE : a->state == MX_ENEMY_STATE_ATTACK;
    return a_chases && a->route.remaining < b->route.remaining;
}

// Turns the part of a velocity that heads into a neighbour into a step round it. Attackers are all passed on the same
// hand: taking the nearer side of each would wedge an enemy between two, instead of leading it round to a gap.
static MxVec3 give_way(MxVec3 velocity, const MxEnemy *other, MxVec3 away, float urgency) {
    float closing = -mx_vec3_dot(velocity, away) * urgency;
    if (closing <= 0) return velocity;
    MxVec3 side = mx_vec3_cross(away, MX_VEC3_UP);
    float sidestep =
        other->state == MX_ENEMY_STATE_ATTACK ? closing : copysignf(closing / 2, mx_vec3_dot(velocity, side));
    return mx_vec3_add_scaled(mx_vec3_add_scaled(velocity, away, closing), side, sidestep);
}

static bool heads_into_any(MxVec3 velocity, const MxVec3 *aways, int count, int ignored) {
    for (int i = 0; i < count; i++) {
        if (i != ignored && mx_vec3_dot(velocity, aways[i]) < 0) return true;
    }
    return false;
}

// The velocity itself, or a slide along one neighbour, or a stop: whichever first heads into none of them.
static MxVec3 slide_past(MxVec3 velocity, const MxVec3 *aways, int count) {
    if (!heads_into_any(velocity, aways, count, -1)) return velocity;
    for (int i = 0; i < count; i++) {
        float closing = -mx_vec3_dot(velocity, aways[i]);
        MxVec3 slide = mx_vec3_add_scaled(velocity, aways[i], closing);
        if (closing > 0 && !heads_into_any(slide, aways, count, i)) return slide;
    }
    return MX_VEC3_ZERO;
}

MxVec3 mxi_enemy_separate(const MxEnemy *enemy, const MxEnemyWorld *world, MxVec3 velocity, float seconds) {
    size_t stride = world->crowd_stride ? world->crowd_stride : sizeof(MxEnemy);
    MxVec3 push = MX_VEC3_ZERO, pressed[MAX_PRESSED];
    int pressed_count = 0;
    for (int i = 0; i < world->crowd_count; i++) {
        const MxEnemy *other = (const MxEnemy *)((const char *)world->crowd + (size_t)i * stride);
        float touching = enemy->tuning.radius + other->tuning.radius, near = touching * YIELD_DISTANCE;
        MxVec3 offset = mxi_level_offset(other->position, enemy->position);
        if (!(mx_vec3_length_squared(offset) < near * near) || other == enemy || other->state == MX_ENEMY_STATE_DEAD)
            continue;
        if (!(fabsf(other->position.y - enemy->position.y) <= 2 * touching) || isinf(touching))
            continue; // on another floor

        float distance = mx_vec3_length(offset), angle = GOLDEN_ANGLE * (float)i;
        MxVec3 away = mx_vec3_normalize_or(offset, mx_vec3(mx_math_cos(angle), 0, mx_math_sin(angle)));
        float share = 0.5f, limit = PRESSED_DISTANCE;
        if (goes_before(other, enemy)) {
            share = 1 - LEADER_SHARE;
            if (other->state == MX_ENEMY_STATE_CHASE && distance < touching * WAITING_DISTANCE) velocity = MX_VEC3_ZERO;
            velocity = give_way(velocity, other, away, mx_min((near - distance) / (near - touching), 1));
        } else if (goes_before(enemy, other)) {
            share = LEADER_SHARE;
            limit = SQUEEZED_DISTANCE;
        }
        if (distance > 0 && distance < touching * limit && pressed_count < MAX_PRESSED) pressed[pressed_count++] = away;
        push = mx_vec3_add_scaled(push, away, share * mx_max(touching - distance, 0));
    }
    velocity = mx_vec3_add_scaled(velocity, push, 1 / mx_max(SEPARATION_TIME, seconds));
    return slide_past(mx_vec3_clamp_length(velocity, enemy->tuning.chase_speed), pressed, pressed_count);
}
