// What a song's handle stands for.
#ifndef MANX_SRC_AUDIO_SONG_H
#define MANX_SRC_AUDIO_SONG_H

#include "audio/decoders/decoder.h"

#include <manx/audio/song.h>

// It never moves, and all but `play_count` changes only under the streamer's lock, so that thread reads it freely.
typedef struct Song {
    MxSong handle;
    MxAudioDevice *audio;
    char *path; // read from if there are no bytes
    MxBytes bytes;
    // The streamer calls mxi_decoder_open through this, so that it does not link the decoders itself.
    bool (*open)(Decoder *decoder, MxBytes bytes, const char *name);
    char *name;
    int track_number;
    int sample_rate;
    double duration;
    int play_count;
} Song;

// NULL, with a report of misuse by `call`, for a bad handle.
Song *mxi_song(MxSong handle, const char *call);

// Gives a song from mx_alloc its handle.
bool mxi_song_add(Song *song);

// These need the media player to have let go.
void mxi_song_release(Song *song);
void mxi_songs_destroy(const MxAudioDevice *audio);

#endif
