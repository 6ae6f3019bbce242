// A steady stream of 100,000 particles with drag, gravity and curves: updated, topped up and drawn.
#include "contenders.h"
#include "workload.h"

#include <manx/particles.h>

static const char EFFECT[] = "[spray]\nspace = 2d\nrate = 50000\nlife = 1.5..2.5\nbox = 600 400\nspeed = 20..60\n"
                             "gravity = 0 30\ndrag = 0.5\nsize = 3..5\nrotation = 0..360\nspin = -90..90\n"
                             "growth = 0.5 1 0.5\ncolor = #ffe080 #ff4010 #402020\nalpha = 0:0 0.1:1 1:0\n";
static const float STEP = 1 / 60.0f, SETTLING_SECONDS = 3;

static MxParticleSystem *particles;
static MxParticleRenderer *renderer;

static bool advance(float seconds) {
    mx_particle_system_update(particles, seconds);
    MxParticleSource source = {.position = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f, 0}};
    return mx_particle_system_emit(particles, "spray", source);
}

static bool prepare(int variant) {
    MxParticleEffect *effect = mx_particle_effect_decode(mx_bytes(EFFECT, sizeof EFFECT - 1), "spray");
    particles = effect ? mx_particle_system_create(effect, 0) : NULL;
    renderer = particles && drawing_device() ? mx_particle_renderer_create(drawing_device()) : NULL;
    return renderer && advance(SETTLING_SECONDS);
}

static bool run_round(double *cost) {
    MxDevice *device = drawing_device();
    double start = worker_now();
    mx_device_clear(device, MX_COLOR_BLACK);
    bool ok = advance(STEP) && mx_particle_renderer_draw_2d(renderer, particles, MX_MATRIX_IDENTITY) &&
              mx_device_present(device);
    double elapsed = worker_now() - start;
    *cost = elapsed / mx_particle_system_get_particles(particles, "spray", NULL, 0);
    return ok;
}

const Contender PARTICLE_CONTENDERS[] = {
    {"particles", 0, prepare, run_round, NULL},
    {0},
};
