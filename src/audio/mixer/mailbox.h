// A triple buffer: one thread posts a value and another takes the latest, and neither ever waits. Unlike a queue of
// commands it cannot overflow while the sound card is stalled. The three values are in an array beside it.
#ifndef MANX_SRC_AUDIO_MIXER_MAILBOX_H
#define MANX_SRC_AUDIO_MIXER_MAILBOX_H

#include <stdatomic.h>
#include <stdbool.h>

enum {
    MAILBOX_SLOTS = 3,
    MAILBOX_IS_NEW = 4, // a flag beside the index in `middle`
};

typedef struct Mailbox {
    int back, front; // the writer's slot and the reader's
    atomic_int middle;
} Mailbox;

static inline void mxi_mailbox_init(Mailbox *mailbox) {
    mailbox->back = 0;
    mailbox->front = 1;
    atomic_init(&mailbox->middle, 2);
}

// Hands over the value that has been written to slot `back`.
static inline void mxi_mailbox_post(Mailbox *mailbox) {
    mailbox->back = atomic_exchange(&mailbox->middle, mailbox->back | MAILBOX_IS_NEW) & ~MAILBOX_IS_NEW;
}

// Whether a value has been posted since the last call. If so it is in slot `front`.
static inline bool mxi_mailbox_take(Mailbox *mailbox) {
    if (!(atomic_load(&mailbox->middle) & MAILBOX_IS_NEW)) return false;
    mailbox->front = atomic_exchange(&mailbox->middle, mailbox->front) & ~MAILBOX_IS_NEW;
    return true;
}

#endif
