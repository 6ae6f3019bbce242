// Sound effects, 3D sound and streamed music. See docs/audio.md.
#ifndef MANX_AUDIO_H
#define MANX_AUDIO_H

#include <manx/audio/audio_bus.h>
#include <manx/audio/audio_device.h>
#include <manx/audio/dynamic_sound_effect_instance.h>
#include <manx/audio/media_player.h>
#include <manx/audio/microphone.h>
#include <manx/audio/song.h>
#include <manx/audio/sound_data.h>
#include <manx/audio/sound_effect.h>
#include <manx/audio/sound_effect_instance.h>
#include <manx/audio/sound_reader.h>
#include <manx/audio/spatial.h>

#endif
