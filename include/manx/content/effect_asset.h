// Custom effects: GLSL files, XNA's and MonoGame's compiled effects, and with the hlsl kit .fx source.
#ifndef MANX_CONTENT_EFFECT_ASSET_H
#define MANX_CONTENT_EFFECT_ASSET_H

#include <manx/content/content_manager.h>
#include <manx/content/xnb.h>
#include <manx/graphics/effect_definition.h>

MX_BEGIN_DECLS

typedef struct MxEffectOptions {
    char defines[256]; // macros for .fx source, as "FOG;LIGHTS=3"
} MxEffectOptions;

// Its options are an MxEffectOptions, and MxAsset.id is an MxEffect's.
MX_API extern const MxAssetType MX_ASSET_EFFECT;

// An effect that the manager owns. Everyone who loads it shares its parameters; mx_effect_clone makes a separate one.
// A null handle on failure, with "file:line: cause" for a shader that does not compile.
MX_API MxEffect mx_content_load_effect(MxContentManager *content, const char *name);

// Its value is an MxBytes: the compiled effect.
MX_API extern const MxXnbTypeReader MX_XNB_EFFECT;

// Whether the file is a compiled effect, bare or in an XNB, or a translated one. It may yet be refused.
MX_API bool mx_effect_is_compiled(MxBytes file);

// Reads such a file into the arena, with no device. `name` is for errors. NULL on failure.
MX_API const MxEffectDefinition *mx_effect_definition_decode(MxBytes file, const char *name, MxArena *arena);

// XNA's `new Effect(device, bytes)`: an effect from such a file, which the caller owns. A null handle on failure.
MX_API MxEffect mx_effect_create_compiled(MxDevice *device, MxBytes file, const char *name);

MX_END_DECLS

#endif
