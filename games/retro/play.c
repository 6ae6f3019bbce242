// The player: walking, looking, shooting and using, and what the world's events mean to them.
#include "play.h"

#include <manx/math/portable.h>

#include <math.h>

#define WALK_SPEED 230.0f
#define RUN_SPEED 400.0f
#define ACCELERATION 12.0f // of the gap to the wanted velocity, a second
#define MAX_PITCH 0.7f
#define SHOT_INTERVAL 0.3f
#define RAPID_SHOT_INTERVAL 0.12f
#define USE_RANGE 64.0f
#define CRUSH_DAMAGE 1.0f // a step
#define ENEMY_CRUSH_DAMAGE 4.0f
#define SHOT_DAMAGE 25.0f
#define SHOT_RANGE 4096.0f
#define RECHARGE_SECONDS 1.0f // an empty weapon finds one more charge, so that the level can always be finished
#define FLASH_SECONDS 0.08f
#define AIM_HELP_SLOPE 0.06f // between the rays that look for a target above and below the sights
#define FAST_DOOR_SPEED 200.0f
#define FALL_SPEED 70.0f // of the eye, on dying
#define FALLEN_DROP 30.0f
#define DOOR_NOISE_REACH 192.0f
#define SURVEY_REACH 192.0f
#define LONG_AGO 1000.0f

// At the end the camera sways in front of the lamp, and keeps it above the middle of the picture.
#define LAMP_DISTANCE 400.0f
#define LAMP_VIEW_HEIGHT 20.0f
#define LAMP_SWAY 0.35f // radians
#define LAMP_SWAY_RATE 0.25f

enum {
    AIM_HELP_RAYS = 11,
    FLASH_LIGHT = 32,
    LAMP_LIGHT = 64,
    TAG_BITS = 32
};

Play *play_create(const MxWad *wad, const MxRetroArt *art, const char *map, bool is_exploring, uint64_t seed) {
    Play *play = mx_alloc(1, sizeof *play);
    if (!play) return NULL;
    *play = (Play){
        .level = mx_retro_level_load(wad, map),
        .is_exploring = is_exploring,
        .health = MAX_HEALTH,
        .charges = STARTING_CHARGES,
        .since_shot = LONG_AGO,
        .since_hurt = LONG_AGO,
        .since_pick_up = LONG_AGO,
    };
    if (is_exploring) exploring_list_aids(play->aids);
    if (play->level) {
        play->world = mx_retro_world_create(&(MxRetroWorldDesc){
            .level = play->level,
            .art = art,
            .thing_kinds = is_exploring ? play->aids : thing_kinds,
            .thing_kind_count = is_exploring ? AID_COUNT : thing_kind_count,
            .seed = seed,
            .user = play,
            .has_hazards_and_secrets = true,
        });
    }
    if (!play->world || (!is_exploring && !enemies_start(play))) {
        play_destroy(play);
        return NULL;
    }
    play->player = mx_retro_world_player(play->world);
    play->chapter = is_exploring ? NULL : chapter_find(play->level->name);
    if (is_exploring) exploring_start(play);
    play_say(play, play_title(play));
    return play;
}

void play_destroy(Play *play) {
    if (!play || play->shares-- > 0) return;
    mx_nav_grid_destroy(play->grid);
    mx_free(play->minds);
    mx_retro_world_destroy(play->world);
    mx_retro_level_destroy(play->level);
    mx_free(play);
}

MxRetroActorState *play_player(const Play *play) {
    return mx_retro_actor_state(play->world, play->player);
}

static MxRetroCamera lamp_camera(const Play *play) {
    const MxRetroActorState *lamp = mx_retro_actor_state(play->world, play->lamp);
    float angle = MX_PI_OVER_2 + LAMP_SWAY * mx_math_sin(lamp->age * LAMP_SWAY_RATE);
    MxVec3 back = {-LAMP_DISTANCE * mx_math_cos(angle), -LAMP_DISTANCE * mx_math_sin(angle), LAMP_VIEW_HEIGHT};
    return (MxRetroCamera){.position = mx_vec3_add(lamp->position, back), .angle = angle, .extra_light = LAMP_LIGHT};
}

MxRetroCamera play_camera(const Play *play) {
    if (play->lamp.id && play->outcome == OUTCOME_WON) return lamp_camera(play);
    MxRetroCamera camera = mx_retro_world_camera(play->world, play->player);
    camera.pitch = play->pitch;
    camera.extra_light = play->since_shot < FLASH_SECONDS ? FLASH_LIGHT : 0;
    if (play->outcome == OUTCOME_LOST) camera.position.z -= mx_min(play->since_hurt * FALL_SPEED, FALLEN_DROP);
    return camera;
}

void play_cue(Play *play, Sound sound, MxVec3 position) {
    if (play->cue_count < MAX_CUES) play->cues[play->cue_count++] = (Cue){sound, mx_vec3_xy(position)};
}

void play_say(Play *play, const char *message) {
    play->message = message;
    play->since_message = 0;
}

