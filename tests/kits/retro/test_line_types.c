// What each line type moves, how far and how fast, when a player sets it off. The values are the Boom reference's.
#include "yard.h"

#include <stdlib.h>

enum {
    BLUE = MX_RETRO_KEY_BLUE,
    YELLOW = MX_RETRO_KEY_YELLOW,
    RED = MX_RETRO_KEY_RED,
    OPEN = LOWEST_CEILING - 4,
    OWN = MOVED,
};

static bool is_tried[1027];

#define DOOR(speed, wait) \
    { CEILING, OPEN, speed, wait, OWN_FLOOR, .ceiling = OWN_FLOOR }
#define LIFT(speed) \
    { FLOOR, LOWEST_FLOOR, speed, 105, OWN_FLOOR }
#define CRUSHER(speed) \
    { CEILING, OWN_FLOOR + 8, speed, 1, OWN_CEILING, true }
#define TAKES(sector, sector_type) .flat = 1 + (sector), .type = (sector_type)

typedef struct Case {
    const char *types; // each as its trigger and its number
    Motion motion;
    unsigned key;
    int flat, type;
} Case;

// clang-format off
static const Case cases[] = {
    {"DR1 SR63 S129 WR90 W14", DOOR(2, 150)},
    {"DR117 SR114 S1111 WR105 W1108", DOOR(8, 150)},
    {"D131 SR61 S1103 WR86 W12 GR46", DOOR(2, 0)},
    {"D1118 SR115 S1112 WR106 W1109", DOOR(8, 0)},
    {"SR42 S150 WR75 W13", {CEILING, OWN_FLOOR, 2}},
    {"SR116 S1113 WR107 W1110", {CEILING, OWN_FLOOR, 8}},
    {"SR196 S1175 WR76 W116", {CEILING, OWN_FLOOR, 2, 1050, OWN_CEILING}},
    {"DR26", DOOR(2, 150), BLUE}, {"DR28", DOOR(2, 150), RED}, {"DR27", DOOR(2, 150), YELLOW},
    {"D132", DOOR(2, 0), BLUE}, {"D133", DOOR(2, 0), RED}, {"D134", DOOR(2, 0), YELLOW},
    {"SR99 S1133", DOOR(8, 0), BLUE}, {"SR134 S1135", DOOR(8, 0), RED}, {"SR136 S1137", DOOR(8, 0), YELLOW},

    {"SR60 S123 WR82 W138", {FLOOR, LOWEST_FLOOR, 1}},
    {"SR177 S1159 WR84 W137", {FLOOR, LOWEST_FLOOR, 1}, TAKES(ROOM, 100 + ROOM)},
    {"SR69 S118 WR128 W1119", {FLOOR, HIGHER_FLOOR, 1}},
    {"SR132 S1131 WR129 W1130", {FLOOR, HIGHER_FLOOR, 4}},
    {"SR222 S1221 WR220 W1219", {FLOOR, LOWER_FLOOR, 1}},
    {"SR64 S1101 WR91 W15 G124", {FLOOR, LOWEST_CEILING, 1}},
    {"SR65 S155 WR94 W156", {FLOOR, LOWEST_CEILING - 8, 1}},
    {"SR45 S1102 WR83 W119", {FLOOR, HIGHEST_FLOOR, 1, .floor = 180}},
    {"SR70 S171 WR98 W136", {FLOOR, HIGHEST_FLOOR + 8, 4, .floor = 180}},
    {"SR180 S1161 WR92 W158", {FLOOR, OWN_FLOOR + 24, 1}},
    {"SR179 S1160 WR93 W159", {FLOOR, OWN_FLOOR + 24, 1}, TAKES(ROOM, 100 + ROOM)},
    {"SR176 S1158 WR96 W130", {FLOOR, OWN_FLOOR + TEXTURE_HEIGHT, 1}},
    {"SR178 S1140 WR147 W1142", {FLOOR, OWN_FLOOR + 512, 1, .ceiling = 600}},
    {"SR190 S1189 WR154 W1153", {FLOOR, OWN_FLOOR, 1}, TAKES(ROOM, 100 + ROOM)},
    {"SR78 S1241 WR240 W1239", {FLOOR, HIGHER_FLOOR, 1, .floor = HIGHER_FLOOR}, TAKES(EAST, 100 + EAST)},

    {"SR43 S141 WR152 W1145", {CEILING, OWN_FLOOR, 1}},
    {"SR186 S1166 WR151 W140", {CEILING, HIGHEST_CEILING, 1}},
    {"SR187 S1167 WR72 W144", {CEILING, OWN_FLOOR + 8, 1}},
    {"SR205 S1203 WR201 W1199", {CEILING, LOWEST_CEILING, 1}},
    {"SR206 S1204 WR202 W1200", {CEILING, HIGHEST_FLOOR, 1}},

    {"SR66 S115 WR148 W1143", {FLOOR, OWN_FLOOR + 24, 0.5f}, TAKES(ROOM, OWN_TYPE)},
    {"SR67 S114 WR149 W1144", {FLOOR, OWN_FLOOR + 32, 0.5f}, TAKES(ROOM, 0)},
    {"SR68 S120 WR95 W122 G147", {FLOOR, HIGHER_FLOOR, 0.5f}, TAKES(ROOM, 0)},
    {"SR181 S1162 WR87 W153", {FLOOR, LOWEST_FLOOR, 1, 105, HIGHEST_FLOOR, true}},
    {"SR62 S121 WR88 W110", LIFT(4)},
    {"SR123 S1122 WR120 W1121", LIFT(8)},
    {"SR211 WR212", {FLOOR, OWN_CEILING, AT_ONCE}},
    {"SR184 S149 WR73 W125 SR185 S1165 WR150 W1141", CRUSHER(1)},
    {"SR183 S1164 WR77 W16", CRUSHER(2)},
    {"SR258 S17 WR256 W18", {FLOOR, OWN_FLOOR + 8, 0.25f}},
    {"SR259 S1127 WR257 W1100", {FLOOR, OWN_FLOOR + 16, 4}},
    {"SR230 S1229 WR228 W1227", {BOTH, HIGHER_FLOOR, 4}},
    {"SR234 S1233 WR232 W1231", {BOTH, LOWER_FLOOR, 4}},
    {"SR238 S1237 WR236 W1235", {BOTH, LOWEST_FLOOR, 4}},
};
// clang-format on

