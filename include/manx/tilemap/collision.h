// Boxes against what is solid in a map. No query allocates or needs a graphics device.
//
// A tile blocks with its collision shapes or, if it has none and its `solid` property is true, with its whole cell.
// `solid` on a layer or a group makes all of its tiles and objects block (true) or none (false). An object blocks if it
// is `solid`, or is a tile object whose tile does. Hidden layers block like the others.
// `one_way` in place of `solid` blocks only what lands on it from above. Both names may be in any letter case.
#ifndef MANX_TILEMAP_COLLISION_H
#define MANX_TILEMAP_COLLISION_H

#include <manx/tilemap/map.h>

MX_BEGIN_DECLS

// What blocks besides the map's own tiles and objects. NULL means nothing.
typedef struct MxTileObstacles {
    const MxRectF *boxes; // other characters, shut doors
    int box_count;
    bool map_edges;     // everything outside mx_tilemap_bounds
    bool drops_through; // what is `one_way` does not block at all
} MxTileObstacles;

typedef struct MxTileMove {
    MxVec2 position; // the box's new top left
    bool hit;
    MxVec2 normal; // of the first surface that it met, pointing out of it
    // The sides of the box that met a surface; a slope counts for the side that it mostly faces.
    bool left, right, top, bottom;
} MxTileMove;

// Takes every `solidity` in the map from the bool property with this name, such as "collides", in place of `solid`.
MX_API void mx_tilemap_set_solid_property(MxTilemap *map, const char *name);

// Moves a box by `motion`, stopping flush at what it meets and sliding along it, at any speed. A box that starts inside
// something solid can move out. If a number is not finite the box stays where it is. `map` may be NULL, here
// and below.
MX_API MxTileMove mx_tilemap_move_box(const MxTilemap *map, MxRectF box, MxVec2 motion,
                                      const MxTileObstacles *obstacles);

// As mx_tilemap_move_box, but stops at the first surface: for missiles and lines of sight.
MX_API MxTileMove mx_tilemap_sweep_box(const MxTilemap *map, MxRectF box, MxVec2 motion,
                                       const MxTileObstacles *obstacles);

// As mx_tilemap_move_box, for a side view with gravity toward +y; `was_on_ground` is the last move's `bottom`. Unless
// it is jumping, a box on the ground keeps to it: it stands still on slopes of up to 45 degrees, and covers all of
// motion.x on them, and follows steps and lifts up or down by as much as `step_height`.
MX_API MxTileMove mx_tilemap_walk_box(const MxTilemap *map, MxRectF box, MxVec2 motion, bool was_on_ground,
                                      float step_height, const MxTileObstacles *obstacles);

// Whether a box overlaps something solid. Touching is not overlapping, and what is `one_way` does not count.
MX_API bool mx_tilemap_is_blocked(const MxTilemap *map, MxRectF box, const MxTileObstacles *obstacles);

MX_END_DECLS

#endif
