#include "system.h"

#include <manx/core.h>
#include <manx/math.h>

#include <assert.h>
#include <string.h>

static const double EPOCH_SECONDS = 256;
static const float LONGEST_STEP = 1e6f; // seconds; it keeps a stream's count of births exact
static const float SLIGHT_DRAG = 0.1f;  // below it the closed form cancels, and its series is used

static Birth *birth_at(const Ring *ring, int index) {
    assert(index >= 0 && index < ring->capacity);
    int place = ring->first + index;
    return &ring->births[place < ring->capacity ? place : place - ring->capacity];
}

static void drop_oldest(Ring *ring) {
    ring->first = ring->first + 1 < ring->capacity ? ring->first + 1 : 0;
    ring->count--;
}

static void add(Ring *ring, Birth birth) {
    if (ring->count == ring->capacity) drop_oldest(ring);
    *birth_at(ring, ring->count++) = birth;
    ring->unsent = mx_min_int(ring->unsent + 1, ring->count);
}

static void free_rings(Ring *rings, int count) {
    for (int i = 0; i < count; i++) {
        mx_vertex_buffer_destroy(rings[i].buffer);
        mx_free(rings[i].births);
    }
    mx_free(rings);
}

// Makes a ring for each of the effect's emitters. Particles live on wherever their emitter's name does.
static bool make_rings(MxParticleSystem *system) {
    const MxParticleEffect *effect = system->effect;
    Ring *rings = mx_alloc((size_t)effect->count, sizeof *rings);
    if (!rings) return false;
    for (int i = 0; i < effect->count; i++) {
        Ring *ring = &rings[i];
        memcpy(ring->name, effect->emitters[i].name, NAME_SIZE);
        ring->capacity = effect->emitters[i].capacity;
        ring->births = mx_alloc((size_t)ring->capacity, sizeof *ring->births);
        if (!ring->births) {
            free_rings(rings, i);
            return false;
        }
        for (int j = 0; j < system->ring_count; j++) {
            const Ring *old = &system->rings[j];
            if (strcmp(old->name, ring->name) != 0) continue;
            for (int k = 0; k < old->count; k++) add(ring, *birth_at(old, k));
        }
    }
    free_rings(system->rings, system->ring_count);
    system->rings = rings;
    system->ring_count = effect->count;
    system->revision = effect->revision;
    return true;
}

const Emitter *mxi_particle_ring_emitter(const MxParticleSystem *system, int ring) {
    const MxParticleEffect *effect = system->effect;
    if (system->revision == effect->revision) return &effect->emitters[ring];
    for (int i = 0; i < effect->count; i++)
        if (strcmp(effect->emitters[i].name, system->rings[ring].name) == 0) return &effect->emitters[i];
    return NULL;
}

MxParticleSystem *mx_particle_system_create(const MxParticleEffect *effect, uint64_t seed) {
    if (!MX_NOT_NULL(effect)) return NULL;
    MxParticleSystem *system = mx_alloc(1, sizeof *system);
    if (!system) return NULL;
    *system = (MxParticleSystem){.effect = effect, .random = mx_random(seed)};
    if (make_rings(system)) return system;
    mx_free(system);
    return NULL;
}

void mx_particle_system_destroy(MxParticleSystem *system) {
    if (system) free_rings(system->rings, system->ring_count);
    mx_free(system);
}

void mx_particle_system_reset(MxParticleSystem *system, uint64_t seed) {
    if (!MX_NOT_NULL(system)) return;
    for (int i = 0; i < system->ring_count; i++) system->rings[i].count = 0;
    system->random = mx_random(seed);
    system->total = system->previous_total = system->epoch = 0;
}

