// What is known of a map from outside it: its title, its sky, where its exits lead, and what its bosses' deaths do.
// Doom's rules go by the map's name, and a UMAPINFO lump (revision 2.2) overrides them.
#include "level.h"
#include "scanner.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_VALUES = 3,           // of a key that is acted on
    MAX_INFO_SIZE = 16 << 20, // bytes in all the lumps
};

// clang-format off
static const struct {
    const char *map; // NULL for every map
    BossAction action;
} doom_boss_actions[] = {
    {"E1M8", {3003, 23, 666}}, {"E2M8", {16, 11, 0}},    {"E3M8", {7, 11, 0}},     {"E4M6", {16, 112, 666}},
    {"E4M8", {7, 23, 666}},    {"MAP07", {67, 23, 666}}, {"MAP07", {68, 30, 667}},
    {NULL, {72, 103, 666}},    {NULL, {88, 11, 0}},
};

static const struct {
    const char *name;
    int type;
} monsters[] = {
    {"ZombieMan", 3004},  {"ShotgunGuy", 9},      {"ChaingunGuy", 65},   {"DoomImp", 3001},    {"Demon", 3002},
    {"Spectre", 58},      {"LostSoul", 3006},     {"Cacodemon", 3005},   {"HellKnight", 69},   {"BaronOfHell", 3003},
    {"Arachnotron", 68},  {"PainElemental", 71},  {"Revenant", 66},      {"Fatso", 67},        {"Archvile", 64},
    {"Cyberdemon", 16},   {"SpiderMastermind", 7}, {"WolfensteinSS", 84}, {"CommanderKeen", 72}, {"BossBrain", 88},
    {"ExplosiveBarrel", 2035},
};
// clang-format on

typedef struct Name {
    char string[9];
} Name;

// "" unless the WAD has the map.
static Name existing(const MxWad *wad, const char *name) {
    Name found = {""};
    if (mx_wad_find_lump(wad, MX_WAD_NAMESPACE_MAPS, name))
        mxi_retro_copy_name(found.string, sizeof found.string, mx_text(name));
    return found;
}

static Name episode_map(const MxWad *wad, int episode, int map) {
    return existing(wad, (const char[]){'E', (char)('0' + episode), 'M', (char)('0' + map), '\0'});
}

static Name numbered_map(const MxWad *wad, int number) {
    char name[16];
    snprintf(name, sizeof name, "MAP%02d", number);
    return existing(wad, name);
}

static bool is_digit(char letter) {
    return letter >= '1' && letter <= '9';
}

// An episode's end leads on to the next episode, and a map with a name of its own to the next in the WAD.
static void follow_doom(MxRetroLevel *level, const MxWad *wad) {
    static const int after_secret[] = {4, 6, 7, 3};
    const char *name = level->name;
    Name next = {""}, secret = {""};
    int number;
    if (strlen(name) == 4 && name[0] == 'E' && is_digit(name[1]) && name[2] == 'M' && is_digit(name[3])) {
        int episode = name[1] - '0', map = name[3] - '0';
        bool ends = map == 8 || (map == 9 && episode > MX_COUNT_OF(after_secret));
        next = ends ? episode_map(wad, episode + 1, 1)
                    : episode_map(wad, episode, map == 9 ? after_secret[episode - 1] : map + 1);
        secret = episode_map(wad, episode, 9);
    } else if (strncmp(name, "MAP", 3) == 0 && mx_text_parse_int(mx_text(name + 3), &number)) {
        if (number != 30) next = numbered_map(wad, number == 31 || number == 32 ? 16 : number + 1);
        secret = numbered_map(wad, number == 31 ? 32 : 31);
    } else {
        const MxWadMap *after = mx_wad_map(wad, (int)(mx_wad_find_map(wad, name) - mx_wad_map(wad, 0)) + 1);
        if (after) next = existing(wad, after->name);
    }
    memcpy(level->next_map, next.string, sizeof next.string);
    memcpy(level->secret_map, secret.string[0] ? secret.string : next.string, sizeof secret.string);
    LevelInternal *internal = level->internal;
    for (int i = 0; i < MX_COUNT_OF(doom_boss_actions); i++)
        if (!doom_boss_actions[i].map || strcmp(doom_boss_actions[i].map, name) == 0)
            internal->boss_actions[internal->boss_action_count++] = doom_boss_actions[i].action;
}

// The level's own entry, as it is read.
typedef struct Entry {
    MxRetroLevel *level;
    bool has_secret_map, has_boss_action;
} Entry;

static bool add_boss_action(Entry *entry, const Token *values) {
    LevelInternal *internal = entry->level->internal;
    // Its own replace those that go by its name, but not those that every map has.
    if (!entry->has_boss_action || mx_text_equals_ignore_case(values[0].text, "clear")) {
        internal->boss_action_count = 0;
        for (int i = 0; i < MX_COUNT_OF(doom_boss_actions); i++)
            if (!doom_boss_actions[i].map)
                internal->boss_actions[internal->boss_action_count++] = doom_boss_actions[i].action;
    }
    entry->has_boss_action = true;
    BossAction action = {0};
    for (int i = 0; i < MX_COUNT_OF(monsters); i++)
        if (mx_text_equals_ignore_case(values[0].text, monsters[i].name)) action.thing_type = monsters[i].type;
    bool is_whole = action.thing_type && mx_text_parse_int(values[1].text, &action.special) &&
                    mx_text_parse_int(values[2].text, &action.tag) && internal->boss_action_count < MAX_BOSS_ACTIONS;
    if (is_whole) internal->boss_actions[internal->boss_action_count++] = action;
    return is_whole || mx_text_equals_ignore_case(values[0].text, "clear");
}

