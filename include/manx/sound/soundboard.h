// Plays the sounds that a game asks for by name. However often a sound is asked for in one Update, it starts once, as
// the loudest of those requests: nine pellets that hit a wall make one sound.
#ifndef MANX_SOUND_SOUNDBOARD_H
#define MANX_SOUND_SOUNDBOARD_H

#include <manx/content/sound_asset.h>

MX_BEGIN_DECLS

typedef struct MxSoundboard MxSoundboard;

typedef struct MxSoundboardDesc {
    const char *folder; // the content folder that names start from, such as "sounds"; NULL for the root
    float pitch_spread; // from 0 to 1: each sound's pitch moves by up to this many octaves, so that repeats differ
    // If this is above 0, a placed sound fades to silence at this distance, and is panned. Otherwise it is a 3D sound,
    // which fades by mx_sound_effect_distance_scale.
    float range;
    uint64_t seed; // for the pitches
} MxSoundboardDesc;

// A soundboard that loads from `content`, which owns the sounds and must outlast it. A NULL `desc` means the defaults.
// NULL on failure.
MX_API MxSoundboard *mx_soundboard_create(MxContentManager *content, const MxSoundboardDesc *desc);

// Releases the soundboard. Sounds that have started play on. NULL is allowed.
MX_API void mx_soundboard_destroy(MxSoundboard *board);

// The sound effect of this name. The first call loads it, so call it ahead for a game that should neither allocate nor
// meet a missing file while it plays. A null handle on failure.
MX_API MxSoundEffect mx_soundboard_load(MxSoundboard *board, const char *name);

// Makes a name stand for an effect that is not content, such as one that the game has made. The caller still owns it,
// and once it is destroyed the name is the content's again. False on failure.
MX_API bool mx_soundboard_set_sound(MxSoundboard *board, const char *name, MxSoundEffect effect);

// Ask for a sound at a volume from 0 to 1, everywhere or at a place in the world. False if it cannot be loaded.
MX_API bool mx_soundboard_play(MxSoundboard *board, const char *name, float volume);
MX_API bool mx_soundboard_play_at(MxSoundboard *board, const char *name, MxVec3 position, float volume);

// Where the placed sounds that are asked for after this call are heard from: at first the origin, facing -Z.
MX_API void mx_soundboard_set_listener(MxSoundboard *board, MxAudioListener listener);

// Cross-fades to the song of this name and repeats it, unless it is the one that is playing already. So a game can say
// at each Update what the music should be. "" fades the music out. False if the song cannot be loaded.
MX_API bool mx_soundboard_play_music(MxSoundboard *board, const char *name, float fade_seconds);

// Starts the sounds that have been asked for. Call it at the end of each Update.
MX_API void mx_soundboard_update(MxSoundboard *board);

MX_END_DECLS

#endif
