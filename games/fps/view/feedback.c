#include "feedback.h"

static const float LONG_AGO = 1000;
static const float SMOOTHING_RATE = 10, SHAKE_FADE_RATE = 5, FLASH_FADE_RATE = 11; // a second
static const float SWAY_LIMIT = 0.07f, FULL_PACE = 5;
static const float TRACER_SPEED = 130, TRACER_TRAIL = 0.02f;
static const MxVec3 MUZZLE = {0.2f, -0.17f, 1.1f}; // right, up and forward of the eye, where tracers start
static const MxVec3 EMBER = {1, 0.68f, 0.3f}, SOOT = {0.06f, 0.055f, 0.06f}, DUST = {0.35f, 0.35f, 0.38f};

// clang-format off
static const Particle SPARK = {SPARK_DOT, .size = 0.022f, .end_size = 0.006f, .gravity = 11, .trail = 0.035f, .life = 0.5f};
static const Particle POP = {SPARK_STAR, .size = 0.34f, .end_size = 0.15f, .life = 0.09f};
static const Particle PUFF = {SPARK_SMOKE, .size = 0.08f, .end_size = 0.4f, .opacity = 0.45f, .gravity = -0.6f, .life = 0.6f};
static const Particle SCORCH = {SPARK_SMOKE, .size = 0.09f, .end_size = 0.09f, .opacity = 1, .life = 12};
static const Particle FLAME = {SPARK_SMOKE, .size = 0.35f, .end_size = 0.8f, .gravity = -2, .life = 0.42f};
static const Particle SMOKE = {SPARK_SMOKE, .size = 0.3f, .end_size = 0.9f, .opacity = 0.6f, .gravity = -1.2f, .life = 1.1f};
static const Particle SHOCK = {SPARK_RING, .size = 0.3f, .end_size = 2.2f, .life = 0.22f};
static const Particle MOTE = {SPARK_DOT, .size = 0.05f, .end_size = 0.01f, .gravity = -2, .life = 0.5f};
// clang-format on

void feedback_reset(Feedback *feedback, const World *world) {
    *feedback = (Feedback){.random = mx_random(0)};
    for (int i = 0; i < EVENT_TYPE_COUNT; i++) feedback->since[i] = LONG_AGO;
    for (int i = 0; i < world->enemy_count; i++) feedback->gaits[i].facing = world->enemies[i].mind.facing;
}

float feedback_pulse(const Feedback *feedback, EventType type, float seconds) {
    return mx_max(0, 1 - feedback->since[type] / seconds);
}

// The oldest particle makes room.
static Particle *add(Feedback *feedback, Particle particle, MxVec3 position, MxVec3 color) {
    Particle *added = &feedback->particles[feedback->next_particle];
    feedback->next_particle = (feedback->next_particle + 1) % MAX_PARTICLES;
    *added = particle;
    added->position = position;
    added->color = color;
    added->angle = mx_random_float(&feedback->random, 0, MX_TWO_PI);
    return added;
}

static void burst(Feedback *feedback, Particle particle, const Event *event, MxVec3 color, int count, float speed) {
    for (int i = 0; i < count; i++) {
        Particle *added = add(feedback, particle, event->position, color);
        MxVec3 direction = event->direction;
        direction.x += mx_random_float(&feedback->random, -1, 1);
        direction.y += mx_random_float(&feedback->random, -0.7f, 1);
        direction.z += mx_random_float(&feedback->random, -1, 1);
        added->velocity = mx_vec3_scale(direction, speed);
        added->life *= mx_random_float(&feedback->random, 0.6f, 1.3f);
    }
}

static void flash(Feedback *feedback, MxVec3 position, MxVec3 color, float range) {
    Flash *faintest = feedback->flashes;
    for (Flash *other = faintest; other < feedback->flashes + MAX_FLASHES; other++) {
        if (other->life < faintest->life) faintest = other;
    }
    *faintest = (Flash){position, color, range, 1};
}

static void explode(Feedback *feedback, const World *world, Event event, MxVec3 color, float size) {
    event.direction = MX_VEC3_ZERO;
    burst(feedback, SMOKE, &event, SOOT, 3, size);
    burst(feedback, FLAME, &event, mx_vec3_scale(color, 0.8f), 6, 2.2f * size);
    burst(feedback, SPARK, &event, EMBER, 28, 7 * size);
    add(feedback, SHOCK, event.position, color)->end_size *= size;
    add(feedback, POP, event.position, MX_VEC3_ONE)->size = 1.5f * size;
    flash(feedback, event.position, mx_vec3_scale(color, 2), 8 * size);
    float distance = mx_vec3_distance(event.position, world->player.camera.position);
    feedback->shake = mx_max(feedback->shake, mx_min(1, 3 * size / (distance + 1)));
}

