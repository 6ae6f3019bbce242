// Actors: the player, and the things of a level once they are in a world. Each is an upright cylinder.
#ifndef MANX_RETRO_ACTOR_H
#define MANX_RETRO_ACTOR_H

#include <manx/math/vec3.h>

MX_BEGIN_DECLS

#define MX_RETRO_PLAYER_START 1     // the type of the thing where the player begins
#define MX_RETRO_TELEPORT_TARGET 14 // and of those that teleporters lead to

typedef struct MxRetroWorld MxRetroWorld;

typedef struct MxRetroActor {
    uint64_t id;
} MxRetroActor;

typedef enum MxRetroActorFlags {
    MX_RETRO_ACTOR_SOLID = 1,     // blocks other solid actors
    MX_RETRO_ACTOR_SHOOTABLE = 2, // stops rays, and holds doors open
    MX_RETRO_ACTOR_PICK_UP = 4,
    MX_RETRO_ACTOR_FLOATS = 8,  // does not fall
    MX_RETRO_ACTOR_HANGS = 16,  // from the ceiling
    MX_RETRO_ACTOR_BRIGHT = 32, // gives its own light
    MX_RETRO_ACTOR_PLAYER = 64, // takes pick-ups and sets off lines
    MX_RETRO_ACTOR_ENEMY = 128, // keeps off ledges, and sets off the lines that allow it
} MxRetroActorFlags;

// What the things of one type are. `user` is the world's. The callbacks may create and destroy actors.
typedef struct MxRetroThingKind {
    int type;
    const char *sprite; // four letters; NULL for something unseen
    const char *frames; // letters to show in turn, such as "ABCB"; NULL leaves the frame to the game
    float radius, height;
    unsigned flags;      // MxRetroActorFlags
    unsigned keys;       // the MxRetroKey bits that picking it up gives
    float frame_seconds; // 0: a fifth of a second

    // Called in every step, before the actor moves.
    void (*think)(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user);

    // Called while a player touches a pick-up; returns whether it is taken. NULL always takes it.
    bool (*pick_up)(MxRetroWorld *world, MxRetroActor item, MxRetroActor player, void *user);

    bool is_skull_key; // and not a card, which a few of Boom's doors tell apart
} MxRetroThingKind;

typedef struct MxRetroActorState {
    // A game may change these.
    const MxRetroThingKind *kind;
    MxVec3 velocity; // units a second; each step moves the actor by it, and gravity changes its z
    float angle;
    float radius, height;
    unsigned flags, keys;
    char frame;
    float age; // seconds since it was created
    void *user;

    // The world keeps these.
    MxVec3 position; // of the middle of its base
    int sector;
    float floor, ceiling; // the highest and the lowest that it overlaps
    bool is_on_ground;
    bool is_blocked;                          // by a wall or an actor, in its last move
    unsigned card_only_keys, skull_only_keys; // of `keys`, those that it has picked up in just that form
} MxRetroActorState;

// How Doom's thing of that type looks, and whether it blocks or is picked up. Monsters only stand there, and can be
// walked through. NULL if there is none; does not set mx_error().
MX_API const MxRetroThingKind *mx_retro_doom_thing_kind(int type);

// Adds an actor, between the floor and the ceiling. The kind must outlast it. A null handle on failure.
MX_API MxRetroActor mx_retro_actor_create(MxRetroWorld *world, const MxRetroThingKind *kind, MxVec3 position,
                                          float angle);

// A null or destroyed actor is allowed.
MX_API void mx_retro_actor_destroy(MxRetroWorld *world, MxRetroActor actor);

// Whether the actor is in the world.
MX_API bool mx_retro_actor_is_valid(const MxRetroWorld *world, MxRetroActor actor);

// The actor's state, which lasts until an actor is created. NULL, as misuse, if the actor is not in the world.
MX_API MxRetroActorState *mx_retro_actor_state(MxRetroWorld *world, MxRetroActor actor);

// Walks an actor by up to 4,096 units: it slides along walls and solid actors, climbs steps, and sets off the lines
// that it crosses. Returns whether nothing was in its way.
MX_API bool mx_retro_actor_move(MxRetroWorld *world, MxRetroActor actor, MxVec2 offset);

// Puts an actor somewhere, whatever is in between. Its z is held between the floor and the ceiling.
MX_API bool mx_retro_actor_set_position(MxRetroWorld *world, MxRetroActor actor, MxVec3 position);

// Uses the door or switch that is within 64 units in front of an actor. Returns whether it did anything.
MX_API bool mx_retro_actor_use(MxRetroWorld *world, MxRetroActor actor);

// Whether one actor's eyes can see the head, middle or feet of another, whichever way it faces. False if either is
// null or has been destroyed.
MX_API bool mx_retro_actor_can_see(const MxRetroWorld *world, MxRetroActor actor, MxRetroActor target);

MX_END_DECLS

#endif
