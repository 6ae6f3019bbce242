// A level: lines on a plane, the sectors that they enclose, and the things placed in them.
// Lengths are map units, with x east, y north and z up. Angles are radians, anticlockwise from east.
#ifndef MANX_RETRO_LEVEL_H
#define MANX_RETRO_LEVEL_H

#include <manx/core/text.h>
#include <manx/math/vec2.h>
#include <manx/retro/wad.h>

MX_BEGIN_DECLS

#define MX_RETRO_MAX_RECORDS (1 << 19)    // of each kind in a level
#define MX_RETRO_MAX_COORDINATE 262144.0f // either way from zero, heights and offsets included
#define MX_RETRO_MAX_NAME 31              // bytes in the name of a texture or a level
#define MX_RETRO_MAX_TITLE 127            // bytes
#define MX_RETRO_NO_SECTOR (-1)
#define MX_RETRO_NO_TEXTURE 0
#define MX_RETRO_HEXEN_SPECIAL 0x10000 // added to the special of a line that has Hexen's or ZDoom's kind of special
#define MX_RETRO_SKY "F_SKY1"          // a floor or ceiling with this texture shows the sky

// The values are those of the Doom format.
typedef enum MxRetroLineFlags {
    MX_RETRO_LINE_BLOCKS = 1,
    MX_RETRO_LINE_BLOCKS_ENEMIES = 2,
    MX_RETRO_LINE_UPPER_UNPEGGED = 8,  // the upper texture hangs from the ceiling
    MX_RETRO_LINE_LOWER_UNPEGGED = 16, // the middle texture stands on the floor; the lower hangs from the ceiling
    MX_RETRO_LINE_SECRET = 32,         // a map shows it as a solid wall
    MX_RETRO_LINE_HIDDEN = 128,        // a map does not show it
    MX_RETRO_LINE_PASSES_USE = 512,    // to the lines behind it
    MX_RETRO_LINE_BLOCKS_WALKING_ENEMIES = 4096,
    MX_RETRO_LINE_BLOCKS_PLAYERS = 8192,
} MxRetroLineFlags;

// What sets off a Hexen special. Doom's line types say it by their numbers.
typedef enum MxRetroActivation {
    MX_RETRO_ACTIVATION_PLAYER_WALKS = 1,
    MX_RETRO_ACTIVATION_PLAYER_USES = 2,
    MX_RETRO_ACTIVATION_ENEMY_WALKS = 4,
    MX_RETRO_ACTIVATION_ENEMY_USES = 8,
    MX_RETRO_ACTIVATION_SHOT = 16,
    MX_RETRO_ACTIVATION_REPEATS = 32,
} MxRetroActivation;

typedef enum MxRetroThingFlags {
    MX_RETRO_THING_EASY = 1,
    MX_RETRO_THING_MEDIUM = 2,
    MX_RETRO_THING_HARD = 4,
    MX_RETRO_THING_ALL_SKILLS = 7,
    MX_RETRO_THING_AMBUSH = 8,
    MX_RETRO_THING_MULTIPLAYER_ONLY = 16,
    MX_RETRO_THING_FOREIGN = 32, // its type is Heretic's, Hexen's or Strife's, so none of Doom's kinds fits it
} MxRetroThingFlags;

// Textures are numbers from mx_retro_level_texture.
typedef struct MxRetroSector {
    float floor, ceiling;
    int floor_texture, ceiling_texture;
    int light; // 0 to 255
    int special, tag;
    MxVec2 floor_offset, ceiling_offset; // of the flats, which move west and north as these grow
} MxRetroSector;

typedef struct MxRetroSide {
    int sector; // MX_RETRO_NO_SECTOR for the back of a solid wall
    int upper, middle, lower;
    MxVec2 offset; // of the textures, in texels
} MxRetroSide;

typedef struct MxRetroLine {
    MxVec2 from, to;
    MxRetroSide sides[2]; // the front, on the right as one goes from `from` to `to`, and the back
    unsigned flags;       // MxRetroLineFlags
    int special, tag;     // its line type, and the tag of the sectors that it acts on
    int id;               // the tag by which other lines act on it; 0 for `tag`, and -1 for none
    float transparency;   // of its see-through textures, up to 1; set some line's before the level is finished
    unsigned activation;  // for a Hexen special: MxRetroActivation
    int arguments[5];
} MxRetroLine;

typedef struct MxRetroThing {
    MxVec2 position;
    float height; // above the floor
    float angle;
    int type;
    unsigned flags; // MxRetroThingFlags
    int id;         // for teleporters, in Hexen's format and UDMF
} MxRetroThing;

