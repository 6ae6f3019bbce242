#include "audio/play_queue.h"

#include <assert.h>

void mxi_play_queue_arrange(PlayQueue *queue, int first, MxRandom *random) {
    PlayQueueItem *items = queue->items;
    queue->first = random ? first : 0;
    for (int i = 0; i < queue->count; i++) items[i].next = random ? i : (i + 1) % queue->count;
    // Sattolo's shuffle gives a random permutation that is one cycle.
    for (int i = queue->count - 1; random && i > 0; i--) {
        int other = mx_random_int(random, 0, i), next = items[i].next;
        items[i].next = items[other].next;
        items[other].next = next;
    }
    for (int i = 0; i < queue->count; i++) items[items[i].next].previous = i;
}

int mxi_play_queue_after(const PlayQueue *queue, int index) {
    assert(index >= 0 && index < queue->count);
    int next = queue->items[index].next;
    return next != queue->first || queue->is_repeating ? next : -1;
}
