// How Doom's things look, for exploring its levels.
#include <manx/retro/actor.h>
#include <manx/retro/line_type.h>

#define KIND(number, name, letters, size, tall, options) \
    { .type = (number), .sprite = (name), .frames = (letters), .radius = (size), .height = (tall), .flags = (options) }
#define MONSTER(number, name, letters) KIND(number, name, letters, 20, 56, 0)
#define ITEM(number, name, letters, options) KIND(number, name, letters, 20, 16, MX_RETRO_ACTOR_PICK_UP | (options))
#define KEY(number, name, color, is_skull) \
    { number, name, "AB", 20, 16, MX_RETRO_ACTOR_PICK_UP, MX_RETRO_KEY_##color, 0.3f, .is_skull_key = (is_skull) }
#define OBSTACLE(number, name, letters, options) KIND(number, name, letters, 16, 48, MX_RETRO_ACTOR_SOLID | (options))
#define LITTER(number, name, letters) KIND(number, name, letters, 16, 16, 0)
#define HANGING(number, name, letters, tall, options) \
    KIND(number, name, letters, 16, tall, MX_RETRO_ACTOR_HANGS | (options))
#define BRIGHT MX_RETRO_ACTOR_BRIGHT
#define SOLID MX_RETRO_ACTOR_SOLID

// clang-format off
static const MxRetroThingKind kinds[] = {
    KIND(MX_RETRO_PLAYER_START, NULL, NULL, 16, 56, SOLID | MX_RETRO_ACTOR_SHOOTABLE | MX_RETRO_ACTOR_PLAYER),

    MONSTER(7, "SPID", "AABB"),    MONSTER(9, "SPOS", "AABB"),    MONSTER(16, "CYBR", "AABB"),
    MONSTER(58, "SARG", "AABB"),   MONSTER(64, "VILE", "AABB"),   MONSTER(65, "CPOS", "AABB"),
    MONSTER(66, "SKEL", "AABB"),   MONSTER(67, "FATT", "AABB"),   MONSTER(68, "BSPI", "AABB"),
    MONSTER(69, "BOS2", "AABB"),   MONSTER(71, "PAIN", "A"),      MONSTER(84, "SSWV", "AABB"),
    MONSTER(88, "BBRN", "A"),      MONSTER(3001, "TROO", "AABB"), MONSTER(3002, "SARG", "AABB"),
    MONSTER(3003, "BOSS", "AABB"), MONSTER(3004, "POSS", "AABB"), MONSTER(3005, "HEAD", "A"),
    KIND(3006, "SKUL", "AABB", 16, 56, BRIGHT),
    HANGING(72, "KEEN", "A", 72, 0),

    KEY(5, "BKEY", BLUE, false), KEY(6, "YKEY", YELLOW, false), KEY(13, "RKEY", RED, false),
    KEY(40, "BSKU", BLUE, true), KEY(39, "YSKU", YELLOW, true), KEY(38, "RSKU", RED, true),

    ITEM(82, "SGN2", "A", 0),   ITEM(2001, "SHOT", "A", 0), ITEM(2002, "MGUN", "A", 0), ITEM(2003, "LAUN", "A", 0),
    ITEM(2004, "PLAS", "A", 0), ITEM(2005, "CSAW", "A", 0), ITEM(2006, "BFUG", "A", 0), ITEM(8, "BPAK", "A", 0),
    ITEM(17, "CELP", "A", 0),   ITEM(2007, "CLIP", "A", 0), ITEM(2008, "SHEL", "A", 0), ITEM(2010, "ROCK", "A", 0),
    ITEM(2046, "BROK", "A", 0), ITEM(2047, "CELL", "A", 0), ITEM(2048, "AMMO", "A", 0), ITEM(2049, "SBOX", "A", 0),
    ITEM(2011, "STIM", "A", 0), ITEM(2012, "MEDI", "A", 0), ITEM(2018, "ARM1", "AB", 0), ITEM(2019, "ARM2", "AB", 0),
    ITEM(2014, "BON1", "ABCDCB", 0),      ITEM(2015, "BON2", "ABCDCB", 0),      ITEM(83, "MEGA", "ABCD", BRIGHT),
    ITEM(2013, "SOUL", "ABCDCB", BRIGHT), ITEM(2022, "PINV", "ABCD", BRIGHT),   ITEM(2023, "PSTR", "A", BRIGHT),
    ITEM(2024, "PINS", "ABCD", BRIGHT),   ITEM(2025, "SUIT", "A", BRIGHT),      ITEM(2026, "PMAP", "ABCDCB", BRIGHT),
    ITEM(2045, "PVIS", "AB", BRIGHT),

    // Barrels cannot be shot out of the way here, so they do not block it.
    KIND(2035, "BAR1", "AB", 10, 42, 0),
    KIND(54, "TRE2", "A", 32, 96, SOLID),
    OBSTACLE(25, "POL1", "A", 0),         OBSTACLE(26, "POL6", "AB", 0),        OBSTACLE(27, "POL4", "A", 0),
    OBSTACLE(28, "POL2", "A", 0),         OBSTACLE(29, "POL3", "AB", BRIGHT),   OBSTACLE(30, "COL1", "A", 0),
    OBSTACLE(31, "COL2", "A", 0),         OBSTACLE(32, "COL3", "A", 0),         OBSTACLE(33, "COL4", "A", 0),
    OBSTACLE(35, "CBRA", "A", BRIGHT),    OBSTACLE(36, "COL5", "AABB", 0),      OBSTACLE(37, "COL6", "A", 0),
    OBSTACLE(41, "CEYE", "ABCB", BRIGHT), OBSTACLE(42, "FSKU", "ABC", BRIGHT),  OBSTACLE(43, "TRE1", "A", 0),
    OBSTACLE(44, "TBLU", "ABCD", BRIGHT), OBSTACLE(45, "TGRN", "ABCD", BRIGHT), OBSTACLE(46, "TRED", "ABCD", BRIGHT),
    OBSTACLE(47, "SMIT", "A", 0),         OBSTACLE(48, "ELEC", "A", 0),         OBSTACLE(55, "SMBT", "ABCD", BRIGHT),
    OBSTACLE(56, "SMGT", "ABCD", BRIGHT), OBSTACLE(57, "SMRT", "ABCD", BRIGHT), OBSTACLE(70, "FCAN", "ABC", BRIGHT),
    OBSTACLE(85, "TLMP", "ABCD", BRIGHT), OBSTACLE(86, "TLP2", "ABCD", BRIGHT), OBSTACLE(2028, "COLU", "A", BRIGHT),

    KIND(34, "CAND", "A", 16, 16, BRIGHT),
    LITTER(10, "PLAY", "W"), LITTER(12, "PLAY", "W"), LITTER(15, "PLAY", "N"), LITTER(18, "POSS", "L"),
    LITTER(19, "SPOS", "L"), LITTER(20, "TROO", "M"), LITTER(21, "SARG", "N"), LITTER(22, "HEAD", "L"),
    LITTER(24, "POL5", "A"), LITTER(79, "POB1", "A"), LITTER(80, "POB2", "A"), LITTER(81, "BRS1", "A"),

    HANGING(49, "GOR1", "ABCB", 68, SOLID), HANGING(50, "GOR2", "A", 84, SOLID), HANGING(51, "GOR3", "A", 84, SOLID),
    HANGING(52, "GOR4", "A", 68, SOLID),    HANGING(53, "GOR5", "A", 52, SOLID), HANGING(59, "GOR2", "A", 84, 0),
    HANGING(60, "GOR4", "A", 68, 0),        HANGING(61, "GOR3", "A", 52, 0),     HANGING(62, "GOR5", "A", 52, 0),
    HANGING(63, "GOR1", "ABCB", 68, 0),     HANGING(73, "HDB1", "A", 88, SOLID), HANGING(74, "HDB2", "A", 88, SOLID),
    HANGING(75, "HDB3", "A", 64, SOLID),    HANGING(76, "HDB4", "A", 64, SOLID), HANGING(77, "HDB5", "A", 64, SOLID),
    HANGING(78, "HDB6", "A", 64, SOLID),
};
// clang-format on

const MxRetroThingKind *mx_retro_doom_thing_kind(int type) {
    for (int i = 0; i < MX_COUNT_OF(kinds); i++)
        if (kinds[i].type == type) return &kinds[i];
    return NULL;
}
