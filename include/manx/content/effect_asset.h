// Custom effects from .glsl files.
#ifndef MANX_CONTENT_EFFECT_ASSET_H
#define MANX_CONTENT_EFFECT_ASSET_H

#include <manx/content/content_manager.h>
#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

// It has no options, and MxAsset.id is an MxEffect's.
MX_API extern const MxAssetType MX_ASSET_EFFECT;

// An effect that the manager owns. Everyone who loads it shares its parameters; mx_effect_clone makes a separate one.
// A null handle on failure, with "file:line: cause" for a shader that does not compile.
MX_API MxEffect mx_content_load_effect(MxContentManager *content, const char *name);

MX_END_DECLS

#endif
