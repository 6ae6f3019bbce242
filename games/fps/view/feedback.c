#include "feedback.h"

static const float LONG_AGO = 1000;
static const float SMOOTHING_RATE = 10, SHAKE_FADE_RATE = 5, FLASH_FADE_RATE = 11; // a second
static const float SWAY_LIMIT = 0.07f, FULL_PACE = 5;
static const float TRACER_SPEED = 130;             // as in ringfall.particles
static const MxVec3 MUZZLE = {0.2f, -0.17f, 1.1f}; // right, up and forward of the eye, where tracers start
static const MxVec3 EMBER = {1, 0.68f, 0.3f};

bool feedback_load(Feedback *feedback, MxContentManager *content) {
    const MxParticleEffect *effect = mx_content_load_particle_effect(content, "effects/ringfall");
    feedback->particles = effect ? mx_particle_system_create(effect, 0) : NULL;
    return feedback->particles != NULL;
}

void feedback_unload(Feedback *feedback) {
    mx_particle_system_destroy(feedback->particles);
}

void feedback_reset(Feedback *feedback, const World *world, int viewer) {
    *feedback = (Feedback){.particles = feedback->particles, .viewer = viewer};
    mx_particle_system_reset(feedback->particles, 0);
    for (int i = 0; i < EVENT_TYPE_COUNT; i++) feedback->since[i] = LONG_AGO;
    for (int i = 0; i < world->enemy_count; i++) feedback->gaits[i].facing = world->enemies[i].mind.facing;
}

const Player *feedback_player(const Feedback *feedback, const World *world) {
    return &world->players[feedback->viewer];
}

float feedback_pulse(const Feedback *feedback, EventType type, float seconds) {
    return mx_max(0, 1 - feedback->since[type] / seconds);
}

static void burst(Feedback *feedback, const char *name, const Event *event, MxVec3 color, float scale) {
    MxParticleSource source = {event->position, event->direction, .color = mx_color_from_vec3(color), .scale = scale};
    mx_particle_system_burst(feedback->particles, name, source);
}

static void flash(Feedback *feedback, MxVec3 position, MxVec3 color, float range) {
    Flash *faintest = feedback->flashes;
    for (Flash *other = faintest; other < feedback->flashes + MAX_FLASHES; other++) {
        if (other->life < faintest->life) faintest = other;
    }
    *faintest = (Flash){position, color, range, 1};
}

static void explode(Feedback *feedback, const World *world, Event event, MxVec3 color, float size) {
    burst(feedback, "wreck", &event, MX_VEC3_ONE, size);
    burst(feedback, "blast", &event, color, size);
    flash(feedback, event.position, mx_vec3_scale(color, 2), 8 * size);
    float distance = mx_vec3_distance(event.position, feedback_player(feedback, world)->camera.position);
    feedback->shake = mx_max(feedback->shake, mx_min(1, 3 * size / (distance + 1)));
}

static void trace(Feedback *feedback, const World *world, const Event *event) {
    MxFirstPersonCamera aim = player_aim(&world->players[event->player]);
    MxVec3 start = mx_vec3_add_scaled(aim.position, mx_first_person_camera_forward(&aim), MUZZLE.z);
    start = mx_vec3_add_scaled(start, mx_first_person_camera_right(&aim), MUZZLE.x);
    start.y += MUZZLE.y;
    MxVec3 path = mx_vec3_subtract(event->position, start);
    MxParticleSource tracer = {start, path, .color = mx_color_from_vec3(event->color),
                               .life = mx_vec3_length(path) / TRACER_SPEED};
    mx_particle_system_burst(feedback->particles, "tracer", tracer);
}

static void show_event(Feedback *feedback, const World *world, const Event *event) {
    bool is_own = event->player == feedback->viewer;
    switch (event->type) {
    case EVENT_FIRE: flash(feedback, mx_vec3_add(event->position, event->direction), event->color, 7); break;
    case EVENT_TRACER: trace(feedback, world, event); break;
    case EVENT_IMPACT:
        if (event->kind == LAYER_LEVEL) burst(feedback, "scorch", event, MX_VEC3_ONE, 1);
        burst(feedback, "dust", event, MX_VEC3_ONE, 1);
        burst(feedback, "impact", event, event->color, 1);
        break;
    case EVENT_HIT: burst(feedback, "impact", event, EMBER, 1.2f); break;
    case EVENT_ATTACK:
        burst(feedback, "pop", event, event->color, 2);
        flash(feedback, event->position, event->color, 5);
        break;
    case EVENT_KILL: explode(feedback, world, *event, EMBER, ENEMIES[event->kind].radius * 1.3f); break;
    case EVENT_BLAST: explode(feedback, world, *event, event->color, 1.5f); break;
    case EVENT_HURT: feedback->shake = mx_max(feedback->shake, is_own ? 0.6f : 0); break;
    case EVENT_FRAG: explode(feedback, world, *event, SUITS[event->kind].color, 0.6f); break;
    case EVENT_SPAWN: burst(feedback, "motes", event, SUITS[event->player].color, 1.5f); break;
    case EVENT_PICKUP: burst(feedback, "motes", event, event->color, 1); break;
    default: break;
    }
    if (!is_own) return;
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
    for (int i = 0; i < world->player_count; i++) {
        const MxCharacter *body = world->players[i].body;
        float speed = mx_character_is_grounded(body) ? mx_vec3_length(mx_character_velocity(body)) : 0;
        feedback->paces[i] = mx_lerp(feedback->paces[i], speed / FULL_PACE, blend);
    }
}

void feedback_update(Feedback *feedback, const World *world, MxVec2 turn, float seconds) {
    mx_particle_system_update(feedback->particles, seconds);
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
