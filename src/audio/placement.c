#include "audio/placement.h"

#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

enum {
    LEFT,
    RIGHT,
    CENTER,
    BACK_LEFT = SUBWOOFER + 1,
    BACK_RIGHT,
};

// In the default law each speaker has half of a sound, more on its own side, and this much more when it is ahead.
static const float FRONT_BIAS = 0.0957f;

// That law widens what is ahead, so that a sound 60 degrees to one side is in one speaker alone.
static const float WIDENING = 1.5f;

// Speakers in a ring round the listener, clockwise from behind, with their bearings in degrees.
typedef struct Ring {
    int count;
    int speakers[MAX_SPEAKERS];
    float bearings[MAX_SPEAKERS];
} Ring;

static const Ring STEREO_RING = {2, {LEFT, RIGHT}, {-90, 90}};
static const Ring SURROUND_RING = {5, {BACK_LEFT, LEFT, CENTER, RIGHT, BACK_RIGHT}, {-110, -30, 0, 30, 110}};

float mxi_placement_speed(const Placement *placement) {
    return mx_math_exp2(placement->pitch) * (placement->is_3d ? placement->spatial.doppler : 1) * placement->speed;
}

// The bearing is in radians to the right of ahead, and `flatness` is the cosine of the elevation.
static void aim_between_two(float bearing, float flatness, float gains[MAX_SPEAKERS]) {
    float side = 0.5f * sinf(bearing) * flatness, both = 0.5f + FRONT_BIAS * cosf(bearing) * flatness;
    gains[LEFT] = fminf(fmaxf(both - side, 0), 1);
    gains[RIGHT] = fminf(fmaxf(both + side, 0), 1);
}

// Shares a sound between the two speakers on either side of it, and among all as it rises overhead. The shares are of
// its amplitude in XNA's law, and otherwise of its power.
static void aim_in_ring(const Ring *ring, float bearing, float flatness, MxAudioPanLaw law, float gains[MAX_SPEAKERS]) {
    float degrees = bearing * (180 / MX_PI);
    if (degrees < ring->bearings[0]) degrees += 360;
    int before = ring->count - 1;
    while (before > 0 && ring->bearings[before] > degrees) before--;
    int after = (before + 1) % ring->count;
    float gap = ring->bearings[after] - ring->bearings[before] + (after == 0 ? 360.0f : 0);
    float part = fminf(fmaxf((degrees - ring->bearings[before]) / gap, 0), 1);
    for (int i = 0; i < ring->count; i++) {
        float aimed = i == before ? 1 - part : i == after ? part : 0;
        float share = aimed * flatness + (1 - flatness) / (float)ring->count;
        gains[ring->speakers[i]] = law == MX_AUDIO_PAN_LAW_XNA ? share : sqrtf(share);
    }
}

static void aim(MxVec3 direction, MxAudioPanLaw law, int speakers, float gains[MAX_SPEAKERS]) {
    float bearing = atan2f(direction.x, -direction.z), flatness = fminf(hypotf(direction.x, direction.z), 1);
    if (speakers == MAX_SPEAKERS || law == MX_AUDIO_PAN_LAW_XNA) {
        aim_in_ring(speakers == MAX_SPEAKERS ? &SURROUND_RING : &STEREO_RING, bearing, flatness, law, gains);
        return;
    }
    if (fabsf(bearing) < MX_PI_OVER_2) bearing = fminf(fmaxf(bearing * WIDENING, -MX_PI_OVER_2), MX_PI_OVER_2);
    aim_between_two(bearing, flatness, gains);
}

static void pan_mono(float pan, MxAudioPanLaw law, float gains[MAX_SPEAKERS]) {
    if (law == MX_AUDIO_PAN_LAW_XNA || fabsf(pan) == 1) {
        gains[LEFT] = fminf(1 - pan, 1);
        gains[RIGHT] = fminf(1 + pan, 1);
    } else {
        aim_between_two(pan * MX_PI_OVER_2, 1, gains);
    }
}

// The far channel slides across, and at the end of the range the two share one speaker equally.
static void pan_stereo(float pan, MxAudioPanLaw law, Gains *gains) {
    int toward = pan > 0 ? RIGHT : LEFT, away = pan > 0 ? LEFT : RIGHT;
    float amount = fabsf(pan), kept = 1 - amount / 2;
    if (law == MX_AUDIO_PAN_LAW_XNA) {
        gains->to[away][away] = 1 - amount;
        gains->to[away][toward] = amount / 2;
    } else {
        pan_mono(2 * pan + (away == LEFT ? -1.0f : 1.0f), law, gains->to[away]);
        gains->to[away][LEFT] *= kept;
        gains->to[away][RIGHT] *= kept;
    }
    gains->to[toward][toward] = kept;
}

Gains mxi_placement_gains(const Placement *placement, MxAudioChannels channels, MxAudioPanLaw law, int speakers) {
    Gains gains = {0};
    float volume = placement->volume;
    if (placement->is_3d) {
        // A stereo sound in 3D is one point, which plays the mean of its channels.
        for (int channel = 0; channel < (int)channels; channel++)
            aim(placement->spatial.direction, law, speakers, gains.to[channel]);
        volume *= placement->spatial.attenuation / (float)channels;
    } else if (channels == MX_AUDIO_CHANNELS_MONO) {
        pan_mono(placement->pan, law, gains.to[0]);
    } else {
        pan_stereo(placement->pan, law, &gains);
    }
    for (int channel = 0; channel < (int)channels; channel++) {
        float *to = gains.to[channel];
        if (speakers == 1) to[0] = (to[LEFT] + to[RIGHT]) / 2;
        for (int speaker = 0; speaker < MAX_SPEAKERS; speaker++) to[speaker] *= speaker < speakers ? volume : 0;
    }
    return gains;
}
