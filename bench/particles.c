// A steady stream of 100,000 particles with drag, gravity and curves: updated, topped up and drawn.
#include "contenders.h"
#include "workload.h"

#include <manx/core.h>
#include <manx/graphics.h>
#include <manx/particles.h>

static const char EFFECT[] = "[spray]\nspace = 2d\nrate = 50000\nlife = 1.5..2.5\nbox = 600 400\nspeed = 20..60\n"
                             "gravity = 0 30\ndrag = 0.5\nsize = 3..5\nrotation = 0..360\nspin = -90..90\n"
                             "growth = 0.5 1 0.5\ncolor = #ffe080 #ff4010 #402020\nalpha = 0:0 0.1:1 1:0\n";
static const float STEP = 1 / 60.0f, SETTLING_SECONDS = 3;

static MxParticleSystem *particles;
static MxParticleRenderer *renderer;
static MxTexture texture;

static bool advance(float seconds) {
    mx_particle_system_update(particles, seconds);
    MxParticleSource source = {.position = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f, 0}};
    return mx_particle_system_emit(particles, "spray", source);
}

static bool prepare(int variant) {
    MxParticleEffect *effect = mx_particle_effect_decode(mx_bytes(EFFECT, sizeof EFFECT - 1), "spray");
    particles = effect ? mx_particle_system_create(effect, 0) : NULL;
    renderer = particles && drawing_device() ? mx_particle_renderer_create(drawing_device()) : NULL;
    if (!renderer) return false;
    workload_prepare();
    texture = mx_texture_create(
        drawing_device(), &(MxTextureDesc){.width = SPRITE_SIZE, .height = SPRITE_SIZE, .pixels = workload.texels});
    return mx_particle_effect_set_texture(effect, "spray", texture) && advance(SETTLING_SECONDS);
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

// The picture that the renderer should give: the particles as the CPU works them out, drawn as sprites.
static bool draw_as_sprites(double *cost) {
    static MxParticle live[2 * SPRITE_COUNT];
    *cost = 0;
    MxSpriteBatch *batch = mx_sprite_batch_create(drawing_device());
    if (!batch || !advance(STEP)) return false;
    int count =
        mx_min_int(mx_particle_system_get_particles(particles, "spray", live, MX_COUNT_OF(live)), MX_COUNT_OF(live));
    mx_device_clear(drawing_device(), MX_COLOR_BLACK);
    mx_sprite_batch_begin(batch, NULL);
    for (const MxParticle *particle = live; particle < live + count; particle++) {
        mx_sprite_batch_draw_transformed(batch, texture, mx_vec3_xy(particle->position), NULL, particle->color,
                                         particle->rotation, mx_vec2_splat(SPRITE_SIZE / 2.0f),
                                         mx_vec2_splat(particle->size / SPRITE_SIZE), 0, 0);
    }
    bool ok = mx_sprite_batch_end(batch) && mx_device_present(drawing_device());
    mx_sprite_batch_destroy(batch);
    return ok;
}

const Contender PARTICLE_CONTENDERS[] = {
    {"particles", 0, prepare, run_round, drawing_evidence},
    {"particles-as-sprites", 0, prepare, draw_as_sprites, drawing_evidence},
    {0},
};
