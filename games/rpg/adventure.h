// The game's rules and state. Nothing here draws or makes a sound.
#ifndef RPG_ADVENTURE_H
#define RPG_ADVENTURE_H

#include <manx/manx.h>
#include <manx/rpg.h>

enum {
    BAG_SLOTS = 18,
    MAX_FOES = 128, // in one map
    MAX_MOTES = 128,
    MAX_CUES = 8,
    MAX_NOTICES = 4
};

typedef enum Outcome {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_LOST
} Outcome;

typedef enum Movement {
    MOVEMENT_HOP,
    MOVEMENT_FLUTTER,
    MOVEMENT_CHASE,
    MOVEMENT_BOSS,
    MOVEMENT_COUNT
} Movement;

// An [enemy id] record.
typedef struct Species {
    const char *name, *wakes;
    const MxSpriteSheet *sheet;
    Movement movement;
    int health, damage, gold;
    float speed, sight, radius;
} Species;

typedef struct Foe {
    MxRpgEntity *entity;
    Species species;
    int health;
    bool is_awake;
    int step; // of its routine
    float step_left, hurt_left;
    MxVec2 heading, knock;
} Foe;

// Something small that lasts a while.
typedef enum MoteType {
    MOTE_NONE,
    MOTE_COIN,
    MOTE_HEART,
    MOTE_FIRE,
    MOTE_PUFF
} MoteType;

typedef struct Mote {
    MoteType type;
    MxVec2 position, velocity;
    float age;
    MxSpriteAnimator animator;
} Mote;

// A line of news in the corner of the screen.
typedef struct Notice {
    char text[2 * MX_RPG_NAME_SIZE];
    const MxItem *item; // or NULL
    float age;
} Notice;

typedef struct Controls {
    MxVec2 direction;
    bool use, attack, heal;
} Controls;

typedef struct Adventure {
    MxRpgData *data;
    MxRpgState *state;
    MxRpgWorld *world;
    MxRandom random;
    Outcome outcome;
    double seconds;
    float seconds_in_map;

    Foe foes[MAX_FOES];
    int foe_count;
    Mote motes[MAX_MOTES];
    MxSpriteAnimator slash;
    float swing_left, safe_left, shake_left;
    bool wants_swing; // pressed during the last one
    MxVec2 knock;

    // For the screens to act on.
    char cues[MAX_CUES][MX_RPG_NAME_SIZE]; // sounds to play
    int cue_count;
    Notice notices[MAX_NOTICES];
    int notice_count;
    const MxShop *shop;
    const MxRpgRecord *ending;
} Adventure;

// adventure.c. Those that return false set mx_error().

bool adventure_create(Adventure *adventure, MxContentManager *content, uint64_t seed);
void adventure_destroy(Adventure *adventure);
bool adventure_start(Adventure *adventure);

// After a defeat: back to the village, with half of the gold.
bool adventure_revive(Adventure *adventure);

bool adventure_update(Adventure *adventure, Controls controls, float seconds);

// Acts on what has changed the state, which a menu may have done.
bool adventure_settle(Adventure *adventure);

bool adventure_write(const Adventure *adventure, MxSaveData *save);
bool adventure_read(Adventure *adventure, const MxSaveData *save);
void adventure_report(Adventure *adventure, MxJsonWriter *json);

void adventure_cue(Adventure *adventure, const char *sound);
void adventure_notice(Adventure *adventure, const MxItem *item, const char *format, ...) MX_PRINTF(3, 4);
MxWalker *adventure_hero(const Adventure *adventure);
int adventure_gold(const Adventure *adventure);
const char *adventure_place(const Adventure *adventure);

// foes.c

bool species_read(const MxRpgData *data, const MxRpgRecord *record, Species *species);

// Makes a foe of each of the map's objects of class "enemy".
bool foes_gather(Adventure *adventure);
void foes_update(Adventure *adventure, float seconds);
bool foe_is_alive(const Foe *foe);

// The boss that is being fought, or NULL.
const Foe *foes_boss(const Adventure *adventure);

// combat.c

// Begins a swing if that is wanted, and gives the direction to walk in.
MxVec2 combat_steer(Adventure *adventure, Controls controls);
void combat_update(Adventure *adventure, float seconds);
void combat_add_mote(Adventure *adventure, MoteType type, MxVec2 position, MxVec2 velocity);

#endif
