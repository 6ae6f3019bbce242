#include "audio/sound_effect.h"

#include "audio/bus.h"
#include "audio/voices.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static MxPool effects = {.item_size = sizeof(SoundEffect)};

SoundEffect *mxi_sound_effect(MxSoundEffect handle, const char *call) {
    SoundEffect *effect = mx_pool_get(&effects, handle.id);
    if (!effect) mx_error_misuse("%s: the sound effect is null or has been destroyed", call);
    return effect;
}

static bool check_data(const MxSoundData *data) {
    if (!data || !data->samples || data->frame_count < 1 || data->frame_count > MX_SOUND_MAX_FRAMES)
        return mx_error_misuse("a sound effect needs from 1 to %d frames of samples", MX_SOUND_MAX_FRAMES);
    if (data->loop_start < 0 || data->loop_start >= data->frame_count || data->loop_length < 0 ||
        data->loop_length > data->frame_count - data->loop_start)
        return mx_error_misuse("a loop of %d frames from frame %d is outside the sound's %d frames", data->loop_length,
                               data->loop_start, data->frame_count);
    return mxi_audio_check_format(data->sample_rate, data->channels);
}

static bool copy_samples(SoundEffect *effect, const MxSoundData *data) {
    if (effect->audio->desc.mode == MX_AUDIO_MODE_NONE) return true;
    size_t count = (size_t)data->frame_count * data->channels;
    int16_t *samples = mx_realloc(NULL, count, sizeof *samples);
    if (samples) effect->clip.samples = memcpy(samples, data->samples, count * sizeof *samples);
    return samples != NULL;
}

MxSoundEffect mx_sound_effect_create(MxAudioDevice *audio, const MxSoundData *data) {
    MxSoundEffect handle = {0};
    if (!MX_NOT_NULL(audio) || !check_data(data)) return handle;
    SoundEffect *effect = mx_pool_add(&effects, &handle.id);
    if (!effect) {
        mxi_audio_pool_remove(&effects, 0);
        return handle;
    }
    effect->audio = audio;
    effect->clip = (Clip){
        .channels = data->channels,
        .sample_rate = data->sample_rate,
        .frame_count = data->frame_count,
        .loop_start = data->loop_start,
        .loop_end = data->loop_length ? data->loop_start + data->loop_length : data->frame_count,
    };
    if (copy_samples(effect, data)) return handle;
    mxi_sound_effect_release(handle);
    return (MxSoundEffect){0};
}

void mxi_sound_effect_release(MxSoundEffect handle) {
    SoundEffect *effect = mxi_sound_effect(handle, __func__);
    if (effect->clip.samples) mxi_voices_release_samples(effect->audio, effect->clip.samples);
    mx_free((void *)effect->clip.samples);
    mx_free(effect->name);
    mxi_audio_pool_remove(&effects, handle.id);
}

void mxi_sound_effects_destroy(const MxAudioDevice *audio) {
    for (int i = 0; i < effects.slot_count; i++) {
        MxSoundEffect handle;
        const SoundEffect *effect = mx_pool_at(&effects, i, &handle.id);
        if (effect && effect->audio == audio) mxi_sound_effect_release(handle);
    }
}

bool mx_sound_effect_is_valid(MxSoundEffect effect) {
    return mx_pool_get(&effects, effect.id) != NULL;
}

float mx_sound_effect_duration(MxSoundEffect effect) {
    const SoundEffect *self = mxi_sound_effect(effect, __func__);
    return self ? (float)self->clip.frame_count / (float)self->clip.sample_rate : 0;
}

const char *mx_sound_effect_name(MxSoundEffect effect) {
    const SoundEffect *self = mxi_sound_effect(effect, __func__);
    return self && self->name ? self->name : "";
}

bool mx_sound_effect_set_name(MxSoundEffect effect, const char *name) {
    SoundEffect *self = mxi_sound_effect(effect, __func__);
    char *copy = self ? mx_string_copy(name ? name : "") : NULL;
    if (!copy) return false;
    mx_free(self->name);
    self->name = copy;
    return true;
}

MxAudioBus mx_sound_effect_bus(MxSoundEffect effect) {
    const SoundEffect *self = mxi_sound_effect(effect, __func__);
    return self ? mxi_bus_or_default(self->audio, self->bus) : (MxAudioBus){0};
}

