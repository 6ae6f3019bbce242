// The live particles of an effect. It needs no graphics device, and allocates only when it is created, when it is
// first drawn, and after its effect is reloaded. The same seed and calls give the same particles, on every platform if
// portable math is on.
//
// A name is an emitter's, or a group's: "blast" also means "blast.smoke" and "blast.sparks". An unknown one is misuse.
#ifndef MANX_PARTICLES_SYSTEM_H
#define MANX_PARTICLES_SYSTEM_H

#include <manx/core/snapshot.h>
#include <manx/math/color.h>
#include <manx/particles/effect.h>

MX_BEGIN_DECLS

typedef struct MxParticleSystem MxParticleSystem;

// Where and how particles are let out. In 2D, z is ignored. One with a number that is not finite is misuse.
typedef struct MxParticleSource {
    MxVec3 position;
    MxVec3 direction; // of any length; default the emitter's
    MxVec3 velocity;  // of the source: a stream is spread along its path, and particles `inherit` some of it
    MxColor color;    // premultiplied; it multiplies the emitter's. Default white
    float scale;      // multiplies sizes, speeds and the emitter's shape; default 1
    float life;       // seconds; default the emitter's
} MxParticleSource;

// The effect must outlast it. NULL on failure.
MX_API MxParticleSystem *mx_particle_system_create(const MxParticleEffect *effect, uint64_t seed);

// NULL is allowed.
MX_API void mx_particle_system_destroy(MxParticleSystem *system);

// Removes every particle and starts again, as a new system with this seed would.
MX_API void mx_particle_system_reset(MxParticleSystem *system, uint64_t seed);

// Moves time on. Paths are exact curves, so they do not depend on the length of the steps.
MX_API void mx_particle_system_update(MxParticleSystem *system, float seconds);

// Lets out each emitter's `burst` at once. Where an emitter is full, its oldest particles make room.
MX_API bool mx_particle_system_burst(MxParticleSystem *system, const char *name, MxParticleSource source);

// Lets out what each emitter's `rate` gives in the time of the last update. Call it after every update for each source
// that is running.
MX_API bool mx_particle_system_emit(MxParticleSystem *system, const char *name, MxParticleSource source);

// A particle as it is now.
typedef struct MxParticle {
    MxVec3 position, velocity;
    float size, rotation; // its width, and radians clockwise
    float age, life;      // seconds
    MxColor color;        // premultiplied, with no alpha if it adds light
} MxParticle;

// Returns how many particles of a name are alive, or of all if it is "", and copies out as many as `capacity` allows,
// each emitter's oldest first. `particles` may be NULL.
MX_API int mx_particle_system_get_particles(const MxParticleSystem *system, const char *name, MxParticle *particles,
                                            int capacity);

// Saves or restores the live particles, the clock and the random numbers. Restoring fails across a reload.
MX_API bool mx_particle_system_snapshot(MxParticleSystem *system, MxSnapshot *snapshot);

MX_END_DECLS

#endif
