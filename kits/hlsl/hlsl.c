// The kit's public functions.
#include <manx/hlsl/effect_compiler.h>

#include "compiler.h"

// The compiler's state is not among this function's variables, so it is sound after a longjmp.
static bool read_effect(MxiHlslCompiler *c) {
    if (setjmp(c->escape)) return false;
    mxi_hlsl_read_effect(c);
    return true;
}

bool mx_hlsl_compile(const MxEffectDesc *desc, const char *defines, MxBytes *file) {
    if (!MX_NOT_NULL(desc) || !MX_NOT_NULL(desc->source) || !MX_NOT_NULL(file)) return false;
    *file = (MxBytes){0};
    MxArena arena = {0};
    MxiHlslCompiler compiler = {.arena = &arena, .file_name = desc->file_name ? desc->file_name : "effect"};
    compiler.definition.defines = defines ? defines : "";
    compiler.first = compiler.token = mx_shader_preprocess(desc, defines, &arena);
    bool compiled = compiler.first && read_effect(&compiler);
    if (compiled && !mx_effect_definition_encode(&compiler.definition, file))
        compiled = mx_error_set_at(compiler.file_name, 0, "%s", mx_error());
    mx_arena_free(&arena);
    return compiled;
}

MxEffect mx_hlsl_create_effect(MxDevice *device, const MxEffectDesc *desc, const char *defines) {
    MxBytes file;
    if (!MX_NOT_NULL(device) || !mx_hlsl_compile(desc, defines, &file)) return (MxEffect){0};
    MxEffect effect = mx_effect_create_compiled(device, file, desc->file_name ? desc->file_name : "effect");
    mx_bytes_free(&file);
    return effect;
}

static bool read_include(const char *path, MxBytes *text, void *source) {
    return mx_asset_source_read_file(source, path, text, NULL);
}

bool mx_hlsl_compile_asset(const MxAssetSource *source, MxBytes *file) {
    if (!MX_NOT_NULL(source) || !MX_NOT_NULL(source->path)) return false;
    const MxEffectOptions *options = source->options;
    char *defines = mx_string_format("%.*s", (int)sizeof options->defines, options ? options->defines : "");
    char *text = defines ? mx_text_decode(source->bytes, source->path) : NULL;
    bool compiled =
        text && mx_hlsl_compile(&(MxEffectDesc){text, source->path, read_include, (void *)source}, defines, file);
    mx_free(text);
    mx_free(defines);
    return compiled;
}

// The framework's own decoder takes the result, or a file that packing has already translated.
static bool decode(const MxAssetSource *source, void *data) {
    if (mx_effect_is_compiled(source->bytes)) return MX_ASSET_EFFECT.decode(source, data);
    MxAssetSource compiled = {.content = source->content, .path = source->path};
    if (!mx_hlsl_compile_asset(source, &compiled.bytes)) return false;
    bool decoded = MX_ASSET_EFFECT.decode(&compiled, data);
    mx_bytes_free(&compiled.bytes);
    return decoded;
}

bool mx_hlsl_register(MxContentManager *content) {
    return mx_content_add_format(content, &MX_ASSET_EFFECT, ".fx", decode);
}
