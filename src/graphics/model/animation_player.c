#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include "graphics/model/animation_sample.h"
#include "graphics/model/model.h"
#include "math/rotation.h"

#include <math.h>
#include <string.h>

typedef struct Playback {
    const MxAnimationClip *clip;
    float time;
    bool loop;
} Playback;

typedef struct Layer {
    MxAnimationLayer desc;
    float time;
} Layer;

struct MxAnimationPlayer {
    MxArena arena; // holds the player too
    const MxModel *model;
    int revision; // of the model, when `rest` was taken from it
    Playback current, fading;
    bool fades_from_still; // a fade was interrupted, so `faded` holds what was showing and `fading` is not used
    float fade_seconds, fade_elapsed, speed;
    Layer layers[MX_ANIMATION_MAX_LAYERS];

    MxiLocalPose rest;    // a weight that is NaN follows the model's
    MxiLocalPose shown;   // the playing clip, after any fade
    MxiLocalPose faded;   // what it fades from
    MxiLocalPose layered; // with the layers over it
    bool *mask;
    MxMatrix *pose;
};

static void copy_pose(const MxModel *model, MxiLocalPose from, MxiLocalPose to) {
    memcpy(to.bones, from.bones, (size_t)model->bone_count * sizeof *to.bones);
    memcpy(to.morph_weights, from.morph_weights, (size_t)model->morph_weight_count * sizeof(float));
}

static void take_rest_pose(MxAnimationPlayer *player) {
    player->revision = player->model->revision;
    for (int i = 0; i < player->model->bone_count; i++) {
        MxiLocal *local = &player->rest.bones[i];
        mx_matrix_decompose(player->model->bones[i].transform, &local->scale, &local->rotation, &local->translation);
    }
}

static void sample(const MxAnimationPlayer *player, Playback playback, MxiLocalPose pose) {
    copy_pose(player->model, player->rest, pose);
    for (int i = 0; i < player->model->morph_weight_count; i++) {
        if (isnan(pose.morph_weights[i])) pose.morph_weights[i] = player->model->morph_weights[i];
    }
    if (playback.clip) mxi_animation_sample(playback.clip, playback.time, pose);
}

static bool is_fading(const MxAnimationPlayer *player) {
    return player->fade_elapsed < player->fade_seconds;
}

static void blend_with_faded(MxAnimationPlayer *player) {
    if (!player->fades_from_still) sample(player, player->fading, player->faded);
    MxiLocalPose from = player->faded, to = player->shown;
    float amount = player->fade_elapsed / player->fade_seconds;
    for (int i = 0; i < player->model->bone_count; i++)
        to.bones[i] = mxi_local_blend(from.bones[i], to.bones[i], amount);
    for (int i = 0; i < player->model->morph_weight_count; i++) {
        to.morph_weights[i] = mx_lerp(from.morph_weights[i], to.morph_weights[i], amount);
    }
}

// NULL stands for every bone.
static const bool *mask_under(MxAnimationPlayer *player, int top) {
    if (top == 0) return NULL;
    for (int i = 0; i < player->model->bone_count; i++) {
        int parent = player->model->bones[i].parent;
        player->mask[i] = i == top || (parent >= 0 && player->mask[parent]);
    }
    return player->mask;
}

// Returns the bones to show: `shown` must stay as it is for a fade that may interrupt it.
static const MxiLocal *apply_layers(MxAnimationPlayer *player) {
    const MxAnimationClip *playing = player->current.clip;
    bool is_layered = false;
    memcpy(player->layered.morph_weights, player->shown.morph_weights,
           (size_t)player->model->morph_weight_count * sizeof(float));
    for (Layer *layer = player->layers; layer < player->layers + MX_ANIMATION_MAX_LAYERS; layer++) {
        if (!layer->desc.clip) continue;
        if (layer->desc.is_synchronized && playing && playing->duration > 0) {
            layer->time = player->current.time / playing->duration * layer->desc.clip->duration;
        }
        if (layer->desc.weight == 0) continue;
        if (!is_layered) copy_pose(player->model, player->shown, player->layered);
        is_layered = true;
        mxi_animation_mix(&layer->desc, layer->time, mask_under(player, layer->desc.bone), player->layered);
    }
    return is_layered ? player->layered.bones : player->shown.bones;
}

