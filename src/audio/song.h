// What a song's handle stands for.
#ifndef MANX_SRC_AUDIO_SONG_H
#define MANX_SRC_AUDIO_SONG_H

#include <manx/audio/song.h>

// It never moves, and all but `play_count` is constant, so the streamer's thread reads it freely.
typedef struct Song {
    MxSong handle;
    MxAudioDevice *audio;
    char *path; // read from if there are no bytes
    MxBytes bytes;
    char *name;
    int track_number;
    int sample_rate;
    double duration;
    int play_count;
} Song;

// NULL, with a report of misuse by `call`, for a bad handle.
Song *mxi_song(MxSong handle, const char *call);

void mxi_songs_destroy(const MxAudioDevice *audio);

#endif
