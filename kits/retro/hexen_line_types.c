// The specials of Hexen and ZDoom that move a floor, a ceiling or an actor. A line gives each five arguments. The first
// is mostly the tag, and the second the speed in eighths of a unit a tic.
#include "effects.h"
#include "level.h"

enum {
    DOOR_LOCKED_RAISE = 13,
    TELEPORT = 70,
    TELEPORT_NO_FOG = 71,
    LINE_SET_IDENTIFICATION = 121,
    TELEPORT_NO_STOP = 154,
    GENERIC_FLOOR = 200,
    GENERIC_CEILING = 201,
    GENERIC_DOOR = 202,
    GENERIC_LIFT = 203,
    TRANSLUCENT_LINE = 208,
    TELEPORT_LINE = 215,
    MAX_ARGUMENT = 1 << 15,
    AT_ONCE = 1 << 20, // units a tic
};

typedef struct Row {
    int special;
    MxRetroEffect effect;  // its speed, if not 0, is used instead of the line's
    int offset_at, factor; // the argument, or 0 for none, that is added so many times to the offset
    int wait_at, tics;     // the same for the wait
} Row;

#define FLOOR(where, by, options) EFFECT(MOVE_FLOOR, where, by, 0, 0, options)
#define CEILING(where, by, options) EFFECT(MOVE_CEILING, where, by, 0, 0, options)
#define ONLY(what, options) EFFECT(what, ZERO, 0, 0, 0, options)
#define BY(argument, times) .offset_at = (argument), .factor = (times)
#define WAITS(times) .wait_at = 2, .tics = (times)

