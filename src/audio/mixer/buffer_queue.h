// What a track plays: one clip, or a queue of them that is filled while the mixer reads it.
#ifndef MANX_SRC_AUDIO_MIXER_BUFFER_QUEUE_H
#define MANX_SRC_AUDIO_MIXER_BUFFER_QUEUE_H

#include <manx/audio/dynamic_sound_effect_instance.h>

#include <stdatomic.h>

// Samples that someone else owns.
typedef struct Clip {
    const int16_t *samples;
    MxAudioChannels channels;
    int sample_rate, frame_count;
    int loop_start, loop_end;
} Clip;

// The next frame to be played.
typedef struct PlayHead {
    uint32_t buffer; // how many of a queue's have been finished
    int frame;
} PlayHead;

// A ring with one writer and one reader. Set `capacity`, a power of two, and leave the rest zeroed.
typedef struct BufferQueue {
    Clip buffers[MX_DYNAMIC_SOUND_MAX_BUFFERS];
    int capacity;
    atomic_uint pushed;
    atomic_uint_least64_t head; // a PlayHead, packed so that its two halves are read together
    PlayHead known;             // the writer's view of that, as of its last reclaim,
    int count;                  // and of how many buffers are waiting or playing
} BufferQueue;

// For the reader.

PlayHead mxi_buffer_queue_head(const BufferQueue *queue);
void mxi_buffer_queue_set_head(BufferQueue *queue, PlayHead head);

static inline const Clip *mxi_buffer_queue_at(const BufferQueue *queue, uint32_t buffer) {
    return &queue->buffers[buffer % (uint32_t)queue->capacity];
}

// For the writer.

// The slot that is `place` behind the one playing.
static inline int mxi_buffer_queue_slot(const BufferQueue *queue, int place) {
    return (int)((queue->known.buffer + (uint32_t)place) % (uint32_t)queue->capacity);
}

// Frees the slots that have been played.
void mxi_buffer_queue_reclaim(BufferQueue *queue);

// Needs a free slot and as many channels as the buffers before. The samples must last until it is reclaimed.
void mxi_buffer_queue_push(BufferQueue *queue, Clip buffer);

// Frees the first `count` slots unplayed. No track may be reading the queue.
void mxi_buffer_queue_drop(BufferQueue *queue, int count);

#endif
