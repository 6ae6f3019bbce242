// A piece of music, decoded a little at a time while the media player plays it.
#ifndef MANX_AUDIO_SONG_H
#define MANX_AUDIO_SONG_H

#include <manx/audio/audio_device.h>
#include <manx/core/bytes.h>

MX_BEGIN_DECLS

typedef struct MxSong {
    uint64_t id;
} MxSong;

// A song streamed from any file that mx_sound_decode reads, which must stay in place. A null handle on failure.
MX_API MxSong mx_song_from_file(MxAudioDevice *audio, const char *path);

// A song streamed from a copy of such a file's bytes, called `name`, which may be NULL. A null handle on failure.
MX_API MxSong mx_song_from_stream(MxAudioDevice *audio, MxBytes file, const char *name);

// Releases the song. If it is in the media player's queue, the player stops and the queue empties. A null handle is
// allowed.
MX_API void mx_song_destroy(MxSong song);

// Puts the music of `replacement` behind the handle `song`, and destroys `replacement`. If the song is playing, it
// carries on from the same time in the new music.
MX_API bool mx_song_replace(MxSong song, MxSong replacement);

// Whether the handle names a song that has not been destroyed.
MX_API bool mx_song_is_valid(MxSong song);

// The title in the file's tags or, failing that, its file name without the extension.
MX_API const char *mx_song_name(MxSong song);

// The track number in the file's tags, or 0.
MX_API int mx_song_track_number(MxSong song);

// The length in seconds.
MX_API float mx_song_duration(MxSong song);

// How often the media player has started the song, repeats included.
MX_API int mx_song_play_count(MxSong song);

MX_END_DECLS

#endif