typedef struct Type {
    char way;
    bool repeats;
    int special;
} Type;

static bool next_type(const char **list, Type *type) {
    *list += strspn(*list, " ");
    if (!**list) return false;
    char *end;
    *type = (Type){(*list)[0], (*list)[1] == 'R', (int)strtol(*list + 2, &end, 10)};
    *list = end;
    is_tried[type->special] = true;
    return true;
}

static void use_type(Type type) {
    trigger_line->special = type.special;
    set_off(type.way);
    expect((trigger_line->special != 0) == type.repeats, "whether it repeats", type.special);
}

static void each_fixed_type_moves_as_the_reference_says(void **state) {
    for (const Case *row = cases; row < cases + MX_COUNT_OF(cases); row++) {
        Type type;
        for (const char *list = row->types; next_type(&list, &type);) {
            build_yard(type.way, row->motion.floor, row->motion.ceiling);
            if (row->key) {
                me()->keys = ~row->key;
                trigger_line->special = type.special;
                set_off(type.way);
                pass(0.1f);
                expect(last_events[MX_RETRO_EVENT_TYPE_LOCKED].keys == row->key, "the lock", type.special);
                expect(level->sectors[MOVED].ceiling == OWN_FLOOR, "it opened with no key", type.special);
            }
            me()->keys = row->key;
            use_type(type);
            expect_motion(row->motion, type.special);
            expect_flat(FLOOR, row->flat ? row->flat - 1 : OWN, row->flat ? row->type : OWN_TYPE, type.special);
        }
    }
}

static void stoppers_pause_their_own_kind(void **state) {
    const char *const lists[] = {"SR182 S1163 WR89 W154", "SR188 S1168 WR74 W157"};
    for (int i = 0; i < 4; i++) {
        bool stops_ceilings = i / 2, is_ceiling = i % 2;
        Type type;
        for (const char *list = lists[stops_ceilings]; next_type(&list, &type);) {
            build_yard(type.way, 0, 0);
            MxRetroLineType loop;
            assert_true(mx_retro_doom_line_type(is_ceiling ? 73 : 87, &loop));
            assert_true(mx_retro_world_start_effect(world, &loop.effect, 1));
            trigger_line->special = type.special;
            set_off(type.way);
            pass(0.5f);
            bool is_still = level->sectors[MOVED].floor == OWN_FLOOR && level->sectors[MOVED].ceiling == OWN_CEILING;
            expect(is_still == (stops_ceilings == is_ceiling), "what it stops", type.special);
        }
    }
}

