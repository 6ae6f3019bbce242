// What the game loop needs from an audio device in order to go back in time.
#ifndef MANX_SRC_AUDIO_RESIMULATION_H
#define MANX_SRC_AUDIO_RESIMULATION_H

#include <manx/audio/audio_device.h>

// While it is set, the calls that start, pause or stop sounds and songs succeed and do nothing.
void mxi_audio_set_resimulating(MxAudioDevice *audio, bool resimulating);

// Silences a sound card until the next update, when everything goes on from where game time left it.
void mxi_audio_fall_silent(MxAudioDevice *audio);

#endif
