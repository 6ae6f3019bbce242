#include "audio/instance.h"

#include "audio/bus.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <math.h>

static const float MIN_SPEED = 0.25f, MAX_SPEED = 4;

static MxPool instances = {.item_size = sizeof(Instance)};

Instance *mxi_instance_add(MxAudioDevice *audio, MxSoundEffectInstance *handle) {
    Instance *instance = mx_pool_add(&instances, &handle->id);
    if (instance)
        *instance = (Instance){.audio = audio, .state = MX_SOUND_STATE_STOPPED, .placement = {.volume = 1, .speed = 1}};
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

// Tells the voice, if there is one, how the instance stands.
static void place(Instance *instance) {
    if (!instance->voice) return;
    TrackOrder *order = &instance->voice->track->order;
    order->is_looped = is_looping(instance);
    order->is_paused = instance->state == MX_SOUND_STATE_PAUSED;
    mxi_voice_place(instance->audio, instance->voice, &instance->placement);
}

static void find_voice(Instance *instance) {
    MxAudioDevice *audio = instance->audio;
    DynamicSound *sound = instance->dynamic;
    instance->voice = sound ? mxi_voices_take_dynamic(audio, &sound->queue, sound->desc.channels)
                            : mxi_voices_take(audio, &mxi_sound_effect(instance->effect, __func__)->clip);
    if (!instance->voice) return;
    instance->voice->is_held = true;
    instance->voice->track->order.start_frame = (int)instance->position;
    instance->voice->track->order.fades_in = instance->position >= 1;
    if (sound) instance->position = 0;
    place(instance);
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
    if (instance->voice) mxi_track_stop(instance->voice->track);
    if (instance->dynamic) {
        if (instance->voice) mxi_mixer_synchronize(instance->audio->mixer);
        mxi_buffer_queue_reclaim(&instance->dynamic->queue);
        mxi_buffer_queue_drop(&instance->dynamic->queue, instance->dynamic->queue.count);
    }
    finish(instance);
}

static void play(Instance *instance) {
    MxSoundState before = instance->state;
    if (before == MX_SOUND_STATE_PLAYING) return;
    instance->state = MX_SOUND_STATE_PLAYING;
    instance->is_paused_by_device = false;
    SoundEffect *effect = instance->dynamic ? NULL : mxi_sound_effect(instance->effect, __func__);
    if (effect && before == MX_SOUND_STATE_STOPPED && effect->play_count < INT_MAX) effect->play_count++;
    if (instance->voice) {
        place(instance);
    } else {
        find_voice(instance);
    }
}

static void hold(Instance *instance) {
    if (instance->state != MX_SOUND_STATE_PLAYING) return;
    instance->state = MX_SOUND_STATE_PAUSED;
    place(instance);
}

static void advance(Instance *instance, float elapsed) {
    const Clip *clip = &mxi_sound_effect(instance->effect, __func__)->clip;
    bool will_loop = is_looping(instance) && instance->position < clip->loop_end;
    instance->position += (double)elapsed * clip->sample_rate * mxi_placement_speed(&instance->placement);
    if (will_loop && instance->position >= clip->loop_end) {
        double into_loop = fmod(instance->position - clip->loop_start, clip->loop_end - clip->loop_start);
        instance->position = clip->loop_start + into_loop;
    }
    if (instance->position >= clip->frame_count) {
        instance->is_leaving_loop = true;
        place(instance);
        finish(instance);
    } else if (!instance->voice) {
        find_voice(instance);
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

void mxi_instances_update(MxAudioDevice *audio, float elapsed,
                          void (*update_dynamic)(MxSoundEffectInstance handle, float elapsed)) {
    for (int i = 0; i < instances.slot_count; i++) {
        MxSoundEffectInstance handle;
        Instance *instance = mx_pool_at(&instances, i, &handle.id);
        if (!instance || instance->audio != audio || instance->state != MX_SOUND_STATE_PLAYING) continue;
        if (instance->dynamic) {
            if (!instance->voice) find_voice(instance);
            update_dynamic(handle, elapsed);
        } else {
            advance(instance, elapsed);
        }
    }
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

void mxi_instances_rewind(MxSoundEffect effect) {
    for (int i = 0; i < instances.slot_count; i++) {
        Instance *instance = mx_pool_at(&instances, i, NULL);
        if (!instance || instance->effect.id != effect.id) continue;
        drop_voice(instance);
        instance->position = 0;
    }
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
    if (!instance) return handle;
    instance->effect = effect;
    instance->placement.bus = source->bus;
    return handle;
}

void mx_sound_effect_instance_destroy(MxSoundEffectInstance instance) {
    Instance *self = instance.id ? mxi_instance(instance, __func__) : NULL;
    if (!self) return;
    stop(self);
    for (int i = 0; self->dynamic && i < MX_DYNAMIC_SOUND_MAX_BUFFERS; i++) mx_free(self->dynamic->stores[i].samples);
    mx_free(self->dynamic);
    mx_pool_remove(&instances, instance.id);
}

bool mx_sound_effect_instance_is_valid(MxSoundEffectInstance instance) {
    return mx_pool_get(&instances, instance.id) != NULL;
}

// For the calls that start, pause or stop it: also NULL in an Update that is simulated again.
static Instance *to_control(MxSoundEffectInstance handle, const char *call) {
    Instance *instance = mxi_instance(handle, call);
    return instance && !instance->audio->is_resimulating ? instance : NULL;
}

void mx_sound_effect_instance_play(MxSoundEffectInstance instance) {
    Instance *self = to_control(instance, __func__);
    if (self) play(self);
}

void mx_sound_effect_instance_resume(MxSoundEffectInstance instance) {
    mx_sound_effect_instance_play(instance);
}

void mx_sound_effect_instance_pause(MxSoundEffectInstance instance) {
    Instance *self = to_control(instance, __func__);
    if (!self) return;
    self->is_paused_by_device = false;
    hold(self);
}

void mx_sound_effect_instance_stop(MxSoundEffectInstance instance) {
    Instance *self = to_control(instance, __func__);
    if (self) stop(self);
}

void mx_sound_effect_instance_stop_as_authored(MxSoundEffectInstance instance) {
    Instance *self = to_control(instance, __func__);
    if (!self || self->state == MX_SOUND_STATE_STOPPED) return;
    if (self->dynamic) {
        mx_error_misuse("a dynamic sound effect instance has no authored end to stop at");
        return;
    }
    self->is_leaving_loop = true;
    place(self);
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
    place(self);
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

float mx_sound_effect_instance_speed(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? self->placement.speed : 0;
}

void mx_sound_effect_instance_set_speed(MxSoundEffectInstance instance, float speed) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self) return;
    self->placement.speed = mxi_audio_clamp("playing speed", speed, MIN_SPEED, MAX_SPEED);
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

void mx_sound_effect_instance_set_pan_law(MxSoundEffectInstance instance, MxAudioPanLaw law) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self || !mxi_audio_check_pan_law(law, __func__)) return;
    self->placement.has_own_law = true;
    self->placement.law = law;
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

MxAudioBus mx_sound_effect_instance_bus(MxSoundEffectInstance instance) {
    const Instance *self = mxi_instance(instance, __func__);
    return self ? mxi_bus_or_default(self->audio, self->placement.bus) : (MxAudioBus){0};
}

void mx_sound_effect_instance_set_bus(MxSoundEffectInstance instance, MxAudioBus bus) {
    Instance *self = mxi_instance(instance, __func__);
    if (!self || !mxi_bus_check(self->audio, bus, __func__)) return;
    self->placement.bus = bus;
    place(self);
}