static void lights_and_donuts_and_exits_work(void **state) {
    static const struct {
        const char *types;
        int light;
    } lights[] = {{"SR139 S1170 WR79 W135", 35},
                  {"SR138 S1171 WR81 W113", 255},
                  {"SR192 S1169 WR80 W112", 180},
                  {"SR194 S1173 WR157 W1104 SR193 S1172 WR156 W117", 100}}; // the last four blink
    Type type;
    for (int i = 0; i < MX_COUNT_OF(lights); i++) {
        for (const char *list = lights[i].types; next_type(&list, &type);) {
            build_yard(type.way, 0, 0);
            use_type(type);
            for (int k = 0; k < 12 && level->sectors[MOVED].light != lights[i].light; k++) pass(1.0f / 70);
            expect(level->sectors[MOVED].light == lights[i].light, "the light", type.special);
        }
    }
    for (const char *list = "SR191 S19 WR155 W1146"; next_type(&list, &type);) {
        build_yard(type.way, 0, 0);
        level->sectors[PORCH].floor = 8; // the room is the pool, and the porch lies beyond it
        use_type(type);
        expect_motion((Motion){FLOOR, 8, 0.5f}, type.special);
        assert_true(level->sectors[ROOM].floor == 8);
    }
    for (const char *list = "S111 W152 G1197 S151 W1124 G1198"; next_type(&list, &type);) {
        build_yard(type.way, 0, 0);
        use_type(type);
        pass(0.1f);
        bool is_secret = type.special == 51 || type.special == 124 || type.special == 198;
        expect(event_counts[is_secret ? MX_RETRO_EVENT_TYPE_SECRET_EXIT : MX_RETRO_EVENT_TYPE_EXIT] == 1, "the exit",
               type.special);
    }
}

// The teleporters and the lines that always act are in test_boom.c and test_renderer.c.
static void no_type_is_left_untried(void **state) {
    static const int elsewhere[][2] = {{39, 39},   {48, 48},   {85, 85},   {97, 97},    {125, 126},
                                       {174, 174}, {195, 195}, {207, 210}, {213, 218},  {223, 226},
                                       {242, 255}, {260, 269}, {271, 272}, {1024, 1026}};
    for (int i = 0; i < MX_COUNT_OF(elsewhere); i++)
        for (int special = elsewhere[i][0]; special <= elsewhere[i][1]; special++) is_tried[special] = true;
    for (int special = 0; special < 0x2F80; special++) {
        MxRetroLineType type;
        expect(mx_retro_doom_line_type(special, &type) == (special < MX_COUNT_OF(is_tried) && is_tried[special]),
               "untried", special);
    }
}

static int bits(int special, int mask) {
    return (special & mask) / (mask & -mask);
}

// Each choice of the other fields, with the eight triggers in turn.
static void for_each_generalized(int first, int end, void (*check)(Type type, float slowest_times)) {
    for (int fields = first; fields < end; fields += 8) {
        int trigger = (fields / 8 + fields / 64 + fields / 512) % 8;
        check((Type){"WSGD"[trigger / 2], trigger % 2, fields + trigger}, (float)(1 << bits(fields, 0x18)));
    }
}

static void check_plane(Type type, float speed) {
    bool is_floor = type.special >= 0x6000, up = type.special & 0x40, is_numeric = type.special & 0x20;
    const int way = up ? 1 : -1, own = is_floor ? OWN_FLOOR : OWN_CEILING;
    const int floors[][2] = {{HIGHEST_FLOOR, SOUTH},
                             {LOWEST_FLOOR, ROOM},
                             {up ? HIGHER_FLOOR : LOWER_FLOOR, up ? EAST : NORTH},
                             {LOWEST_CEILING, ROOM},
                             {OWN_CEILING, OWN},
                             {own + way * TEXTURE_HEIGHT, OWN},
                             {own + way * 24, OWN},
                             {own + way * 32, up ? EAST : OWN}};
    const int ceilings[][2] = {{HIGHEST_CEILING, SOUTH},
                               {LOWEST_CEILING, ROOM},
                               {up ? HIGHER_CEILING : LOWER_CEILING, up ? EAST : NORTH},
                               {HIGHEST_FLOOR, SOUTH},
                               {OWN_FLOOR, OWN},
                               {own + way * TEXTURE_HEIGHT, OWN},
                               {own + way * 24, OWN},
                               {own + way * 32, up ? EAST : OWN}};
    const int *target = (is_floor ? floors : ceilings)[bits(type.special, 0x380)];
    build_yard(type.way, 0, 0);
    use_type(type);
    Plane plane = is_floor ? FLOOR : CEILING;
    expect_motion((Motion){plane, (float)target[0], (target[0] > own) == up ? speed : AT_ONCE}, type.special);
    int change = bits(type.special, 0xC00), model = !change ? OWN : is_numeric ? target[1] : ROOM;
    expect_flat(plane, model, model == OWN || change == 2 ? OWN_TYPE : change == 1 ? 0 : 100 + model, type.special);
}