// clang-format off
static const Row rows[] = {
    { 10, .effect = CLOSE_DOOR(0)},
    { 11, .effect = OPEN_DOOR(0)},
    { 12, RAISE_DOOR(0, 0), WAITS(1)},
    { 13, RAISE_DOOR(0, 0), WAITS(1)},
    {249, DROP_DOOR(0, 0), WAITS(8)},

    { 20, FLOOR(FLOOR, 0, 0), BY(2, -1)},
    { 23, FLOOR(FLOOR, 0, 0), BY(2, 1)},
    { 36, FLOOR(FLOOR, 0, 0), BY(2, -8)},
    { 35, FLOOR(FLOOR, 0, 0), BY(2, 8)},
    { 66, EFFECT(MOVE_FLOOR, FLOOR, 0, AT_ONCE, 0, 0), BY(2, -8)},
    { 67, EFFECT(MOVE_FLOOR, FLOOR, 0, AT_ONCE, 0, 0), BY(2, 8)},
    { 37, FLOOR(ZERO, 0, 0), BY(2, 1)},
    { 68, FLOOR(ZERO, 0, 0), BY(2, 8)},
    { 21, .effect = FLOOR(LOWEST_FLOOR, 0, 0)},
    { 22, .effect = FLOOR(NEXT_LOWER_FLOOR, 0, 0)},
    { 24, .effect = FLOOR(HIGHEST_FLOOR, 0, UP)},
    { 25, .effect = FLOOR(NEXT_FLOOR, 0, 0)},
    { 28, .effect = FLOOR(CEILING, -8, UP | CRUSHES)},
    {238, .effect = FLOOR(LOWEST_CEILING, 0, UP)},
    {239, FLOOR(FLOOR, 0, LINE_FLAT), BY(2, 1)},
    {240, .effect = FLOOR(SHORTEST_TEXTURE, 0, 0)},
    {241, .effect = FLOOR(LOWEST_FLOOR, 0, NEIGHBOR_FLAT)},
    {242, FLOOR(HIGHEST_FLOOR, -128, DOWN), BY(2, 1)},
    {235, .effect = ONLY(CHANGE_FLAT, LINE_FLAT)},
    {236, .effect = ONLY(CHANGE_FLAT, NEIGHBOR_FLAT)},
    {250, .effect = ONLY(DONUT, 0)},
    {217, EFFECT(STAIRS, FLOOR, 0, 0, 0, 0), BY(2, 1)},

    { 60, FLOOR(LOWEST_FLOOR, 8, LOOPS), WAITS(1)},
    {207, FLOOR(LOWEST_FLOOR, 0, LOOPS), BY(3, 1), WAITS(1)},
    { 61, .effect = EFFECT(STOP, FLOOR, 0, 0, 0, 0)},
    { 62, FLOOR(LOWEST_FLOOR, 8, RETURNS | DOWN), WAITS(1)},
    {206, FLOOR(LOWEST_FLOOR, 0, RETURNS | DOWN), BY(3, 1), WAITS(1)},
    { 63, FLOOR(FLOOR, 0, RETURNS), BY(3, -8), WAITS(1)},
    { 64, FLOOR(HIGHEST_FLOOR, 0, RETURNS | UP), WAITS(1)},
    { 65, FLOOR(FLOOR, 0, RETURNS), BY(3, 8), WAITS(1)},
    {172, FLOOR(NEXT_FLOOR, 0, RETURNS), WAITS(1)},
    {228, .effect = FLOOR(NEXT_FLOOR, 0, LINE_FLAT | CLEARS_TYPE)},
    {230, FLOOR(FLOOR, 0, LINE_FLAT | KEEPS_TYPE), BY(2, 8)},
    {231, .effect = ONLY(TOGGLE_FLOOR, CRUSHES | SILENT)},

    { 95, EFFECT(ELEVATOR, FLOOR, 0, 0, 0, 0), BY(2, -1)},
    { 96, EFFECT(ELEVATOR, FLOOR, 0, 0, 0, 0), BY(2, 1)},
    {245, .effect = EFFECT(ELEVATOR, NEXT_FLOOR, 0, 0, 0, 0)},
    {246, .effect = EFFECT(ELEVATOR, LINE_FLOOR, 0, 0, 0, 0)},
    {247, .effect = EFFECT(ELEVATOR, NEXT_LOWER_FLOOR, 0, 0, 0, 0)},

    { 40, CEILING(CEILING, 0, 0), BY(2, -1)},
    { 41, CEILING(CEILING, 0, 0), BY(2, 1)},
    {199, CEILING(CEILING, 0, 0), BY(2, -8)},
    {198, CEILING(CEILING, 0, 0), BY(2, 8)},
    {193, EFFECT(MOVE_CEILING, CEILING, 0, AT_ONCE, 0, 0), BY(2, -8)},
    {194, EFFECT(MOVE_CEILING, CEILING, 0, AT_ONCE, 0, 0), BY(2, 8)},
    { 47, CEILING(ZERO, 0, 0), BY(2, 1)},
    { 69, CEILING(ZERO, 0, 0), BY(2, 8)},
    {192, .effect = CEILING(HIGHEST_FLOOR, 0, DOWN)},
    {252, .effect = CEILING(NEXT_CEILING, 0, 0)},
    {253, .effect = CEILING(LOWEST_CEILING, 0, DOWN)},
    {254, .effect = CEILING(FLOOR, 0, 0)},
    { 42, .effect = CRUSHER(0, 0)},
    { 43, .effect = CEILING(FLOOR, 8, CRUSHES)},
    { 45, .effect = CEILING(FLOOR, 8, CRUSHES | RETURNS)},
    { 44, .effect = EFFECT(STOP, CEILING, 0, 0, 0, 0)},

    { 70, .effect = ONLY(TELEPORT, 0)},
    { 71, .effect = ONLY(TELEPORT, SILENT)},
    {154, .effect = ONLY(TELEPORT, 0)},
    {215, .effect = ONLY(TELEPORT_TO_LINE, SILENT)},
    { 74, .effect = ONLY(EXIT, 0)},
    { 75, .effect = ONLY(EXIT, 0)},
    {243, .effect = ONLY(EXIT, 0)},
    {244, .effect = ONLY(SECRET_EXIT, 0)},
    {112, ONLY(LIGHT, 0), BY(1, 1)},

    {100, .effect = ONLY(SCROLL, 0)},
    {101, .effect = ONLY(SCROLL, REVERSES)},
    {225, .effect = EFFECT(SCROLL_BY_OFFSET, ZERO, 0, 1, 0, 0)},
    {208, .effect = ONLY(TRANSLUCENT, 0)},
    {209, .effect = ONLY(TRANSFER_HEIGHTS, 0)},
    {210, .effect = ONLY(TRANSFER_FLOOR_LIGHT, 0)},
    {211, .effect = ONLY(TRANSFER_CEILING_LIGHT, 0)},
};
// clang-format on

