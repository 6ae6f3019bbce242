// Makes songs audible: decodes ahead of the sound card, follows the queue, and runs fades, all in real time.
//
// With a sound card it has a thread or, where there are none, each update tends it. A loopback device feeds it between
// steps of the mix. Hold its lock for every other call and while changing the queue. Every call takes NULL, the
// streamer of a device that is not being heard.
#ifndef MANX_SRC_AUDIO_STREAMER_H
#define MANX_SRC_AUDIO_STREAMER_H

#include "audio/mixer/mixer.h"
#include "audio/play_queue.h"

typedef struct Streamer Streamer;

// It plays through the mixer's first DECK_COUNT tracks.
Streamer *mxi_streamer_create(Mixer *mixer, Submix *submix, const PlayQueue *queue, bool is_real_time);
void mxi_streamer_destroy(Streamer *streamer);

void mxi_streamer_lock(Streamer *streamer);
void mxi_streamer_unlock(Streamer *streamer);

// Refills the buffers and moves the fades on by `elapsed` seconds.
void mxi_streamer_feed(Streamer *streamer, float elapsed);

// Does the thread's work, if the streamer runs in real time without one.
void mxi_streamer_tend(Streamer *streamer);

// Whether anything needs feeding.
bool mxi_streamer_is_busy(const Streamer *streamer);

// Starts the queue's item `index` at `position` seconds, fading in over `fade` seconds. Stop first.
void mxi_streamer_start(Streamer *streamer, int index, double position, float fade);

// Leaves the queue, fading out what is heard over `fade` seconds.
void mxi_streamer_stop(Streamer *streamer, float fade);

// Leaves the queue, letting the song play to its end.
void mxi_streamer_finish(Streamer *streamer);

// Takes back what was decoded beyond the song being heard, once the order has changed.
void mxi_streamer_reorder(Streamer *streamer);

void mxi_streamer_set_paused(Streamer *streamer, bool is_paused);
void mxi_streamer_set_volume(Streamer *streamer, float volume);

// Cuts short a song that is still fading out.
void mxi_streamer_forget_song(Streamer *streamer, const Song *song);

// Gives the position being heard, and up to `count` mono samples from there. False if nothing is queued.
bool mxi_streamer_listen(Streamer *streamer, double *position, int count, float *samples);

#endif
