// An OpenAL source that plays buffers one after another as they are pushed. Every call needs a bound output.
#ifndef MANX_SRC_AUDIO_BUFFER_QUEUE_H
#define MANX_SRC_AUDIO_BUFFER_QUEUE_H

#include "audio/output.h"

#include <manx/audio/dynamic_sound_effect_instance.h>

// A ring of `capacity` slots, of which `count` from `first` are waiting or playing.
typedef struct BufferQueue {
    ALuint source;
    ALuint buffers[MX_DYNAMIC_SOUND_MAX_BUFFERS];
    int capacity, first, count;
} BufferQueue;

bool mxi_buffer_queue_open(BufferQueue *queue, int capacity);
void mxi_buffer_queue_close(BufferQueue *queue);

// The slot that is `place` behind the one playing.
static inline int mxi_buffer_queue_slot(const BufferQueue *queue, int place) {
    return (queue->first + place) % queue->capacity;
}

// Frees the slots that have been played. Call it before pushing.
void mxi_buffer_queue_reclaim(BufferQueue *queue);

// Needs a free slot, and the same format as the buffers that are still queued.
void mxi_buffer_queue_push(BufferQueue *queue, const MxSoundData *data);

// Starts or resumes, unless it is empty or already playing.
void mxi_buffer_queue_play(BufferQueue *queue);

// Stops, and frees every slot.
void mxi_buffer_queue_clear(BufferQueue *queue);

#endif