void mxi_retro_aim_hexen_line(MxRetroLine *line) {
    int special = line->special - MX_RETRO_HEXEN_SPECIAL;
    bool names_itself = special == LINE_SET_IDENTIFICATION || special == TELEPORT_LINE || special == TRANSLUCENT_LINE;
    if (names_itself && line->id <= 0 && line->arguments[0] > 0) line->id = line->arguments[0];
    if (special == LINE_SET_IDENTIFICATION) line->special = 0;
    bool has_second = special == TELEPORT || special == TELEPORT_NO_STOP || special == TELEPORT_LINE;
    line->tag = line->arguments[special == TELEPORT_NO_FOG ? 2 : has_second];
}

// A lock that no key of Doom's fits gets one that no thing gives.
static void set_lock(MxRetroLineType *type, int lock) {
    if (lock >= 1 && lock <= 6) {
        mxi_retro_set_lock(type, lock, false);
    } else if (lock >= 129 && lock <= 134) {
        mxi_retro_set_lock(type, lock - 128, true);
    } else if (lock == 100 || lock == 101 || lock == 229) {
        mxi_retro_set_lock(type, lock == 100 ? 0 : 7, lock == 229);
    } else if (lock != 0) {
        type->keys = 1u << 31;
    }
}

// The targets after "by an amount" are in the order of Boom's, and the flags say what its other fields do.
static bool decode_generic_plane(bool is_floor, const int *arguments, MxRetroEffect *effect) {
    int target = arguments[3], flags = arguments[4];
    if (target < 0 || target > 6) return false;
    int boom = (is_floor ? 0x6000 : 0x4000) | (target == 0 ? 6 : target - 1) << 7 | (flags & 3) << 10 |
               (flags & 4) << 3 | (flags & 8) << 3 | (flags & 16) << 8;
    MxRetroLineType type;
    mxi_retro_generalized_line_type(boom, &type);
    *effect = type.effect;
    effect->speed = 0;
    if (target == 0) effect->offset = (float)(flags & 8 ? arguments[2] : -arguments[2]);
    return true;
}

static MxRetroEffect generic_lift(const int *arguments) {
    const MxRetroEffect kinds[] = {FLOOR(FLOOR, (float)(8 * arguments[4]), RETURNS), FLOOR(LOWEST_FLOOR, 0, RETURNS),
                                   FLOOR(NEXT_LOWER_FLOOR, 0, RETURNS), FLOOR(LOWEST_CEILING, 0, RETURNS | DOWN),
                                   FLOOR(LOWEST_FLOOR, 0, LOOPS)};
    MxRetroEffect effect = kinds[arguments[3] >= 0 && arguments[3] < MX_COUNT_OF(kinds) ? arguments[3] : 0];
    effect.wait = (float)(8 * arguments[2]) * TIC;
    return effect;
}

static void apply_row(const Row *row, const int *arguments, MxRetroEffect *effect) {
    *effect = row->effect;
    float offset = (float)(arguments[row->offset_at] * row->factor);
    bool is_negative = effect->target == MX_RETRO_TARGET_ZERO && row->offset_at == 2 && arguments[3];
    effect->offset += is_negative ? -offset : offset;
    effect->wait = (float)(arguments[row->wait_at] * row->tics) * TIC;
}

