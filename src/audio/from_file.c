// Songs and sound effects made from files. A program that makes none links no decoder.
#include "audio/decoders/formats.h"
#include "audio/song.h"

#include <manx/audio/sound_effect.h>
#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/core/text.h>

#include <string.h>

static const size_t MAX_WHOLE_FILE_SIZE = (size_t)1 << 30;

static char *name_of(const Decoder *decoder, const char *path) {
    const char *title = decoder->title;
    if (*title && mx_text_is_utf8(mx_text(title))) return mx_string_copy(title);
    const char *file_name = mx_path_file_name(path);
    return mx_string_format("%.*s", (int)(strlen(file_name) - strlen(mx_path_extension(path))), file_name);
}

static bool describe(Song *song) {
    Decoder decoder;
    bool ok = mxi_decoder_open(&decoder, song->bytes, song->path) && mxi_decoder_measure(&decoder);
    if (ok) {
        mxi_decoder_warn(&decoder);
        song->sample_rate = decoder.info.sample_rate;
        song->duration = (double)decoder.info.frame_count / song->sample_rate;
        song->track_number = decoder.track_number;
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

static bool read_if_needed(Song *song) {
    return !mxi_decoder_needs_bytes(song->path) || mx_file_read(song->path, MAX_WHOLE_FILE_SIZE, &song->bytes);
}

static MxSong create(MxAudioDevice *audio, const char *path, const MxBytes *file) {
    Song *song = mx_alloc(1, sizeof *song);
    if (!song) return (MxSong){0};
    song->audio = audio;
    song->path = mx_string_copy(path);
    song->open = mxi_decoder_open;
    bool has_music = song->path && (file ? copy_bytes(song, *file) : read_if_needed(song));
    if (has_music && describe(song) && mxi_song_add(song)) return song->handle;
    mxi_song_release(song);
    return (MxSong){0};
}

MxSong mx_song_from_file(MxAudioDevice *audio, const char *path) {
    return MX_NOT_NULL(audio) && MX_NOT_NULL(path) ? create(audio, path, NULL) : (MxSong){0};
}

MxSong mx_song_from_stream(MxAudioDevice *audio, MxBytes file, const char *name) {
    return MX_NOT_NULL(audio) ? create(audio, name ? name : "song", &file) : (MxSong){0};
}

MxSoundEffect mx_sound_effect_from_stream(MxAudioDevice *audio, MxBytes file, const char *name) {
    MxSoundData data;
    if (!MX_NOT_NULL(audio) || !mx_sound_decode(file, name, &data)) return (MxSoundEffect){0};
    MxSoundEffect handle = mx_sound_effect_create(audio, &data);
    mx_sound_data_free(&data);
    if (handle.id && mx_sound_effect_set_name(handle, name)) return handle;
    mx_sound_effect_destroy(handle);
    return (MxSoundEffect){0};
}
