// What the device needs of dynamic instances.
#ifndef MANX_SRC_AUDIO_DYNAMIC_INSTANCE_H
#define MANX_SRC_AUDIO_DYNAMIC_INSTANCE_H

#include <manx/audio/dynamic_sound_effect_instance.h>

// Retires the buffers that have been played, and asks for more. The callback may destroy or move any instance.
void mxi_dynamic_instance_update(MxSoundEffectInstance handle, float elapsed);

#endif
