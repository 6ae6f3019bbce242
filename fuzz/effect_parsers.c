// The harnesses for effects that were made for XNA.
#include <manx/hlsl.h>

#include "parsers.h"

#include <string.h>

bool parse_built_effect(MxBytes bytes) {
    MxArena arena = {0};
    MxBytes file = {0};
    const MxEffectDefinition *definition = mx_effect_definition_decode(bytes, "input", &arena);
    bool parsed = definition && mx_effect_definition_encode(definition, &file);
    mx_bytes_free(&file);
    mx_arena_free(&arena);
    return parsed;
}

static bool include_fixed_text(const char *path, MxBytes *text, void *user) {
    static const char TEXT[] = "#pragma once\n#include \"b/c.fxh\"\n#define SHARED(name) shared float name##ed\n";
    (void)user;
    *text = mx_bytes(TEXT, strlen(path) < 8 ? sizeof TEXT - 1 : 0);
    return true;
}

bool parse_hlsl(MxBytes bytes) {
    char *text = mx_text_decode(bytes, "input");
    MxBytes file = {0};
    bool parsed = text && mx_hlsl_compile(&(MxEffectDesc){text, "input", include_fixed_text, NULL}, "GIVEN=2", &file) &&
                  parse_built_effect(file);
    mx_bytes_free(&file);
    mx_free(text);
    return parsed;
}