static void trace(Feedback *feedback, const World *world, const Event *event) {
    MxFirstPersonCamera aim = player_aim(&world->player);
    MxVec3 start = mx_vec3_add_scaled(aim.position, mx_first_person_camera_forward(&aim), MUZZLE.z);
    start = mx_vec3_add_scaled(start, mx_first_person_camera_right(&aim), MUZZLE.x);
    start.y += MUZZLE.y;
    MxVec3 path = mx_vec3_subtract(event->position, start);
    Particle tracer = {SPARK_DOT,
                       .velocity = mx_vec3_scale(mx_vec3_normalize_safe(path), TRACER_SPEED),
                       .size = 0.02f,
                       .end_size = 0.03f,
                       .trail = TRACER_TRAIL,
                       .life = mx_vec3_length(path) / TRACER_SPEED};
    add(feedback, tracer, start, event->color);
}

static void show_event(Feedback *feedback, const World *world, const Event *event) {
    switch (event->type) {
    case EVENT_FIRE: flash(feedback, mx_vec3_add(event->position, event->direction), event->color, 7); break;
    case EVENT_TRACER: trace(feedback, world, event); break;
    case EVENT_IMPACT:
        if (event->kind == LAYER_LEVEL) add(feedback, SCORCH, event->position, SOOT)->normal = event->direction;
        burst(feedback, PUFF, event, DUST, 1, 0.4f);
        burst(feedback, SPARK, event, event->color, 5, 2.6f);
        add(feedback, POP, mx_vec3_add_scaled(event->position, event->direction, 0.15f), event->color);
        break;
    case EVENT_HIT:
        burst(feedback, SPARK, event, EMBER, 7, 3.2f);
        add(feedback, POP, event->position, EMBER);
        break;
    case EVENT_ATTACK:
        add(feedback, POP, event->position, event->color)->size *= 2;
        flash(feedback, event->position, event->color, 5);
        break;
    case EVENT_KILL: explode(feedback, world, *event, EMBER, ENEMIES[event->kind].radius * 1.3f); break;
    case EVENT_BLAST: explode(feedback, world, *event, event->color, 1.5f); break;
    case EVENT_HURT: feedback->shake = mx_max(feedback->shake, 0.6f); break;
    case EVENT_PICKUP: burst(feedback, MOTE, event, event->color, 14, 1.8f); break;
    default: break;
    }
    feedback->since[event->type] = 0;
    feedback->last[event->type] = *event;
}

static void follow_bodies(Feedback *feedback, const World *world, float blend) {
    for (int i = 0; i < world->enemy_count; i++) {
        const MxEnemy *mind = &world->enemies[i].mind;
        Gait *gait = &feedback->gaits[i];
        if (mind->state == MX_ENEMY_STATE_DEAD) continue;
        gait->facing = mx_vec3_lerp(gait->facing, mind->facing, blend);
        gait->pace = mx_lerp(gait->pace, mx_vec3_length(mind->velocity) / mind->tuning.chase_speed, blend);
        gait->aim = mx_lerp(gait->aim, mind->state == MX_ENEMY_STATE_ATTACK, blend);
    }
    const MxCharacter *body = world->player.body;
    float speed = mx_character_is_grounded(body) ? mx_vec3_length(mx_character_velocity(body)) : 0;
    feedback->pace = mx_lerp(feedback->pace, speed / FULL_PACE, blend);
}

void feedback_update(Feedback *feedback, const World *world, MxVec2 turn, float seconds) {
    for (Particle *particle = feedback->particles; particle < feedback->particles + MAX_PARTICLES; particle++) {
        if (particle->age >= particle->life) continue;
        particle->age += seconds;
        particle->velocity.y -= particle->gravity * seconds;
        particle->position = mx_vec3_add_scaled(particle->position, particle->velocity, seconds);
    }
    for (int i = 0; i < MAX_FLASHES; i++) {
        Flash *fading = &feedback->flashes[i];
        fading->life = mx_max(0, fading->life - FLASH_FADE_RATE * seconds);
    }
    for (int i = 0; i < EVENT_TYPE_COUNT; i++) feedback->since[i] += seconds;
    float blend = mx_min(1, SMOOTHING_RATE * seconds);
    follow_bodies(feedback, world, blend);
    feedback->sway =
        mx_vec2_clamp_length(mx_vec2_add_scaled(mx_vec2_scale(feedback->sway, 1 - blend), turn, 0.2f), SWAY_LIMIT);
    feedback->shake = mx_max(0, feedback->shake - SHAKE_FADE_RATE * seconds * mx_max(0.3f, feedback->shake));
    for (int i = 0; i < world->event_count; i++) show_event(feedback, world, &world->events[i]);
}
