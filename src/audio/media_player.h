// What the device and the songs need of the media player.
#ifndef MANX_SRC_AUDIO_MEDIA_PLAYER_H
#define MANX_SRC_AUDIO_MEDIA_PLAYER_H

#include "audio/song.h"

#include <manx/audio/media_player.h>

MxMediaPlayer *mxi_media_player_create(MxAudioDevice *audio);
void mxi_media_player_destroy(MxMediaPlayer *player);

// Makes the player heard through the device's mixer, from its play position, and makes it go on in silence.
bool mxi_media_player_attach(MxMediaPlayer *player);
void mxi_media_player_detach(MxMediaPlayer *player);

// Moves on by game time, and runs the callbacks.
void mxi_media_player_update(MxMediaPlayer *player, float elapsed);

// For a loopback device, which has no streaming thread: prepares the next `elapsed` seconds of music, if there is any.
bool mxi_media_player_is_streaming(const MxMediaPlayer *player);
void mxi_media_player_feed(MxMediaPlayer *player, float elapsed);

// Lets go of a song that is being destroyed.
void mxi_media_player_forget_song(MxMediaPlayer *player, const Song *song);

// Gives each song the other's music, and plays on. `other` must not be in use.
void mxi_media_player_exchange_music(MxMediaPlayer *player, Song *song, Song *other);

// Gives the position being heard, and fills as much of `samples` with the mono sound from there as is known.
double mxi_media_player_listen(MxMediaPlayer *player, int count, float *samples);

#endif
