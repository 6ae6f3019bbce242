// Compiles the .fx files of XNA and MonoGame. docs/xna-effects.md says which HLSL it reads.
#ifndef MANX_HLSL_EFFECT_COMPILER_H
#define MANX_HLSL_EFFECT_COMPILER_H

#include <manx/content/effect_asset.h>

MX_BEGIN_DECLS

// Lets mx_content_load_effect read .fx source, and reload it when it or a file that it includes changes.
MX_API bool mx_hlsl_register(MxContentManager *content);

// `manx pack` translates a game's effects and defines this, so that the game links none of the compiler.
#ifdef MX_HLSL_IS_TRANSLATED
#define mx_hlsl_register(content) ((content) != NULL)
#endif

// Translates source into a file for mx_effect_create_compiled or the content manager, with no device. `defines`, which
// may be NULL, lists macros as "FOG;LIGHTS=3". Release the bytes with mx_bytes_free. On failure the error is
// "file:line: cause".
MX_API bool mx_hlsl_compile(const MxEffectDesc *desc, const char *defines, MxBytes *file);

// As mx_hlsl_compile, from an asset's source.
// Advanced: for the decoder of an asset type whose options are an MxEffectOptions, or which has none.
MX_API bool mx_hlsl_compile_asset(const MxAssetSource *source, MxBytes *file);

// Compiles an effect that the caller owns. A null handle on failure.
MX_API MxEffect mx_hlsl_create_effect(MxDevice *device, const MxEffectDesc *desc, const char *defines);

MX_END_DECLS

#endif
