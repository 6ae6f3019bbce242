#ifndef MANX_TESTS_KITS_PARTICLES_FIXTURE_H
#define MANX_TESTS_KITS_PARTICLES_FIXTURE_H

#include "support/test.h"

#include <manx/manx.h>
#include <manx/particles.h>

#include <string.h>

static const MxParticleSource ORIGIN;
static MxParticleEffect *effect;
static MxParticleSystem *particles;

static int stop(void **state) {
    mx_particle_system_destroy(particles);
    mx_particle_effect_destroy(effect);
    particles = NULL;
    effect = NULL;
    return 0;
}

static void start(const char *text) {
    stop(NULL);
    assert_ok(effect = mx_particle_effect_decode(mx_bytes(text, strlen(text)), "test"));
    assert_ok(particles = mx_particle_system_create(effect, 7));
}

#endif
