// The line types of Doom, Boom and MBF21: a row for each effect, with its number for each way of setting it off.
#include "effects.h"
#include "level.h"

// Walk, switch, door and gun; once or repeatedly.
enum {
    W1,
    WR,
    S1,
    SR,
    D1,
    DR,
    G1,
    GR,
    ALWAYS,
    WAY_COUNT
};

typedef struct Row {
    short specials[WAY_COUNT];
    MxRetroEffect effect;
    unsigned keys;
    MxRetroActivators activators;
} Row;

#define DO(...) .effect = __VA_ARGS__
#define ONLY(what, options) DO(EFFECT(what, ZERO, 0, 0, 0, options))
#define FLOOR(where, by, speed, options) DO(EFFECT(MOVE_FLOOR, where, by, speed, 0, options))
#define CEILING(where, by, speed, options) DO(EFFECT(MOVE_CEILING, where, by, speed, 0, options))
#define OPEN(speed) DO(OPEN_DOOR(speed))
#define CLOSE(speed) DO(CLOSE_DOOR(speed))
#define DOOR(speed) DO(RAISE_DOOR(speed, DOOR_WAIT))
#define LIFT(speed, options) DO(EFFECT(MOVE_FLOOR, LOWEST_FLOOR, 0, speed, 3, options))
#define ELEVATOR(where) DO(EFFECT(ELEVATOR, where, 0, 4, 0, 0))
#define LIGHT(where, by) DO(EFFECT(LIGHT, where, by, 0, 0, 0))
#define STOP(where) DO(EFFECT(STOP, where, 0, 0, 0, 0))
#define SCROLLER(special, what, speed, options) \
    { {[ALWAYS] = (special)}, DO(EFFECT(what, ZERO, 0, speed, 0, options)) }
#define SCROLLERS(steady, displaced, accelerated, what, speed)                                          \
    SCROLLER(steady, what, speed, 0), SCROLLER(displaced, what, speed, MX_RETRO_EFFECT_FOLLOWS_HEIGHT), \
        SCROLLER(accelerated, what, speed, MX_RETRO_EFFECT_ACCELERATES)
#define PROPERTY(special, what) SCROLLER(special, what, 0, 0)
#define ENEMIES_TOO .activators = MX_RETRO_ACTIVATORS_ALL
#define ENEMIES_ONLY .activators = MX_RETRO_ACTIVATORS_ENEMIES

