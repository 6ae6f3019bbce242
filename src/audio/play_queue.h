// The media player's songs and their order. Game time and the streamer each walk it at their own pace.
#ifndef MANX_SRC_AUDIO_PLAY_QUEUE_H
#define MANX_SRC_AUDIO_PLAY_QUEUE_H

#include "audio/song.h"

#include <manx/core/random.h>

typedef struct PlayQueueItem {
    Song *song;
    int next, previous; // a ring
} PlayQueueItem;

typedef struct PlayQueue {
    PlayQueueItem *items;
    int count, capacity;
    int first; // coming round to it ends a pass
    bool is_repeating;
} PlayQueue;

// Links the items as they are listed or, given `random`, in a random order that begins at `first`.
void mxi_play_queue_arrange(PlayQueue *queue, int first, MxRandom *random);

// The item that plays after the one at `index`, or -1.
int mxi_play_queue_after(const PlayQueue *queue, int index);

#endif