static void check_door(Type type, float speed) {
    bool is_locked = type.special < 0x3C00;
    int kind = bits(type.special, is_locked ? 0x20 : 0x60);
    int wait = is_locked ? 150 : (int[]){35, 150, 300, 1050}[bits(type.special, 0x300)];
    const Motion motions[] = {DOOR(2 * speed, wait),
                              DOOR(2 * speed, 0),
                              {CEILING, OWN_FLOOR, 2 * speed, wait, OWN_CEILING},
                              {CEILING, OWN_FLOOR, 2 * speed}};
    build_yard(type.way, 0, motions[kind].ceiling);
    use_type(type);
    expect_motion(motions[kind], type.special);
}

static void check_lift(Type type, float speed) {
    int target = bits(type.special, 0x300), wait = (int[]){35, 105, 175, 350}[bits(type.special, 0xC0)];
    float floor = target == 2 ? 180 : OWN_FLOOR;
    build_yard(type.way, floor, 0);
    use_type(type);
    expect_motion((Motion){FLOOR, (float[]){LOWEST_FLOOR, LOWER_FLOOR, LOWEST_CEILING, LOWEST_FLOOR}[target], 2 * speed,
                           wait, target == 3 ? HIGHEST_FLOOR : floor, target == 3},
                  type.special);
}

static void check_stairs(Type type, float speed) {
    float step = (float[]){4, 8, 16, 24}[bits(type.special, 0xC0)] * (type.special & 0x100 ? 1.0f : -1.0f);
    build_yard(type.way, 0, 0);
    use_type(type);
    if (type.repeats) expect(trigger_line->special == (type.special ^ 0x100), "the next direction", type.special);
    expect_motion((Motion){FLOOR, OWN_FLOOR + step, speed < 4 ? speed / 4 : speed / 2}, type.special);
    int followers = 0;
    for (int i = NORTH; i <= SOUTH; i++) followers += level->sectors[i].floor == OWN_FLOOR + 2 * step;
    if (step != 16 && step != -8) // which a neighbour is at already
        expect(followers == bits(type.special, 0x200), "the next step", type.special);
}

static void check_crusher(Type type, float speed) {
    build_yard(type.way, 0, 0);
    use_type(type);
    pass(1.0f / 70);
    expect(event_counts[MX_RETRO_EVENT_TYPE_CEILING_START] == !(type.special & 0x40), "its sound", type.special);
    expect_motion((Motion)CRUSHER(speed), type.special);
}

static void each_generalized_type_follows_its_fields(void **state) {
    for_each_generalized(0x2F80, 0x3000, check_crusher);
    for_each_generalized(0x3000, 0x3400, check_stairs);
    for_each_generalized(0x3400, 0x3800, check_lift);
    for_each_generalized(0x3800, 0x4000, check_door);
    for_each_generalized(0x4000, 0x8000, check_plane);
}

static void generalized_locks_tell_cards_from_skulls(void **state) {
    // The lock, whether either form will do, the cards and skulls that are held, and whether it opens.
    static const unsigned locks[][5] = {{0, 0, 0, 0, 0},        {0, 0, 0, YELLOW, 1}, {1, 0, RED, 0, 1},
                                        {1, 0, 0, RED, 0},      {1, 1, 0, RED, 1},    {2, 0, BLUE, 0, 1},
                                        {3, 0, BLUE, 0, 0},     {3, 0, YELLOW, 0, 1}, {4, 0, RED, 0, 0},
                                        {5, 0, 0, BLUE, 1},     {6, 1, YELLOW, 0, 1}, {7, 1, RED | BLUE, YELLOW, 1},
                                        {7, 1, RED, YELLOW, 0}, {7, 0, 7, 3, 0},      {7, 0, 7, 7, 1}};
    for (int i = 0; i < MX_COUNT_OF(locks); i++) {
        const unsigned *lock = locks[i];
        build_yard('D', 0, OWN_FLOOR);
        trigger_line->special = (int)(0x3807 | lock[0] << 6 | lock[1] << 9);
        me()->keys = lock[2] | lock[3];
        me()->card_only_keys = lock[2] & ~lock[3];
        me()->skull_only_keys = lock[3] & ~lock[2];
        expect(mx_retro_actor_use(world, player) == lock[4], "the lock", trigger_line->special);
    }
}

