// A file of named emitters, each of which says how its particles are born, move and look (docs/particles.md).
#ifndef MANX_PARTICLES_EFFECT_H
#define MANX_PARTICLES_EFFECT_H

#include <manx/content/content_manager.h>
#include <manx/graphics/texture.h>

MX_BEGIN_DECLS

typedef struct MxParticleEffect MxParticleEffect;

// MxAsset.pointer is an MxParticleEffect. It can be hot reloaded.
MX_API extern const MxAssetType MX_ASSET_PARTICLE_EFFECT;

// A .particles file, which the manager owns, with its textures if the manager has a device. NULL on failure.
MX_API MxParticleEffect *mx_content_load_particle_effect(MxContentManager *content, const char *name);

// An effect from a file's bytes, with no textures loaded. `name` is for errors. NULL on failure, with
// "name:line: cause".
MX_API MxParticleEffect *mx_particle_effect_decode(MxBytes file, const char *name);

// Destroys an effect from mx_particle_effect_decode, after the systems that use it. NULL is allowed.
MX_API void mx_particle_effect_destroy(MxParticleEffect *effect);

// The emitters, in the file's order. A name lasts until the effect is reloaded, and is NULL if out of range.
MX_API int mx_particle_effect_emitter_count(const MxParticleEffect *effect);
MX_API const char *mx_particle_effect_emitter_name(const MxParticleEffect *effect, int index);

// Gives a premultiplied texture to the emitter or group of this name, until the effect is reloaded.
MX_API bool mx_particle_effect_set_texture(MxParticleEffect *effect, const char *name, MxTexture texture);

MX_END_DECLS

#endif