const char *play_title(const Play *play) {
    if (play->chapter) return play->chapter->title;
    return *play->level->title ? play->level->title : play->level->name;
}

Tally play_tally(const Play *play) {
    return (Tally){play->seconds, play->mind_count - enemies_alive(play), play->mind_count, play->secrets_found,
                   mx_retro_world_secret_count(play->world)};
}

void play_act_on_tag(Play *play, int special, int tag) {
    MxRetroLineType type;
    if (play->tags & TAG_BIT(tag) || !mx_retro_doom_line_type(special, &type)) return;
    play->tags |= TAG_BIT(tag);
    mx_retro_world_start_effect(play->world, &type.effect, tag);
}

bool play_find_usable(const Play *play, MxRetroLineType *type) {
    MxRetroCamera eye = mx_retro_world_camera(play->world, play->player);
    MxRay ahead = {eye.position, {mx_math_cos(eye.angle), mx_math_sin(eye.angle), 0}};
    MxRetroHit hit;
    if (!mx_retro_world_ray_cast(play->world, ahead, USE_RANGE, play->player, &hit) || hit.line < 0) return false;
    const MxRetroLine *line = &play->level->lines[hit.line];
    MxVec2 along = mx_vec2_subtract(line->to, line->from);
    bool is_in_front = mx_vec2_cross(along, mx_vec2_subtract(mx_vec3_xy(eye.position), line->from)) < 0;
    return is_in_front && !(line->flags & MX_RETRO_LINE_SECRET) &&
           mx_retro_world_line_type(play->world, line->special, type) &&
           (type->trigger == MX_RETRO_TRIGGER_DOOR || type->trigger == MX_RETRO_TRIGGER_SWITCH);
}

void play_hurt(Play *play, float damage) {
    if (play->outcome != OUTCOME_PLAYING) return;
    play->health = mx_max(play->health - damage, 0);
    play->since_hurt = 0;
    play_cue(play, SOUND_HURT, play_player(play)->position);
    if (play->health == 0) play->outcome = OUTCOME_LOST;
}

static void steer(Play *play, const Intent *intent, float seconds) {
    MxRetroActorState *player = play_player(play);
    player->angle = mx_wrap_angle(player->angle + intent->turn);
    play->pitch = mx_clamp(play->pitch + intent->look, -MAX_PITCH, MAX_PITCH);
    MxVec2 ahead = {mx_math_cos(player->angle), mx_math_sin(player->angle)}, right = {ahead.y, -ahead.x};
    MxVec2 wish = mx_vec2_add_scaled(mx_vec2_scale(ahead, intent->move.y), right, intent->move.x);
    wish = mx_vec2_scale(wish, intent->runs ? RUN_SPEED : WALK_SPEED);
    MxVec2 velocity = mx_vec2_lerp(wish, mx_vec3_xy(player->velocity), mx_math_exp(-ACCELERATION * seconds));
    if (mx_vec2_distance(velocity, wish) < 1) velocity = wish;
    player->velocity = mx_vec3_from_vec2(velocity, player->velocity.z);
    play->stride += mx_vec2_length(velocity) * seconds;
}

// Straight through the sights, unless there is an enemy only a little above or below them.
static MxVec3 aim(const Play *play, MxRetroCamera camera) {
    MxVec3 sights = {mx_math_cos(camera.angle), mx_math_sin(camera.angle), mx_math_tan(camera.pitch)};
    for (int i = 0; i < AIM_HELP_RAYS; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        MxVec3 ray = mx_vec3_add_scaled(sights, MX_VEC3_UNIT_Z, (float)steps * AIM_HELP_SLOPE);
        MxRetroHit hit;
        if (mx_retro_world_ray_cast(play->world, (MxRay){camera.position, ray}, SHOT_RANGE, play->player, &hit) &&
            hit.type == MX_RETRO_HIT_TYPE_ACTOR)
            return ray;
    }
    return sights;
}

static void fire(Play *play) {
    bool is_rapid = play->sunstone_left > 0;
    if (play->since_shot < (is_rapid ? RAPID_SHOT_INTERVAL : SHOT_INTERVAL) || (play->charges == 0 && !is_rapid))
        return;
    play->since_shot = 0;
    play->charges -= !play->is_exploring && !is_rapid;
    MxRetroCamera camera = play_camera(play);
    play_cue(play, SOUND_SHOT, camera.position);
    MxRetroHit hit;
    if (!mx_retro_world_shoot(play->world, (MxRay){camera.position, aim(play, camera)}, SHOT_RANGE, play->player, &hit))
        return;
    if (hit.type == MX_RETRO_HIT_TYPE_ACTOR) enemy_hurt(play, hit.actor, SHOT_DAMAGE);
    if (hit.type != MX_RETRO_HIT_TYPE_SKY && !play->is_exploring)
        spawn_sparks(play, mx_vec3_add_scaled(hit.point, hit.normal, 6));
}

const char *play_key_message(unsigned keys, bool is_found) {
    if (keys & MX_RETRO_KEY_BLUE) return is_found ? "You have the blue key" : "This needs the blue key";
    if (keys & MX_RETRO_KEY_YELLOW) return is_found ? "You have the yellow key" : "This needs the yellow key";
    return is_found ? "You have the red key" : "This needs the red key";
}

