// The stored form of an action map's bindings:
//
//     bindings 1
//     jump = Space, Pad A
#include "input/actions/actions.h"

#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <stdio.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    HEADER_CAPACITY = 32
};

bool mxi_binding_list_parse(MxText text, MxiBindingList *list) {
    MxiBindingList parsed = {0};
    while (text.size > 0) {
        MxText item;
        mx_text_split(text, ',', &item, &text);
        item = mx_text_trim(item);
        if (item.size == 0) continue;
        if (parsed.count == MX_ACTION_MAX_BINDINGS) return mx_error_set("more than %d bindings", parsed.count);
        if (!mx_binding_parse(item, &parsed.items[parsed.count++])) {
            return mx_error_set("\"%.*s\" is not a binding such as W, Mouse Left, Wheel Up or Pad A",
                                MX_TEXT_ARGS(item));
        }
    }
    *list = parsed;
    return true;
}

char *mx_action_map_save(const MxActionMap *map) {
    if (!MX_NOT_NULL(map)) return NULL;
    size_t capacity = HEADER_CAPACITY;
    for (int i = 0; i < map->action_count; i++) {
        capacity += strlen(map->actions[i].name) + sizeof " =\n" + MX_ACTION_MAX_BINDINGS * (sizeof(MxBindingName) + 2);
    }
    char *text = mx_alloc(capacity, 1);
    if (!text) return NULL;
    char *end = text + sprintf(text, "bindings %d\n", FORMAT_VERSION);
    for (int i = 0; i < map->action_count; i++) {
        const MxiAction *action = &map->actions[i];
        end += sprintf(end, "%s =", action->name);
        for (int j = 0; j < action->bindings.count; j++) {
            MxBindingName name = mx_binding_name(action->bindings.items[j]);
            end += sprintf(end, "%s %s", j > 0 ? "," : "", name.string);
        }
        *end++ = '\n';
    }
    return text;
}

static bool read_header(MxText line) {
    MxText word;
    int version;
    if (!mx_text_next_word(&line, &word) || !mx_text_equals_ignore_case(word, "bindings") ||
        !mx_text_parse_int(mx_text_trim(line), &version) || version < 1) {
        return mx_error_set("expected \"bindings %d\"", FORMAT_VERSION);
    }
    return version <= FORMAT_VERSION || mx_error_set("these bindings are from a newer release (version %d)", version);
}

static bool read_action(MxActionMap *map, MxText line, bool apply) {
    MxText name, bindings;
    MxiBindingList list;
    if (!mx_text_split(line, '=', &name, &bindings)) return mx_error_set("expected \"action = binding, binding\"");
    if (!mxi_binding_list_parse(bindings, &list)) return false;
    if (!apply) return true;
    name = mx_text_trim(name);
    MxiAction *action = mxi_action_map_find(map, name);
    if (action) {
        action->bindings = list;
    } else {
        mx_log(MX_LOG_LEVEL_WARNING, "saved bindings: the game has no action \"%.*s\"", MX_TEXT_ARGS(name));
    }
    return true;
}

static bool read_lines(MxActionMap *map, MxText rest, const char *file_name, bool apply) {
    bool has_header = false;
    MxLineReader lines = mx_line_reader(rest, file_name, MX_LINE_COMMENTS_ANYWHERE);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        if (!(has_header ? read_action(map, line, apply) : read_header(line)))
            return mx_line_reader_fail(&lines, "%s", mx_error());
        has_header = true;
    }
    return has_header || mx_error_set_at(file_name, 0, "empty: expected \"bindings %d\"", FORMAT_VERSION);
}

bool mx_action_map_load(MxActionMap *map, const char *text, const char *file_name) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(text)) return false;
    MxText given = mx_text(text);
    char *clean = mx_text_decode(mx_bytes(given.data, given.size), file_name);
    bool ok =
        clean && read_lines(map, mx_text(clean), file_name, false) && read_lines(map, mx_text(clean), file_name, true);
    mx_free(clean);
    return ok;
}