static void work_out_pose(MxAnimationPlayer *player) {
    if (player->revision != player->model->revision) take_rest_pose(player);
    sample(player, player->current, player->shown);
    if (is_fading(player)) blend_with_faded(player);
    const MxiLocal *locals = apply_layers(player);
    for (int i = 0; i < player->model->bone_count; i++) {
        const MxModelBone *bone = &player->model->bones[i];
        const MxiLocal *local = &locals[i];
        MxMatrix own = local->is_animated ? mxi_matrix_compose(local->scale, local->rotation, local->translation)
                                          : bone->transform;
        player->pose[i] = bone->parent < 0 ? own : mx_matrix_multiply(own, player->pose[bone->parent]);
    }
}

static bool allocate_poses(MxAnimationPlayer *player) {
    size_t bones = (size_t)player->model->bone_count, weights = (size_t)player->model->morph_weight_count;
    MxiLocalPose *const poses[] = {&player->rest, &player->shown, &player->faded, &player->layered};
    for (int i = 0; i < MX_COUNT_OF(poses); i++) {
        poses[i]->bones = mx_arena_alloc(&player->arena, bones, sizeof(MxiLocal));
        poses[i]->morph_weights = mx_arena_alloc(&player->arena, weights, sizeof(float));
        if (!poses[i]->bones || !poses[i]->morph_weights) return false;
    }
    player->mask = mx_arena_alloc(&player->arena, bones, sizeof *player->mask);
    player->pose = mx_arena_alloc(&player->arena, bones, sizeof *player->pose);
    return player->mask && player->pose;
}

MxAnimationPlayer *mx_animation_player_create(const MxModel *model) {
    if (!MX_NOT_NULL(model)) return NULL;
    MxArena arena = {0};
    MxAnimationPlayer *player = mx_arena_alloc(&arena, 1, sizeof *player);
    if (!player) return NULL;
    *player = (MxAnimationPlayer){.arena = arena, .model = model, .speed = 1};
    if (!allocate_poses(player)) {
        mx_animation_player_destroy(player);
        return NULL;
    }
    mxi_model_note_posed(model);
    for (int i = 0; i < model->morph_weight_count; i++) player->rest.morph_weights[i] = NAN;
    take_rest_pose(player);
    work_out_pose(player);
    return player;
}

void mx_animation_player_destroy(MxAnimationPlayer *player) {
    if (player) mx_arena_free(&player->arena);
}

static bool check_clip(const MxModel *model, const MxAnimationClip *clip) {
    for (int i = 0; clip && i < clip->channel_count; i++) {
        int bone = clip->channels[i].bone;
        if (bone < 0 || bone >= model->bone_count) return mx_error_misuse("the clip is for another model's bones");
    }
    for (int i = 0; clip && i < clip->morph_channel_count; i++) {
        int weight = clip->morph_channels[i].weight;
        if (weight < 0 || weight >= model->morph_weight_count) {
            return mx_error_misuse("the clip is for another model's morph targets");
        }
    }
    return true;
}

static float start_time(const MxAnimationPlayer *player, const MxAnimationClip *clip) {
    return clip && player->speed < 0 ? clip->duration : 0;
}

bool mx_animation_player_play(MxAnimationPlayer *player, const MxAnimationClip *clip, bool loop, float fade_seconds) {
    if (!MX_NOT_NULL(player)) return false;
    if (clip == player->current.clip && (!clip || (loop && player->current.loop))) return true;
    if (!check_clip(player->model, clip)) return false;
    player->fades_from_still = is_fading(player);
    copy_pose(player->model, player->shown, player->faded);
    player->fading = player->current;
    player->current = (Playback){clip, start_time(player, clip), loop};
    player->fade_seconds = fade_seconds;
    player->fade_elapsed = 0;
    work_out_pose(player);
    return true;
}

static void seek(const MxAnimationClip *clip, bool loop, float wanted, float *time) {
    if (!clip || !isfinite(wanted)) return;
    if (loop && clip->duration > 0) wanted -= clip->duration * floorf(wanted / clip->duration);
    *time = mx_clamp(wanted, 0, clip->duration);
}

