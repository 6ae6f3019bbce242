#include "audio/instance.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

enum {
    DEFAULT_SAMPLE_RATE = 44100,
    WANTED_BUFFERS = 3, // as in XNA
};

static Instance *dynamic_instance(MxSoundEffectInstance handle, const char *call) {
    Instance *instance = mxi_instance(handle, call);
    if (!instance || instance->dynamic) return instance;
    mx_error_misuse("%s: the sound effect instance is not a dynamic one", call);
    return NULL;
}

MxSoundEffectInstance mx_dynamic_sound_effect_instance_create(MxAudioDevice *audio,
                                                              const MxDynamicSoundEffectInstanceDesc *desc) {
    MxSoundEffectInstance handle = {0};
    DynamicSound sound = {.queue.capacity = MX_DYNAMIC_SOUND_MAX_BUFFERS};
    if (desc) sound.desc = *desc;
    if (!sound.desc.sample_rate) sound.desc.sample_rate = DEFAULT_SAMPLE_RATE;
    if (!sound.desc.channels) sound.desc.channels = MX_AUDIO_CHANNELS_MONO;
    if (!mxi_audio_device_check(audio, __func__)) return handle;
    if (!mxi_audio_check_format(sound.desc.sample_rate, sound.desc.channels)) return handle;

    Instance *instance = mxi_instance_add(audio, &handle);
    if (instance) instance->dynamic = mx_alloc(1, sizeof sound);
    if (instance && instance->dynamic) {
        *instance->dynamic = sound;
        if (!mxi_output_bind(&audio->output) || mxi_buffer_queue_open(&instance->dynamic->queue, sound.queue.capacity))
            return handle;
    }
    mx_sound_effect_instance_destroy(handle);
    return (MxSoundEffectInstance){0};
}

bool mx_dynamic_sound_effect_instance_submit_buffer(MxSoundEffectInstance instance, const int16_t *samples,
                                                    int frame_count) {
    Instance *self = dynamic_instance(instance, __func__);
    if (!self) return false;
    if (!samples || frame_count < 1 || frame_count > MX_SOUND_MAX_FRAMES)
        return mx_error_misuse("a buffer needs from 1 to %d frames of samples", MX_SOUND_MAX_FRAMES);
    DynamicSound *sound = self->dynamic;
    bool is_audible = mxi_output_bind(&self->audio->output);
    if (is_audible) mxi_buffer_queue_reclaim(&sound->queue);
    if (sound->queue.count == sound->queue.capacity)
        return mx_error_misuse("a dynamic sound effect instance can queue only %d buffers", sound->queue.capacity);

    sound->frame_counts[mxi_buffer_queue_slot(&sound->queue, sound->queue.count)] = frame_count;
    if (!is_audible) {
        sound->queue.count++;
        return true;
    }
    mxi_buffer_queue_push(&sound->queue, &(MxSoundData){.samples = samples,
                                                        .frame_count = frame_count,
                                                        .sample_rate = sound->desc.sample_rate,
                                                        .channels = sound->desc.channels});
    if (self->state == MX_SOUND_STATE_PLAYING) mxi_buffer_queue_play(&sound->queue);
    return true;
}

static void retire_by_game_time(Instance *instance, float elapsed) {
    DynamicSound *sound = instance->dynamic;
    BufferQueue *queue = &sound->queue;
    instance->position += (double)elapsed * sound->desc.sample_rate * mxi_placement_speed(&instance->placement);
    while (queue->count > 0 && instance->position >= sound->frame_counts[queue->first]) {
        instance->position -= sound->frame_counts[queue->first];
        queue->first = mxi_buffer_queue_slot(queue, 1);
        queue->count--;
    }
    if (queue->count == 0) instance->position = 0;
}

void mxi_dynamic_instance_update(MxSoundEffectInstance handle, float elapsed) {
    Instance *instance = mxi_instance(handle, __func__);
    DynamicSound *sound = instance->dynamic;
    if (mxi_output_bind(&instance->audio->output)) {
        mxi_buffer_queue_reclaim(&sound->queue);
    } else {
        retire_by_game_time(instance, elapsed);
    }
    for (int i = 0; i < WANTED_BUFFERS && sound->desc.buffer_needed && sound->queue.count < WANTED_BUFFERS; i++) {
        int before = sound->queue.count;
        sound->desc.buffer_needed(handle, sound->desc.user);
        if (!mx_sound_effect_instance_is_valid(handle) || sound->queue.count <= before) return;
    }
}

int mx_dynamic_sound_effect_instance_pending_buffer_count(MxSoundEffectInstance instance) {
    const Instance *self = dynamic_instance(instance, __func__);
    return self ? self->dynamic->queue.count : 0;
}

float mx_dynamic_sound_effect_instance_get_sample_duration(MxSoundEffectInstance instance, size_t size) {
    const Instance *self = dynamic_instance(instance, __func__);
    if (!self) return 0;
    return mx_sound_effect_get_sample_duration(size, self->dynamic->desc.sample_rate, self->dynamic->desc.channels);
}

size_t mx_dynamic_sound_effect_instance_get_sample_size_in_bytes(MxSoundEffectInstance instance, float duration) {
    const Instance *self = dynamic_instance(instance, __func__);
    if (!self) return 0;
    const MxDynamicSoundEffectInstanceDesc *desc = &self->dynamic->desc;
    return mx_sound_effect_get_sample_size_in_bytes(duration, desc->sample_rate, desc->channels);
}
