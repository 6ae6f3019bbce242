// What a kind can ask about the file and the options that it was given.
#include <manx/core.h>
#include <manx/hlsl.h>

#include "tool.h"

#include <string.h>

enum {
    MAX_PICTURE_SIDE = 16384
};

const char *tool_option(const ToolInput *input, const char *name) {
    for (int i = 0; i < input->option_count; i++) {
        if (strcmp(input->options[i].name, name) == 0) return input->options[i].value;
    }
    return NULL;
}

bool tool_option_number(const ToolInput *input, const char *name, float min, float max, float *value) {
    const char *text = tool_option(input, name);
    if (!text || (mx_text_parse_float(mx_text(text), value) && *value >= min && *value <= max)) return true;
    return tool_usage_error("%s takes a number from %s to %s, not \"%s\"", name, mx_format_float(min).string,
                            mx_format_float(max).string, text);
}

static bool parse_side(MxText text, int *side) {
    return mx_text_parse_int(text, side) && *side >= 1 && *side <= MAX_PICTURE_SIDE;
}

bool tool_option_size(const ToolInput *input, const char *name, int *width, int *height) {
    const char *text = tool_option(input, name);
    MxText first, second;
    mx_text_split(mx_text(text), 'x', &first, &second);
    if (!text || (parse_side(first, width) && parse_side(second, height))) return true;
    return tool_usage_error("%s takes WxH, each from 1 to %d, not \"%s\"", name, MAX_PICTURE_SIDE, text);
}

bool tool_has_extension(const ToolInput *input, const char *extension) {
    return mx_text_equals_ignore_case(mx_text(mx_path_extension(input->path)), extension);
}

bool tool_has_extension_among(const ToolInput *input, const char *const *extensions) {
    while (*extensions && !tool_has_extension(input, *extensions)) extensions++;
    return *extensions != NULL;
}

bool tool_has_extension_of(const ToolInput *input, const MxAssetType *type) {
    return tool_has_extension_among(input, type->extensions);
}

bool tool_is_project(const char *path) {
    ToolInput input = {.path = path};
    return tool_has_extension(&input, ".contentproj") || tool_has_extension(&input, ".mgcb");
}

MxAsset tool_load(const ToolInput *input, const MxAssetType *type, const void *options) {
    if (!mx_hlsl_register(input->content)) return (MxAsset){0}; // a model may name an effect too
    return mx_content_load_beside(input->content, type, "", input->path, options);
}
