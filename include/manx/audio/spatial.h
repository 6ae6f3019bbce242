// Where a sound is heard from and made, for 3D sound. Velocities are in world units a second.
#ifndef MANX_AUDIO_SPATIAL_H
#define MANX_AUDIO_SPATIAL_H

#include <manx/math/vec3.h>

MX_BEGIN_DECLS

// The ears. A zeroed `forward` means -Z and a zeroed `up` +Y; they need not be unit vectors or at right angles.
typedef struct MxAudioListener {
    MxVec3 position, velocity, forward, up;
} MxAudioListener;

// The source of a sound. It is equally loud in all directions, so `forward` and `up` have no effect, as in XNA.
typedef struct MxAudioEmitter {
    MxVec3 position, velocity, forward, up;
    float doppler_scale; // 0 for no Doppler effect
} MxAudioEmitter;

// A listener at rest, looking along `forward` with +Y up.
static inline MxAudioListener mx_audio_listener(MxVec3 position, MxVec3 forward) {
    return MX_LITERAL(MxAudioListener){position, {0, 0, 0}, forward, {0, 1, 0}};
}

// An emitter at rest, with a Doppler scale of 1.
static inline MxAudioEmitter mx_audio_emitter(MxVec3 position) {
    return MX_LITERAL(MxAudioEmitter){position, {0, 0, 0}, {0, 0, -1}, {0, 1, 0}, 1};
}

MX_END_DECLS

#endif
