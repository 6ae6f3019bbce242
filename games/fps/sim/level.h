// A level as its file describes it: a grid of cells, each of an area and holding at most one thing.
// docs/fps.md describes the file.
#ifndef FPS_SIM_LEVEL_H
#define FPS_SIM_LEVEL_H

#include <manx/content.h>
#include <manx/core.h>

#include "kinds.h"

#define CELL_SIZE 2.0f // metres

enum {
    LEVEL_MAX_SIDE = 96, // cells
    LEVEL_MAX_NAMES = 64,
    LEVEL_MAX_THINGS = 1024,
    LEVEL_MAX_OF_A_TYPE = 128, // enemies, pickups, doors or barrels
    LEVEL_SYMBOLS = 128,
    AREA_MAX_VARIANTS = 6,
    STEPS_PER_CELL = 4,
};

// North is -Z, and up in the file's map.
typedef enum Direction {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    DIRECTION_COUNT
} Direction;

// The name of a file that a level uses, and the line that first gave it.
typedef struct AssetName {
    const char *name, *file;
    int line;
} AssetName;

// Areas and things refer to these by index; 0 means none.
typedef struct NameList {
    AssetName items[LEVEL_MAX_NAMES];
    int count;
} NameList;

// Names that take turns from one cell to the next.
typedef struct Variants {
    int items[AREA_MAX_VARIANTS];
    int count;
} Variants;

typedef struct Area {
    bool is_defined;
    float floor, ceiling;
    float rise; // stairs climb this much across the cell
    int uphill; // a Direction
    float hurt; // health a second, to one who stands here
    MxVec3 glow;
    Variants ground, wall, upper, side, roof;    // textures; with no roof it is open to the sky
    Variants skirting, cornice, rib, kerb, beam; // models
} Area;

typedef enum ThingType {
    THING_NONE,
    THING_START,
    THING_EXIT,
    THING_ENEMY,
    THING_PICKUP,
    THING_DOOR,
    THING_BARREL,
    THING_PROP,
    THING_SPAWN, // a further start, for a deathmatch
    THING_TYPE_COUNT,
} ThingType;

typedef enum Mount {
    MOUNT_FLOOR,
    MOUNT_CEILING,
    MOUNT_WALL
} Mount;

// A prop's part in the ending.
typedef enum Role {
    ROLE_NONE,
    ROLE_SHIP,
    ROLE_CAMERA
} Role;

typedef struct Thing {
    ThingType type;
    int kind;   // an EnemyId, an index into PICKUPS, or a door's KeyId
    int facing; // a Direction
    int mount;  // a Mount
    int role;   // a Role
    int model;
    float lift;   // metres above where it is mounted
    MxVec3 solid; // the size of a box that blocks the way
    MxVec3 light; // the colour of the light that it gives
    MxVec3 bulb;  // where that comes from: right, up and forward
    float range, halo, shaft;
    MxPoint cell;
    MxVec3 position;
} Thing;

typedef struct Level {
    const char *title, *goal, *epilogue;
    NameList textures, models, songs, levels;
    int sky, music, next; // in textures, songs and levels
    MxVec3 ambient, daylight, fog, sun, sun_direction;
    float fog_density;
    float safe; // metres from the start within which the robots leave a player who has not fired alone

    int width, height;
    Area areas[LEVEL_SYMBOLS];
    uint8_t cells[LEVEL_MAX_SIDE][LEVEL_MAX_SIDE]; // symbols, by row and column
    Thing things[LEVEL_MAX_THINGS];
    int thing_count;
    MxArena strings;
} Level;

// A level that the manager owns. NULL on failure, with "file:line: cause".
const Level *level_load(MxContentManager *content, const char *name);

// A level from a file's bytes, in which `include` is an error; release it with level_destroy. NULL on failure.
Level *level_parse(MxBytes file, const char *name);
void level_destroy(Level *level);

// A cell's area; NULL if it is solid.
const Area *level_area(const Level *level, MxPoint cell);

MxPoint level_cell_at(MxVec3 position);
MxVec3 level_cell_center(MxPoint cell, float y);

// The height of the floor under a point, stair by stair; 0 in a solid cell.
float level_floor_at(const Level *level, MxVec3 position);

// How far the floor goes up from one open cell to the next, at the middle of their edge.
float level_step_up(const Level *level, MxPoint cell, Direction direction);

// The name whose turn it is in a cell; 0 if there are none.
int variant_at(const Variants *variants, MxPoint cell);

MxPoint cell_toward(MxPoint cell, Direction direction);
MxVec3 direction_vector(Direction direction);
Direction direction_opposite(Direction direction);

// A point given as right, up and forward of an upright body.
MxVec3 point_on_body(MxVec3 position, MxVec3 facing, MxVec3 offset);

// A rectangle of a floor, ceiling or wall. Seen from its open side, `across` runs right and `down` runs down.
typedef struct Face {
    MxVec3 corner, across, down, normal;
    int texture; // 0 for the unseen fence that keeps the player inside an area with no roof
    float top;   // on a wall, the height of its texture's top edge
} Face;

typedef void FaceVisitor(const Face *face, void *user);

// Gives every face that is seen from inside a cell. Collision and scenery are both made from these.
void level_visit_faces(const Level *level, MxPoint cell, FaceVisitor *visit, void *user);

#endif