static void note_tag(Play *play, int tag) {
    if (tag > 0 && tag < TAG_BITS) play->tags |= TAG_BIT(tag);
}

static void harm(Play *play, MxRetroActor actor, float to_player, float to_enemy) {
    if (actor.id == play->player.id)
        play_hurt(play, to_player);
    else if (mx_retro_actor_is_valid(play->world, actor))
        enemy_hurt(play, actor, to_enemy);
}

static void burn(Play *play, const MxRetroEvent *event) {
    if (event->ends_level && event->damage >= play->health && play->outcome == OUTCOME_PLAYING)
        play->outcome = OUTCOME_WON;
    else if (play->protection_left == 0 || event->ends_level || isinf(event->damage))
        harm(play, event->actor, event->damage, event->damage);
}

static Sound door_sound(float speed) {
    if (fabsf(speed) > FAST_DOOR_SPEED) return speed > 0 ? SOUND_FAST_DOOR_OPENS : SOUND_FAST_DOOR_CLOSES;
    return speed > 0 ? SOUND_DOOR_OPENS : SOUND_DOOR_CLOSES;
}

static void handle_event(Play *play, const MxRetroEvent *event) {
    MxVec3 position = mx_vec3_from_vec2(event->position, 0);
    switch (event->type) {
    case MX_RETRO_EVENT_TYPE_LINE: note_tag(play, play->level->lines[event->line].tag); break;
    case MX_RETRO_EVENT_TYPE_SWITCH: play_cue(play, SOUND_SWITCH, position); break;
    case MX_RETRO_EVENT_TYPE_TELEPORT: play_cue(play, SOUND_TELEPORT, position); break;
    case MX_RETRO_EVENT_TYPE_CEILING_START:
        play_cue(play, door_sound(event->speed), position);
        enemies_wake(play, event->position, DOOR_NOISE_REACH);
        break;
    case MX_RETRO_EVENT_TYPE_FLOOR_START: play_cue(play, SOUND_LIFT, position); break;
    case MX_RETRO_EVENT_TYPE_CEILING_STOP:
    case MX_RETRO_EVENT_TYPE_FLOOR_STOP:
        if (!play->is_exploring || event->type == MX_RETRO_EVENT_TYPE_FLOOR_STOP) play_cue(play, SOUND_THUD, position);
        if (play->grid) enemies_survey(play, event->position, SURVEY_REACH);
        break;
    case MX_RETRO_EVENT_TYPE_CRUSH:
        if (!play->is_exploring) harm(play, event->actor, CRUSH_DAMAGE, ENEMY_CRUSH_DAMAGE);
        break;
    case MX_RETRO_EVENT_TYPE_HURT: burn(play, event); break;
    case MX_RETRO_EVENT_TYPE_SECRET:
        play->secrets_found++;
        play_say(play, "You have found a secret");
        play_cue(play, SOUND_SECRET, position);
        break;
    case MX_RETRO_EVENT_TYPE_LOCKED:
        play_cue(play, SOUND_LOCKED, position);
        play_say(play, play_key_message(event->keys, false));
        break;
    case MX_RETRO_EVENT_TYPE_PICK_UP:
        play->since_pick_up = 0;
        play_cue(play, SOUND_PICK_UP, position);
        if (event->keys) play_say(play, play_key_message(event->keys, true));
        break;
    case MX_RETRO_EVENT_TYPE_EXIT:
    case MX_RETRO_EVENT_TYPE_SECRET_EXIT:
        if (play->outcome == OUTCOME_PLAYING) play->outcome = OUTCOME_WON;
        play->took_secret_exit = event->type == MX_RETRO_EVENT_TYPE_SECRET_EXIT;
        if (!play->is_exploring) play_cue(play, SOUND_TELEPORT, position);
        break;
    }
}

bool play_update(Play *play, const Intent *intent, float seconds) {
    static const Intent idle = {0};
    if (play->outcome != OUTCOME_PLAYING) intent = &idle;
    play->cue_count = 0;
    play->since_shot += seconds;
    play->since_hurt += seconds;
    play->since_pick_up += seconds;
    play->since_message += seconds;
    play->sunstone_left = mx_max(play->sunstone_left - seconds, 0);
    play->protection_left = mx_max(play->protection_left - seconds, 0);
    if (play->outcome == OUTCOME_PLAYING) play->seconds += seconds;
    if (play->charges == 0 && play->since_shot > RECHARGE_SECONDS) play->charges = 1;

    steer(play, intent, seconds);
    if (intent->uses) mx_retro_actor_use(play->world, play->player);
    if (intent->fires) fire(play);
    if (intent->defeats_bosses && play->has_bosses) exploring_defeat_bosses(play);
    if (!mx_retro_world_step(play->world, seconds)) return false;
    for (MxRetroEvent event; mx_retro_world_next_event(play->world, &event);) handle_event(play, &event);
    return true;
}
