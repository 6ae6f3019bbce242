// The map statements of an OBJ's materials, such as: map_Kd -s 2 2 -clamp on "old wood.png"
#include <manx/core.h>

#include "converter.h"

#include <math.h>
#include <string.h>

// Put before a statement's arguments, so that they do not begin with the dash of an option.
static const char DISGUISE = '|';

typedef struct Option {
    const char *name;
    int least, most; // arguments; those beyond the least are numbers
} Option;

static const Option OPTIONS[] = {
    {"-o", 1, 3},       {"-s", 1, 3},  {"-clamp", 1, 1}, {"-t", 1, 3},      {"-blendu", 1, 1},
    {"-blendv", 1, 1},  {"-bm", 1, 1}, {"-boost", 1, 1}, {"-cc", 1, 1},     {"-colorspace", 1, 1},
    {"-imfchan", 1, 1}, {"-mm", 1, 2}, {"-type", 1, 1},  {"-texres", 1, 1},
};

MxText mxi_import_unquote(MxText text) {
    text = mx_text_trim(text);
    bool is_quoted =
        text.size >= 2 && (text.data[0] == '"' || text.data[0] == '\'') && text.data[text.size - 1] == text.data[0];
    return is_quoted ? (MxText){text.data + 1, text.size - 2} : text;
}

char *mxi_import_hide_map_options(const char *mtl) {
    // A line that grows by the disguise has more than one character, and the last may gain an ending.
    char *hidden = mx_alloc(strlen(mtl) + 1, 2), *to = hidden;
    for (MxText rest = mx_text(mtl), line, word; hidden && mx_text_next_line(&rest, &line); *to++ = '\n') {
        MxText arguments = line;
        bool is_map = mx_text_next_word(&arguments, &word) &&
                      (mx_text_equals_ignore_case(word, "map_Kd") || mx_text_equals_ignore_case(word, "map_Ke"));
        arguments = mx_text_trim(arguments);
        size_t head = is_map && arguments.size > 0 ? (size_t)(arguments.data - line.data) : line.size;
        to = (char *)memcpy(to, line.data, head) + head;
        if (head == line.size) continue;
        *to++ = DISGUISE;
        to = (char *)memcpy(to, arguments.data, arguments.size) + arguments.size;
    }
    return hidden;
}

// Takes the next option off the front of `rest`, with its first argument and those that are numbers.
static const Option *next_option(MxText *rest, MxText *first, float numbers[3]) {
    MxText after = *rest, word;
    const Option *option = OPTIONS;
    if (!mx_text_next_word(&after, &word)) return NULL;
    while (option < OPTIONS + MX_COUNT_OF(OPTIONS) && !mx_text_equals_ignore_case(word, option->name)) option++;
    if (option == OPTIONS + MX_COUNT_OF(OPTIONS)) return NULL;
    *rest = after;
    *first = mx_text("");
    // The last word is the file's name, even if it is a number.
    for (int i = 0; i < option->most && mx_text_next_word(&after, &word) && mx_text_trim(after).size > 0; i++) {
        if (!mx_text_parse_float(word, &numbers[i]) && i >= option->least) break;
        if (i == 0) *first = word;
        *rest = after;
    }
    return option;
}

MxText mxi_import_read_map_options(const MxiConverter *converter, const char *name, MxModelSurface *surface,
                                   MxModelMapKind kind) {
    if (!converter->is_obj || name[0] != DISGUISE) return mx_text(name);
    MxModelMap *map = &surface->maps[kind];
    MxText rest = mx_text(name + 1), first;
    MxVec2 offset = MX_VEC2_ZERO;
    for (;;) {
        float numbers[3] = {NAN, NAN, NAN};
        const Option *option = next_option(&rest, &first, numbers);
        if (!option) break;
        if (strcmp(option->name, "-o") == 0) {
            offset = mx_vec2(isnan(numbers[0]) ? 0 : numbers[0], isnan(numbers[1]) ? 0 : numbers[1]);
        } else if (strcmp(option->name, "-s") == 0) {
            map->scale = mx_vec2(isnan(numbers[0]) ? 1 : numbers[0], isnan(numbers[1]) ? 1 : numbers[1]);
        } else if (strcmp(option->name, "-clamp") == 0) {
            if (mx_text_equals_ignore_case(first, "on")) map->sampler = MX_SAMPLER_STATE_LINEAR_CLAMP;
        } else {
            mx_log(MX_LOG_LEVEL_WARNING, "%s: a map's option %s is ignored", converter->path, option->name);
            continue;
        }
        surface->is_authored = true;
    }
    map->offset = mx_vec2(offset.x, 1 - offset.y - map->scale.y); // OBJ's v runs up the image, and the model's down
    return mxi_import_unquote(rest);
}
