// Hot reload: new contents behind a model's address.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/model/model.h"

#include <string.h>

// What a game sets for its scene, as against what the file sets for a material.
static void copy_scene_settings(MxEffect from, MxEffect to) {
    if (!mx_effect_is_valid(from) || !mx_effect_is_valid(to)) return;
    MxEffectKind from_kind = mx_effect_kind(from), to_kind = mx_effect_kind(to);
    if (from_kind == MX_EFFECT_KIND_CUSTOM || to_kind == MX_EFFECT_KIND_CUSTOM) return;
    mx_effect_set_fog_enabled(to, mx_effect_is_fog_enabled(from));
    mx_effect_set_fog_color(to, mx_effect_fog_color(from));
    mx_effect_set_fog_start(to, mx_effect_fog_start(from));
    mx_effect_set_fog_end(to, mx_effect_fog_end(from));
    if (!mxi_effect_kind_is_lit(from_kind) || !mxi_effect_kind_is_lit(to_kind)) return;
    if (to_kind == MX_EFFECT_KIND_BASIC) mx_effect_set_lighting_enabled(to, mx_effect_is_lighting_enabled(from));
    mx_effect_set_ambient_light_color(to, mx_effect_ambient_light_color(from));
    for (int i = 0; i < MX_DIRECTIONAL_LIGHT_COUNT; i++) {
        mx_effect_set_directional_light(to, i, mx_effect_directional_light(from, i));
    }
    if (from_kind != MX_EFFECT_KIND_ENVIRONMENT_MAP && to_kind != MX_EFFECT_KIND_ENVIRONMENT_MAP) {
        mx_effect_set_prefer_per_pixel_lighting(to, mx_effect_prefers_per_pixel_lighting(from));
    }
}

// The old material that a new one takes after: the one in its place or, failing that, the first with its name.
static int find_material(const MxiModel *old, const char *name, int place) {
    if (place < old->effect_count && strcmp(old->surfaces[place].name, name) == 0) return place;
    for (int i = 0; i < old->effect_count; i++) {
        if (strcmp(old->surfaces[i].name, name) == 0) return i;
    }
    return 0;
}

static bool owns_effect(const MxiModel *own, MxEffect effect) {
    for (int i = 0; i < own->effect_count; i++) {
        if (own->effects[i].id == effect.id) return true;
    }
    return false;
}

static void keep_own_effects(const MxiModel *old, const MxModel *fresh) {
    for (int m = 0; m < old->model.mesh_count; m++) {
        const MxModelMesh *mesh = &old->model.meshes[m];
        for (int p = 0; p < mesh->part_count; p++) {
            if (owns_effect(old, mesh->parts[p].effect)) continue;
            bool is_in_place = m < fresh->mesh_count && strcmp(fresh->meshes[m].name, mesh->name) == 0;
            MxModelMesh *twin = is_in_place ? &fresh->meshes[m] : mx_model_find_mesh(fresh, mesh->name);
            if (twin && p < twin->part_count) twin->parts[p].effect = mesh->parts[p].effect;
        }
    }
}

// Players and games point at the old clips, so those are made to show the new ones of the same name.
static void update_clips(const MxModel *old, const MxModel *fresh) {
    for (int i = 0; i < old->clip_count; i++) {
        MxAnimationClip *clip = (MxAnimationClip *)&old->clips[i];
        bool is_in_place = i < fresh->clip_count && strcmp(fresh->clips[i].name, clip->name) == 0;
        const MxAnimationClip *twin = is_in_place ? &fresh->clips[i] : mx_model_find_clip(fresh, clip->name);
        *clip = twin ? *twin : (MxAnimationClip){.name = clip->name};
    }
}

static bool check_counts(const MxModel *model, const MxModel *fresh) {
    bool fits = fresh->bone_count == model->bone_count && fresh->morph_weight_count == model->morph_weight_count &&
                fresh->clip_count >= model->clip_count;
    return fits || !model->internal->is_posed ||
           mx_error_set(
               "it is being posed, so a change in its number of bones or morph targets, or the loss of a clip, "
               "needs a restart");
}

bool mxi_model_replace(MxModel *model, MxModel *fresh) {
    MxiModel *own = model->internal, *other = fresh->internal;
    MxiModel *old = check_counts(model, fresh) ? mx_alloc(1, sizeof *old) : NULL;
    if (!old) return false;
    for (int i = 0; own->effect_count > 0 && i < other->effect_count; i++) {
        copy_scene_settings(own->effects[find_material(own, other->surfaces[i].name, i)], other->effects[i]);
    }
    keep_own_effects(own, fresh);
    for (const MxiModel *each = own; each; each = each->earlier) update_clips(&each->model, fresh);

    memcpy(old, own, sizeof *old);
    memcpy(own, other, sizeof *own);
    memset(other, 0, sizeof *other);
    own->earlier = old;
    own->is_posed = old->is_posed;
    own->model.internal = own;
    own->model.revision = old->model.revision + 1;
    return true;
}
