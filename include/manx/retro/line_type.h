// What lines do when they are crossed, used or shot: doors, lifts, stairs, teleporters, exits and lights.
#ifndef MANX_RETRO_LINE_TYPE_H
#define MANX_RETRO_LINE_TYPE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// Bits, of which a game may use the higher ones for keys of its own.
typedef enum MxRetroKey {
    MX_RETRO_KEY_BLUE = 1,
    MX_RETRO_KEY_YELLOW = 2,
    MX_RETRO_KEY_RED = 4,
} MxRetroKey;

typedef enum MxRetroAction {
    MX_RETRO_ACTION_SIGNAL, // nothing but the event, for a game's own line types
    MX_RETRO_ACTION_MOVE_FLOOR,
    MX_RETRO_ACTION_MOVE_CEILING,
    MX_RETRO_ACTION_STOP,   // pauses what loops until it is started again; a target of FLOOR or CEILING picks one
    MX_RETRO_ACTION_STAIRS, // each step is `offset` above the last, and lies behind one of its lines with the same flat
    MX_RETRO_ACTION_DONUT,  // a pillar and the pool around it both go to the floor beyond the pool
    MX_RETRO_ACTION_TELEPORT,
    MX_RETRO_ACTION_EXIT,
    MX_RETRO_ACTION_SECRET_EXIT,
    MX_RETRO_ACTION_LIGHT, // to the target, read as a light level
    MX_RETRO_ACTION_BLINK,
    MX_RETRO_ACTION_SCROLL,           // the line's front texture, to the left at `speed`
    MX_RETRO_ACTION_ELEVATOR,         // the floor goes to the target, and the ceiling keeps its distance
    MX_RETRO_ACTION_TOGGLE_FLOOR,     // at once to the ceiling, and back the next time
    MX_RETRO_ACTION_CHANGE_FLAT,      // as the flags say; nothing moves
    MX_RETRO_ACTION_TELEPORT_TO_LINE, // out of the front of the line whose id is the tag, moving as before

    // The rest go with MX_RETRO_TRIGGER_ALWAYS, and act on what has the line's tag. Scrollers go the way that the line
    // runs, by `speed` times its length each second.
    MX_RETRO_ACTION_SCROLL_CEILING,
    MX_RETRO_ACTION_SCROLL_FLOOR,
    MX_RETRO_ACTION_CARRY, // what stands on the floor
    MX_RETRO_ACTION_SCROLL_FLOOR_AND_CARRY,
    MX_RETRO_ACTION_SCROLL_WALLS,
    MX_RETRO_ACTION_SCROLL_WALLS_BY_OFFSET, // by `speed` times the offset of the line's front
    MX_RETRO_ACTION_SCROLL_BY_OFFSET,       // the same, of the line itself
    MX_RETRO_ACTION_FRICTION,               // a line of more than 100 units makes ice, and a shorter one mud
    MX_RETRO_ACTION_WIND,                   // pushes players as the line runs, half as hard on the ground
    MX_RETRO_ACTION_CURRENT,                // only on the ground or in water
    MX_RETRO_ACTION_POINT_FORCE,            // from a thing of type 5001, or toward one of type 5002
    MX_RETRO_ACTION_TRANSFER_FLOOR_LIGHT,   // from the sector in front of the line
    MX_RETRO_ACTION_TRANSFER_CEILING_LIGHT,
    MX_RETRO_ACTION_TRANSFER_HEIGHTS, // deep water: the floor and the ceiling are drawn at that sector's heights
    MX_RETRO_ACTION_TRANSFER_SKY,     // the line's upper texture
    MX_RETRO_ACTION_TRANSLUCENT,      // gives lines, or with no tag itself, a transparency of `offset`
} MxRetroAction;

// Where a floor, a ceiling or a light goes, before the offset is added.
typedef enum MxRetroTarget {
    MX_RETRO_TARGET_ZERO,
    MX_RETRO_TARGET_FLOOR, // the sector's own
    MX_RETRO_TARGET_CEILING,
    MX_RETRO_TARGET_LOWEST_FLOOR,  // of its neighbours and itself
    MX_RETRO_TARGET_HIGHEST_FLOOR, // of its neighbours, as are the rest
    MX_RETRO_TARGET_NEXT_FLOOR,    // up from its own
    MX_RETRO_TARGET_LOWEST_CEILING,
    MX_RETRO_TARGET_HIGHEST_CEILING,
    MX_RETRO_TARGET_SHORTEST_TEXTURE, // away by the height of the shortest lower, or for a ceiling upper, texture
    MX_RETRO_TARGET_DARKEST,
    MX_RETRO_TARGET_BRIGHTEST,
    MX_RETRO_TARGET_NEXT_LOWER_FLOOR,
    MX_RETRO_TARGET_NEXT_CEILING, // up from its own
    MX_RETRO_TARGET_NEXT_LOWER_CEILING,
    MX_RETRO_TARGET_LINE_FLOOR, // of the sector in front of the line
} MxRetroTarget;

