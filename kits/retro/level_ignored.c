// Counts what a map has that the kit does not act on.
#include "level.h"
#include "sector_types.h"

#include <manx/core/log.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_IGNORED = 1024, // different types and fields; any more are not counted
    MAX_SHOWN = 24,     // of each kind, in a warning
    LAST_PLAYER_START = 4,
    DEATHMATCH_START = 11,
};

static bool add_count(NameTable *counts, int kind, MxText name, int count) {
    int before = mxi_retro_names_get(counts, kind, name);
    if (before < 0 && counts->count >= MAX_IGNORED) return true;
    return mxi_retro_names_set(counts, kind, name, mx_max_int(before, 0) + count);
}

bool mxi_retro_note_ignored(NameTable *counts, MxRetroIgnoredKind kind, MxText name) {
    return add_count(counts, (int)kind, name, 1);
}

bool mxi_retro_note_ignored_type(NameTable *counts, MxRetroIgnoredKind kind, int type) {
    char name[16];
    snprintf(name, sizeof name, "%d", type);
    return mxi_retro_note_ignored(counts, kind, mx_text(name));
}

const MxRetroThingKind *mxi_retro_thing_kind(const MxRetroWorldDesc *desc, const MxRetroThing *thing) {
    for (int i = 0; i < desc->thing_kind_count; i++)
        if (desc->thing_kinds[i].type == thing->type) return &desc->thing_kinds[i];
    bool is_foreign = thing->flags & MX_RETRO_THING_FOREIGN && thing->type != MX_RETRO_PLAYER_START;
    return is_foreign ? NULL : mx_retro_doom_thing_kind(thing->type);
}

bool mxi_retro_is_marker(int type) {
    return (type > 0 && type <= LAST_PLAYER_START) || type == DEATHMATCH_START || type == MX_RETRO_TELEPORT_TARGET ||
           type == THING_PUSHER || type == THING_PULLER || type == THING_ZDOOM_MAP_SPOT ||
           type == THING_ZDOOM_RAISED_TELEPORT_TARGET;
}

static bool is_known_sector_type(int special) {
    int type = special & SECTOR_TYPE_MASK;
    return !(special & ~SECTOR_KNOWN_BITS) && type <= SECTOR_FLICKERS && type != 6 && type != 15;
}

bool mxi_retro_count_ignored(const MxRetroWorldDesc *desc, NameTable *counts) {
    const MxRetroLevel *level = desc->level;
    const NameTable *dropped = &level->internal->dropped;
    bool ok = true;
    for (int i = 0; i < dropped->count && ok; i++)
        ok = add_count(counts, dropped->entries[i].space, mx_text(dropped->entries[i].name), dropped->entries[i].value);
    for (int i = 0; i < level->line_count && ok; i++) {
        const MxRetroLine *line = &level->lines[i];
        MxRetroLineType type;
        if (line->special && !mxi_retro_line_type((LineTypes){desc->line_types, desc->line_type_count}, line,
                                                  MX_RETRO_TRIGGER_ALWAYS, &type))
            ok = mxi_retro_note_ignored_type(counts, MX_RETRO_IGNORED_KIND_LINE_TYPE,
                                             line->special - (has_hexen_special(line) ? MX_RETRO_HEXEN_SPECIAL : 0));
    }
    for (int i = 0; i < level->sector_count && ok; i++)
        if (!is_known_sector_type(level->sectors[i].special))
            ok = mxi_retro_note_ignored_type(counts, MX_RETRO_IGNORED_KIND_SECTOR_TYPE, level->sectors[i].special);
    for (int i = 0; i < level->thing_count && ok; i++)
        if (!mxi_retro_is_marker(level->things[i].type) && !mxi_retro_thing_kind(desc, &level->things[i]))
            ok = mxi_retro_note_ignored_type(counts, MX_RETRO_IGNORED_KIND_THING_TYPE, level->things[i].type);
    return ok;
}

static void warn_of_kind(const MxRetroLevel *level, const NameTable *counts, int kind, const char *noun) {
    char list[MAX_SHOWN * (MX_RETRO_MAX_NAME + 20)] = "";
    int found = 0;
    for (int i = 0; i < counts->count; i++) {
        const NameEntry *entry = &counts->entries[i];
        if (entry->space != kind || found++ >= MAX_SHOWN) continue;
        size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%s (%d)", length ? ", " : "", entry->name, entry->value);
    }
    if (found > 0)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: ignored %s, with their counts: %s%s", level->internal->place.string, noun,
               list, found > MAX_SHOWN ? ", and more that `manx inspect` lists" : "");
}

bool mxi_retro_warn_of_ignored(const MxRetroWorldDesc *desc) {
    static const char *const nouns[] = {"line types", "sector types", "thing types", "fields"};
    if (!desc->level->internal->has_unreported_file) return true;
    NameTable counts = {0};
    bool is_counted = mxi_retro_count_ignored(desc, &counts);
    for (int kind = 0; kind < MX_COUNT_OF(nouns) && is_counted; kind++)
        warn_of_kind(desc->level, &counts, kind, nouns[kind]);
    mxi_retro_names_free(&counts);
    desc->level->internal->has_unreported_file = !is_counted;
    return is_counted;
}