// clang-format off
static const Row rows[] = {
    // W1   WR   S1   SR   D1   DR   G1   GR  always
    {{   4,   0,   0,   0,   0,   1}, DOOR(2), ENEMIES_TOO},
    {{   0,  90,  29,  63}, DOOR(2)},
    {{   0,   0,   0,   0,   0,  26}, DOOR(2), .keys = MX_RETRO_KEY_BLUE},
    {{   0,   0,   0,   0,   0,  27}, DOOR(2), .keys = MX_RETRO_KEY_YELLOW},
    {{   0,   0,   0,   0,   0,  28}, DOOR(2), .keys = MX_RETRO_KEY_RED},
    {{ 108, 105, 111, 114,   0, 117}, DOOR(8)},
    {{   2,  86, 103,  61,  31,   0,   0,  46}, OPEN(2)},
    {{   0,   0,   0,   0,  32}, OPEN(2), .keys = MX_RETRO_KEY_BLUE},
    {{   0,   0,   0,   0,  34}, OPEN(2), .keys = MX_RETRO_KEY_YELLOW},
    {{   0,   0,   0,   0,  33}, OPEN(2), .keys = MX_RETRO_KEY_RED},
    {{ 109, 106, 112, 115, 118}, OPEN(8)},
    {{   0,   0, 133,  99}, OPEN(8), .keys = MX_RETRO_KEY_BLUE},
    {{   0,   0, 137, 136}, OPEN(8), .keys = MX_RETRO_KEY_YELLOW},
    {{   0,   0, 135, 134}, OPEN(8), .keys = MX_RETRO_KEY_RED},
    {{   3,  75,  50,  42}, CLOSE(2)},
    {{ 110, 107, 113, 116}, CLOSE(8)},
    {{  16,  76, 175, 196}, DO(DROP_DOOR(2, 30))},

    {{  10,  88}, LIFT(4, RETURNS), ENEMIES_TOO},
    {{   0,   0,  21,  62}, LIFT(4, RETURNS)},
    {{ 121, 120, 122, 123}, LIFT(8, RETURNS)},
    {{  53,  87, 162, 181}, LIFT(1, LOOPS)},
    {{  54,  89, 163, 182}, STOP(FLOOR)},
    {{   0, 212,   0, 211}, ONLY(TOGGLE_FLOOR, CRUSHES | SILENT)},
    {{ 227, 228, 229, 230}, ELEVATOR(NEXT_FLOOR)},
    {{ 231, 232, 233, 234}, ELEVATOR(NEXT_LOWER_FLOOR)},
    {{ 235, 236, 237, 238}, ELEVATOR(LINE_FLOOR)},

    {{  38,  82,  23,  60}, FLOOR(LOWEST_FLOOR, 0, 1, 0)},
    {{  37,  84, 159, 177}, FLOOR(LOWEST_FLOOR, 0, 1, NEIGHBOR_FLAT)},
    {{  19,  83, 102,  45}, FLOOR(HIGHEST_FLOOR, 0, 1, DOWN)},
    {{  36,  98,  71,  70}, FLOOR(HIGHEST_FLOOR, 8, 4, DOWN)},
    {{ 219, 220, 221, 222}, FLOOR(NEXT_LOWER_FLOOR, 0, 1, 0)},
    {{   5,  91, 101,  64,   0,   0,  24}, FLOOR(LOWEST_CEILING, 0, 1, UP)},
    {{  56,  94,  55,  65}, FLOOR(LOWEST_CEILING, -8, 1, UP | CRUSHES)},
    {{ 119, 128,  18,  69}, FLOOR(NEXT_FLOOR, 0, 1, 0)},
    {{ 130, 129, 131, 132}, FLOOR(NEXT_FLOOR, 0, 4, 0)},
    {{  22,  95,  20,  68,   0,   0,  47}, FLOOR(NEXT_FLOOR, 0, 0.5f, LINE_FLAT | CLEARS_TYPE)},
    {{  58,  92, 161, 180}, FLOOR(FLOOR, 24, 1, 0)},
    {{  59,  93, 160, 179}, FLOOR(FLOOR, 24, 1, LINE_FLAT)},
    {{ 143, 148,  15,  66}, FLOOR(FLOOR, 24, 0.5f, LINE_FLAT | KEEPS_TYPE)},
    {{ 144, 149,  14,  67}, FLOOR(FLOOR, 32, 0.5f, LINE_FLAT | CLEARS_TYPE)},
    {{ 142, 147, 140, 178}, FLOOR(FLOOR, 512, 1, 0)},
    {{  30,  96, 158, 176}, FLOOR(SHORTEST_TEXTURE, 0, 1, 0)},
    {{ 153, 154, 189, 190}, ONLY(CHANGE_FLAT, LINE_FLAT)},
    {{ 239, 240, 241,  78}, ONLY(CHANGE_FLAT, NEIGHBOR_FLAT)},
    {{ 146, 155,   9, 191}, DO(EFFECT(DONUT, ZERO, 0, 0.5f, 0, 0))},
    {{   8, 256,   7, 258}, DO(EFFECT(STAIRS, FLOOR, 8, 0.25f, 0, 0))},
    {{ 100, 257, 127, 259}, DO(EFFECT(STAIRS, FLOOR, 16, 4, 0, 0))},

    {{ 145, 152,  41,  43}, CEILING(FLOOR, 0, 1, 0)},
    {{  44,  72, 167, 187}, CEILING(FLOOR, 8, 1, DOWN)},
    {{  40, 151, 166, 186}, CEILING(HIGHEST_CEILING, 0, 1, UP)},
    {{ 199, 201, 203, 205}, CEILING(LOWEST_CEILING, 0, 1, DOWN)},
    {{ 200, 202, 204, 206}, CEILING(HIGHEST_FLOOR, 0, 1, DOWN)},
    {{  25,  73,  49, 184}, DO(CRUSHER(1, 0))},
    {{ 141, 150, 165, 185}, DO(CRUSHER(1, 0))},
    {{   6,  77, 164, 183}, DO(CRUSHER(2, 0))},
    {{  57,  74, 168, 188}, STOP(CEILING)},

    {{  39,  97, 174, 195}, ONLY(TELEPORT, 0), ENEMIES_TOO},
    {{ 125, 126}, ONLY(TELEPORT, 0), ENEMIES_ONLY},
    {{ 207, 208, 209, 210}, ONLY(TELEPORT, SILENT | KEEPS_MOTION), ENEMIES_TOO},
    {{ 268, 269}, ONLY(TELEPORT, SILENT | KEEPS_MOTION), ENEMIES_ONLY},
    {{ 243, 244}, ONLY(TELEPORT_TO_LINE, SILENT), ENEMIES_TOO},
    {{ 266, 267}, ONLY(TELEPORT_TO_LINE, SILENT), ENEMIES_ONLY},
    {{ 262, 263}, ONLY(TELEPORT_TO_LINE, SILENT | REVERSES), ENEMIES_TOO},
    {{ 264, 265}, ONLY(TELEPORT_TO_LINE, SILENT | REVERSES), ENEMIES_ONLY},
    {{  52,   0,  11,   0,   0,   0, 197}, ONLY(EXIT, 0)},
    {{ 124,   0,  51,   0,   0,   0, 198}, ONLY(SECRET_EXIT, 0)},

    {{  35,  79, 170, 139}, LIGHT(ZERO, 35)},
    {{  13,  81, 171, 138}, LIGHT(ZERO, 255)},
    {{  12,  80, 169, 192}, LIGHT(BRIGHTEST, 0)},
    {{ 104, 157, 173, 194}, LIGHT(DARKEST, 0)},
    {{  17, 156, 172, 193}, ONLY(BLINK, 0)},

    SCROLLER(48, SCROLL, 1, 0),
    SCROLLER(85, SCROLL, -1, 0),
    SCROLLER(255, SCROLL_BY_OFFSET, 1, 0),
    SCROLLERS(250, 245, 214, SCROLL_CEILING, 1.0f / 32),
    SCROLLERS(251, 246, 215, SCROLL_FLOOR, 1.0f / 32),
    SCROLLERS(252, 247, 216, CARRY, 1.0f / 32),
    SCROLLERS(253, 248, 217, SCROLL_FLOOR_AND_CARRY, 1.0f / 32),
    SCROLLERS(254, 249, 218, SCROLL_WALLS, 1.0f / 32),
    SCROLLERS(1024, 1025, 1026, SCROLL_WALLS_BY_OFFSET, 1.0f / 8),

    PROPERTY(223, FRICTION),
    PROPERTY(224, WIND),
    PROPERTY(225, CURRENT),
    PROPERTY(226, POINT_FORCE),
    PROPERTY(213, TRANSFER_FLOOR_LIGHT),
    PROPERTY(261, TRANSFER_CEILING_LIGHT),
    PROPERTY(242, TRANSFER_HEIGHTS),
    PROPERTY(272, TRANSFER_SKY),
    {{[ALWAYS] = 271}, ONLY(TRANSFER_SKY, REVERSES)},
    {{[ALWAYS] = 260}, DO(EFFECT(TRANSLUCENT, ZERO, 0.34f, 0, 0, 0))},
};
// clang-format on

bool mx_retro_doom_line_type(int special, MxRetroLineType *type) {
    if (special == 0) return false;
    if (mxi_retro_generalized_line_type(special, type)) return true;
    for (const Row *row = rows; row < rows + MX_COUNT_OF(rows); row++) {
        for (int way = 0; way < WAY_COUNT; way++) {
            if (row->specials[way] != special) continue;
            *type = (MxRetroLineType){special,   (MxRetroTrigger)(way / 2), way % 2 == 1, row->activators,
                                      row->keys, .effect = row->effect};
            return true;
        }
    }
    return false;
}

const MxRetroLineType *mxi_retro_own_line_type(LineTypes own, int special) {
    for (int i = 0; i < own.count && special; i++)
        if (own.items[i].special == special) return &own.items[i];
    return NULL;
}

bool mxi_retro_line_type(LineTypes own, const MxRetroLine *line, MxRetroTrigger preferred, MxRetroLineType *type) {
    const MxRetroLineType *found = mxi_retro_own_line_type(own, line->special);
    if (found) *type = *found;
    return found || (has_hexen_special(line) ? mxi_retro_hexen_line_type(line, preferred, type)
                                             : mx_retro_doom_line_type(line->special, type));
}
