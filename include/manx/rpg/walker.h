// A character that walks in eight directions over a map.
#ifndef MANX_RPG_WALKER_H
#define MANX_RPG_WALKER_H

#include <manx/tilemap/collision.h>

MX_BEGIN_DECLS

// Clockwise on the screen.
typedef enum MxFacing {
    MX_FACING_DOWN,
    MX_FACING_DOWN_LEFT,
    MX_FACING_LEFT,
    MX_FACING_UP_LEFT,
    MX_FACING_UP,
    MX_FACING_UP_RIGHT,
    MX_FACING_RIGHT,
    MX_FACING_DOWN_RIGHT,
} MxFacing;

#define MX_FACING_COUNT 8

// The facing nearest to a direction (y down), or `fallback` if that is zero.
MX_API MxFacing mx_facing_from_vec2(MxVec2 direction, MxFacing fallback);

// A facing as a unit vector.
MX_API MxVec2 mx_facing_to_vec2(MxFacing facing);

// Its name in files: "down", "up_left". mx_facing_from_name fails for any other text.
MX_API const char *mx_facing_name(MxFacing facing);
MX_API bool mx_facing_from_name(MxText name, MxFacing *facing);

typedef struct MxWalker {
    MxVec2 position;    // the middle of its feet
    MxVec2 size;        // of the box around its feet, which is what collides
    float speed;        // pixels a second, the same in every direction
    float corner_slide; // it steps around a corner that it clips by up to this many pixels
    MxFacing facing;
    bool is_moving; // whether its last step got anywhere
} MxWalker;

// The box around its feet.
MX_API MxRectF mx_walker_box(const MxWalker *walker);

// Faces and walks in `direction`, from keys or a stick; a length under 1 is slower. Standing still keeps the facing.
MX_API MxTileMove mx_walker_step(MxWalker *walker, MxVec2 direction, float seconds, const MxTilemap *map,
                                 const MxTileObstacles *obstacles);

// Moves it by `motion` without turning it, as a blow does.
MX_API MxTileMove mx_walker_push(MxWalker *walker, MxVec2 motion, const MxTilemap *map,
                                 const MxTileObstacles *obstacles);

MX_END_DECLS

#endif
