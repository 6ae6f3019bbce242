#include "audio/instance.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <math.h>

static MxPool instances = {.item_size = sizeof(Instance)};

Instance *mxi_instance_add(MxAudioDevice *audio, MxSoundEffectInstance *handle) {
    Instance *instance = mx_pool_add(&instances, &handle->id);
    if (instance) *instance = (Instance){.audio = audio, .state = MX_SOUND_STATE_STOPPED, .placement.volume = 1};
    return instance;
}

Instance *mxi_instance(MxSoundEffectInstance handle, const char *call) {
    Instance *instance = mx_pool_get(&instances, handle.id);
    if (!instance) mx_error_misuse("%s: the sound effect instance is null or has been destroyed", call);
    return instance;
}

static bool is_looping(const Instance *instance) {
    return instance->is_looped && !instance->is_leaving_loop;
}

// The source that the instance is heard through, with the output bound; 0 if there is none.
static ALuint source_of(const Instance *instance) {
    if (!mxi_output_bind(&instance->audio->output)) return 0;
    return instance->dynamic ? instance->dynamic->queue.source : instance->voice ? instance->voice->source : 0;
}

static void place(Instance *instance) {
    ALuint source = source_of(instance);
    if (!source) return;
    const Voices *voices = &instance->audio->voices;
    if (instance->dynamic) {
        mxi_source_place(source, instance->dynamic->desc.channels, &instance->placement, voices->master_volume);
    } else {
        mxi_voices_place(voices, instance->voice, &instance->placement);
    }
}

static void apply_looping(Instance *instance) {
    if (instance->voice && source_of(instance)) alSourcei(instance->voice->source, AL_LOOPING, is_looping(instance));
}

static void find_voice(Instance *instance, const SoundEffect *effect) {
    if (!mxi_output_bind(&instance->audio->output)) return;
    Voice *voice = mxi_voices_take(&instance->audio->voices, effect->buffer, effect->channels, &instance->placement);
    if (!voice) return;
    voice->is_held = true;
    instance->voice = voice;
    apply_looping(instance);
    if (instance->position >= 1) alSourcei(voice->source, AL_SAMPLE_OFFSET, (ALint)instance->position);
    alSourcePlay(voice->source);
}

static void drop_voice(Instance *instance) {
    if (instance->voice) instance->voice->is_held = false;
    instance->voice = NULL;
}

static void finish(Instance *instance) {
    drop_voice(instance);
    instance->state = MX_SOUND_STATE_STOPPED;
    instance->position = 0;
    instance->is_leaving_loop = instance->is_paused_by_device = false;
}

static void stop(Instance *instance) {
    ALuint source = source_of(instance);
    if (source) alSourceStop(source);
    if (instance->dynamic) {
        if (source) mxi_buffer_queue_clear(&instance->dynamic->queue);
        instance->dynamic->queue.count = 0;
    }
    finish(instance);
}

static void play(Instance *instance) {
    MxSoundState before = instance->state;
    if (before == MX_SOUND_STATE_PLAYING) return;
    instance->state = MX_SOUND_STATE_PLAYING;
    instance->is_paused_by_device = false;
    ALuint source = source_of(instance);
    if (instance->dynamic) {
        place(instance);
        if (source) mxi_buffer_queue_play(&instance->dynamic->queue);
        return;
    }
    SoundEffect *effect = mxi_sound_effect(instance->effect, __func__);
    if (before == MX_SOUND_STATE_STOPPED && effect->play_count < INT_MAX) effect->play_count++;
    // After a stall a voice may have ended before its instance, and playing it would start it again.
    if (source && mxi_source_state(source) == AL_PAUSED) alSourcePlay(source);
    if (!source) find_voice(instance, effect);
}

static void hold(Instance *instance) {
    if (instance->state != MX_SOUND_STATE_PLAYING) return;
    instance->state = MX_SOUND_STATE_PAUSED;
    ALuint source = source_of(instance);
    if (source) alSourcePause(source);
}

static void advance(Instance *instance, float elapsed) {
    const SoundEffect *effect = mxi_sound_effect(instance->effect, __func__);
    bool will_loop = is_looping(instance) && instance->position < effect->loop_end;
    instance->position += (double)elapsed * effect->sample_rate * mxi_placement_speed(&instance->placement);
    if (will_loop && instance->position >= effect->loop_end) {
        double into_loop = fmod(instance->position - effect->loop_start, effect->loop_end - effect->loop_start);
        instance->position = effect->loop_start + into_loop;
    }
    if (instance->position >= effect->frame_count) {
        instance->is_leaving_loop = true;
        apply_looping(instance);
        finish(instance);
    } else if (!instance->voice) {
        find_voice(instance, effect);
    }
}

static void for_each(MxAudioDevice *audio, void (*act)(Instance *instance)) {
    for (int i = 0; i < instances.slot_count; i++) {
        Instance *instance = mx_pool_at(&instances, i, NULL);
        if (instance && instance->audio == audio) act(instance);
    }
}

static void pause_by_device(Instance *instance) {
    if (instance->state == MX_SOUND_STATE_PLAYING) instance->is_paused_by_device = true;
    hold(instance);
}

