// The simulation: one level in play. It needs no graphics or sound device.
#ifndef RETRO_PLAY_H
#define RETRO_PLAY_H

#include <manx/ai.h>
#include <manx/core.h>
#include <manx/retro.h>

enum {
    MAX_HEALTH = 100,
    MAX_CHARGES = 99,
    MAX_CUES = 32
};

typedef enum Outcome {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_LOST
} Outcome;

typedef enum Sound {
    SOUND_SHOT,
    SOUND_BOLT,
    SOUND_HIT,
    SOUND_WRECK,
    SOUND_HURT,
    SOUND_DOOR,
    SOUND_THUD,
    SOUND_SWITCH,
    SOUND_PICK_UP,
    SOUND_TELEPORT,
    SOUND_COUNT,
} Sound;

typedef struct Cue {
    Sound sound;
    MxVec2 position;
} Cue;

// What the player asks for in one update.
typedef struct Intent {
    MxVec2 move;      // x to the right and y ahead; no longer than 1
    float turn, look; // radians to the left, and up
    bool runs, fires, uses;
} Intent;

typedef struct Play {
    MxRetroLevel *level;
    MxRetroWorld *world;
    MxRetroActor player;
    bool is_exploring; // someone else's level: no enemies, no harm and no end to the charges
    Outcome outcome;
    bool took_secret_exit;

    float pitch, health;
    int charges;
    float since_shot, since_hurt, since_pick_up; // seconds
    float stride;                                // distance walked, for the sway of the weapon
    const char *message;
    float since_message;

    MxEnemy *minds; // an enemy's actor has one of these as its `user`
    int mind_count;
    MxNavGrid *grid;

    Cue cues[MAX_CUES]; // the sounds of the last update
    int cue_count;
} Play;

// play.c

// Starts a map, or the WAD's first if `map` is NULL. NULL on failure.
Play *play_create(const MxWad *wad, const MxRetroArt *art, const char *map, bool is_exploring, uint64_t seed);
void play_destroy(Play *play);
bool play_update(Play *play, const Intent *intent, float seconds);
MxRetroActorState *play_player(const Play *play);
MxRetroCamera play_camera(const Play *play);
void play_cue(Play *play, Sound sound, MxVec3 position);
void play_hurt(Play *play, float damage);
void play_say(Play *play, const char *message);

// things.c

enum {
    THING_BLUE_KEY = 5,
    THING_SENTINEL = 5001,
    THING_WASP,
    THING_FLASK,
    THING_CELLS,
    THING_BRAZIER,
    THING_TREE,
    THING_URN
};

extern const MxRetroThingKind thing_kinds[];
extern const int thing_kind_count;

void spawn_sparks(Play *play, MxVec3 position);
void spawn_bolt(Play *play, MxVec3 from, MxVec3 toward);

// enemies.c

// Gives a mind to each enemy's actor.
bool enemies_start(Play *play);

// Surveys the ground again around a floor or a door that has moved.
void enemies_survey(Play *play, MxVec2 center, float reach);

void enemy_think(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user);
void enemy_hurt(Play *play, MxRetroActor actor, float damage);
int enemies_alive(const Play *play);

#endif
