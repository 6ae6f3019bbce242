#include "sounds.h"

#include <stdio.h>

static const float FULL_VOLUME_DISTANCE = 5; // metres
static const float PITCH_SPREAD = 0.08f;     // octaves each way, so that repeats differ
static const float THROUGH_WALLS = 0.45f;    // of the volume

_Static_assert((int)WEAPON_COUNT <= SOUND_MAX_KINDS && (int)ENEMY_COUNT <= SOUND_MAX_KINDS, "each kind needs a slot");

typedef enum Voice {
    VOICE_ONE,
    VOICE_EACH_WEAPON,
    VOICE_EACH_ENEMY
} Voice;

typedef struct Cue {
    const char *name; // after the weapon's or enemy's own
    float volume;
    bool is_placed;
    Voice voice;
} Cue;

static const Cue CUES[EVENT_TYPE_COUNT] = {
    [EVENT_FIRE] = {"", 0.55f, false, VOICE_EACH_WEAPON},
    [EVENT_IMPACT] = {"impact", 0.3f, true, VOICE_ONE},
    [EVENT_BLAST] = {"blast", 1, true, VOICE_ONE},
    [EVENT_DRY_FIRE] = {"dry_fire", 0.4f, false, VOICE_ONE},
    [EVENT_SWITCH] = {"switch", 0.35f, false, VOICE_ONE},
    [EVENT_STEP] = {"step", 0.22f, false, VOICE_ONE},
    [EVENT_JUMP] = {"jump", 0.15f, false, VOICE_ONE},
    [EVENT_HURT] = {"hurt", 0.7f, false, VOICE_ONE},
    [EVENT_DEATH] = {"death", 0.8f, false, VOICE_ONE},
    [EVENT_NOTICE] = {"_notice", 0.6f, true, VOICE_EACH_ENEMY},
    [EVENT_ATTACK] = {"_attack", 0.7f, true, VOICE_EACH_ENEMY},
    [EVENT_HIT] = {"hit", 0.5f, true, VOICE_ONE},
    [EVENT_KILL] = {"kill", 0.9f, true, VOICE_ONE},
    [EVENT_PICKUP] = {"pickup", 0.35f, false, VOICE_ONE},
    [EVENT_DOOR] = {"door", 0.5f, true, VOICE_ONE},
    [EVENT_LOCKED] = {"locked", 0.45f, true, VOICE_ONE},
    [EVENT_EXIT] = {"exit", 0.5f, false, VOICE_ONE},
};

static bool load(MxContentManager *content, const char *owner, const char *name, MxSoundEffect *sound) {
    char path[64];
    snprintf(path, sizeof path, "sounds/%s%s", owner, name);
    *sound = mx_content_load_sound_effect(content, path);
    return sound->id != 0;
}

bool sounds_load(Sounds *sounds, MxContentManager *content, MxAudioDevice *audio) {
    mx_sound_effect_set_distance_scale(audio, FULL_VOLUME_DISTANCE);
    bool ok = load(content, "", "select", &sounds->select) && load(content, "", "accept", &sounds->accept);
    for (int type = 0; ok && type < EVENT_TYPE_COUNT; type++) {
        const Cue *cue = &CUES[type];
        MxSoundEffect *slots = sounds->events[type];
        if (cue->name && cue->voice == VOICE_ONE) ok = load(content, "", cue->name, slots);
        for (int i = 0; ok && cue->voice == VOICE_EACH_WEAPON && i < WEAPON_COUNT; i++) {
            ok = load(content, WEAPONS[i].name, cue->name, &slots[i]);
        }
        for (int i = 0; ok && cue->voice == VOICE_EACH_ENEMY && i < ENEMY_COUNT; i++) {
            ok = load(content, ENEMIES[i].name, cue->name, &slots[i]);
        }
    }
    return ok;
}

void sounds_play(Sounds *sounds, const World *world) {
    const MxFirstPersonCamera *head = &world->player.camera;
    MxAudioListener ears = mx_audio_listener(head->position, mx_first_person_camera_forward(head));
    bool is_played[EVENT_TYPE_COUNT] = {false}; // nine pellets make one sound
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        const Cue *cue = &CUES[event->type];
        if (!cue->name || is_played[event->type]) continue;
        is_played[event->type] = true;
        MxSoundEffect sound = sounds->events[event->type][cue->voice == VOICE_ONE ? 0 : event->kind];
        float pitch = mx_random_float(&sounds->random, -PITCH_SPREAD, PITCH_SPREAD);
        if (!cue->is_placed) {
            mx_sound_effect_play_with(sound, cue->volume, pitch, 0);
            continue;
        }
        bool is_clear = world_can_see(world, head->position, mx_vec3_lerp(event->position, head->position, 0.2f));
        mx_sound_effect_play_3d(sound, ears, mx_audio_emitter(event->position),
                                cue->volume * (is_clear ? 1 : THROUGH_WALLS), pitch);
    }
}
