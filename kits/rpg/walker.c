#include <manx/rpg/walker.h>

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

#define DIAGONAL 0.70710678f
#define LEAST_MOTION 1e-3f // pixels

static const struct {
    const char *name;
    MxVec2 direction;
} FACINGS[MX_FACING_COUNT] = {
    {"down", {0, 1}}, {"down_left", {-DIAGONAL, DIAGONAL}}, {"left", {-1, 0}}, {"up_left", {-DIAGONAL, -DIAGONAL}},
    {"up", {0, -1}},  {"up_right", {DIAGONAL, -DIAGONAL}},  {"right", {1, 0}}, {"down_right", {DIAGONAL, DIAGONAL}},
};

MxFacing mx_facing_from_vec2(MxVec2 direction, MxFacing fallback) {
    float best = 0;
    for (int i = 0; i < MX_FACING_COUNT; i++) {
        float likeness = mx_vec2_dot(direction, FACINGS[i].direction);
        if (likeness > best) {
            best = likeness;
            fallback = (MxFacing)i;
        }
    }
    return fallback;
}

MxVec2 mx_facing_to_vec2(MxFacing facing) {
    return FACINGS[(unsigned)facing % MX_FACING_COUNT].direction;
}

const char *mx_facing_name(MxFacing facing) {
    return FACINGS[(unsigned)facing % MX_FACING_COUNT].name;
}

bool mx_facing_from_name(MxText name, MxFacing *facing) {
    for (int i = 0; i < MX_FACING_COUNT; i++) {
        if (!mx_text_equals_ignore_case(mx_text_trim(name), FACINGS[i].name)) continue;
        *facing = (MxFacing)i;
        return true;
    }
    return mx_error_set("\"%.*s\" is not a facing such as down, left or up_right", MX_TEXT_ARGS(name));
}

MxRectF mx_walker_box(const MxWalker *walker) {
    if (!MX_NOT_NULL(walker)) return (MxRectF){0};
    MxVec2 corner = mx_vec2_add_scaled(walker->position, walker->size, -0.5f);
    return mx_rectf(corner.x, corner.y, walker->size.x, walker->size.y);
}

MxTileMove mx_walker_push(MxWalker *walker, MxVec2 motion, const MxTilemap *map, const MxTileObstacles *obstacles) {
    if (!MX_NOT_NULL(walker)) return (MxTileMove){0};
    MxRectF box = mx_walker_box(walker);
    MxTileMove move = mx_tilemap_move_box(map, box, motion, obstacles);
    if (move.position.x != box.x) walker->position.x = move.position.x + box.width / 2;
    if (move.position.y != box.y) walker->position.y = move.position.y + box.height / 2;
    return move;
}

// The sideways motion, of at most `distance`, towards the nearest way past what blocks it.
static MxVec2 way_around(const MxWalker *walker, MxVec2 ahead, float distance, const MxTilemap *map,
                         const MxTileObstacles *obstacles) {
    MxRectF box = mx_walker_box(walker);
    int reach = (int)mx_math_fmin(walker->corner_slide, walker->size.x + walker->size.y);
    for (int i = 2; i <= 2 * reach + 1; i++) {
        int pixels = i / 2;
        MxVec2 aside = mx_vec2_scale(mx_vec2(-ahead.y, ahead.x), (float)(i % 2 ? pixels : -pixels));
        // A gap as wide as the box stops it short, exactly in line.
        aside = mx_vec2_subtract(mx_tilemap_sweep_box(map, mx_rectf_offset(box, ahead), aside, obstacles).position,
                                 mx_vec2_add(mx_rectf_min(box), ahead));
        if (!mx_tilemap_is_blocked(map, mx_rectf_offset(box, mx_vec2_add(aside, ahead)), obstacles)) {
            return mx_vec2_clamp_length(aside, distance);
        }
    }
    return mx_vec2(0, 0);
}

MxTileMove mx_walker_step(MxWalker *walker, MxVec2 direction, float seconds, const MxTilemap *map,
                          const MxTileObstacles *obstacles) {
    if (!MX_NOT_NULL(walker)) return (MxTileMove){0};
    direction = mx_vec2_is_finite(direction) ? mx_vec2_clamp_length(direction, 1) : mx_vec2(0, 0);
    walker->facing = mx_facing_from_vec2(direction, walker->facing);
    MxVec2 start = walker->position, motion = mx_vec2_scale(direction, walker->speed * mx_math_fmax(seconds, 0));
    MxTileMove move = mx_walker_push(walker, motion, map, obstacles);
    MxVec2 ahead = mx_facing_to_vec2(walker->facing);
    if (move.hit && mx_vec2_equals(move.normal, mx_vec2_negate(ahead)) &&
        mx_vec2_distance(start, walker->position) < LEAST_MOTION) {
        MxVec2 aside = way_around(walker, ahead, mx_vec2_length(motion), map, obstacles);
        move.position = mx_walker_push(walker, aside, map, obstacles).position;
    }
    walker->is_moving = mx_vec2_distance(start, walker->position) >= LEAST_MOTION;
    return move;
}