void mx_particle_system_update(MxParticleSystem *system, float seconds) {
    if (!MX_NOT_NULL(system)) return;
    if (!isfinite(seconds) || seconds < 0) {
        mx_error_misuse("%s: the time must be finite and not negative", __func__);
        return;
    }
    system->previous_total = system->total;
    system->total += mx_min(seconds, LONGEST_STEP);
    double shift = floor((system->total - system->epoch) / EPOCH_SECONDS) * EPOCH_SECONDS;
    system->epoch += shift;
    float now = mxi_particle_clock(system);
    for (int i = 0; i < system->ring_count; i++) {
        Ring *ring = &system->rings[i];
        for (int j = 0; shift > 0 && j < ring->count; j++) birth_at(ring, j)->time -= (float)shift;
        if (shift > 0) ring->unsent = ring->count;
        while (ring->count > 0 && now - birth_at(ring, 0)->time >= birth_at(ring, 0)->life) drop_oldest(ring);
    }
}

typedef void Release(MxParticleSystem *system, const Emitter *emitter, Ring *ring, const MxParticleSource *source);

static void release_burst(MxParticleSystem *system, const Emitter *emitter, Ring *ring,
                          const MxParticleSource *source) {
    int count = mxi_particle_pick_whole(emitter->burst, &system->random);
    for (int i = 0; i < count && i < ring->capacity; i++)
        add(ring, mxi_particle_birth(emitter, source, mxi_particle_clock(system), 0, &system->random));
}

// Births fall on the multiples of 1 / rate, so a stream is even at any frame rate, and a source needs no state.
static void release_stream(MxParticleSystem *system, const Emitter *emitter, Ring *ring,
                           const MxParticleSource *source) {
    double last = floor(system->total * emitter->rate), due = last - floor(system->previous_total * emitter->rate);
    for (int i = due < ring->capacity ? (int)due : ring->capacity; i > 0; i--) {
        float age = mx_max(0, (float)(system->total - (last - i + 1) / emitter->rate));
        add(ring, mxi_particle_birth(emitter, source, mxi_particle_clock(system), age, &system->random));
    }
}

static bool release(MxParticleSystem *system, const char *name, MxParticleSource source, Release *how,
                    const char *function) {
    MxVec3 sum = mx_vec3_add(mx_vec3_add(source.position, source.direction), source.velocity);
    if (!isfinite(sum.x + sum.y + sum.z + source.scale + source.life))
        return mx_error_misuse("%s: the source of \"%s\" has a number that is not finite", function, name);
    if (system->revision != system->effect->revision && !make_rings(system)) return false;
    bool is_found = false;
    for (int i = 0; i < system->ring_count; i++) {
        const Emitter *emitter = &system->effect->emitters[i];
        if (!mxi_emitter_matches(emitter, name)) continue;
        MxParticleSource whole = mxi_particle_source_for(emitter, source);
        how(system, emitter, &system->rings[i], &whole);
        is_found = true;
    }
    return is_found || mxi_emitter_report_unknown(function, name);
}

bool mx_particle_system_burst(MxParticleSystem *system, const char *name, MxParticleSource source) {
    return MX_NOT_NULL(system) && MX_NOT_NULL(name) && release(system, name, source, release_burst, __func__);
}

bool mx_particle_system_emit(MxParticleSystem *system, const char *name, MxParticleSource source) {
    return MX_NOT_NULL(system) && MX_NOT_NULL(name) && release(system, name, source, release_stream, __func__);
}

static MxVec4 curve_at(const LifeCurve *curve, float progress) {
    const MxVec4 *keys = curve->keys;
    if (progress <= keys[0].w) return keys[0];
    for (int i = 1; i < MAX_KEYS; i++) {
        if (progress <= keys[i].w)
            return mx_vec4_lerp(keys[i - 1], keys[i], (progress - keys[i - 1].w) / (keys[i].w - keys[i - 1].w));
    }
    return keys[MAX_KEYS - 1];
}

