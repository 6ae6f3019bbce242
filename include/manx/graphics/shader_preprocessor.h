// The C preprocessor that Manx reads shaders with.
// Advanced: for a front end such as the hlsl kit.
#ifndef MANX_GRAPHICS_SHADER_PREPROCESSOR_H
#define MANX_GRAPHICS_SHADER_PREPROCESSOR_H

#include <manx/core/arena.h>
#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

typedef struct MxShaderToken {
    const char *text; // a string keeps its quotes and its escapes
    const char *file_name;
    int line;
} MxShaderToken;

// The tokens of the description's source, ending with an empty one, once directives have been obeyed and macros
// expanded. An #include is looked for beside its includer, and then beside the effect's own file. `defines`, which may
// be NULL, lists macros as "FOG;LIGHTS=3". All that it gives is in the arena. NULL on failure, with "file:line: cause".
MX_API const MxShaderToken *mx_shader_preprocess(const MxEffectDesc *desc, const char *defines, MxArena *arena);

MX_END_DECLS

#endif