// The special, its arguments after the tag, and what it does. A speed of 16 is two units a tic.
// clang-format off
static const struct {
    int special, arguments[4];
    Motion motion;
} hexen_cases[] = {
    {10, {16}, {CEILING, OWN_FLOOR, 2}},
    {11, {16}, DOOR(2, 0)},
    {12, {32, 70}, DOOR(4, 70)},
    {13, {16, 70, 130}, DOOR(2, 70)},
    {13, {16, 0, 1}, DOOR(2, 0)},
    {249, {16, 10}, {CEILING, OWN_FLOOR, 2, 80, OWN_CEILING}},
    {202, {16, 0, 10}, DOOR(2, 80)},
    {202, {16, 3}, {CEILING, OWN_FLOOR, 2}},
    {20, {8, 30}, {FLOOR, OWN_FLOOR - 30, 1}},
    {23, {8, 30}, {FLOOR, OWN_FLOOR + 30, 1}},
    {36, {8, 3}, {FLOOR, OWN_FLOOR - 24, 1}},
    {35, {8, 3}, {FLOOR, OWN_FLOOR + 24, 1}},
    {66, {0, 3}, {FLOOR, OWN_FLOOR - 24, AT_ONCE}},
    {67, {0, 3}, {FLOOR, OWN_FLOOR + 24, AT_ONCE}},
    {37, {16, 10, 1}, {FLOOR, -10, 2}},
    {68, {16, 10}, {FLOOR, 80, 2}},
    {21, {16}, {FLOOR, LOWEST_FLOOR, 2}},
    {22, {16}, {FLOOR, LOWER_FLOOR, 2}},
    {24, {16}, {FLOOR, HIGHEST_FLOOR, 2}},
    {25, {16}, {FLOOR, HIGHER_FLOOR, 2}},
    {28, {16}, {FLOOR, OWN_CEILING - 8, 2}},
    {238, {16}, {FLOOR, LOWEST_CEILING, 2}},
    {239, {16, 12}, {FLOOR, OWN_FLOOR + 12, 2}},
    {240, {16}, {FLOOR, OWN_FLOOR + TEXTURE_HEIGHT, 2}},
    {241, {16}, {FLOOR, LOWEST_FLOOR, 2}},
    {242, {16, 136}, {FLOOR, HIGHEST_FLOOR + 8, 2, .floor = 180}},
    {200, {16, 20, 0, 8}, {FLOOR, OWN_FLOOR + 20, 2}},
    {200, {16, 0, 3, 0}, {FLOOR, LOWER_FLOOR, 2}},
    {217, {16, 12}, {FLOOR, OWN_FLOOR + 12, 2}},
    {250, {4, 4}, {FLOOR, LOWEST_FLOOR, 0.5f}},
    {60, {16, 20}, {FLOOR, LOWEST_FLOOR + 8, 2, 20, HIGHEST_FLOOR, true}},
    {207, {16, 20, 4}, {FLOOR, LOWEST_FLOOR + 4, 2, 20, HIGHEST_FLOOR, true}},
    {62, {32, 105}, {FLOOR, LOWEST_FLOOR + 8, 4, 105, OWN_FLOOR}},
    {206, {32, 105, 0}, LIFT(4)},
    {63, {16, 20, 2}, {FLOOR, OWN_FLOOR - 16, 2, 20, OWN_FLOOR}},
    {64, {16, 20}, {FLOOR, HIGHEST_FLOOR, 2, 20, OWN_FLOOR}},
    {65, {16, 20, 2}, {FLOOR, OWN_FLOOR + 16, 2, 20, OWN_FLOOR}},
    {172, {16, 20}, {FLOOR, HIGHER_FLOOR, 2, 20, OWN_FLOOR}},
    {203, {16, 5, 2}, {FLOOR, LOWER_FLOOR, 2, 40, OWN_FLOOR}},
    {228, {16}, {FLOOR, HIGHER_FLOOR, 2}},
    {230, {16, 3}, {FLOOR, OWN_FLOOR + 24, 2}},
    {231, {0}, {FLOOR, OWN_CEILING, AT_ONCE}},
    {95, {16, 30}, {BOTH, OWN_FLOOR - 30, 2}},
    {96, {16, 30}, {BOTH, OWN_FLOOR + 30, 2}},
    {245, {16}, {BOTH, HIGHER_FLOOR, 2}},
    {246, {16}, {BOTH, LOWEST_FLOOR, 2}},
    {247, {16}, {BOTH, LOWER_FLOOR, 2}},
    {40, {16, 30}, {CEILING, OWN_CEILING - 30, 2}},
    {41, {16, 30}, {CEILING, OWN_CEILING + 30, 2}},
    {199, {16, 3}, {CEILING, OWN_CEILING - 24, 2}},
    {198, {16, 3}, {CEILING, OWN_CEILING + 24, 2}},
    {193, {0, 3}, {CEILING, OWN_CEILING - 24, AT_ONCE}},
    {194, {0, 3}, {CEILING, OWN_CEILING + 24, AT_ONCE}},
    {47, {16, 100}, {CEILING, 100, 2}},
    {69, {16, 30}, {CEILING, 240, 2}},
    {192, {16}, {CEILING, HIGHEST_FLOOR, 2}},
    {252, {16}, {CEILING, HIGHER_CEILING, 2}},
    {253, {16}, {CEILING, LOWEST_CEILING, 2}},
    {254, {16}, {CEILING, OWN_FLOOR, 2}},
    {201, {16, 0, 1, 8}, {CEILING, HIGHEST_CEILING, 2}},
    {42, {16}, CRUSHER(2)},
    {43, {16}, {CEILING, OWN_FLOOR + 8, 2}},
    {45, {16}, {CEILING, OWN_FLOOR + 8, 2, 1, OWN_CEILING}},
};
// clang-format on