// In a finished level anything may be changed but the counts, the lines' ends and the sides' sectors.
typedef struct MxRetroLevel {
    char name[MX_RETRO_MAX_NAME + 1];
    int sky_texture; // by default the one that Doom gives a map of this name
    MxRetroSector *sectors;
    MxRetroLine *lines;
    MxRetroThing *things;
    int sector_count, line_count, thing_count;
    MxVec2 min, max; // the corners of a box around the lines
    struct MxRetroLevelInternal *internal;

    // From UMAPINFO, or else by Doom's rules for a map of this name.
    char title[MX_RETRO_MAX_TITLE + 1]; // "" if it has none
    char next_map[9], secret_map[9];    // where its exits lead; "" where the game ends
} MxRetroLevel;

typedef enum MxRetroIgnoredKind {
    MX_RETRO_IGNORED_KIND_LINE_TYPE,
    MX_RETRO_IGNORED_KIND_SECTOR_TYPE,
    MX_RETRO_IGNORED_KIND_THING_TYPE,
    MX_RETRO_IGNORED_KIND_FIELD, // of UDMF or UMAPINFO
} MxRetroIgnoredKind;

// Something in a map that the kit does not act on.
typedef struct MxRetroIgnored {
    MxRetroIgnoredKind kind;
    char name[MX_RETRO_MAX_NAME + 1]; // a type's number as the file has it, or a field's name in upper case
    int count;
} MxRetroIgnored;

// Lists what is ignored in a map, up to `capacity`, and returns how many there are; -1 on failure. `list` may be NULL
// for a capacity of 0. A world warns of the same things, less those that its game gives a meaning.
MX_API int mx_wad_list_ignored(const MxWad *wad, const MxWadMap *map, MxRetroIgnored *list, int capacity);

// Loads a finished level: the map that mx_wad_find_map gives. Its stored nodes are not needed.
// Faults are repaired, with a warning in the log for each kind. NULL on failure.
MX_API MxRetroLevel *mx_retro_level_load(const MxWad *wad, const char *map);

// As mx_retro_level_load, from the bytes of a UDMF text map. `name` is for messages and names the level.
MX_API MxRetroLevel *mx_retro_level_decode_udmf(MxBytes bytes, const char *name);

// NULL is allowed.
MX_API void mx_retro_level_destroy(MxRetroLevel *level);

// The level's number for a texture name, in any letter case. NULL, "" and "-" are MX_RETRO_NO_TEXTURE. -1 on failure.
MX_API int mx_retro_level_texture(MxRetroLevel *level, const char *name);

// The name for such a number, in upper case; "-" for no texture. It lasts until a name is added.
MX_API const char *mx_retro_level_texture_name(const MxRetroLevel *level, int texture);

// The sector that holds a point, or a near one if it is outside. MX_RETRO_NO_SECTOR if the level is not finished.
MX_API int mx_retro_level_sector_at(const MxRetroLevel *level, MxVec2 point);

// Whether a point is inside a finished level's walls.
MX_API bool mx_retro_level_contains(const MxRetroLevel *level, MxVec2 point);

// Building a level in code

typedef struct MxRetroSectorDesc {
    const MxVec2 *corners; // of a simple polygon, in either direction
    int corner_count;
    float floor, ceiling;
    int light; // 0 to 255
    const char *floor_texture, *ceiling_texture;
    const char *wall_texture; // on its solid walls, and on the steps up to its floor and down to its ceiling
    int special, tag;
} MxRetroSectorDesc;

// An empty level to add to. `name` may be NULL. NULL on failure.
MX_API MxRetroLevel *mx_retro_level_create(const char *name);

// Adds a sector and returns its index, or -1 on failure. An edge that runs along an earlier sector's wall opens it, for
// as far as they overlap. A polygon inside an earlier sector is cut out of it. Polygons must not cross each other.
MX_API int mx_retro_level_add_sector(MxRetroLevel *level, const MxRetroSectorDesc *desc);

// Adds a line as it is, for shapes that polygons do not give. Returns its index, or -1 on failure.
MX_API int mx_retro_level_add_line(MxRetroLevel *level, const MxRetroLine *line);

// Adds a thing; one with no skill flag appears at every skill. Returns its index, or -1 on failure.
MX_API int mx_retro_level_add_thing(MxRetroLevel *level, const MxRetroThing *thing);

// The line nearest to a point, to give it a line type or other textures. NULL if there are no lines.
// The pointer lasts until a line is added or the level is finished.
MX_API MxRetroLine *mx_retro_level_nearest_line(MxRetroLevel *level, MxVec2 point);

// Repairs faults and builds the nodes; then the level can be drawn and walked, and takes no more lines or sectors.
MX_API bool mx_retro_level_finish(MxRetroLevel *level);

MX_END_DECLS

#endif
