#include "audio/audio_device.h"

#include "audio/instance.h"
#include "audio/media_player.h"
#include "audio/song.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <math.h>

enum {
    DEFAULT_VOICE_COUNT = 64,
    MAX_VOICE_COUNT = 1024,
    STREAM_SOURCE_COUNT = 128, // for songs and dynamic instances
    MIN_LOOPBACK_RATE = 8000,
    MAX_LOOPBACK_RATE = 192000,
    RENDER_STEP_FRAMES = 256, // how often a loopback device tends the music
};

static const Acoustics DEFAULT_ACOUSTICS = {.distance_scale = 1, .doppler_scale = 1, .speed_of_sound = 343.5f};

void mxi_audio_pool_remove(MxPool *pool, uint64_t id) {
    mx_pool_remove(pool, id);
    if (pool->count == 0) mx_pool_free(pool);
}

bool mxi_audio_device_check(const MxAudioDevice *audio, const char *call) {
    return audio || mx_error_misuse("%s: the audio device is NULL", call);
}

float mxi_audio_clamp(const char *what, float value, float min, float max) {
    if (value >= min && value <= max) return value;
    mx_error_misuse("a sound's %s must be from %s to %s, not %s", what, mx_format_float(min).string,
                    mx_format_float(max).string, mx_format_float(value).string);
    return fminf(fmaxf(isnan(value) ? 0 : value, min), max);
}

bool mxi_audio_check_format(int sample_rate, MxAudioChannels channels) {
    if (sample_rate < MX_SOUND_MIN_SAMPLE_RATE || sample_rate > MX_SOUND_MAX_SAMPLE_RATE)
        return mx_error_misuse("a sound's sample rate must be from %d to %d, not %d", MX_SOUND_MIN_SAMPLE_RATE,
                               MX_SOUND_MAX_SAMPLE_RATE, sample_rate);
    return channels == MX_AUDIO_CHANNELS_MONO || channels == MX_AUDIO_CHANNELS_STEREO ||
           mx_error_misuse("a sound must be mono or stereo, not of %d channels", (int)channels);
}

static bool check_desc(const MxAudioDeviceDesc *desc) {
    if ((unsigned)desc->mode > MX_AUDIO_MODE_LOOPBACK) return mx_error_misuse("no audio mode %d", (int)desc->mode);
    if (desc->voice_count < 0 || desc->voice_count > MAX_VOICE_COUNT)
        return mx_error_misuse("an audio device's voice count must be from 1 to %d, not %d", MAX_VOICE_COUNT,
                               desc->voice_count);
    if (desc->sample_rate != 0 && (desc->sample_rate < MIN_LOOPBACK_RATE || desc->sample_rate > MAX_LOOPBACK_RATE))
        return mx_error_misuse("an audio device's sample rate must be from %d to %d, not %d", MIN_LOOPBACK_RATE,
                               MAX_LOOPBACK_RATE, desc->sample_rate);
    return true;
}

static bool start(MxAudioDevice *audio, const MxAudioDeviceDesc *desc) {
    int voice_count = desc->voice_count ? desc->voice_count : DEFAULT_VOICE_COUNT;
    if (desc->mode != MX_AUDIO_MODE_NONE && !mxi_output_open(&audio->output, desc, voice_count + STREAM_SOURCE_COUNT)) {
        if (desc->mode == MX_AUDIO_MODE_LOOPBACK) return false;
        mx_log(MX_LOG_LEVEL_WARNING, "%s; going on without sound", mx_error());
    }
    audio->player = mxi_media_player_create(audio, desc->seed);
    return audio->player && (!mxi_output_bind(&audio->output) || mxi_voices_open(&audio->voices, voice_count));
}

MxAudioDevice *mx_audio_device_create(const MxAudioDeviceDesc *desc) {
    static const MxAudioDeviceDesc defaults;
    if (!desc) desc = &defaults;
    if (!check_desc(desc)) return NULL;
    MxAudioDevice *audio = mx_alloc(1, sizeof *audio);
    if (!audio) return NULL;
    audio->acoustics = DEFAULT_ACOUSTICS;
    audio->voices.master_volume = 1;
    if (start(audio, desc)) return audio;
    mx_audio_device_destroy(audio);
    return NULL;
}

