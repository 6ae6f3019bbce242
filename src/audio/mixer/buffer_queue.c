#include "audio/mixer/buffer_queue.h"

#include <assert.h>

PlayHead mxi_buffer_queue_head(const BufferQueue *queue) {
    uint64_t packed = atomic_load(&queue->head);
    return (PlayHead){(uint32_t)(packed >> 32), (int)(packed & INT32_MAX)};
}

void mxi_buffer_queue_set_head(BufferQueue *queue, PlayHead head) {
    atomic_store(&queue->head, (uint64_t)head.buffer << 32 | (uint32_t)head.frame);
}

void mxi_buffer_queue_reclaim(BufferQueue *queue) {
    queue->known = mxi_buffer_queue_head(queue);
    queue->count = (int)(atomic_load(&queue->pushed) - queue->known.buffer);
}

void mxi_buffer_queue_push(BufferQueue *queue, Clip buffer) {
    assert(queue->count < queue->capacity && buffer.frame_count > 0);
    queue->buffers[mxi_buffer_queue_slot(queue, queue->count++)] = buffer;
    atomic_fetch_add(&queue->pushed, 1);
}

void mxi_buffer_queue_drop(BufferQueue *queue, int count) {
    assert(count <= queue->count);
    mxi_buffer_queue_set_head(queue, (PlayHead){queue->known.buffer + (uint32_t)count, 0});
    mxi_buffer_queue_reclaim(queue);
}
