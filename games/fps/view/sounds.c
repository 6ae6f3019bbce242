#include "sounds.h"

#include <stdio.h>

static const float FULL_VOLUME_DISTANCE = 5; // metres
static const float PITCH_SPREAD = 0.08f;     // octaves each way, so that repeats differ
static const float THROUGH_WALLS = 0.45f;    // of the volume

typedef enum Voice {
    VOICE_ONE,
    VOICE_EACH_WEAPON,
    VOICE_EACH_ENEMY
} Voice;

typedef struct Cue {
    const char *name; // after the weapon's or enemy's own
    float volume;
    bool is_placed; // a rival's always is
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
    [EVENT_FRAG] = {"kill", 0.9f, true, VOICE_ONE},
    [EVENT_SPAWN] = {"exit", 0.3f, false, VOICE_ONE},
};

typedef struct SoundName {
    char string[64];
} SoundName;

static SoundName name_of(const Cue *cue, int kind) {
    const char *owner = "";
    if (cue->voice == VOICE_EACH_WEAPON) owner = WEAPONS[kind].name;
    if (cue->voice == VOICE_EACH_ENEMY) owner = ENEMIES[kind].name;
    SoundName name;
    snprintf(name.string, sizeof name.string, "%s%s", owner, cue->name);
    return name;
}

MxSoundboard *sounds_create(MxContentManager *content, MxAudioDevice *audio) {
    static const int KINDS[] = {[VOICE_ONE] = 1, [VOICE_EACH_WEAPON] = WEAPON_COUNT, [VOICE_EACH_ENEMY] = ENEMY_COUNT};
    mx_sound_effect_set_distance_scale(audio, FULL_VOLUME_DISTANCE);
    MxSoundboard *sounds =
        mx_soundboard_create(content, &(MxSoundboardDesc){.folder = "sounds", .pitch_spread = PITCH_SPREAD});
    bool ok = sounds && mx_soundboard_load(sounds, "select").id && mx_soundboard_load(sounds, "accept").id;
    for (const Cue *cue = CUES; cue < CUES + EVENT_TYPE_COUNT; cue++) {
        for (int kind = 0; ok && cue->name && kind < KINDS[cue->voice]; kind++)
            ok = mx_soundboard_load(sounds, name_of(cue, kind).string).id != 0;
    }
    if (!ok) mx_soundboard_destroy(sounds);
    return ok ? sounds : NULL;
}

void sounds_play(MxSoundboard *sounds, const World *world, int listener) {
    const MxFirstPersonCamera *head = &world->players[listener].camera;
    mx_soundboard_set_listener(sounds, mx_audio_listener(head->position, mx_first_person_camera_forward(head)));
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        const Cue *cue = &CUES[event->type];
        bool is_own = event->player == listener;
        if (!cue->name || (event->type == EVENT_HURT && !is_own)) continue;
        SoundName name = name_of(cue, event->kind);
        if (!cue->is_placed && is_own) {
            mx_soundboard_play(sounds, name.string, cue->volume);
            continue;
        }
        bool is_clear = world_can_see(world, head->position, mx_vec3_lerp(event->position, head->position, 0.2f));
        mx_soundboard_play_at(sounds, name.string, event->position, cue->volume * (is_clear ? 1 : THROUGH_WALLS));
    }
}