typedef enum MxRetroEffectFlags {
    MX_RETRO_EFFECT_RETURNS = 1,         // after waiting: a door to its floor, anything else to where it was
    MX_RETRO_EFFECT_LOOPS = 2,           // to and fro, waiting at each end; a floor goes up to its highest neighbour
    MX_RETRO_EFFECT_CRUSHES = 4,         // goes on when an actor is in the way, instead of waiting or turning back
    MX_RETRO_EFFECT_TAKES_LINE_FLAT = 8, // at once, from the sector in front of the line
    MX_RETRO_EFFECT_TAKES_NEIGHBOR_FLAT = 16, // on arrival, from a neighbour at that height
    MX_RETRO_EFFECT_FLAT_ON_ARRIVAL = 32,     // the line's flat, too
    MX_RETRO_EFFECT_KEEPS_SECTOR_TYPE = 64,   // which otherwise comes with the flat
    MX_RETRO_EFFECT_CLEARS_SECTOR_TYPE = 128,
    // A target that lies the other way is reached at once, but a lift stays where it is.
    MX_RETRO_EFFECT_GOES_UP = 256,
    MX_RETRO_EFFECT_GOES_DOWN = 512,
    MX_RETRO_EFFECT_SILENT = 1024,          // gives no event of starting, stopping or teleporting
    MX_RETRO_EFFECT_ANY_FLAT = 2048,        // stairs go on over other flats
    MX_RETRO_EFFECT_KEEPS_MOTION = 4096,    // a teleporter turns an actor only as far as its target is turned
    MX_RETRO_EFFECT_REVERSES = 8192,        // a sky is mirrored; a teleporter leads out of the line's back
    MX_RETRO_EFFECT_FOLLOWS_HEIGHT = 16384, // a scroller goes a tic's way for each unit that the front sector moves
    MX_RETRO_EFFECT_ACCELERATES = 32768,    // or gains its speed for each
} MxRetroEffectFlags;

typedef struct MxRetroEffect {
    MxRetroAction action;
    MxRetroTarget target;
    float offset;
    float speed;    // units a second
    float wait;     // seconds
    unsigned flags; // MxRetroEffectFlags
    int thing_id;   // the thing that a teleporter leads to; 0 for any in a sector with the tag
} MxRetroEffect;

typedef enum MxRetroTrigger {
    MX_RETRO_TRIGGER_WALK,   // across it
    MX_RETRO_TRIGGER_SWITCH, // use its front; a texture named SW1... becomes SW2..., and the other way round
    MX_RETRO_TRIGGER_DOOR,   // use its front; it acts on the sector behind it, not on those with its tag
    MX_RETRO_TRIGGER_SHOOT,
    MX_RETRO_TRIGGER_ALWAYS,
} MxRetroTrigger;

typedef enum MxRetroActivators {
    MX_RETRO_ACTIVATORS_PLAYERS,
    MX_RETRO_ACTIVATORS_ALL, // players and enemies
    MX_RETRO_ACTIVATORS_ENEMIES,
} MxRetroActivators;

typedef struct MxRetroLineType {
    int special; // the number that lines have
    MxRetroTrigger trigger;
    bool repeats; // otherwise the line's special becomes 0 once it has worked
    MxRetroActivators activators;
    unsigned keys; // the MxRetroKey bits that are all needed
    MxRetroEffect effect;
    unsigned card_keys, skull_keys; // of `keys`, those that are needed in that form
    bool takes_any_key;             // one of `keys` is enough
    int next_special;               // unless 0, what the line's special becomes once it has worked
} MxRetroLineType;

// Gives the line type of that number in Doom, Boom or MBF21. False if it has none; does not set mx_error().
MX_API bool mx_retro_doom_line_type(int special, MxRetroLineType *type);

MX_END_DECLS

#endif
