// The mixer: tracks are added to submixes, and submixes to each other and at last to the output.
//
// mxi_mixer_render may run on the sound card's thread, and it never allocates, waits or decodes. The game's side
// changes the `order` of a track or submix and posts it, and the mixer takes the latest at the start of each block.
#ifndef MANX_SRC_AUDIO_MIXER_MIXER_H
#define MANX_SRC_AUDIO_MIXER_MIXER_H

#include "audio/mixer/track.h"

typedef struct Mixer Mixer;

// `is_limited` turns a mix down while it would pass full scale. NULL on failure.
Mixer *mxi_mixer_create(int sample_rate, int speakers, int track_count, bool is_limited);

// It must not be rendering. NULL is allowed.
void mxi_mixer_destroy(Mixer *mixer);

MixFormat mxi_mixer_format(const Mixer *mixer);
Track *mxi_mixer_track(Mixer *mixer, int index);

// The submix that is heard, of rank 0.
Submix *mxi_mixer_output(Mixer *mixer);

// A submix for a bus, until its `is_taken` is cleared. NULL if out of memory.
Submix *mxi_mixer_take_submix(Mixer *mixer);

// Waits until no order that has been replaced is in use, so that what it pointed to may be changed or freed. That is
// for the rest of one block at most.
void mxi_mixer_synchronize(Mixer *mixer);

// Makes the next frames, each a sample for every speaker.
void mxi_mixer_render(Mixer *mixer, float *samples, int frame_count);

#endif