static void close_output(MxAudioDevice *audio) {
    if (audio->player) mxi_media_player_drop_output(audio->player);
    mxi_instances_drop_voices(audio);
    mxi_voices_forget(&audio->voices);
    mxi_output_close(&audio->output);
}

void mx_audio_device_destroy(MxAudioDevice *audio) {
    if (!audio) return;
    close_output(audio);
    mxi_instances_destroy(audio, (MxSoundEffect){0});
    mxi_sound_effects_destroy(audio);
    mxi_songs_destroy(audio);
    mxi_media_player_destroy(audio->player);
    mx_free(audio);
}

void mx_audio_device_update(MxAudioDevice *audio, float elapsed) {
    if (!mxi_audio_device_check(audio, __func__)) return;
    if (!(elapsed >= 0) || isinf(elapsed)) {
        mx_error_misuse("%s: the elapsed time must be finite and not negative", __func__);
        return;
    }
    if (audio->output.device && !mxi_output_is_connected(&audio->output)) {
        mx_log(MX_LOG_LEVEL_WARNING, "the sound device has gone; going on without sound");
        close_output(audio);
    }
    mxi_instances_update(audio, elapsed);
    mxi_media_player_update(audio->player, elapsed);
}

MxAudioMode mx_audio_device_mode(const MxAudioDevice *audio) {
    if (!audio || !audio->output.device) return MX_AUDIO_MODE_NONE;
    return audio->output.is_loopback ? MX_AUDIO_MODE_LOOPBACK : MX_AUDIO_MODE_SOUND_CARD;
}

int mx_audio_device_sample_rate(const MxAudioDevice *audio) {
    return audio ? audio->output.sample_rate : 0;
}

bool mx_audio_device_render(MxAudioDevice *audio, int frame_count, float *samples) {
    if (mx_audio_device_mode(audio) != MX_AUDIO_MODE_LOOPBACK)
        return mx_error_misuse("%s needs a device in MX_AUDIO_MODE_LOOPBACK", __func__);
    if (frame_count < 0 || !samples) return mx_error_misuse("%s needs room for the samples", __func__);
    for (int done = 0; done < frame_count;) {
        int count = frame_count - done < RENDER_STEP_FRAMES ? frame_count - done : RENDER_STEP_FRAMES;
        mxi_media_player_feed(audio->player, (float)count / (float)audio->output.sample_rate);
        alcRenderSamplesSOFT(audio->output.device, samples + (size_t)done * 2, count);
        done += count;
    }
    return true;
}

void mx_audio_device_pause_sounds(MxAudioDevice *audio) {
    if (!mxi_audio_device_check(audio, __func__)) return;
    mxi_instances_pause(audio);
    if (mxi_output_bind(&audio->output)) mxi_voices_control_unheld(&audio->voices, AL_PLAYING, alSourcePause);
}

void mx_audio_device_resume_sounds(MxAudioDevice *audio) {
    if (!mxi_audio_device_check(audio, __func__)) return;
    mxi_instances_resume(audio);
    if (mxi_output_bind(&audio->output)) mxi_voices_control_unheld(&audio->voices, AL_PAUSED, alSourcePlay);
}

void mx_audio_device_stop_sounds(MxAudioDevice *audio) {
    if (!mxi_audio_device_check(audio, __func__)) return;
    mxi_instances_stop(audio);
    if (!mxi_output_bind(&audio->output)) return;
    mxi_voices_control_unheld(&audio->voices, AL_PLAYING, alSourceStop);
    mxi_voices_control_unheld(&audio->voices, AL_PAUSED, alSourceStop);
}

MxMediaPlayer *mx_audio_device_media_player(MxAudioDevice *audio) {
    return mxi_audio_device_check(audio, __func__) ? audio->player : NULL;
}
