// XNA's model of 3D sound. It is apart from the mixer, since the Doppler shift changes when a sound ends and that must
// be the same with no sound card.
#ifndef MANX_SRC_AUDIO_SPATIAL_H
#define MANX_SRC_AUDIO_SPATIAL_H

#include <manx/audio/spatial.h>

typedef struct Acoustics {
    float distance_scale, doppler_scale, speed_of_sound;
} Acoustics;

typedef struct Spatial {
    MxVec3 direction; // a unit vector: +X is the listener's right and -Z ahead
    float attenuation;
    float doppler; // a factor of the frequency
} Spatial;

Spatial mxi_spatialize(const Acoustics *acoustics, MxAudioListener listener, MxAudioEmitter emitter);

#endif
