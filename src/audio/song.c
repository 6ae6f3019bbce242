#include "audio/song.h"

#include "audio/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

static MxPool songs = {.item_size = sizeof(Song *)};

Song *mxi_song(MxSong handle, const char *call) {
    Song **song = mx_pool_get(&songs, handle.id);
    if (!song) mx_error_misuse("%s: the song is null or has been destroyed", call);
    return song ? *song : NULL;
}

bool mxi_song_add(Song *song) {
    Song **slot = mx_pool_add(&songs, &song->handle.id);
    if (slot) *slot = song;
    return slot != NULL;
}

void mxi_song_release(Song *song) {
    mxi_audio_pool_remove(&songs, song->handle.id);
    mx_bytes_free(&song->bytes);
    mx_free(song->path);
    mx_free(song->name);
    mx_free(song);
}

void mxi_songs_destroy(const MxAudioDevice *audio) {
    for (int i = 0; i < songs.slot_count; i++) {
        Song **song = mx_pool_at(&songs, i, NULL);
        if (song && (*song)->audio == audio) mxi_song_release(*song);
    }
}

bool mx_song_is_valid(MxSong song) {
    return mx_pool_get(&songs, song.id) != NULL;
}

const char *mx_song_name(MxSong song) {
    const Song *self = mxi_song(song, __func__);
    return self ? self->name : "";
}

int mx_song_track_number(MxSong song) {
    const Song *self = mxi_song(song, __func__);
    return self ? self->track_number : 0;
}

float mx_song_duration(MxSong song) {
    const Song *self = mxi_song(song, __func__);
    return self ? (float)self->duration : 0;
}

int mx_song_play_count(MxSong song) {
    const Song *self = mxi_song(song, __func__);
    return self ? self->play_count : 0;
}
