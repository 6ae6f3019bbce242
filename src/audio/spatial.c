#include "audio/spatial.h"

#include <manx/core/error.h>

#include <math.h>

static const float MIN_DOPPLER = 0.5f, MAX_DOPPLER = 4;

// The squared length below which a vector has no direction.
static const float NEGLIGIBLE = 1e-12f;

static const MxVec3 AHEAD = {0, 0, -1}, ABOVE = {0, 1, 0}, RIGHT = {1, 0, 0};

// `toward` is the direction of the emitter from the listener.
static float doppler_factor(const Acoustics *acoustics, MxAudioListener listener, MxAudioEmitter emitter,
                            MxVec3 toward) {
    float scale = acoustics->doppler_scale * fmaxf(emitter.doppler_scale, 0);
    float heard = acoustics->speed_of_sound + scale * mx_vec3_dot(listener.velocity, toward);
    float made = acoustics->speed_of_sound + scale * mx_vec3_dot(emitter.velocity, toward);
    if (!isfinite(heard) || !isfinite(made)) return 1;
    return made <= 0 ? MAX_DOPPLER : fminf(fmaxf(heard / made, MIN_DOPPLER), MAX_DOPPLER);
}

Spatial mxi_spatialize(const Acoustics *acoustics, MxAudioListener listener, MxAudioEmitter emitter) {
    MxVec3 offset = mx_vec3_subtract(emitter.position, listener.position);
    float distance = mx_vec3_length(offset);
    if (!isfinite(distance)) {
        mx_error_misuse("the position of an audio listener or emitter is not finite");
        return (Spatial){.direction = AHEAD, .attenuation = 0, .doppler = 1};
    }
    if (distance * distance <= NEGLIGIBLE) return (Spatial){.direction = AHEAD, .attenuation = 1, .doppler = 1};

    MxVec3 toward = mx_vec3_normalize(offset);
    MxVec3 forward = mx_vec3_normalize_or(listener.forward, AHEAD);
    MxVec3 right = mx_vec3_normalize_or(mx_vec3_cross(forward, mx_vec3_normalize_or(listener.up, ABOVE)), RIGHT);
    MxVec3 up = mx_vec3_cross(right, forward);
    return (Spatial){
        .direction = {mx_vec3_dot(toward, right), mx_vec3_dot(toward, up), -mx_vec3_dot(toward, forward)},
        .attenuation = fminf(acoustics->distance_scale / distance, 1),
        .doppler = doppler_factor(acoustics, listener, emitter, toward),
    };
}
