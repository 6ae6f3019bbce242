// A character over time: gravity, jumps, riding, and its collider. mover.c has the geometry.
#include <manx/collision/character.h>
#include <manx/collision/check.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>
#include <manx/math/transform.h>

#include "mover.h"
#include "world.h"

#define SKIN 0.01f          // in radii
#define LONGEST_STRIDE 0.5f // in radii: a longer move is made in pieces, so that it takes stairs one at a time
#define MAX_STRIDES 16
#define STEEPEST_LIMIT_DEGREES 85.0f
#define SLOPE_TOLERANCE 1e-4f // a slope built at exactly the limit can be walked

struct MxCharacter {
    MxCollisionWorld *world;
    int slot, next_free;
    MxCollider collider; // null while the slot is free
    Mover mover;
    Stance stance;
    MxCollisionShape ground_place; // where the ground's collider was at the end of the last move
    MxVec3 velocity;
    float gravity, max_fall_speed;
    bool is_blocked, has_hit_ceiling, is_crushed;
};

MxCharacterDesc mx_character_desc_default(void) {
    return (MxCharacterDesc){
        .radius = 0.35f, .height = 1.8f, .step_height = 0.35f, .max_slope = mx_to_radians(50), .gravity = 9.8f};
}

static MxCollisionShape capsule_at(const Mover *mover, MxVec3 feet) {
    return mx_collision_shape_capsule((MxVec3){feet.x, feet.y + mover->height / 2, feet.z}, mover->radius,
                                      mover->height);
}

static bool check_desc(const MxCharacterDesc *desc) {
    return mx_collision_check_vector(desc->position, "a character's position") &&
           mx_collision_check_size(desc->radius, "a character's radius") &&
           mx_collision_check_size(desc->height, "a character's height") &&
           mx_collision_check_size(desc->step_height, "a character's step height") &&
           mx_collision_check_size(desc->gravity, "a character's gravity") &&
           mx_collision_check_size(desc->max_fall_speed, "a character's greatest falling speed") &&
           ((desc->max_slope >= 0 && desc->max_slope <= mx_to_radians(STEEPEST_LIMIT_DEGREES) + SLOPE_TOLERANCE) ||
            mx_error_misuse("a character's slope limit must be from 0 to 85 degrees, given in radians"));
}

bool mxi_characters_reserve(MxCollisionWorld *world, int count) {
    Characters *characters = &world->characters;
    if (!MX_ARRAY_RESERVE(characters->slots, characters->capacity, count)) return false;
    while (characters->count < count) {
        MxCharacter *character = mx_alloc(1, sizeof *character);
        if (!character) return false;
        character->slot = characters->count;
        character->mover.world = character->world = world;
        characters->slots[characters->count++] = character;
    }
    return true;
}

static bool describe(MxCharacter *character, MxSnapshot *snapshot) {
    MX_SNAPSHOT_FIELD(snapshot, character->next_free);
    if (!MX_SNAPSHOT_FIELD(snapshot, character->collider)) return false;
    if (!character->collider.id) return true;
    character->mover.filter.ignore = character->collider;
    MX_SNAPSHOT_FIELD(snapshot, character->mover.filter.mask);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.radius);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.height);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.skin);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.step_height);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.level_cosine);
    MX_SNAPSHOT_FIELD(snapshot, character->mover.max_gradient);
    MX_SNAPSHOT_FIELD(snapshot, character->stance.feet);
    MX_SNAPSHOT_FIELD(snapshot, character->stance.ground);
    MX_SNAPSHOT_FIELD(snapshot, character->ground_place.position);
    MX_SNAPSHOT_FIELD(snapshot, character->ground_place.rotation);
    MX_SNAPSHOT_FIELD(snapshot, character->velocity);
    MX_SNAPSHOT_FIELD(snapshot, character->gravity);
    MX_SNAPSHOT_FIELD(snapshot, character->max_fall_speed);
    MX_SNAPSHOT_FIELD(snapshot, character->is_blocked);
    MX_SNAPSHOT_FIELD(snapshot, character->has_hit_ceiling);
    return MX_SNAPSHOT_FIELD(snapshot, character->is_crushed);
}

bool mxi_characters_snapshot(MxCollisionWorld *world, MxSnapshot *snapshot) {
    Characters *characters = &world->characters;
    for (int slot = characters->used_count; slot < characters->count; slot++) characters->slots[slot]->collider.id = 0;
    for (int slot = 0; slot < characters->used_count; slot++) describe(characters->slots[slot], snapshot);
    return MX_SNAPSHOT_FIELD(snapshot, characters->first_free);
}