void mx_sound_effect_set_bus(MxSoundEffect effect, MxAudioBus bus) {
    SoundEffect *self = mxi_sound_effect(effect, __func__);
    if (self && mxi_bus_check(self->audio, bus, __func__)) self->bus = bus;
}

static bool play_once(SoundEffect *effect, Placement placement) {
    if (!effect) return false;
    if (effect->audio->is_resimulating) return true;
    if (effect->play_count < INT_MAX) effect->play_count++;
    placement.volume = mxi_audio_clamp("volume", placement.volume, 0, 1);
    placement.pitch = mxi_audio_clamp("pitch", placement.pitch, -1, 1);
    placement.pan = mxi_audio_clamp("pan", placement.pan, -1, 1);
    placement.speed = 1;
    placement.bus = effect->bus;
    Voice *voice = mxi_voices_take(effect->audio, &effect->clip);
    if (voice) mxi_voice_place(effect->audio, voice, &placement);
    return true;
}

bool mx_sound_effect_play(MxSoundEffect effect) {
    return play_once(mxi_sound_effect(effect, __func__), (Placement){.volume = 1});
}

bool mx_sound_effect_play_with(MxSoundEffect effect, float volume, float pitch, float pan) {
    return play_once(mxi_sound_effect(effect, __func__), (Placement){.volume = volume, .pitch = pitch, .pan = pan});
}

bool mx_sound_effect_play_3d(MxSoundEffect effect, MxAudioListener listener, MxAudioEmitter emitter, float volume,
                             float pitch) {
    SoundEffect *self = mxi_sound_effect(effect, __func__);
    if (!self) return false;
    Spatial spatial = mxi_spatialize(&self->audio->acoustics, listener, emitter);
    return play_once(self, (Placement){.volume = volume, .pitch = pitch, .is_3d = true, .spatial = spatial});
}

int mx_sound_effect_play_count(MxSoundEffect effect) {
    const SoundEffect *self = mxi_sound_effect(effect, __func__);
    return self ? self->play_count : 0;
}

float mx_sound_effect_master_volume(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->master_volume : 0;
}

void mx_sound_effect_set_master_volume(MxAudioDevice *audio, float volume) {
    if (!MX_NOT_NULL(audio)) return;
    volume = mxi_audio_clamp("master volume", volume, 0, 1);
    if (volume == audio->master_volume) return;
    audio->master_volume = volume;
    mxi_voices_place_all(audio);
}

float mx_sound_effect_distance_scale(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->acoustics.distance_scale : 0;
}

void mx_sound_effect_set_distance_scale(MxAudioDevice *audio, float scale) {
    if (MX_NOT_NULL(audio))
        audio->acoustics.distance_scale = mxi_audio_clamp("distance scale", scale, FLT_MIN, FLT_MAX);
}

float mx_sound_effect_doppler_scale(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->acoustics.doppler_scale : 0;
}

void mx_sound_effect_set_doppler_scale(MxAudioDevice *audio, float scale) {
    if (MX_NOT_NULL(audio)) audio->acoustics.doppler_scale = mxi_audio_clamp("Doppler scale", scale, 0, FLT_MAX);
}

float mx_sound_effect_speed_of_sound(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->acoustics.speed_of_sound : 0;
}

void mx_sound_effect_set_speed_of_sound(MxAudioDevice *audio, float speed) {
    if (MX_NOT_NULL(audio)) audio->acoustics.speed_of_sound = mxi_audio_clamp("speed", speed, FLT_MIN, FLT_MAX);
}

float mx_sound_effect_get_sample_duration(size_t size, int sample_rate, MxAudioChannels channels) {
    if (!mxi_audio_check_format(sample_rate, channels)) return 0;
    size_t frames = size / (channels * sizeof(int16_t));
    return (float)((double)frames / sample_rate);
}

size_t mx_sound_effect_get_sample_size_in_bytes(float duration, int sample_rate, MxAudioChannels channels) {
    if (!mxi_audio_check_format(sample_rate, channels)) return 0;
    double frames = round((double)mxi_audio_clamp("duration", duration, 0, FLT_MAX) * sample_rate);
    size_t frame_size = channels * sizeof(int16_t);
    return (size_t)fmin(frames, INT32_MAX / 2) * frame_size;
}
