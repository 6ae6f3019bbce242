// What all effects have in common: their life, techniques, passes and matrices.
#include "graphics/effects/effect.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/effects/custom_effect.h"

#include <string.h>

static void release(void *resource) {
    MxiEffect *effect = resource;
    MxDevice *device = effect->resource.device;
    if (device->applied_effect == effect->resource.id) mxi_program_use(device, NULL);
    mxi_custom_effect_destroy(device, effect->custom);
    mx_free(effect->stock.bones);
}

const MxiResourceType MXI_EFFECT = {"effect", sizeof(MxiEffect), release};

MxiEffect *mxi_effect_use(MxEffect effect) {
    MxiEffect *found = mxi_resource_use(&MXI_EFFECT, effect.id, NULL);
    if (found && found->custom && found->custom->shaders->successor) mxi_custom_effect_follow(found);
    return found;
}

MxiEffect *mxi_effect_create(MxDevice *device, MxEffectKind kind) {
    MxiEffect *effect = mxi_resource_create(&MXI_EFFECT, device);
    if (!effect) return NULL;
    effect->kind = kind;
    effect->world = effect->view = effect->projection = effect->view_projection = MX_MATRIX_IDENTITY;
    return effect;
}

MxEffect mxi_effect_create_from_data(MxDevice *device, MxiEffectData *data) {
    MxiEffect *effect = mxi_effect_create(device, MX_EFFECT_KIND_CUSTOM);
    if (effect) effect->custom = mxi_custom_effect_create(device, data);
    if (effect && effect->custom) return (MxEffect){effect->resource.id};
    mxi_resource_destroy(effect);
    return (MxEffect){0};
}

static bool copy_effect(MxiEffect *clone, const MxiEffect *original) {
    MxiResource resource = clone->resource;
    *clone = *original;
    clone->resource = resource;
    if (original->custom) {
        clone->custom = mxi_custom_effect_clone(resource.device, original->custom);
        return clone->custom != NULL;
    }
    if (!original->stock.bones) return true;
    clone->stock.bones = mx_alloc(1, sizeof *clone->stock.bones);
    if (clone->stock.bones) *clone->stock.bones = *original->stock.bones;
    return clone->stock.bones != NULL;
}

MxEffect mx_effect_clone(MxEffect effect) {
    const MxiEffect *original = mxi_effect_use(effect);
    MxiEffect *clone = original ? mxi_effect_create(original->resource.device, original->kind) : NULL;
    if (clone && copy_effect(clone, original)) return (MxEffect){clone->resource.id};
    mxi_resource_destroy(clone);
    return (MxEffect){0};
}

void mx_effect_destroy(MxEffect effect) {
    mxi_resource_destroy(mxi_resource_find(&MXI_EFFECT, effect.id));
}

bool mx_effect_is_valid(MxEffect effect) {
    return mxi_resource_find(&MXI_EFFECT, effect.id) != NULL;
}

bool mx_effect_replace(MxEffect effect, MxEffect replacement) {
    MxiEffect *kept = mxi_effect_use(effect);
    MxiEffect *ended = kept ? mxi_resource_use(&MXI_EFFECT, replacement.id, kept->resource.device) : NULL;
    if (!ended) return false;
    if (kept == ended || !kept->custom || !ended->custom)
        return mx_error_misuse("only a custom effect can be replaced, and only by another");
    MxiCustomEffect *old = kept->custom;
    kept->custom = ended->custom;
    ended->custom = old;
    mxi_custom_effect_inherit(kept->custom, old);
    // A model's materials are clones, and should be reloaded with the effect that they were made from.
    if (old->shaders->data.definition && !old->shaders->successor && kept->custom->shaders->users == 1) {
        old->shaders->successor = kept->custom->shaders;
        old->shaders->successor->users++;
    }
    kept->custom->changed_matrices = MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION;
    mxi_resource_destroy(ended);
    return true;
}

static const MxiEffect *properties(MxEffect effect) {
    static const MxiEffect NONE;
    const MxiEffect *found = mxi_resource_find(&MXI_EFFECT, effect.id);
    return found ? found : &NONE;
}

MxDevice *mx_effect_device(MxEffect effect) {
    return properties(effect)->resource.device;
}

MxEffectKind mx_effect_kind(MxEffect effect) {
    return properties(effect)->kind;
}

