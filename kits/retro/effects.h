// Short ways to write effects, for the tables of line types. Speeds are in units a tic, and waits in seconds.
#ifndef MANX_KITS_RETRO_EFFECTS_H
#define MANX_KITS_RETRO_EFFECTS_H

#include "units.h"

#include <manx/retro/line_type.h>

enum {
    RETURNS = MX_RETRO_EFFECT_RETURNS,
    LOOPS = MX_RETRO_EFFECT_LOOPS,
    CRUSHES = MX_RETRO_EFFECT_CRUSHES,
    LINE_FLAT = MX_RETRO_EFFECT_TAKES_LINE_FLAT,
    NEIGHBOR_FLAT = MX_RETRO_EFFECT_TAKES_NEIGHBOR_FLAT,
    KEEPS_TYPE = MX_RETRO_EFFECT_KEEPS_SECTOR_TYPE,
    CLEARS_TYPE = MX_RETRO_EFFECT_CLEARS_SECTOR_TYPE,
    UP = MX_RETRO_EFFECT_GOES_UP,
    DOWN = MX_RETRO_EFFECT_GOES_DOWN,
    SILENT = MX_RETRO_EFFECT_SILENT,
    KEEPS_MOTION = MX_RETRO_EFFECT_KEEPS_MOTION,
    REVERSES = MX_RETRO_EFFECT_REVERSES,
    ALL_KEYS = MX_RETRO_KEY_BLUE | MX_RETRO_KEY_YELLOW | MX_RETRO_KEY_RED,
};

#define DOOR_WAIT (150 * TIC)

#define EFFECT(what, where, by, units_a_tic, seconds, options) \
    { MX_RETRO_ACTION_##what, MX_RETRO_TARGET_##where, by, (units_a_tic)*TICS_PER_SECOND, seconds, options, 0 }
#define OPEN_DOOR(speed) EFFECT(MOVE_CEILING, LOWEST_CEILING, -4, speed, 0, UP)
#define CLOSE_DOOR(speed) EFFECT(MOVE_CEILING, FLOOR, 0, speed, 0, 0)
#define RAISE_DOOR(speed, wait) EFFECT(MOVE_CEILING, LOWEST_CEILING, -4, speed, wait, RETURNS | UP)
#define DROP_DOOR(speed, wait) EFFECT(MOVE_CEILING, FLOOR, 0, speed, wait, RETURNS)
#define CRUSHER(speed, options) EFFECT(MOVE_CEILING, FLOOR, 8, speed, 0, LOOPS | CRUSHES | (options))

// The effects that Boom's generalized types and ZDoom's generic specials share. `kind` is 0 to open and close, 1 to
// open, 2 to close and open, or 3 to close.
MxRetroEffect mxi_retro_door_effect(int kind, float speed, float wait);

// `lock` is 0 for any key; 1 to 3 for the red, blue or yellow card; 4 to 6 for those skulls; or 7 for all.
void mxi_retro_set_lock(MxRetroLineType *type, int lock, bool takes_either_form);

#endif
