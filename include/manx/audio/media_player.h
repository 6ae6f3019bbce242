// Plays a queue of songs. A thread of its own keeps the music going, through loops and from one song to the next,
// however long a frame or a load takes. Where there are no threads, each update decodes ahead instead.
#ifndef MANX_AUDIO_MEDIA_PLAYER_H
#define MANX_AUDIO_MEDIA_PLAYER_H

#include <manx/audio/song.h>

MX_BEGIN_DECLS

typedef struct MxMediaPlayer MxMediaPlayer;

typedef enum MxMediaState {
    MX_MEDIA_STATE_STOPPED,
    MX_MEDIA_STATE_PLAYING,
    MX_MEDIA_STATE_PAUSED,
} MxMediaState;

// The device's one media player, which it owns.
MX_API MxMediaPlayer *mx_audio_device_media_player(MxAudioDevice *audio);

// Makes the song the whole queue and plays it from its start. False for a bad handle.
MX_API bool mx_media_player_play(MxMediaPlayer *player, MxSong song);

// Makes a copy of `songs` the queue and plays from the one at `index`. On failure the player is as it was.
MX_API bool mx_media_player_play_songs(MxMediaPlayer *player, const MxSong *songs, int count, int index);

// As mx_media_player_play, fading the song in while whatever was playing fades out.
MX_API bool mx_media_player_cross_fade(MxMediaPlayer *player, MxSong song, float seconds);

// Stop, at once or with the sound fading out. Either way the state is stopped from now on.
MX_API void mx_media_player_stop(MxMediaPlayer *player);
MX_API void mx_media_player_fade_out(MxMediaPlayer *player, float seconds);

// Hold a playing song, with any fade, and carry on with a paused one.
MX_API void mx_media_player_pause(MxMediaPlayer *player);
MX_API void mx_media_player_resume(MxMediaPlayer *player);

// Play the next or the previous song in the queue, going round at its ends.
MX_API void mx_media_player_move_next(MxMediaPlayer *player);
MX_API void mx_media_player_move_previous(MxMediaPlayer *player);

// Stopped, playing or paused.
MX_API MxMediaState mx_media_player_state(const MxMediaPlayer *player);

// Seconds of game time into the active song. Setting it seeks, unless the player is stopped.
MX_API float mx_media_player_play_position(const MxMediaPlayer *player);
MX_API void mx_media_player_set_play_position(MxMediaPlayer *player, float seconds);

// Seconds into the song that is being heard, by the sound card's clock: for keeping time with the music. It runs ahead
// of the play position after a stall, and does not replay. With no sound card it is the play position.
MX_API float mx_media_player_heard_position(MxMediaPlayer *player);

// The music's volume, clamped to 0 to 1, and 1 at first. It does not touch sound effects.
MX_API float mx_media_player_volume(const MxMediaPlayer *player);
MX_API void mx_media_player_set_volume(MxMediaPlayer *player, float volume);

// Whether the music is silenced. It plays on, and the volume is kept.
MX_API bool mx_media_player_is_muted(const MxMediaPlayer *player);
MX_API void mx_media_player_set_muted(MxMediaPlayer *player, bool is_muted);

// Whether the queue starts again, with no gap, when it ends.
MX_API bool mx_media_player_is_repeating(const MxMediaPlayer *player);
MX_API void mx_media_player_set_repeating(MxMediaPlayer *player, bool is_repeating);

// Whether the songs after the active one come in a random order, each once.
MX_API bool mx_media_player_is_shuffled(const MxMediaPlayer *player);
MX_API void mx_media_player_set_shuffled(MxMediaPlayer *player, bool is_shuffled);

// The number of songs in the queue, and one of them; a null handle if there is none at `index`.
MX_API int mx_media_queue_count(const MxMediaPlayer *player);
MX_API MxSong mx_media_queue_item(const MxMediaPlayer *player, int index);

// The song that is playing, paused or was last played; a null handle if the queue is empty.
MX_API MxSong mx_media_queue_active_song(const MxMediaPlayer *player);

// That song's place in the queue, or -1. Setting it plays the song there.
MX_API int mx_media_queue_active_song_index(const MxMediaPlayer *player);
MX_API bool mx_media_queue_set_active_song_index(MxMediaPlayer *player, int index);

// Called by mx_audio_device_update after a change. It may use the player.
typedef void MxMediaPlayerCallback(MxMediaPlayer *player, void *user);

// Set the one callback for each kind of change; NULL removes it.
MX_API void mx_media_player_on_active_song_changed(MxMediaPlayer *player, MxMediaPlayerCallback *callback, void *user);
MX_API void mx_media_player_on_media_state_changed(MxMediaPlayer *player, MxMediaPlayerCallback *callback, void *user);

// The number of values in each array of MxVisualizationData.
#define MX_VISUALIZATION_SIZE 256

typedef struct MxVisualizationData {
    float frequencies[MX_VISUALIZATION_SIZE]; // equal bands up to half the song's rate: 0 is -80 dB, 1 full scale
    float samples[MX_VISUALIZATION_SIZE];     // the wave, -1 to 1
} MxVisualizationData;

// What is being heard of the song now, before volume and fades. Zeros when stopped or with no sound card.
MX_API void mx_media_player_get_visualization_data(MxMediaPlayer *player, MxVisualizationData *data);

MX_END_DECLS

#endif
