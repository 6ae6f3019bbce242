// An upright capsule that walks through a collision world: it slides along walls, climbs steps, keeps to the ground,
// jumps and rides moving colliders. Up is +Y.
#ifndef MANX_COLLISION_CHARACTER_H
#define MANX_COLLISION_CHARACTER_H

#include <manx/collision/world.h>

MX_BEGIN_DECLS

typedef struct MxCharacter MxCharacter;

// Zero is a real value for the step height, slope and gravity, so start from mx_character_desc_default().
typedef struct MxCharacterDesc {
    MxVec3 position;   // of the feet: the capsule's lowest point
    float radius;      // 0: 0.35
    float height;      // from feet to crown, at least twice the radius; 0: 1.8
    float step_height; // the tallest step that it walks up, and follows down; by default 0.35
    float max_slope;   // radians from level, up to 85 degrees; it slides down anything steeper; by default 50 degrees
    float gravity;     // downward, in units a second squared; by default 9.8
    float max_fall_speed; // 0: no limit
    uint32_t layers;      // that its collider is on; 0: MX_COLLISION_LAYER_DEFAULT
    uint32_t mask;        // the layers that block it; 0: all
    void *user;           // its collider's
} MxCharacterDesc;

// A person, in metres, at the origin.
MX_API MxCharacterDesc mx_character_desc_default(void);

// A character with a collider of its own in `world`, which rays hit, triggers notice and other characters bump into.
// `desc` may be NULL. Destroy it before the world. NULL on failure.
MX_API MxCharacter *mx_character_create(MxCollisionWorld *world, const MxCharacterDesc *desc);

// Removes the character and its collider. NULL is allowed.
MX_API void mx_character_destroy(MxCharacter *character);

// Advances `elapsed` seconds, walking at `velocity` (units a second) under gravity. Call it every update, after
// moving doors and lifts, even to stand still. velocity.y is ignored unless the character has no gravity, when it
// flies. Fails, changing nothing, for a bad value.
MX_API bool mx_character_move(MxCharacter *character, MxVec3 velocity, float elapsed);

// Leaves the ground at `speed`, to rise by speed^2 / (2 gravity). False in the air, and for a bad value.
MX_API bool mx_character_jump(MxCharacter *character, float speed);

// Sets the upward speed wherever the character is, as for a jump pad or a second jump. Fails for a bad value.
MX_API bool mx_character_set_vertical_speed(MxCharacter *character, float speed);

// Where the feet are.
MX_API MxVec3 mx_character_position(const MxCharacter *character);

// Puts the feet somewhere else, at rest, passing through whatever is between. Fails for a bad value.
MX_API bool mx_character_set_position(MxCharacter *character, MxVec3 position);

// The capsule's size.
MX_API float mx_character_radius(const MxCharacter *character);
MX_API float mx_character_height(const MxCharacter *character);

// Crouches or stands up, leaving the feet in place. False if there is no room, and for a bad value.
MX_API bool mx_character_set_height(MxCharacter *character, float height);

// X and Z are what the last move achieved, walls considered and rides left out; Y is the speed of a jump or fall.
MX_API MxVec3 mx_character_velocity(const MxCharacter *character);

// Its collider: for a query to ignore, or to change its layers. Do not move or destroy it.
MX_API MxCollider mx_character_collider(const MxCharacter *character);

// Whether it is standing on something.
MX_API bool mx_character_is_grounded(const MxCharacter *character);

// What it is standing on; a null handle in the air.
MX_API MxCollider mx_character_ground(const MxCharacter *character);

// The direction that the ground faces; +Y in the air.
MX_API MxVec3 mx_character_ground_normal(const MxCharacter *character);

// Whether the last move was held back by a wall or a steep slope.
MX_API bool mx_character_is_blocked(const MxCharacter *character);

// Whether a ceiling stopped it rising in the last move.
MX_API bool mx_character_has_hit_ceiling(const MxCharacter *character);

// Whether the last move found it squeezed with no way out, as under a closing door. It is never pushed through a wall.
MX_API bool mx_character_is_crushed(const MxCharacter *character);

MX_END_DECLS

#endif