void mx_animation_player_update(MxAnimationPlayer *player, float seconds) {
    if (!MX_NOT_NULL(player)) return;
    float step = seconds * player->speed;
    if (is_fading(player) && seconds > 0) {
        Playback *fading = &player->fading;
        player->fade_elapsed += seconds;
        if (!player->fades_from_still) seek(fading->clip, fading->loop, fading->time + step, &fading->time);
    }
    for (Layer *layer = player->layers; layer < player->layers + MX_ANIMATION_MAX_LAYERS; layer++) {
        seek(layer->desc.clip, layer->desc.loop, layer->time + step, &layer->time);
    }
    mx_animation_player_set_time(player, player->current.time + step);
}

const MxMatrix *mx_animation_player_pose(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->pose : NULL;
}

const MxAnimationClip *mx_animation_player_clip(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->current.clip : NULL;
}

float mx_animation_player_time(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->current.time : 0;
}

void mx_animation_player_set_time(MxAnimationPlayer *player, float seconds) {
    if (!MX_NOT_NULL(player)) return;
    seek(player->current.clip, player->current.loop, seconds, &player->current.time);
    work_out_pose(player);
}

float mx_animation_player_speed(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->speed : 0;
}

void mx_animation_player_set_speed(MxAnimationPlayer *player, float speed) {
    if (MX_NOT_NULL(player)) player->speed = speed;
}

bool mx_animation_player_is_finished(const MxAnimationPlayer *player) {
    if (!MX_NOT_NULL(player) || !player->current.clip || player->current.loop) return false;
    return player->speed < 0 ? player->current.time <= 0 : player->current.time >= player->current.clip->duration;
}

const MxModel *mx_animation_player_model(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->model : NULL;
}

const float *mx_animation_player_morph_weights(const MxAnimationPlayer *player) {
    return MX_NOT_NULL(player) ? player->layered.morph_weights : NULL;
}

static bool check_index(const char *what, int index, int count) {
    return (index >= 0 && index < count) || mx_error_misuse("animating a model: there is no %s %d", what, index);
}

bool mx_animation_player_set_morph_weight(MxAnimationPlayer *player, int index, float weight) {
    if (!MX_NOT_NULL(player) || !check_index("morph weight", index, player->model->morph_weight_count)) return false;
    if (!isfinite(weight)) return mx_error_misuse("a morph weight must be finite");
    player->rest.morph_weights[index] = weight;
    return true;
}

bool mx_animation_player_draw(const MxAnimationPlayer *player, MxMatrix world, MxMatrix view, MxMatrix projection) {
    return MX_NOT_NULL(player) &&
           mx_model_draw_morphed(player->model, player->pose, player->layered.morph_weights, world, view, projection);
}

MxMatrix mx_animation_player_attachment(const MxAnimationPlayer *player, int bone, MxMatrix world) {
    if (!MX_NOT_NULL(player)) return (MxMatrix){0};
    return check_index("bone", bone, player->model->bone_count) ? mx_matrix_multiply(player->pose[bone], world) : world;
}

static bool check_layer(int index) {
    return check_index("layer", index, MX_ANIMATION_MAX_LAYERS);
}

bool mx_animation_player_set_layer(MxAnimationPlayer *player, int index, MxAnimationLayer layer) {
    if (!MX_NOT_NULL(player) || !check_layer(index) || !check_index("bone", layer.bone, player->model->bone_count)) {
        return false;
    }
    if (isnan(layer.weight)) return mx_error_misuse("an animation layer's weight is not a number");
    Layer *own = &player->layers[index];
    if (layer.clip != own->desc.clip) {
        if (!check_clip(player->model, layer.clip)) return false;
        own->time = start_time(player, layer.clip);
    }
    own->desc = layer;
    own->desc.weight = mx_clamp(layer.weight, 0, 1);
    return true;
}

MxAnimationLayer mx_animation_player_layer(const MxAnimationPlayer *player, int index) {
    return MX_NOT_NULL(player) && check_layer(index) ? player->layers[index].desc : (MxAnimationLayer){0};
}

float mx_animation_player_layer_time(const MxAnimationPlayer *player, int index) {
    return MX_NOT_NULL(player) && check_layer(index) ? player->layers[index].time : 0;
}

void mx_animation_player_set_layer_time(MxAnimationPlayer *player, int index, float seconds) {
    if (!MX_NOT_NULL(player) || !check_layer(index)) return;
    Layer *layer = &player->layers[index];
    seek(layer->desc.clip, layer->desc.loop, seconds, &layer->time);
}