static void resume_by_device(Instance *instance) {
    if (instance->is_paused_by_device) play(instance);
}

void mxi_instances_update(MxAudioDevice *audio, float elapsed) {
    for (int i = 0; i < instances.slot_count; i++) {
        MxSoundEffectInstance handle;
        Instance *instance = mx_pool_at(&instances, i, &handle.id);
        if (!instance || instance->audio != audio || instance->state != MX_SOUND_STATE_PLAYING) continue;
        if (instance->dynamic) {
            mxi_dynamic_instance_update(handle, elapsed);
        } else {
            advance(instance, elapsed);
        }
    }
}

void mxi_instances_place(MxAudioDevice *audio) {
    for_each(audio, place);
}

void mxi_instances_pause(MxAudioDevice *audio) {
    for_each(audio, pause_by_device);
}

void mxi_instances_resume(MxAudioDevice *audio) {
    for_each(audio, resume_by_device);
}

void mxi_instances_stop(MxAudioDevice *audio) {
    for_each(audio, stop);
}

void mxi_instances_drop_voices(MxAudioDevice *audio) {
    for_each(audio, drop_voice);
}

void mxi_instances_destroy(MxAudioDevice *audio, MxSoundEffect effect) {
    for (int i = 0; i < instances.slot_count; i++) {
        MxSoundEffectInstance handle;
        const Instance *instance = mx_pool_at(&instances, i, &handle.id);
        if (instance && instance->audio == audio && (!effect.id || instance->effect.id == effect.id))
            mx_sound_effect_instance_destroy(handle);
    }
    // Otherwise the table keeps its memory, so that making and destroying an instance for each sound allocates none.
    if (!effect.id) mxi_audio_pool_remove(&instances, 0);
}

MxSoundEffectInstance mx_sound_effect_create_instance(MxSoundEffect effect) {
    MxSoundEffectInstance handle = {0};
    const SoundEffect *source = mxi_sound_effect(effect, __func__);
    Instance *instance = source ? mxi_instance_add(source->audio, &handle) : NULL;
    if (instance) instance->effect = effect;
    return handle;
}

void mx_sound_effect_instance_destroy(MxSoundEffectInstance instance) {
    Instance *self = instance.id ? mxi_instance(instance, __func__) : NULL;
    if (!self) return;
    stop(self);
    if (self->dynamic && source_of(self)) mxi_buffer_queue_close(&self->dynamic->queue);
    mx_free(self->dynamic);
    mx_pool_remove(&instances, instance.id);
}

bool mx_sound_effect_instance_is_valid(MxSoundEffectInstance instance) {
    return mx_pool_get(&instances, instance.id) != NULL;
}

void mx_sound_effect_instance_play(MxSoundEffectInstance instance) {
    Instance *self = mxi_instance(instance, __func__);
    if (self) play(self);
}

void mx_sound_effect_instance_resume(MxSoundEffectInstance instance) {
    mx_sound_effect_instance_play(instance);
}

void mx_sound_effect_instance_pause(MxSoundEffectInstance instance) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->is_paused_by_device = false;
    hold(self);
}

void mx_sound_effect_instance_stop(MxSoundEffectInstance instance) {
    Instance *self = mxi_instance(instance, __func__);
    if (self) stop(self);
}

void mx_sound_effect_instance_stop_as_authored(MxSoundEffectInstance instance) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self || self->state == MX_SOUND_STATE_STOPPED) return;
    if (self->dynamic) {
        mx_error_misuse("a dynamic sound effect instance has no authored end to stop at");
        return;
    }
    self->is_leaving_loop = true;
    apply_looping(self);
}

MxSoundState mx_sound_effect_instance_state(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? self->state : MX_SOUND_STATE_STOPPED;
}

bool mx_sound_effect_instance_is_looped(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self && self->is_looped;
}

void mx_sound_effect_instance_set_looped(MxSoundEffectInstance instance, bool is_looped) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    if (self->dynamic && is_looped) {
        mx_error_misuse("a dynamic sound effect instance cannot loop");
        return;
    }
    self->is_looped = is_looped;
    apply_looping(self);
}

float mx_sound_effect_instance_volume(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? self->placement.volume : 0;
}

void mx_sound_effect_instance_set_volume(MxSoundEffectInstance instance, float volume) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->placement.volume = mxi_audio_clamp("volume", volume, 0, 1);
    place(self);
}

float mx_sound_effect_instance_pitch(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? self->placement.pitch : 0;
}

void mx_sound_effect_instance_set_pitch(MxSoundEffectInstance instance, float pitch) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->placement.pitch = mxi_audio_clamp("pitch", pitch, -1, 1);
    place(self);
}

float mx_sound_effect_instance_pan(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? self->placement.pan : 0;
}

void mx_sound_effect_instance_set_pan(MxSoundEffectInstance instance, float pan) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->placement.pan = mxi_audio_clamp("pan", pan, -1, 1);
    self->placement.is_3d = false;
    place(self);
}

void mx_sound_effect_instance_apply_3d(MxSoundEffectInstance instance, MxAudioListener listener,
                                       MxAudioEmitter emitter) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->placement.spatial = mxi_spatialize(&self->audio->acoustics, listener, emitter);
    self->placement.is_3d = true;
    place(self);
}