static bool decode(int special, const int *arguments, MxRetroLineType *type) {
    MxRetroEffect *effect = &type->effect;
    if (special == GENERIC_FLOOR || special == GENERIC_CEILING)
        return decode_generic_plane(special == GENERIC_FLOOR, arguments, effect);
    if (special == GENERIC_DOOR) {
        *effect = mxi_retro_door_effect(arguments[2], 0, (float)(8 * arguments[3]) * TIC);
        set_lock(type, arguments[4]);
        return true;
    }
    if (special == GENERIC_LIFT) {
        *effect = generic_lift(arguments);
        return true;
    }
    const Row *row = rows;
    while (row < rows + MX_COUNT_OF(rows) && row->special != special) row++;
    if (row == rows + MX_COUNT_OF(rows)) return false;
    apply_row(row, arguments, effect);
    if (special == DOOR_LOCKED_RAISE) set_lock(type, arguments[3]);
    if (special == DOOR_LOCKED_RAISE && arguments[2] == 0) effect->flags &= ~(unsigned)RETURNS;
    if (special == TELEPORT_NO_FOG && arguments[1] != 1) effect->flags |= KEEPS_MOTION;
    if (special == TELEPORT_LINE && arguments[2]) effect->flags |= REVERSES;
    if (special == TRANSLUCENT_LINE) effect->offset = 1 - (float)arguments[1] / UINT8_MAX;
    if (effect->action == MX_RETRO_ACTION_TELEPORT) effect->thing_id = arguments[0];
    if (effect->action == MX_RETRO_ACTION_SCROLL)
        effect->speed = (float)(effect->flags & REVERSES ? -arguments[0] : arguments[0]) / 64 * TICS_PER_SECOND;
    return true;
}

static void choose_trigger(const MxRetroLine *line, MxRetroTrigger preferred, MxRetroLineType *type) {
    const unsigned walks = MX_RETRO_ACTIVATION_PLAYER_WALKS | MX_RETRO_ACTIVATION_ENEMY_WALKS,
                   uses = MX_RETRO_ACTIVATION_PLAYER_USES | MX_RETRO_ACTIVATION_ENEMY_USES,
                   enemies = MX_RETRO_ACTIVATION_ENEMY_WALKS | MX_RETRO_ACTIVATION_ENEMY_USES;
    unsigned wanted = preferred == MX_RETRO_TRIGGER_WALK    ? walks
                      : preferred == MX_RETRO_TRIGGER_SHOOT ? MX_RETRO_ACTIVATION_SHOT
                                                            : uses;
    unsigned ways = line->activation & wanted ? line->activation & wanted : line->activation;
    if (ways & uses) {
        type->trigger = line->tag ? MX_RETRO_TRIGGER_SWITCH : MX_RETRO_TRIGGER_DOOR;
        ways &= uses;
    } else {
        type->trigger = ways & walks ? MX_RETRO_TRIGGER_WALK : MX_RETRO_TRIGGER_SHOOT;
        ways &= ways & walks ? walks : MX_RETRO_ACTIVATION_SHOT;
    }
    if (!ways) type->trigger = MX_RETRO_TRIGGER_ALWAYS; // which, for what moves, is never
    if (ways & enemies) type->activators = ways & ~enemies ? MX_RETRO_ACTIVATORS_ALL : MX_RETRO_ACTIVATORS_ENEMIES;
}

bool mxi_retro_hexen_line_type(const MxRetroLine *line, MxRetroTrigger preferred, MxRetroLineType *type) {
    int arguments[MX_COUNT_OF(line->arguments)];
    for (int i = 0; i < MX_COUNT_OF(arguments); i++)
        arguments[i] = mx_clamp_int(line->arguments[i], -MAX_ARGUMENT, MAX_ARGUMENT);
    *type = (MxRetroLineType){.special = line->special, .repeats = line->activation & MX_RETRO_ACTIVATION_REPEATS};
    if (!decode(line->special - MX_RETRO_HEXEN_SPECIAL, arguments, type)) return false;
    MxRetroAction action = type->effect.action;
    if (action == MX_RETRO_ACTION_SCROLL || action >= MX_RETRO_ACTION_SCROLL_CEILING) {
        type->trigger = MX_RETRO_TRIGGER_ALWAYS;
        return true;
    }
    if (type->effect.speed == 0) type->effect.speed = (float)arguments[1] / 8 * TICS_PER_SECOND;
    choose_trigger(line, preferred, type);
    bool needs_no_sector =
        action == MX_RETRO_ACTION_TELEPORT || action == MX_RETRO_ACTION_EXIT || action == MX_RETRO_ACTION_SECRET_EXIT;
    if (needs_no_sector && type->trigger == MX_RETRO_TRIGGER_DOOR) type->trigger = MX_RETRO_TRIGGER_SWITCH;
    return true;
}
