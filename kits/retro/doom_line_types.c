// Doom's line types: a row for each effect, with its number for each way of setting it off.
#include "units.h"

#include <manx/retro/line_type.h>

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

#define SPEED(units_a_tic) ((units_a_tic)*TICS_PER_SECOND)
#define EFFECT(what, where, by, units_a_tic, seconds, options) \
    .effect = {MX_RETRO_ACTION_##what, MX_RETRO_TARGET_##where, by, SPEED(units_a_tic), seconds, options}
#define ONLY(what) EFFECT(what, ZERO, 0, 0, 0, 0)
#define FLOOR(where, by, speed, options) EFFECT(MOVE_FLOOR, where, by, speed, 0, options)
#define CEILING(where, by, speed, options) EFFECT(MOVE_CEILING, where, by, speed, 0, options)
#define OPEN(speed) CEILING(LOWEST_CEILING, -4, speed, 0)
#define CLOSE(speed) CEILING(FLOOR, 0, speed, 0)
#define DOOR(speed) EFFECT(MOVE_CEILING, LOWEST_CEILING, -4, speed, 150 * TIC, MX_RETRO_EFFECT_RETURNS)
#define LIFT(speed, options) EFFECT(MOVE_FLOOR, LOWEST_FLOOR, 0, speed, 3, options)
#define CRUSHER(speed) CEILING(FLOOR, 8, speed, MX_RETRO_EFFECT_LOOPS | MX_RETRO_EFFECT_CRUSHES)
#define LIGHT(where, by) EFFECT(LIGHT, where, by, 0, 0, 0)
#define LINE_FLAT MX_RETRO_EFFECT_TAKES_LINE_FLAT
#define ENEMIES_TOO .activators = MX_RETRO_ACTIVATORS_ALL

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
    {{  16,  76}, EFFECT(MOVE_CEILING, FLOOR, 0, 2, 30, MX_RETRO_EFFECT_RETURNS)},

    {{  10,  88}, LIFT(4, MX_RETRO_EFFECT_RETURNS), ENEMIES_TOO},
    {{   0,   0,  21,  62}, LIFT(4, MX_RETRO_EFFECT_RETURNS)},
    {{ 121, 120, 122, 123}, LIFT(8, MX_RETRO_EFFECT_RETURNS)},
    {{  53,  87}, LIFT(1, MX_RETRO_EFFECT_LOOPS)},
    {{  54,  89}, ONLY(STOP)},

    {{  38,  82,  23,  60}, FLOOR(LOWEST_FLOOR, 0, 1, 0)},
    {{  37,  84}, FLOOR(LOWEST_FLOOR, 0, 1, MX_RETRO_EFFECT_TAKES_NEIGHBOR_FLAT)},
    {{  19,  83, 102,  45}, FLOOR(HIGHEST_FLOOR, 0, 1, 0)},
    {{  36,  98,  71,  70}, FLOOR(HIGHEST_FLOOR, 8, 4, 0)},
    {{   5,  91, 101,  64,   0,   0,  24}, FLOOR(LOWEST_CEILING, 0, 1, 0)},
    {{  56,  94,  55,  65}, FLOOR(LOWEST_CEILING, -8, 1, MX_RETRO_EFFECT_CRUSHES)},
    {{ 119, 128,  18,  69}, FLOOR(NEXT_FLOOR, 0, 1, 0)},
    {{ 130, 129, 131, 132}, FLOOR(NEXT_FLOOR, 0, 4, 0)},
    {{  22,  95,  20,  68,   0,   0,  47}, FLOOR(NEXT_FLOOR, 0, 0.5f, LINE_FLAT)},
    {{  58,  92}, FLOOR(FLOOR, 24, 1, 0)},
    {{  59,  93}, FLOOR(FLOOR, 24, 1, LINE_FLAT)},
    {{   0,   0,  15,  66}, FLOOR(FLOOR, 24, 0.5f, LINE_FLAT)},
    {{   0,   0,  14,  67}, FLOOR(FLOOR, 32, 0.5f, LINE_FLAT)},
    {{   0,   0, 140}, FLOOR(FLOOR, 512, 1, 0)},
    {{  30,  96}, FLOOR(SHORTEST_TEXTURE, 0, 1, 0)},
    {{   0,   0,   9}, EFFECT(DONUT, ZERO, 0, 0.5f, 0, 0)},
    {{   8,   0,   7}, EFFECT(STAIRS, FLOOR, 8, 0.25f, 0, 0)},
    {{ 100,   0, 127}, EFFECT(STAIRS, FLOOR, 16, 4, 0, 0)},

    {{   0,   0,  41,  43}, CEILING(FLOOR, 0, 1, 0)},
    {{  44,  72}, CEILING(FLOOR, 8, 1, 0)},
    {{  40}, CEILING(HIGHEST_CEILING, 0, 1, 0)},
    {{  25,  73,  49}, CRUSHER(1)},
    {{ 141}, CRUSHER(1)},
    {{   6,  77}, CRUSHER(2)},
    {{  57,  74}, ONLY(STOP)},

    {{  39,  97}, ONLY(TELEPORT), ENEMIES_TOO},
    {{ 125, 126}, ONLY(TELEPORT), .activators = MX_RETRO_ACTIVATORS_ENEMIES},
    {{  52,   0,  11}, ONLY(EXIT)},
    {{ 124,   0,  51}, ONLY(SECRET_EXIT)},

    {{  35,  79,   0, 139}, LIGHT(ZERO, 35)},
    {{  13,  81,   0, 138}, LIGHT(ZERO, 255)},
    {{  12,  80}, LIGHT(BRIGHTEST, 0)},
    {{ 104}, LIGHT(DARKEST, 0)},
    {{  17}, ONLY(BLINK)},

    {{[ALWAYS] = 48}, EFFECT(SCROLL, ZERO, 0, 1, 0, 0)},
    {{[ALWAYS] = 85}, EFFECT(SCROLL, ZERO, 0, -1, 0, 0)},
};
// clang-format on

bool mx_retro_doom_line_type(int special, MxRetroLineType *type) {
    for (const Row *row = rows; row < rows + MX_COUNT_OF(rows) && special; row++) {
        for (int way = 0; way < WAY_COUNT; way++) {
            if (row->specials[way] != special) continue;
            *type = (MxRetroLineType){special,    (MxRetroTrigger)(way / 2), way % 2 == 1, row->activators, row->keys,
                                      row->effect};
            return true;
        }
    }
    return false;
}
