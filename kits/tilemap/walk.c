// Walking in a side view, as three sweeps: up, across, and down onto the ground again.
#include <manx/math/math_helper.h>
#include <manx/tilemap/collision.h>

#include <math.h>

#define CLEARANCE 0.125f // pixels beyond a step's height, so that rounding does not catch on its edge

static MxTileMove sweep_from(const MxTilemap *map, MxRectF box, MxVec2 position, MxVec2 motion,
                             const MxTileObstacles *obstacles) {
    return mx_tilemap_sweep_box(map, mx_rectf(position.x, position.y, box.width, box.height), motion, obstacles);
}

// Its `bottom` says whether it found ground within `drop` of the height that it began at.
static MxTileMove stride(const MxTilemap *map, MxRectF box, float distance, float lift, float drop,
                         const MxTileObstacles *obstacles) {
    MxVec2 lifted = mx_tilemap_sweep_box(map, box, mx_vec2(0, -lift), obstacles).position;
    MxTileMove across = sweep_from(map, box, lifted, mx_vec2(distance, 0), obstacles);
    MxTileMove down = sweep_from(map, box, across.position, mx_vec2(0, box.y - lifted.y + drop), obstacles);
    down.left = across.left;
    down.right = across.right;
    if (across.hit) down.normal = across.normal;
    return down;
}

MxTileMove mx_tilemap_walk_box(const MxTilemap *map, MxRectF box, MxVec2 motion, bool was_on_ground, float step_height,
                               const MxTileObstacles *obstacles) {
    if (was_on_ground && motion.y >= 0 && isfinite(step_height) && mx_vec2_is_finite(motion)) {
        float reach = mx_max(step_height, fabsf(motion.x)) + CLEARANCE;
        MxTileMove high = stride(map, box, motion.x, reach, reach, obstacles);
        if (high.bottom && !high.left && !high.right) return high;
        // Lifted, it may have met the top of a doorway or a slope too steep to stand on.
        MxTileMove low = stride(map, box, motion.x, 0, reach, obstacles);
        if (high.bottom && fabsf(high.position.x - box.x) >= fabsf(low.position.x - box.x)) return high;
        if (low.bottom) return low;
    }
    return mx_tilemap_move_box(map, box, motion, obstacles);
}
