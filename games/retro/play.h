// The simulation: one level in play. It needs no graphics or sound device.
#ifndef RETRO_PLAY_H
#define RETRO_PLAY_H

#include "chapters.h"

#include <manx/ai.h>
#include <manx/core.h>
#include <manx/retro.h>

enum {
    MAX_HEALTH = 100,
    MAX_CHARGES = 99,
    STARTING_CHARGES = 24,
    MAX_CUES = 32,
    AID_COUNT = 8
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
    SOUND_DOOR_OPENS,
    SOUND_DOOR_CLOSES,
    SOUND_FAST_DOOR_OPENS,
    SOUND_FAST_DOOR_CLOSES,
    SOUND_LIFT,
    SOUND_THUD,
    SOUND_LOCKED,
    SOUND_SWITCH,
    SOUND_PICK_UP,
    SOUND_SECRET,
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
    bool runs, fires, uses, defeats_bosses;
} Intent;

typedef struct Tally {
    float seconds;
    int kills, enemies, secrets_found, secrets;
} Tally;

typedef struct Play {
    int shares; // that snapshots hold; play_destroy gives one up, if there is any
    MxRetroLevel *level;
    MxRetroWorld *world;
    MxRetroActor player;
    bool is_exploring;      // someone else's level: no enemies, and no end to the charges
    const Chapter *chapter; // NULL while exploring
    unsigned tags;          // a bit for each tag that has been acted on
    float seconds;          // until the outcome
    int secrets_found;
    Outcome outcome;
    bool took_secret_exit;

    float pitch, health;
    int charges;
    float since_shot, since_hurt, since_pick_up; // seconds
    float sunstone_left;                         // seconds of rapid fire
    float stride;                                // distance walked, for the sway of the weapon
    const char *message;
    float since_message;

    MxEnemy *minds; // an enemy's actor has one of these as its `user`
    int mind_count;
    MxNavGrid *grid;
    const MxEnemy *colossus; // NULL if there is none
    MxRetroActor lamp;       // null if there is none

    // While exploring.
    MxRetroThingKind aids[AID_COUNT];
    float protection_left; // seconds in which floors do not hurt
    bool has_bosses;       // whose death would open a way or end the level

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
const char *play_title(const Play *play);
Tally play_tally(const Play *play);

// Applies one of Doom's line types to the sectors with a tag, unless that tag has been acted on already.
void play_act_on_tag(Play *play, int special, int tag);

// Gives the type of the door, lift or switch that is in the player's reach. False if there is none, or it is a secret.
bool play_find_usable(const Play *play, MxRetroLineType *type);

// What to tell a player who lacks the first of some MxRetroKey bits, or has just found it.
const char *play_key_message(unsigned keys, bool is_found);

// exploring.c

// Doom's things that heal or protect, with that effect on the player.
void exploring_list_aids(MxRetroThingKind kinds[AID_COUNT]);

void exploring_start(Play *play);
void exploring_defeat_bosses(Play *play);

// Gives the player their keys from another version of the same map, and their place if there is still room there.
void exploring_take_over(Play *play, const Play *old);

// things.c

enum {
    THING_BLUE_KEY = 5,
    THING_YELLOW_KEY,
    THING_RED_KEY = 13,
    THING_SENTINEL = 5001,
    THING_WASP,
    THING_FLASK,
    THING_CELLS,
    THING_BRAZIER,
    THING_TREE,
    THING_URN,
    THING_IDOL,
    THING_COLOSSUS,
    THING_SUNSTONE,
    THING_LAMP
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

// Sets those that are near a noise after the player.
void enemies_wake(Play *play, MxVec2 center, float reach);

void enemy_think(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user);
void enemy_hurt(Play *play, MxRetroActor actor, float damage);
int enemies_alive(const Play *play);

// The colossus while it is being fought, or NULL.
const MxEnemy *enemies_boss(const Play *play);

#endif
