// A level in play: its actors, and its doors, lifts and lights. It needs no graphics device, and is deterministic.
#ifndef MANX_RETRO_WORLD_H
#define MANX_RETRO_WORLD_H

#include <manx/core/snapshot.h>
#include <manx/math/ray.h>
#include <manx/retro/actor.h>
#include <manx/retro/line_type.h>
#include <manx/retro/renderer.h>

MX_BEGIN_DECLS

#define MX_RETRO_EYE_HEIGHT 41.0f // of the default player, who is 56 tall with a radius of 16

// Whatever it points to must outlast the world.
typedef struct MxRetroWorldDesc {
    MxRetroLevel *level; // finished; the world changes its heights, lights, textures and specials as it is played
    const MxRetroArt *art;

    // A game's own, which come before Doom's. A thing of neither is left out.
    const MxRetroThingKind *thing_kinds;
    int thing_kind_count;
    const MxRetroLineType *line_types;
    int line_type_count;

    MxRetroThingFlags skill; // which things appear; 0: MX_RETRO_THING_MEDIUM
    float gravity;           // units a second squared; 0: 1,225
    float step_height;       // 0: 24
    uint64_t seed;           // for flickering lights
    void *user;
    bool has_hazards_and_secrets; // sector types give HURT and SECRET events, instead of being the game's to read
} MxRetroWorldDesc;

typedef enum MxRetroEventType {
    MX_RETRO_EVENT_TYPE_LINE,   // `actor` has set off `line`, whose type is `special`
    MX_RETRO_EVENT_TYPE_SWITCH, // a switch's texture has changed
    MX_RETRO_EVENT_TYPE_LOCKED, // `actor` lacks `keys`
    MX_RETRO_EVENT_TYPE_CEILING_START,
    MX_RETRO_EVENT_TYPE_CEILING_STOP,
    MX_RETRO_EVENT_TYPE_FLOOR_START,
    MX_RETRO_EVENT_TYPE_FLOOR_STOP,
    MX_RETRO_EVENT_TYPE_CRUSH, // in every step that `sector` closes further on `actor`
    MX_RETRO_EVENT_TYPE_TELEPORT,
    MX_RETRO_EVENT_TYPE_PICK_UP, // `actor` has taken a thing of `kind`
    MX_RETRO_EVENT_TYPE_EXIT,
    MX_RETRO_EVENT_TYPE_SECRET_EXIT,
    MX_RETRO_EVENT_TYPE_HURT,   // `actor` stands on the damaging floor of `sector`
    MX_RETRO_EVENT_TYPE_SECRET, // a player has found `sector`
} MxRetroEventType;

// Fields that do not apply are null, 0, or -1 for an index.
typedef struct MxRetroEvent {
    MxRetroEventType type;
    MxVec2 position; // for a sound
    MxRetroActor actor;
    int line, sector, special;
    unsigned keys;
    const MxRetroThingKind *kind;
    float speed;     // at which a floor or a ceiling starts, upward
    float damage;    // of a full health of 100; infinite where the floor kills
    bool ends_level; // the damage should end the level where it would kill
} MxRetroEvent;

typedef enum MxRetroHitType {
    MX_RETRO_HIT_TYPE_WALL,
    MX_RETRO_HIT_TYPE_FLOOR,
    MX_RETRO_HIT_TYPE_CEILING,
    MX_RETRO_HIT_TYPE_SKY,
    MX_RETRO_HIT_TYPE_ACTOR,
} MxRetroHitType;

typedef struct MxRetroHit {
    MxRetroHitType type;
    MxVec3 point, normal;
    float distance;
    int line, sector; // -1 where they do not apply
    MxRetroActor actor;
} MxRetroHit;

// A world with an actor for each thing. A level with no player start gets one, with a warning. NULL on failure.
MX_API MxRetroWorld *mx_retro_world_create(const MxRetroWorldDesc *desc);

// Releases the world and its actors, but not its level or art. NULL is allowed.
MX_API void mx_retro_world_destroy(MxRetroWorld *world);

// Advances by up to a second: sectors move, then each actor thinks, moves, falls and picks things up. Fails only if
// memory has run out since the last step.
MX_API bool mx_retro_world_step(MxRetroWorld *world, float seconds);

// Saves or restores the actors, with their handles; the movers, lights, scrollers and waiting events; and whatever has
// changed in the level's sectors, lines and things since the world was created.
MX_API bool mx_retro_world_snapshot(MxRetroWorld *world, MxSnapshot *snapshot);

// Takes the oldest event; false if there is none. Those not taken between one step and the next are dropped.
MX_API bool mx_retro_world_next_event(MxRetroWorld *world, MxRetroEvent *event);

// The actor at the player start.
MX_API MxRetroActor mx_retro_world_player(const MxRetroWorld *world);

// For iteration: the actor after `actor`, the first after a null handle, and a null handle after the last.
MX_API MxRetroActor mx_retro_world_next_actor(const MxRetroWorld *world, MxRetroActor actor);

// Everything to draw. Its sprites last until the next call, or until an actor is created.
MX_API MxRetroScene mx_retro_world_scene(MxRetroWorld *world);

// The view from an actor's eyes, which rise smoothly after a step. Zeroed if the actor is not in the world.
MX_API MxRetroCamera mx_retro_world_camera(const MxRetroWorld *world, MxRetroActor actor);

// Gives the game's or else Doom's line type of that number. False if there is none, as for a Hexen special, which
// depends on its line; does not set mx_error().
MX_API bool mx_retro_world_line_type(const MxRetroWorld *world, int special, MxRetroLineType *type);

// Sets off a line as its trigger would. A null actor needs no keys. Returns whether it did anything.
MX_API bool mx_retro_world_activate_line(MxRetroWorld *world, int line, MxRetroActor actor);

// Applies an effect to the sectors with a tag, as a script would. Returns whether it did anything.
MX_API bool mx_retro_world_start_effect(MxRetroWorld *world, const MxRetroEffect *effect, int tag);

// Whether something happens in this level when the last thing of a type dies, as when a door opens or the level ends.
MX_API bool mx_retro_world_is_boss(const MxRetroWorld *world, int thing_type);

// Makes that happen; the game knows when its monsters are dead. Returns whether it did anything.
MX_API bool mx_retro_world_raise_boss_death(MxRetroWorld *world, int thing_type);

// The secret sectors that the level began with.
MX_API int mx_retro_world_secret_count(const MxRetroWorld *world);

// Finds the first wall, floor, ceiling or shootable actor other than `ignore` along a ray, whose direction need not be
// of length 1. False if there is none within `max_distance`, which may be infinite. `hit` may be NULL, and
// `ignore` null.
MX_API bool mx_retro_world_ray_cast(const MxRetroWorld *world, MxRay ray, float max_distance, MxRetroActor ignore,
                                    MxRetroHit *hit);

// As mx_retro_world_ray_cast from an actor, and sets off the lines on the way that are to be shot.
MX_API bool mx_retro_world_shoot(MxRetroWorld *world, MxRay ray, float max_distance, MxRetroActor shooter,
                                 MxRetroHit *hit);

// Whether no wall, floor or ceiling lies between two points. Actors and see-through textures hide nothing.
MX_API bool mx_retro_world_has_line_of_sight(const MxRetroWorld *world, MxVec3 from, MxVec3 to);

MX_END_DECLS

#endif
