#include "playback.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/video/video_player.h>

#include <math.h>

struct MxVideoPlayer {
    MxDevice *device;
    MxAudioDevice *audio;
    MxVideo *video;
    MxTexture texture;
    Pictures pictures;
    Soundtrack sound;
    MxMediaState state;
    double position;
    float volume;
    bool is_looped, is_muted;
};

MxVideoPlayer *mx_video_player_create(MxDevice *device, MxAudioDevice *audio) {
    MxVideoPlayer *player = MX_NOT_NULL(device) ? mx_alloc(1, sizeof *player) : NULL;
    if (player) *player = (MxVideoPlayer){device, audio, .state = MX_MEDIA_STATE_STOPPED, .volume = 1};
    return player;
}

void mx_video_player_stop(MxVideoPlayer *player) {
    if (!MX_NOT_NULL(player)) return;
    mxi_pictures_close(&player->pictures);
    mxi_soundtrack_close(&player->sound);
    player->state = MX_MEDIA_STATE_STOPPED;
    player->position = 0;
}

void mx_video_player_destroy(MxVideoPlayer *player) {
    if (!player) return;
    mx_video_player_stop(player);
    mx_texture_destroy(player->texture);
    mxi_video_release(player->video);
    mx_free(player);
}

static void apply_to_sound(const MxVideoPlayer *player) {
    MxSoundEffectInstance instance = player->sound.instance;
    if (!instance.id) return;
    mx_sound_effect_instance_set_volume(instance, player->is_muted ? 0 : player->volume);
    (player->state == MX_MEDIA_STATE_PLAYING ? mx_sound_effect_instance_play
                                             : mx_sound_effect_instance_pause)(instance);
}

static bool start(MxVideoPlayer *player, double position) {
    mx_video_player_stop(player);
    if (!mxi_pictures_open(&player->pictures, player->video)) {
        mx_video_player_stop(player);
        return false;
    }
    if (player->audio && player->video->info.channels &&
        !mxi_soundtrack_open(&player->sound, player->video, player->audio)) {
        mx_log(MX_LOG_LEVEL_WARNING, "a video plays without its sound: %s", mx_error());
        mxi_soundtrack_close(&player->sound);
    }
    player->state = MX_MEDIA_STATE_PLAYING;
    player->position = position;
    mxi_soundtrack_feed(&player->sound, position, 0);
    apply_to_sound(player);
    return true;
}

bool mx_video_player_play(MxVideoPlayer *player, MxVideo *video) {
    if (!MX_NOT_NULL(player) || !MX_NOT_NULL(video)) return false;
    if (video == player->video && player->state != MX_MEDIA_STATE_STOPPED) {
        mx_video_player_resume(player);
        return true;
    }
    MxTexture texture =
        mx_texture_create(player->device, &(MxTextureDesc){.width = video->info.width, .height = video->info.height});
    if (!texture.id) return false;
    mx_video_player_stop(player);
    mx_texture_destroy(player->texture);
    player->texture = texture;
    video->owner_count++;
    mxi_video_release(player->video);
    player->video = video;
    return start(player, 0);
}

static void change_state(MxVideoPlayer *player, MxMediaState state) {
    if (player->state == MX_MEDIA_STATE_STOPPED) return;
    player->state = state;
    apply_to_sound(player);
}

void mx_video_player_pause(MxVideoPlayer *player) {
    if (MX_NOT_NULL(player)) change_state(player, MX_MEDIA_STATE_PAUSED);
}

void mx_video_player_resume(MxVideoPlayer *player) {
    if (MX_NOT_NULL(player)) change_state(player, MX_MEDIA_STATE_PLAYING);
}

void mx_video_player_update(MxVideoPlayer *player, float elapsed) {
    if (!MX_NOT_NULL(player)) return;
    if (elapsed < 0 || !isfinite(elapsed)) {
        mx_error_misuse("a video cannot move on by %g seconds", (double)elapsed);
        return;
    }
    if (!player->video || player->state != MX_MEDIA_STATE_PLAYING) return;
    player->position += elapsed;
    if (player->position < player->video->info.duration) {
        mxi_soundtrack_feed(&player->sound, player->position, elapsed);
    } else if (!player->is_looped) {
        mx_video_player_stop(player);
    } else if (!start(player, fmod(player->position, player->video->info.duration))) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    }
}

MxTexture mx_video_player_get_texture(MxVideoPlayer *player) {
    if (!MX_NOT_NULL(player)) return MX_NO_TEXTURE;
    if (!player->video) mx_error_misuse("a video player has no texture until it has played a video");
    bool ok = !player->pictures.video || mxi_pictures_show(&player->pictures, player->position, player->texture);
    return ok ? player->texture : MX_NO_TEXTURE;
}

MxMediaState mx_video_player_state(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) ? player->state : MX_MEDIA_STATE_STOPPED;
}

float mx_video_player_play_position(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) ? (float)player->position : 0;
}

MxVideo *mx_video_player_video(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) ? player->video : NULL;
}

bool mx_video_player_is_looped(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) && player->is_looped;
}

void mx_video_player_set_looped(MxVideoPlayer *player, bool is_looped) {
    if (MX_NOT_NULL(player)) player->is_looped = is_looped;
}

bool mx_video_player_is_muted(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) && player->is_muted;
}

void mx_video_player_set_muted(MxVideoPlayer *player, bool is_muted) {
    if (!MX_NOT_NULL(player)) return;
    player->is_muted = is_muted;
    apply_to_sound(player);
}

float mx_video_player_volume(const MxVideoPlayer *player) {
    return MX_NOT_NULL(player) ? player->volume : 0;
}

void mx_video_player_set_volume(MxVideoPlayer *player, float volume) {
    if (!MX_NOT_NULL(player)) return;
    if (!(volume >= 0 && volume <= 1)) mx_error_misuse("a video's volume must be from 0 to 1, not %g", (double)volume);
    player->volume = volume > 1 ? 1 : volume > 0 ? volume : 0;
    apply_to_sound(player);
}