MxCharacter *mx_character_create(MxCollisionWorld *world, const MxCharacterDesc *desc) {
    if (!MX_NOT_NULL(world)) return NULL;
    const MxCharacterDesc defaults = mx_character_desc_default();
    if (!desc) desc = &defaults;
    if (!check_desc(desc)) return NULL;
    Characters *characters = &world->characters;
    int slot = characters->first_free ? characters->first_free - 1 : characters->used_count;
    if (!mxi_characters_reserve(world, slot + 1)) return NULL;
    MxCharacter *character = characters->slots[slot];
    float radius = desc->radius > 0 ? desc->radius : defaults.radius;
    *character =
        (MxCharacter){.world = world,
                      .slot = slot,
                      .next_free = characters->first_free ? character->next_free : 0,
                      .mover = {.world = world,
                                .radius = radius,
                                .height = desc->height > 0 ? desc->height : defaults.height,
                                .skin = SKIN * radius,
                                .step_height = desc->step_height,
                                .level_cosine = mx_math_cos(desc->max_slope) - SLOPE_TOLERANCE,
                                .max_gradient = mx_math_tan(desc->max_slope)},
                      .stance.feet = desc->position,
                      .gravity = desc->gravity,
                      .max_fall_speed = desc->max_fall_speed > 0 ? desc->max_fall_speed : MX_COLLISION_MAX_COORDINATE};
    character->collider = mx_collider_create(
        world, &(MxColliderDesc){capsule_at(&character->mover, desc->position), desc->layers, .user = desc->user});
    if (!character->collider.id) return NULL;
    characters->used_count += !characters->first_free;
    characters->first_free = character->next_free;
    character->next_free = 0;
    character->mover.filter = (MxCollisionFilter){.mask = desc->mask, .ignore = character->collider};
    return character;
}

void mx_character_destroy(MxCharacter *character) {
    if (!character || !character->collider.id) return;
    mx_collider_destroy(character->world, character->collider);
    character->collider.id = 0;
    character->next_free = character->world->characters.first_free;
    character->world->characters.first_free = character->slot + 1;
}

static bool is_not_ground(MxCollider collider, void *ground) {
    return collider.id != ((const Ground *)ground)->collider.id;
}

// Goes wherever the point underfoot has gone since the last move.
static void ride(MxCharacter *character) {
    Stance *stance = &character->stance;
    if (!mx_collider_is_valid(character->world, stance->ground.collider)) {
        stance->ground = (Ground){0};
        return;
    }
    MxCollisionShape before = character->ground_place;
    MxCollisionShape now = mx_collider_shape(character->world, stance->ground.collider);
    MxVec3 motion = mx_vec3_subtract(now.position, before.position);
    if (!mx_quat_equals(now.rotation, before.rotation)) {
        MxVec3 arm = mx_vec3_subtract(stance->feet, before.position);
        MxQuat turn = mx_quat_concatenate(mx_quat_conjugate(before.rotation), now.rotation);
        motion = mx_vec3_add(motion, mx_vec3_subtract(mx_vec3_transform_quat(arm, turn), arm));
    }
    Mover carried = character->mover;
    carried.filter.accept = is_not_ground;
    carried.filter.user = &stance->ground;
    float start_height = stance->feet.y;
    mxi_mover_slide(&carried, &stance->feet, motion);
    stance->ground.height += stance->feet.y - start_height;
}

// Returns the height gained in `elapsed`. It is exact for constant gravity, so a jump is the same at any frame rate.
static float accelerate(MxCharacter *character, float elapsed) {
    float before = character->velocity.y;
    character->velocity.y = mx_max(before - character->gravity * elapsed, -character->max_fall_speed);
    return (before + character->velocity.y) / 2 * elapsed;
}

static void stride(MxCharacter *character, MxVec3 motion, float elapsed) {
    const Mover *mover = &character->mover;
    Stance *stance = &character->stance;
    float climb = accelerate(character, elapsed);
    if (climb > 0 && mxi_mover_rise(mover, &stance->feet, climb)) {
        character->has_hit_ceiling = true;
        character->velocity.y = mx_min(character->velocity.y, 0);
    }
    character->is_blocked |= mxi_mover_walk(mover, stance, motion);
    if (climb < 0 && !stance->ground.collider.id) mxi_mover_fall(mover, stance, -climb);
    if (stance->ground.collider.id) character->velocity.y = 0;
}

static void walk(MxCharacter *character, MxVec3 velocity, float elapsed) {
    MxVec3 start = character->stance.feet, motion = {velocity.x * elapsed, 0, velocity.z * elapsed};
    float strides = ceilf(mx_vec3_length(motion) / (LONGEST_STRIDE * character->mover.radius));
    strides = strides > 1 ? mx_min(strides, MAX_STRIDES) : 1;
    for (int i = 0; i < (int)strides; i++) stride(character, mx_vec3_divide_scalar(motion, strides), elapsed / strides);
    character->velocity.x = (character->stance.feet.x - start.x) / elapsed;
    character->velocity.z = (character->stance.feet.z - start.z) / elapsed;
}

