// XACT's wave banks, which hold samples, and its sound banks, whose cues say how to play them.
//
// A bank is loaded by its content name, with its extension. If the engine was made from an .xap, the bank comes from
// that project, and only the last part of the name counts.
#ifndef MANX_XACT_BANKS_H
#define MANX_XACT_BANKS_H

#include <manx/xact/cue.h>

MX_BEGIN_DECLS

typedef struct MxWaveBank MxWaveBank;
typedef struct MxSoundBank MxSoundBank;

// Loads an .xwb file. The waves of one that was built for streaming are decoded as they play. NULL on failure.
MX_API MxWaveBank *mx_wave_bank_create(MxAudioEngine *engine, const char *name);

// Stops the cues that are playing the bank's waves, and releases it. NULL is allowed.
MX_API void mx_wave_bank_destroy(MxWaveBank *bank);

// Whether a cue is playing one of its waves.
MX_API bool mx_wave_bank_is_in_use(const MxWaveBank *bank);

// Loads an .xsb file. Its wave banks need not be loaded until a cue is played. NULL on failure.
MX_API MxSoundBank *mx_sound_bank_create(MxAudioEngine *engine, const char *name);

// Silences and releases the bank and its cues. NULL is allowed.
MX_API void mx_sound_bank_destroy(MxSoundBank *bank);

// Whether any of its cues is playing, or has been got and not destroyed.
MX_API bool mx_sound_bank_is_in_use(const MxSoundBank *bank);

// A new cue that is ready to play. It lasts until it or the bank is destroyed. A null handle on failure.
MX_API MxCue mx_sound_bank_get_cue(MxSoundBank *bank, const char *name);

// Play a cue, with nothing to keep or release. They fail as mx_cue_play does.
MX_API bool mx_sound_bank_play_cue(MxSoundBank *bank, const char *name);
MX_API bool mx_sound_bank_play_cue_3d(MxSoundBank *bank, const char *name, MxAudioListener listener,
                                      MxAudioEmitter emitter);

MX_END_DECLS

#endif
