#include "audio/buffer_queue.h"

bool mxi_buffer_queue_open(BufferQueue *queue, int capacity) {
    *queue = (BufferQueue){.capacity = capacity};
    if (mxi_source_create(&queue->source) && mxi_buffers_create(capacity, queue->buffers)) return true;
    mxi_buffer_queue_close(queue);
    return false;
}

void mxi_buffer_queue_close(BufferQueue *queue) {
    if (queue->source) alDeleteSources(1, &queue->source);
    if (queue->buffers[0]) alDeleteBuffers(queue->capacity, queue->buffers);
    *queue = (BufferQueue){0};
}

void mxi_buffer_queue_reclaim(BufferQueue *queue) {
    // A source that has run dry counts whatever is pushed next as played, until it is rewound.
    if (mxi_source_state(queue->source) == AL_STOPPED) {
        mxi_buffer_queue_clear(queue);
        return;
    }
    ALint played = 0;
    alGetSourcei(queue->source, AL_BUFFERS_PROCESSED, &played);
    if (played <= 0) return;
    ALuint buffers[MX_DYNAMIC_SOUND_MAX_BUFFERS];
    alSourceUnqueueBuffers(queue->source, played, buffers);
    queue->first = mxi_buffer_queue_slot(queue, played);
    queue->count -= played;
}

void mxi_buffer_queue_push(BufferQueue *queue, const MxSoundData *data) {
    ALuint buffer = queue->buffers[mxi_buffer_queue_slot(queue, queue->count++)];
    mxi_buffer_fill(buffer, data);
    alSourceQueueBuffers(queue->source, 1, &buffer);
}

void mxi_buffer_queue_play(BufferQueue *queue) {
    ALint state = mxi_source_state(queue->source);
    if (queue->count > 0 && (state == AL_INITIAL || state == AL_PAUSED)) alSourcePlay(queue->source);
}

void mxi_buffer_queue_clear(BufferQueue *queue) {
    alSourceRewind(queue->source);
    alSourcei(queue->source, AL_BUFFER, 0);
    queue->first = queue->count = 0;
}
