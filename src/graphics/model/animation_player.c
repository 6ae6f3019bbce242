#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/animation_player.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

// A bone relative to its parent, in the form that can be blended.
typedef struct Local {
    MxVec3 scale, translation;
    MxQuat rotation;
    bool is_animated; // otherwise the bone's own matrix is used, which the game may change, and may hold a shear
} Local;

typedef struct Playback {
    const MxAnimationClip *clip;
    float time;
    bool loop;
} Playback;

struct MxAnimationPlayer {
    const MxModel *model;
    Playback current, fading;
    bool fades_from_still; // a fade was interrupted, so `faded` holds what was showing and `fading` is not used
    float fade_seconds, fade_elapsed, speed;
    Local *rest, *shown, *faded;
    MxMatrix *pose;
};

static Local decompose(MxMatrix transform) {
    Local local = {0};
    mx_matrix_decompose(transform, &local.scale, &local.rotation, &local.translation);
    return local;
}

static MxQuat as_quat(MxVec4 value) {
    return mx_quat_normalize_safe(mx_quat(value.x, value.y, value.z, value.w));
}

// Gives the keys on either side of `time`, and returns how far it is from the first to the second.
static float find_keys(MxAnimationTrack track, float time, MxVec4 *from, MxVec4 *to) {
    int low = 0;
    for (int high = track.key_count - 1; low < high;) {
        int middle = low + (high - low + 1) / 2;
        if (track.keys[middle].time <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const MxAnimationKey *before = &track.keys[low], *after = low + 1 < track.key_count ? before + 1 : before;
    *from = before->value;
    *to = after->value;
    return after->time > before->time ? mx_clamp((time - before->time) / (after->time - before->time), 0, 1) : 0;
}

static void sample_vector(MxAnimationTrack track, float time, MxVec3 *value) {
    if (track.key_count < 1) return;
    MxVec4 from, to;
    float amount = find_keys(track, time, &from, &to);
    *value = mx_vec3_lerp(mx_vec3(from.x, from.y, from.z), mx_vec3(to.x, to.y, to.z), amount);
}

static void sample(const MxAnimationPlayer *player, Playback playback, Local *locals) {
    memcpy(locals, player->rest, (size_t)player->model->bone_count * sizeof *locals);
    for (int i = 0; playback.clip && i < playback.clip->channel_count; i++) {
        const MxAnimationChannel *channel = &playback.clip->channels[i];
        Local *local = &locals[channel->bone];
        local->is_animated = true;
        sample_vector(channel->scale, playback.time, &local->scale);
        sample_vector(channel->translation, playback.time, &local->translation);
        if (channel->rotation.key_count < 1) continue;
        MxVec4 from, to;
        float amount = find_keys(channel->rotation, playback.time, &from, &to);
        local->rotation = mx_quat_slerp(as_quat(from), as_quat(to), amount);
    }
}

static bool is_fading(const MxAnimationPlayer *player) {
    return player->fade_elapsed < player->fade_seconds;
}

static void blend_with_faded(MxAnimationPlayer *player) {
    if (!player->fades_from_still) sample(player, player->fading, player->faded);
    float amount = player->fade_elapsed / player->fade_seconds;
    for (int i = 0; i < player->model->bone_count; i++) {
        Local from = player->faded[i], to = player->shown[i];
        player->shown[i] =
            (Local){mx_vec3_lerp(from.scale, to.scale, amount), mx_vec3_lerp(from.translation, to.translation, amount),
                    mx_quat_slerp(from.rotation, to.rotation, amount), from.is_animated || to.is_animated};
    }
}

static void work_out_pose(MxAnimationPlayer *player) {
    sample(player, player->current, player->shown);
    if (is_fading(player)) blend_with_faded(player);
    for (int i = 0; i < player->model->bone_count; i++) {
        const MxModelBone *bone = &player->model->bones[i];
        const Local *local = &player->shown[i];
        MxMatrix own =
            local->is_animated ? mx_matrix_compose(local->scale, local->rotation, local->translation) : bone->transform;
        player->pose[i] = bone->parent < 0 ? own : mx_matrix_multiply(own, player->pose[bone->parent]);
    }
}

MxAnimationPlayer *mx_animation_player_create(const MxModel *model) {
    if (!model) {
        mx_error_misuse("mx_animation_player_create: the model is NULL");
        return NULL;
    }
    size_t count = (size_t)model->bone_count;
    MxAnimationPlayer *player = mx_alloc(1, sizeof *player);
    if (!player) return NULL;
    *player = (MxAnimationPlayer){.model = model, .speed = 1};
    player->rest = mx_alloc(3 * count, sizeof *player->rest);
    player->pose = mx_alloc(count, sizeof *player->pose);
    if (!player->rest || !player->pose) {
        mx_animation_player_destroy(player);
        return NULL;
    }
    player->shown = player->rest + count;
    player->faded = player->shown + count;
    for (size_t i = 0; i < count; i++) player->rest[i] = decompose(model->bones[i].transform);
    work_out_pose(player);
    return player;
}

void mx_animation_player_destroy(MxAnimationPlayer *player) {
    if (!player) return;
    mx_free(player->rest);
    mx_free(player->pose);
    mx_free(player);
}

bool mx_animation_player_play(MxAnimationPlayer *player, const MxAnimationClip *clip, bool loop, float fade_seconds) {
    if (!player) return mx_error_misuse("mx_animation_player_play: the player is NULL");
    if (clip == player->current.clip && (!clip || (loop && player->current.loop))) return true;
    for (int i = 0; clip && i < clip->channel_count; i++) {
        int bone = clip->channels[i].bone;
        if (bone < 0 || bone >= player->model->bone_count)
            return mx_error_misuse("the clip is for another model's bones");
    }
    player->fades_from_still = is_fading(player);
    memcpy(player->faded, player->shown, (size_t)player->model->bone_count * sizeof *player->faded);
    player->fading = player->current;
    player->current = (Playback){clip, clip && player->speed < 0 ? clip->duration : 0, loop};
    player->fade_seconds = fade_seconds;
    player->fade_elapsed = 0;
    work_out_pose(player);
    return true;
}

static void seek(Playback *playback, float time) {
    if (!playback->clip || !isfinite(time)) return;
    float duration = playback->clip->duration;
    if (playback->loop && duration > 0) time -= duration * floorf(time / duration);
    playback->time = mx_clamp(time, 0, duration);
}

void mx_animation_player_update(MxAnimationPlayer *player, float seconds) {
    if (!player) return;
    if (is_fading(player) && seconds > 0) {
        player->fade_elapsed += seconds;
        if (!player->fades_from_still) seek(&player->fading, player->fading.time + seconds * player->speed);
    }
    mx_animation_player_set_time(player, player->current.time + seconds * player->speed);
}

const MxMatrix *mx_animation_player_pose(const MxAnimationPlayer *player) {
    return player ? player->pose : NULL;
}

const MxAnimationClip *mx_animation_player_clip(const MxAnimationPlayer *player) {
    return player ? player->current.clip : NULL;
}

float mx_animation_player_time(const MxAnimationPlayer *player) {
    return player ? player->current.time : 0;
}

void mx_animation_player_set_time(MxAnimationPlayer *player, float seconds) {
    if (!player) return;
    seek(&player->current, seconds);
    work_out_pose(player);
}

float mx_animation_player_speed(const MxAnimationPlayer *player) {
    return player ? player->speed : 0;
}

void mx_animation_player_set_speed(MxAnimationPlayer *player, float speed) {
    if (player) player->speed = speed;
}

bool mx_animation_player_is_finished(const MxAnimationPlayer *player) {
    if (!player || !player->current.clip || player->current.loop) return false;
    return player->speed < 0 ? player->current.time <= 0 : player->current.time >= player->current.clip->duration;
}
