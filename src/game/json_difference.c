#include "game/json_difference.h"

#include <manx/core/text.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_DEPTH = 16, // that is named
    MAX_SHOWN = 60  // bytes of a value
};

typedef struct Level {
    MxText key;
    int index; // -1 in an object
} Level;

// A string, a number or word, or one mark. It is empty at the end.
static MxText take_token(const char **text) {
    const char *start = *text + strspn(*text, " \n"), *end = start;
    if (*end == '"') {
        for (end++; *end != '"'; end++) end += *end == '\\';
        end++;
    } else if (*end) {
        size_t size = strcspn(end, " \n,:[]{}");
        end += size > 0 ? size : 1;
    }
    *text = end;
    return (MxText){start, (size_t)(end - start)};
}

static int shown(MxText token) {
    return token.size < MAX_SHOWN ? (int)token.size : MAX_SHOWN;
}

static void describe(const Level *levels, int depth, MxText first, MxText second, char *place) {
    char path[MXI_JSON_DIFFERENCE_CAPACITY / 2] = "";
    for (int i = 0; i < depth && i < MAX_DEPTH; i++) {
        size_t used = strlen(path);
        if (levels[i].index >= 0)
            snprintf(path + used, sizeof path - used, "[%d]", levels[i].index);
        else if (levels[i].key.size > 0)
            snprintf(path + used, sizeof path - used, "%s%.*s", used ? "." : "", MX_TEXT_ARGS(levels[i].key));
    }
    snprintf(place, MXI_JSON_DIFFERENCE_CAPACITY, "\"%s\" was %.*s and is now %.*s", path, shown(first), first.data,
             shown(second), second.data);
}

bool mxi_json_difference(const char *first, const char *second, char place[MXI_JSON_DIFFERENCE_CAPACITY]) {
    if (strcmp(first, second) == 0) return false;
    Level levels[MAX_DEPTH + 1] = {0}; // the last serves for all that are deeper
    int depth = 0;
    MxText before = mx_text(""), a = take_token(&first), b = take_token(&second);
    for (; a.size > 0 && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
         before = a, a = take_token(&first), b = take_token(&second)) {
        char mark = a.data[0];
        depth += (mark == '{' || mark == '[') - (mark == '}' || mark == ']');
        if (depth < 1) continue;
        Level *level = &levels[depth <= MAX_DEPTH ? depth - 1 : MAX_DEPTH];
        if (mark == '{' || mark == '[') *level = (Level){.index = mark == '[' ? 0 : -1};
        if (mark == ':') level->key = (MxText){before.data + 1, before.size - 2};
        if (mark == ',') *level = (Level){.index = level->index + (level->index >= 0)};
    }
    describe(levels, depth, a, b, place);
    return true;
}