static void give_hexen_special(char way, int special, const int arguments[4]) {
    trigger_line->special = MX_RETRO_HEXEN_SPECIAL + special;
    trigger_line->activation = way == 'W'   ? MX_RETRO_ACTIVATION_PLAYER_WALKS
                               : way == 'G' ? MX_RETRO_ACTIVATION_SHOT
                                            : MX_RETRO_ACTIVATION_PLAYER_USES;
    trigger_line->arguments[0] = trigger_line->tag;
    memcpy(trigger_line->arguments + 1, arguments, 4 * sizeof(int));
}

static void each_hexen_special_follows_its_arguments(void **state) {
    for (int i = 0; i < 4 * MX_COUNT_OF(hexen_cases); i++) {
        char way = "WSGD"[i % 4];
        Motion motion = hexen_cases[i / 4].motion;
        build_yard(way, motion.floor, motion.ceiling);
        give_hexen_special(way, hexen_cases[i / 4].special, hexen_cases[i / 4].arguments);
        set_off(way);
        expect_motion(motion, hexen_cases[i / 4].special);
    }
    static const int exits[] = {74, 75, 243, 244};
    for (int i = 0; i < MX_COUNT_OF(exits); i++) {
        build_yard('S', 0, 0);
        trigger_line->tag = 0;
        give_hexen_special('S', exits[i], (int[4]){0});
        set_off('S');
        pass(0.1f);
        assert_int_equal(event_counts[exits[i] == 244 ? MX_RETRO_EVENT_TYPE_SECRET_EXIT : MX_RETRO_EVENT_TYPE_EXIT], 1);
    }
    build_yard('D', 0, OWN_FLOOR);
    give_hexen_special('D', 13, (int[4]){16, 70, 130});
    me()->keys = RED | YELLOW;
    assert_false(mx_retro_actor_use(world, player));
}

TEST_MAIN_WITH(NULL, clean_up, cmocka_unit_test(each_fixed_type_moves_as_the_reference_says),
               cmocka_unit_test(stoppers_pause_their_own_kind), cmocka_unit_test(lights_and_donuts_and_exits_work),
               cmocka_unit_test(no_type_is_left_untried), cmocka_unit_test(each_generalized_type_follows_its_fields),
               cmocka_unit_test(generalized_locks_tell_cards_from_skulls),
               cmocka_unit_test(each_hexen_special_follows_its_arguments))
