#include "audio/song.h"

#include "audio/audio_device.h"
#include "audio/decoder.h"
#include "audio/media_player.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

static MxPool songs = {.item_size = sizeof(Song *)};

Song *mxi_song(MxSong handle, const char *call) {
    Song **song = mx_pool_get(&songs, handle.id);
    if (!song) mx_error_misuse("%s: the song is null or has been destroyed", call);
    return song ? *song : NULL;
}

static void release(Song *song) {
    mxi_audio_pool_remove(&songs, song->handle.id);
    mx_bytes_free(&song->bytes);
    mx_free(song->path);
    mx_free(song->name);
    mx_free(song);
}

static char *name_of(const Decoder *decoder, const char *path) {
    const char *title = mxi_decoder_title(decoder);
    if (*title && mx_text_is_utf8(mx_text(title))) return mx_string_copy(title);
    const char *file_name = mx_path_file_name(path);
    return mx_string_format("%.*s", (int)(strlen(file_name) - strlen(mx_path_extension(path))), file_name);
}

static bool describe(Song *song) {
    Decoder decoder;
    bool ok = mxi_decoder_open(&decoder, song->bytes, song->path) && mxi_decoder_measure(&decoder, song->path);
    if (ok) {
        song->sample_rate = decoder.info.sample_rate;
        song->duration = (double)decoder.info.frame_count / song->sample_rate;
        song->track_number = mxi_decoder_track_number(&decoder);
        song->name = name_of(&decoder, song->path);
    }
    mxi_decoder_close(&decoder);
    return song->name != NULL;
}

static bool copy_bytes(Song *song, MxBytes file) {
    uint8_t *copy = mx_alloc(file.size, 1);
    if (copy && file.size > 0) memcpy(copy, file.data, file.size);
    song->bytes = mx_bytes(copy, file.size);
    return copy != NULL;
}

static MxSong create(MxAudioDevice *audio, const char *path, const MxBytes *file) {
    Song *song = mx_alloc(1, sizeof *song);
    if (!song) return (MxSong){0};
    song->audio = audio;
    song->path = mx_string_copy(path);
    bool ok = song->path && (!file || copy_bytes(song, *file)) && describe(song);
    Song **slot = ok ? mx_pool_add(&songs, &song->handle.id) : NULL;
    if (!slot) {
        release(song);
        return (MxSong){0};
    }
    *slot = song;
    return song->handle;
}

MxSong mx_song_from_file(MxAudioDevice *audio, const char *path) {
    return mxi_audio_device_check(audio, __func__) ? create(audio, path ? path : "", NULL) : (MxSong){0};
}

MxSong mx_song_from_stream(MxAudioDevice *audio, MxBytes file, const char *name) {
    return mxi_audio_device_check(audio, __func__) ? create(audio, name ? name : "song", &file) : (MxSong){0};
}

void mx_song_destroy(MxSong song) {
    Song *self = song.id ? mxi_song(song, __func__) : NULL;
    if (!self) return;
    mxi_media_player_forget_song(self->audio->player, self);
    release(self);
}

void mxi_songs_destroy(const MxAudioDevice *audio) {
    for (int i = 0; i < songs.slot_count; i++) {
        Song **song = mx_pool_at(&songs, i, NULL);
        if (song && (*song)->audio == audio) mx_song_destroy((*song)->handle);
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
