// A WAD's sounds.
#ifndef MANX_RETRO_SOUND_H
#define MANX_RETRO_SOUND_H

#include <manx/audio/sound_effect.h>
#include <manx/retro/wad.h>

MX_BEGIN_DECLS

// The sound in the lump of that name, such as "DSDOROPN": in Doom's own format, or as WAV, Ogg or another sound file.
// The caller destroys it. A null handle on failure.
MX_API MxSoundEffect mx_wad_load_sound(const MxWad *wad, MxAudioDevice *audio, const char *name);

MX_END_DECLS

#endif
