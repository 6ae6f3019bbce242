// Sound effects and songs as content: the files that mx_sound_decode reads, and XNA's XNB files.
#ifndef MANX_CONTENT_SOUND_ASSET_H
#define MANX_CONTENT_SOUND_ASSET_H

#include <manx/audio/song.h>
#include <manx/audio/sound_effect.h>
#include <manx/content/xnb.h>

MX_BEGIN_DECLS

// The name of the content manager's service that gives the MxAudioDevice. A game's manager has it.
#define MX_AUDIO_DEVICE_SERVICE "audio"

// The asset types. MxAsset.id is that of an MxSoundEffect or an MxSong.
MX_API extern const MxAssetType MX_ASSET_SOUND_EFFECT, MX_ASSET_SONG;

// A sound effect or a song, which the manager owns. A null handle on failure.
MX_API MxSoundEffect mx_content_load_sound_effect(MxContentManager *content, const char *name);
MX_API MxSong mx_content_load_song(MxContentManager *content, const char *name);

// XNA's SoundEffect in an XNB file.
typedef struct MxXnbSoundEffect {
    MxBytes wav; // the samples and their loop as a WAV file, for mx_sound_decode
} MxXnbSoundEffect;

// XNA's Song in an XNB file, which only names the file that has the music.
typedef struct MxXnbSong {
    const char *file; // relative to the XNB file
    float duration;   // seconds
} MxXnbSong;

// The readers of those two values, for MxXnbDesc.
MX_API extern const MxXnbTypeReader MX_XNB_SOUND_EFFECT, MX_XNB_SONG;

MX_END_DECLS

#endif
