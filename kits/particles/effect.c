#include "effect.h"

#include <manx/content/texture_asset.h>
#include <manx/core.h>

#include <string.h>

bool mxi_emitter_matches(const Emitter *emitter, const char *name) {
    size_t length = strlen(name);
    return strncmp(emitter->name, name, length) == 0 && (emitter->name[length] == '\0' || emitter->name[length] == '.');
}

bool mxi_emitter_report_unknown(const char *function, const char *name) {
    return mx_error_misuse("%s: the effect has no emitter or group called \"%s\"", function, name);
}

void mx_particle_effect_destroy(MxParticleEffect *effect) {
    if (effect) mx_free(effect->emitters);
    mx_free(effect);
}

int mx_particle_effect_emitter_count(const MxParticleEffect *effect) {
    return MX_NOT_NULL(effect) ? effect->count : 0;
}

const char *mx_particle_effect_emitter_name(const MxParticleEffect *effect, int index) {
    return MX_NOT_NULL(effect) && index >= 0 && index < effect->count ? effect->emitters[index].name : NULL;
}

bool mx_particle_effect_set_texture(MxParticleEffect *effect, const char *name, MxTexture texture) {
    if (!MX_NOT_NULL(effect) || !MX_NOT_NULL(name)) return false;
    if (!mx_texture_is_valid(texture)) return mx_error_misuse("%s: the texture is null or destroyed", __func__);
    bool is_found = false;
    for (int i = 0; i < effect->count; i++) {
        if (!mxi_emitter_matches(&effect->emitters[i], name)) continue;
        effect->emitters[i].texture = texture;
        is_found = true;
    }
    return is_found || mxi_emitter_report_unknown(__func__, name);
}

static bool decode(const MxAssetSource *source, void *data) {
    MxParticleEffect **effect = data;
    *effect = mx_particle_effect_decode(source->bytes, source->path);
    return *effect != NULL;
}

static void free_data(void *data) {
    mx_particle_effect_destroy(*(MxParticleEffect **)data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxParticleEffect **effect = data;
    for (int i = 0; mx_content_device(source->content) && i < (*effect)->count; i++) {
        Emitter *emitter = &(*effect)->emitters[i];
        if (!emitter->texture_name[0]) continue;
        MxTextureOptions options = {.mipmaps = emitter->filter == FILTER_LINEAR};
        emitter->texture =
            mx_content_load_texture_beside(source->content, source->path, emitter->texture_name, &options);
        if (!emitter->texture.id) return mx_error_set_at(source->path, 0, "[%s]: %s", emitter->name, mx_error());
    }
    asset->pointer = *effect;
    *effect = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_particle_effect_destroy(asset.pointer);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    MxParticleEffect *kept = asset.pointer, *other = fresh.pointer, old = *kept;
    *kept = *other;
    *other = old;
    kept->revision = old.revision + 1;
    return true;
}

const MxAssetType MX_ASSET_PARTICLE_EFFECT = {
    .name = "particle effect",
    .extensions = (const char *const[]){".particles", NULL},
    .data_size = sizeof(MxParticleEffect *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

MxParticleEffect *mx_content_load_particle_effect(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_PARTICLE_EFFECT, name, NULL).pointer;
}
