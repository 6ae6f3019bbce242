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
    MX_RETRO_ACTION_STOP,   // pauses what loops, until it is started again
    MX_RETRO_ACTION_STAIRS, // each step is `offset` above the last, and lies behind one of its lines with the same flat
    MX_RETRO_ACTION_DONUT,  // a pillar and the pool around it both go to the floor beyond the pool
    MX_RETRO_ACTION_TELEPORT,
    MX_RETRO_ACTION_EXIT,
    MX_RETRO_ACTION_SECRET_EXIT,
    MX_RETRO_ACTION_LIGHT, // to the target, read as a light level
    MX_RETRO_ACTION_BLINK,
    MX_RETRO_ACTION_SCROLL, // the line's front texture, to the left at `speed`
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
    MX_RETRO_TARGET_SHORTEST_TEXTURE, // its floor, plus the height of the shortest lower texture around it
    MX_RETRO_TARGET_DARKEST,
    MX_RETRO_TARGET_BRIGHTEST,
} MxRetroTarget;

typedef enum MxRetroEffectFlags {
    MX_RETRO_EFFECT_RETURNS = 1,         // after waiting: a door to its floor, anything else to where it was
    MX_RETRO_EFFECT_LOOPS = 2,           // to and fro, waiting at each end; a floor goes up to its highest neighbour
    MX_RETRO_EFFECT_CRUSHES = 4,         // goes on when an actor is in the way, instead of waiting or turning back
    MX_RETRO_EFFECT_TAKES_LINE_FLAT = 8, // at once, from the sector in front of the line
    MX_RETRO_EFFECT_TAKES_NEIGHBOR_FLAT = 16, // on arrival, from a neighbour at that height
} MxRetroEffectFlags;

typedef struct MxRetroEffect {
    MxRetroAction action;
    MxRetroTarget target;
    float offset;
    float speed;    // units a second
    float wait;     // seconds
    unsigned flags; // MxRetroEffectFlags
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
} MxRetroLineType;

// Gives Doom's line type of that number. False if it has none; does not set mx_error().
MX_API bool mx_retro_doom_line_type(int special, MxRetroLineType *type);

MX_END_DECLS

#endif