static void fly(MxCharacter *character, MxVec3 velocity, float elapsed) {
    MxVec3 start = character->stance.feet;
    character->is_blocked =
        mxi_mover_slide(&character->mover, &character->stance.feet, mx_vec3_scale(velocity, elapsed));
    character->velocity = mx_vec3_divide_scalar(mx_vec3_subtract(character->stance.feet, start), elapsed);
}

bool mx_character_move(MxCharacter *character, MxVec3 velocity, float elapsed) {
    if (!MX_NOT_NULL(character)) return false;
    if (!mx_collision_check_vector(velocity, "a character's velocity")) return false;
    if (!mx_collision_check_size(elapsed, "a time step")) return false;
    if (elapsed == 0) return true;
    Stance *stance = &character->stance;
    character->is_blocked = character->has_hit_ceiling = false;
    if (stance->ground.collider.id) ride(character);
    character->is_crushed = !mxi_mover_escape(&character->mover, &stance->feet);
    (character->gravity > 0 ? walk : fly)(character, velocity, elapsed);
    if (stance->ground.collider.id)
        character->ground_place = mx_collider_shape(character->world, stance->ground.collider);
    // An endless fall stops while every query about the character is still in range.
    MxVec3 furthest = mx_vec3_splat(MX_COLLISION_MAX_COORDINATE / 2);
    stance->feet = mx_vec3_clamp(stance->feet, mx_vec3_negate(furthest), furthest);
    return mx_collider_set_position(character->world, character->collider,
                                    capsule_at(&character->mover, stance->feet).position);
}

bool mx_character_jump(MxCharacter *character, float speed) {
    if (!MX_NOT_NULL(character)) return false;
    return mx_collision_check_size(speed, "a jump's speed") && mx_character_is_grounded(character) &&
           mx_character_set_vertical_speed(character, speed);
}

bool mx_character_set_vertical_speed(MxCharacter *character, float speed) {
    if (!MX_NOT_NULL(character)) return false;
    if (!mx_collision_check_size(fabsf(speed), "a character's vertical speed")) return false;
    character->velocity.y = speed;
    if (speed > 0) character->stance.ground = (Ground){0};
    return true;
}

MxVec3 mx_character_position(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->stance.feet : MX_VEC3_ZERO;
}

bool mx_character_set_position(MxCharacter *character, MxVec3 position) {
    if (!MX_NOT_NULL(character)) return false;
    MxVec3 center = capsule_at(&character->mover, position).position;
    if (!mx_collider_set_position(character->world, character->collider, center)) return false;
    character->stance = (Stance){.feet = position};
    character->velocity = MX_VEC3_ZERO;
    return true;
}

float mx_character_radius(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->mover.radius : 0;
}

float mx_character_height(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->mover.height : 0;
}

bool mx_character_set_height(MxCharacter *character, float height) {
    if (!MX_NOT_NULL(character)) return false;
    Mover resized = character->mover;
    resized.height = height;
    MxCollisionShape capsule = capsule_at(&resized, character->stance.feet);
    if (!mx_collision_check_size(height, "a character's height") || !mx_collision_shape_validate(capsule)) return false;
    if (height > character->mover.height && !mxi_mover_fits(&resized, character->stance.feet)) {
        return mx_error_set("the character has no room to stand up");
    }
    character->mover = resized;
    return mx_collider_set_shape(character->world, character->collider, capsule);
}

MxVec3 mx_character_velocity(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->velocity : MX_VEC3_ZERO;
}

MxCollider mx_character_collider(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->collider : (MxCollider){0};
}

bool mx_character_is_grounded(const MxCharacter *character) {
    return MX_NOT_NULL(character) && character->stance.ground.collider.id != 0;
}

MxCollider mx_character_ground(const MxCharacter *character) {
    return MX_NOT_NULL(character) ? character->stance.ground.collider : (MxCollider){0};
}

MxVec3 mx_character_ground_normal(const MxCharacter *character) {
    if (!MX_NOT_NULL(character)) return MX_VEC3_ZERO;
    return mx_character_is_grounded(character) ? character->stance.ground.normal : MX_VEC3_UP;
}

bool mx_character_is_blocked(const MxCharacter *character) {
    return MX_NOT_NULL(character) && character->is_blocked;
}

bool mx_character_has_hit_ceiling(const MxCharacter *character) {
    return MX_NOT_NULL(character) && character->has_hit_ceiling;
}

bool mx_character_is_crushed(const MxCharacter *character) {
    return MX_NOT_NULL(character) && character->is_crushed;
}