static const MxiEffectData *outline(const MxiEffect *effect) {
    static MxiTechniqueData technique = {.name = "Default", .pass_count = 1};
    static MxiPassData pass = {.name = "Default", .vertex_source = ""};
    static const MxiEffectData STOCK = {
        .techniques = &technique, .passes = &pass, .technique_count = 1, .pass_count = 1};
    return effect->custom ? &effect->custom->shaders->data : &STOCK;
}

static const MxiTechniqueData *current_technique(const MxiEffect *effect) {
    return &outline(effect)->techniques[effect->custom ? effect->custom->technique : 0];
}

static const MxiPassData *current_pass(const MxiEffect *effect, int pass) {
    return &outline(effect)->passes[current_technique(effect)->first_pass + pass];
}

bool mxi_effect_expands_sprites(MxEffect effect) {
    const MxiEffect *found = properties(effect);
    for (int pass = 0; pass < current_technique(found)->pass_count; pass++)
        if (current_pass(found, pass)->vertex_source) return false;
    return true;
}

static void forget_program(MxDevice *device) {
    mxi_program_use(device, NULL);
}

bool mx_effect_apply_pass(MxEffect effect, int pass) {
    MxiEffect *found = mxi_effect_use(effect);
    if (!found) {
        // The handle no longer names a device, and the draw that follows must not be made with another effect.
        mxi_resource_for_each_device(forget_program);
        return false;
    }
    MxDevice *device = found->resource.device;
    bool applied;
    if (pass < 0 || pass >= current_technique(found)->pass_count)
        applied = mx_error_misuse("the technique \"%s\" has no pass %d", current_technique(found)->name, pass);
    else
        applied = found->custom ? mxi_custom_effect_apply(found, pass) : mxi_stock_effect_apply(found);
    if (applied)
        device->applied_effect = effect.id;
    else
        mxi_program_use(device, NULL);
    return applied;
}

bool mx_effect_apply(MxEffect effect) {
    return mx_effect_apply_pass(effect, 0);
}

int mx_effect_technique_count(MxEffect effect) {
    const MxiEffect *found = mxi_effect_use(effect);
    return found ? outline(found)->technique_count : 0;
}

const char *mx_effect_technique_name(MxEffect effect, int technique) {
    return technique >= 0 && technique < mx_effect_technique_count(effect)
               ? outline(properties(effect))->techniques[technique].name
               : NULL;
}

int mx_effect_pass_count(MxEffect effect) {
    const MxiEffect *found = mxi_effect_use(effect);
    return found ? current_technique(found)->pass_count : 0;
}

const char *mx_effect_pass_name(MxEffect effect, int pass) {
    const MxiEffect *found = properties(effect);
    return pass >= 0 && pass < mx_effect_pass_count(effect) ? current_pass(found, pass)->name : NULL;
}

const char *mx_effect_current_technique(MxEffect effect) {
    const MxiEffect *found = mxi_effect_use(effect);
    return found ? current_technique(found)->name : NULL;
}

bool mx_effect_set_current_technique(MxEffect effect, const char *name) {
    MxiEffect *found = MX_NOT_NULL(name) ? mxi_effect_use(effect) : NULL;
    if (!found) return false;
    for (int i = 0; i < outline(found)->technique_count; i++) {
        if (strcmp(outline(found)->techniques[i].name, name) != 0) continue;
        if (found->custom) found->custom->technique = i;
        return true;
    }
    return mx_error_misuse("the effect has no technique \"%s\"", name);
}

MxMatrix mx_effect_world(MxEffect effect) {
    return properties(effect)->world;
}

MxMatrix mx_effect_view(MxEffect effect) {
    return properties(effect)->view;
}

MxMatrix mx_effect_projection(MxEffect effect) {
    return properties(effect)->projection;
}

static MxiEffect *change_matrix(MxEffect effect, unsigned which) {
    MxiEffect *found = mxi_effect_use(effect);
    if (!found) return NULL;
    found->matrix_stamp = 0;
    found->camera_changed |= which != MXI_SET_WORLD;
    if (found->custom) {
        found->custom->changed_matrices |= which;
        found->given_matrices |= which;
    }
    return found;
}

void mx_effect_set_world(MxEffect effect, MxMatrix world) {
    MxiEffect *found = change_matrix(effect, MXI_SET_WORLD);
    if (found) found->world = world;
}

void mx_effect_set_view(MxEffect effect, MxMatrix view) {
    MxiEffect *found = change_matrix(effect, MXI_SET_VIEW);
    if (found) found->view = view;
}

void mx_effect_set_projection(MxEffect effect, MxMatrix projection) {
    MxiEffect *found = change_matrix(effect, MXI_SET_PROJECTION);
    if (found) found->projection = projection;
}
