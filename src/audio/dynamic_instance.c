#include "audio/dynamic_instance.h"

#include "audio/instance.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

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
    MxDynamicSoundEffectInstanceDesc format = desc ? *desc : (MxDynamicSoundEffectInstanceDesc){0};
    if (!format.sample_rate) format.sample_rate = DEFAULT_SAMPLE_RATE;
    if (!format.channels) format.channels = MX_AUDIO_CHANNELS_MONO;
    if (!MX_NOT_NULL(audio) || !mxi_audio_check_format(format.sample_rate, format.channels)) return handle;

    Instance *instance = mxi_instance_add(audio, &handle);
    if (instance) instance->dynamic = mx_alloc(1, sizeof *instance->dynamic);
    if (!instance || !instance->dynamic) {
        mx_sound_effect_instance_destroy(handle);
        return (MxSoundEffectInstance){0};
    }
    instance->dynamic->desc = format;
    instance->dynamic->queue.capacity = MX_DYNAMIC_SOUND_MAX_BUFFERS;
    return handle;
}

// Copies samples for the next slot. It takes the largest store among the free slots, so a steady stream goes round the
// same few and stops allocating.
static const int16_t *store_samples(DynamicSound *sound, const int16_t *samples, int count) {
    const BufferQueue *queue = &sound->queue;
    SampleStore *store = &sound->stores[mxi_buffer_queue_slot(queue, queue->count)];
    for (int place = queue->count + 1; place < queue->capacity && store->capacity < count; place++) {
        SampleStore *other = &sound->stores[mxi_buffer_queue_slot(queue, place)], spare = *other;
        if (spare.capacity <= store->capacity) continue;
        *other = *store;
        *store = spare;
    }
    if (!MX_ARRAY_RESERVE(store->samples, store->capacity, count)) return NULL;
    return memcpy(store->samples, samples, (size_t)count * sizeof *samples);
}

bool mx_dynamic_sound_effect_instance_submit_buffer(MxSoundEffectInstance instance, const int16_t *samples,
                                                    int frame_count) {
    Instance *self = dynamic_instance(instance, __func__);
    if (!self) return false;
    if (!samples || frame_count < 1 || frame_count > MX_SOUND_MAX_FRAMES)
        return mx_error_misuse("a buffer needs from 1 to %d frames of samples", MX_SOUND_MAX_FRAMES);
    if (self->audio->is_resimulating) return true;
    DynamicSound *sound = self->dynamic;
    mxi_buffer_queue_reclaim(&sound->queue);
    if (sound->queue.count == sound->queue.capacity)
        return mx_error_misuse("a dynamic sound effect instance can queue only %d buffers", sound->queue.capacity);

    Clip buffer = {
        .channels = sound->desc.channels, .sample_rate = sound->desc.sample_rate, .frame_count = frame_count};
    if (self->audio->desc.mode != MX_AUDIO_MODE_NONE) {
        buffer.samples = store_samples(sound, samples, frame_count * (int)buffer.channels);
        if (!buffer.samples) return false;
    }
    mxi_buffer_queue_push(&sound->queue, buffer);
    return true;
}

static void retire_by_game_time(Instance *instance, float elapsed) {
    DynamicSound *sound = instance->dynamic;
    BufferQueue *queue = &sound->queue;
    instance->position += (double)elapsed * sound->desc.sample_rate * mxi_placement_speed(&instance->placement);
    while (queue->count > 0) {
        int frame_count = queue->buffers[mxi_buffer_queue_slot(queue, 0)].frame_count;
        if (instance->position < frame_count) break;
        instance->position -= frame_count;
        mxi_buffer_queue_drop(queue, 1);
    }
    if (queue->count == 0) instance->position = 0;
}

void mxi_dynamic_instance_update(MxSoundEffectInstance handle, float elapsed) {
    Instance *instance = mxi_instance(handle, __func__);
    DynamicSound *sound = instance->dynamic;
    mxi_buffer_queue_reclaim(&sound->queue);
    if (!instance->voice) retire_by_game_time(instance, elapsed);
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