// It solves acceleration = gravity - drag * velocity, as particles.glsl does.
static MxParticle particle_at(const Emitter *emitter, const Birth *birth, float age) {
    float x = emitter->drag * age, left = mx_math_exp(-x), progress = age / birth->life;
    float fall = x < SLIGHT_DRAG ? 0.5f - x * (1 / 6.0f - x / 24) : (x - 1 + left) / (x * x);
    float coast = age * (1 - x * fall);
    MxVec4 color = curve_at(&emitter->color, progress);
    color.w = emitter->blend == BLEND_ADD ? 0 : 1;
    color =
        mx_vec4_scale(mx_vec4_multiply(color, mx_color_to_vec4(birth->tint)), curve_at(&emitter->alpha, progress).x);
    MxVec3 coasted = mx_vec3_add_scaled(birth->position, birth->velocity, coast);
    return (MxParticle){
        .position = mx_vec3_add_scaled(coasted, emitter->gravity, age * age * fall),
        .velocity = mx_vec3_add_scaled(mx_vec3_scale(birth->velocity, left), emitter->gravity, coast),
        .size = birth->size * curve_at(&emitter->growth, progress).x,
        .rotation = birth->rotation + birth->spin * age,
        .age = age,
        .life = birth->life,
        .color = mx_color_from_vec4(color),
    };
}

int mx_particle_system_get_particles(const MxParticleSystem *system, const char *name, MxParticle *particles,
                                     int capacity) {
    if (!MX_NOT_NULL(system) || !MX_NOT_NULL(name)) return 0;
    int count = 0;
    bool is_found = !name[0];
    for (int i = 0; i < system->ring_count; i++) {
        const Emitter *emitter = mxi_particle_ring_emitter(system, i);
        if (!emitter || (name[0] && !mxi_emitter_matches(emitter, name))) continue;
        is_found = true;
        for (int j = 0; j < system->rings[i].count; j++) {
            const Birth *birth = birth_at(&system->rings[i], j);
            float age = mxi_particle_clock(system) - birth->time;
            if (age < 0 || age >= birth->life) continue;
            if (particles && count < capacity) particles[count] = particle_at(emitter, birth, age);
            count++;
        }
    }
    if (!is_found && system->revision == system->effect->revision) mxi_emitter_report_unknown(__func__, name);
    return count;
}

static bool refuse_other_effect(MxSnapshot *snapshot) {
    mx_error_set("the snapshot's particles are of another effect, or of this one before it was reloaded");
    return mx_snapshot_fail(snapshot);
}

bool mx_particle_system_snapshot(MxParticleSystem *system, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(system) || !MX_NOT_NULL(snapshot)) return false;
    int revision = system->revision;
    mx_snapshot_field(snapshot, "particle system's revision", &revision, sizeof revision);
    if (revision != system->revision) return refuse_other_effect(snapshot);
    for (int i = 0; i < system->ring_count; i++) {
        Ring *ring = &system->rings[i];
        struct {
            int capacity, first, count;
        } place = {ring->capacity, ring->first, ring->count};
        if (!mx_snapshot_field(snapshot, "particle counts", &place, sizeof place)) return false;
        if (place.capacity != ring->capacity) return refuse_other_effect(snapshot);
        ring->first = place.first;
        ring->count = place.count;
        if (mx_snapshot_is_restoring(snapshot)) ring->unsent = ring->count;
        int unwrapped = mx_min_int(ring->count, ring->capacity - ring->first);
        mx_snapshot_field(snapshot, "particles", ring->births + ring->first, (size_t)unwrapped * sizeof(Birth));
        mx_snapshot_field(snapshot, "particles", ring->births, (size_t)(ring->count - unwrapped) * sizeof(Birth));
    }
    MX_SNAPSHOT_FIELD(snapshot, system->random);
    MX_SNAPSHOT_FIELD(snapshot, system->total);
    MX_SNAPSHOT_FIELD(snapshot, system->previous_total);
    return MX_SNAPSHOT_FIELD(snapshot, system->epoch);
}