static bool ends_game(MxText key, Token value) {
    return mx_text_equals_ignore_case(key, "endpic") ||
           (mx_text_equals_ignore_case(value.text, "true") &&
            (mx_text_equals_ignore_case(key, "endgame") || mx_text_equals_ignore_case(key, "endbunny") ||
             mx_text_equals_ignore_case(key, "endcast")));
}

static bool apply_key(Entry *entry, MxText key, const Token *values) {
    MxRetroLevel *level = entry->level;
    if (mx_text_equals_ignore_case(key, "levelname")) {
        mxi_retro_copy_token(level->title, sizeof level->title, values[0]);
    } else if (mx_text_equals_ignore_case(key, "skytexture")) {
        level->sky_texture = mxi_retro_level_texture(level, values[0].text);
        return level->sky_texture >= 0;
    } else if (mx_text_equals_ignore_case(key, "next")) {
        mxi_retro_copy_name(level->next_map, sizeof level->next_map, values[0].text);
    } else if (mx_text_equals_ignore_case(key, "nextsecret")) {
        mxi_retro_copy_name(level->secret_map, sizeof level->secret_map, values[0].text);
        entry->has_secret_map = true;
    } else if (ends_game(key, values[0])) {
        level->next_map[0] = '\0';
    } else if (!mx_text_equals_ignore_case(key, "bossaction") || !add_boss_action(entry, values)) {
        return mxi_retro_note_ignored(&level->internal->dropped, MX_RETRO_IGNORED_KIND_FIELD, key);
    }
    return true;
}

// Reads `key = value, value` up to the closing brace. `entry` is NULL for another map's.
static bool read_keys(Scanner *scanner, Entry *entry) {
    Token next = mxi_retro_next_token(scanner);
    while (!is_mark(next, '}')) {
        Token key = next, values[MAX_VALUES] = {{0}};
        if (key.kind != TOKEN_WORD) return mxi_retro_fail_expecting(scanner, "a key or \"}\"", key);
        next = mxi_retro_next_token(scanner);
        if (!is_mark(next, '=')) return mxi_retro_fail_expecting(scanner, "\"=\"", next);
        for (int count = 0; count == 0 || is_mark(next, ','); count++) {
            Token value = mxi_retro_next_token(scanner);
            if (value.kind != TOKEN_WORD && value.kind != TOKEN_STRING)
                return mxi_retro_fail_expecting(scanner, "a value", value);
            if (count < MAX_VALUES) values[count] = value;
            next = mxi_retro_next_token(scanner);
        }
        if (entry && !apply_key(entry, key.text, values)) return false;
    }
    if (entry && !entry->has_secret_map)
        memcpy(entry->level->secret_map, entry->level->next_map, sizeof entry->level->secret_map);
    return true;
}

static bool read_entries(Scanner *scanner, MxRetroLevel *level) {
    for (Token word = mxi_retro_next_token(scanner); word.kind != TOKEN_END; word = mxi_retro_next_token(scanner)) {
        if (!mx_text_equals_ignore_case(word.text, "map")) return mxi_retro_fail_expecting(scanner, "\"MAP\"", word);
        Token name = mxi_retro_next_token(scanner), brace = mxi_retro_next_token(scanner);
        if (!is_mark(brace, '{')) return mxi_retro_fail_expecting(scanner, "a map's name and \"{\"", brace);
        Entry entry = {.level = level};
        if (!read_keys(scanner, mx_text_equals_ignore_case(name.text, level->name) ? &entry : NULL)) return false;
    }
    return true;
}

// A map is still worth playing when this lump is damaged.
static bool read_lump(MxRetroLevel *level, const MxWadLump *lump) {
    Place place = mxi_wad_place(lump->file, lump->name);
    char *text = mxi_retro_decode_text(lump->bytes, place.string);
    bool was_read = text && read_entries(&(Scanner){place.string, text, 1}, level);
    mx_free(text);
    if (was_read) return true;
    if (mxi_retro_ran_out_of_memory() || level->sky_texture < 0) return false;
    mx_log(MX_LOG_LEVEL_WARNING, "%s; left out the rest of the lump", mx_error());
    return true;
}

bool mxi_retro_read_map_info(MxRetroLevel *level, const MxWad *wad) {
    follow_doom(level, wad);
    size_t size = 0;
    for (int i = 0; i < mx_wad_lump_count(wad); i++) {
        const MxWadLump *lump = mx_wad_lump(wad, i);
        if (!is_global_lump(lump, "UMAPINFO")) continue;
        size += lump->bytes.size + sizeof(Place);
        if (size > MAX_INFO_SIZE)
            return mx_error_set_at(lump->file, 0, "more than %d bytes of UMAPINFO", MAX_INFO_SIZE);
        if (!read_lump(level, lump)) return false;
    }
    if (size > 0) return true;
    const MxWadLump *other = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "ZMAPINFO");
    if (!other) other = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "MAPINFO");
    return !other ||
           mxi_retro_note_ignored(&level->internal->dropped, MX_RETRO_IGNORED_KIND_FIELD, mx_text(other->name));
}
