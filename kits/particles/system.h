// A particle is only a record of its birth. Its path is a closed form, which the vertex shader works out for drawing
// and system.c for queries, so an update costs nothing for the particles that just live on.
#ifndef MANX_KITS_PARTICLES_SYSTEM_H
#define MANX_KITS_PARTICLES_SYSTEM_H

#include "effect.h"

#include <manx/core/random.h>
#include <manx/graphics/buffer.h>
#include <manx/particles/system.h>

// It is also the shader's instance data.
typedef struct Birth {
    MxVec3 position;
    float time; // on the system's clock
    MxVec3 velocity;
    float life;
    float size, rotation, spin, tile;
    int16_t normal[4];
    MxColor tint;
} Birth;

// An emitter's particles, in a ring from the oldest. One that has died stays until those before it have.
typedef struct Ring {
    char name[NAME_SIZE];
    Birth *births;
    int capacity, first, count;

    // A copy on the device that last drew it, which lacks only the newest births.
    MxVertexBuffer buffer;
    const MxDevice *device;
    int unsent;
} Ring;

struct MxParticleSystem {
    const MxParticleEffect *effect;
    int revision; // of the effect, when the rings were made
    Ring *rings;
    int ring_count;
    MxRandom random;
    double total, previous_total; // seconds, after and before the last update
    double epoch;                 // the total at which the clock reads 0; it moves on, so that floats stay precise
};

static inline float mxi_particle_clock(const MxParticleSystem *system) {
    return (float)(system->total - system->epoch);
}

// The emitter that a ring is for. After a reload, and before the rings have followed it, there may be none.
const Emitter *mxi_particle_ring_emitter(const MxParticleSystem *system, int ring);

// A source with its defaults filled in for an emitter, and its direction of length 1.
MxParticleSource mxi_particle_source_for(const Emitter *emitter, MxParticleSource source);

// A particle that left such a source `age` seconds before the clock read `now`.
Birth mxi_particle_birth(const Emitter *emitter, const MxParticleSource *source, float now, float age,
                         MxRandom *random);

// A whole number in a range, both ends included.
int mxi_particle_pick_whole(Range range, MxRandom *random);

#endif
