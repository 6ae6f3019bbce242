// Boom's generalized line types, whose numbers are fields of bits. See section 13 of the Boom reference.
#include "effects.h"
#include "level.h"

enum {
    CRUSHERS = 0x2F80,
    STAIRS = 0x3000,
    LIFTS = 0x3400,
    LOCKED_DOORS = 0x3800,
    DOORS = 0x3C00,
    CEILINGS = 0x4000,
    FLOORS = 0x6000,
    END = 0x8000,
    STAIRS_GO_UP = 0x100,
};

static int field(int special, int shift, int bit_count) {
    return special >> shift & ((1 << bit_count) - 1);
}

// Each of the four speeds is twice the last.
static float speed_of(int special, float slowest) {
    return slowest * (float)(1 << field(special, 3, 2));
}

MxRetroEffect mxi_retro_door_effect(int kind, float speed, float wait) {
    const MxRetroEffect kinds[] = {RAISE_DOOR(speed, wait), OPEN_DOOR(speed), DROP_DOOR(speed, wait),
                                   CLOSE_DOOR(speed)};
    return kinds[kind & 3];
}

// The reference lists yellow before blue, but editors and ports have this order.
void mxi_retro_set_lock(MxRetroLineType *type, int lock, bool takes_either_form) {
    static const unsigned colors[] = {MX_RETRO_KEY_RED, MX_RETRO_KEY_BLUE, MX_RETRO_KEY_YELLOW};
    type->takes_any_key = lock == 0;
    type->keys = lock == 0 || lock == 7 ? ALL_KEYS : colors[(lock - 1) % 3];
    if (takes_either_form || type->takes_any_key) return;
    if (lock <= 3 || lock == 7) type->card_keys = type->keys;
    if (lock > 3) type->skull_keys = type->keys;
}

// Adds a change of flat to an effect. `change` is 0 for none; then the sector's type is cleared, kept or copied.
static void set_flat_change(MxRetroEffect *effect, int change, bool is_from_neighbor) {
    if (change == 0) return;
    effect->flags |= is_from_neighbor ? NEIGHBOR_FLAT : LINE_FLAT | MX_RETRO_EFFECT_FLAT_ON_ARRIVAL;
    effect->flags |= change == 1 ? CLEARS_TYPE : change == 2 ? KEEPS_TYPE : 0;
}

// These return whether enemies may set the line off.

static bool decode_plane(int special, MxRetroEffect *effect) {
    bool is_floor = special >= FLOORS, goes_up = field(special, 6, 1), has_model_bit = field(special, 5, 1);
    const MxRetroTarget floors[] = {MX_RETRO_TARGET_HIGHEST_FLOOR,
                                    MX_RETRO_TARGET_LOWEST_FLOOR,
                                    goes_up ? MX_RETRO_TARGET_NEXT_FLOOR : MX_RETRO_TARGET_NEXT_LOWER_FLOOR,
                                    MX_RETRO_TARGET_LOWEST_CEILING,
                                    MX_RETRO_TARGET_CEILING,
                                    MX_RETRO_TARGET_SHORTEST_TEXTURE,
                                    MX_RETRO_TARGET_FLOOR,
                                    MX_RETRO_TARGET_FLOOR};
    const MxRetroTarget ceilings[] = {MX_RETRO_TARGET_HIGHEST_CEILING,
                                      MX_RETRO_TARGET_LOWEST_CEILING,
                                      goes_up ? MX_RETRO_TARGET_NEXT_CEILING : MX_RETRO_TARGET_NEXT_LOWER_CEILING,
                                      MX_RETRO_TARGET_HIGHEST_FLOOR,
                                      MX_RETRO_TARGET_FLOOR,
                                      MX_RETRO_TARGET_SHORTEST_TEXTURE,
                                      MX_RETRO_TARGET_CEILING,
                                      MX_RETRO_TARGET_CEILING};
    int target = field(special, 7, 3), change = field(special, 10, 2);
    float distance = target == 6 ? 24.0f : target == 7 ? 32.0f : 0;
    *effect = (MxRetroEffect){.action = is_floor ? MX_RETRO_ACTION_MOVE_FLOOR : MX_RETRO_ACTION_MOVE_CEILING,
                              .target = (is_floor ? floors : ceilings)[target],
                              .offset = goes_up ? distance : -distance,
                              .speed = speed_of(special, 1) * TICS_PER_SECOND,
                              .flags = (goes_up ? UP : DOWN) | (field(special, 12, 1) ? CRUSHES : 0u)};
    set_flat_change(effect, change, has_model_bit);
    return has_model_bit && change == 0;
}

static bool decode_door(int special, MxRetroLineType *type) {
    static const float tics[] = {35, 150, 300, 1050};
    if (special >= DOORS) {
        type->effect =
            mxi_retro_door_effect(field(special, 5, 2), speed_of(special, 2), tics[field(special, 8, 2)] * TIC);
        return field(special, 7, 1);
    }
    type->effect = mxi_retro_door_effect(field(special, 5, 1), speed_of(special, 2), DOOR_WAIT);
    mxi_retro_set_lock(type, field(special, 6, 3), field(special, 9, 1));
    return false;
}

// The reference gives half these speeds, but maps are made with the ports, which have these.
static bool decode_lift(int special, MxRetroEffect *effect) {
    static const float waits[] = {1, 3, 5, 10};
    int target = field(special, 8, 2);
    *effect = (MxRetroEffect)EFFECT(MOVE_FLOOR, LOWEST_FLOOR, 0, speed_of(special, 2), waits[field(special, 6, 2)],
                                    target == 3 ? LOOPS : RETURNS | DOWN);
    if (target == 1) effect->target = MX_RETRO_TARGET_NEXT_LOWER_FLOOR;
    if (target == 2) effect->target = MX_RETRO_TARGET_LOWEST_CEILING;
    return field(special, 5, 1);
}

static bool decode_stairs(int special, MxRetroLineType *type) {
    static const float speeds[] = {0.25f, 0.5f, 2, 4}, steps[] = {4, 8, 16, 24};
    bool goes_up = special & STAIRS_GO_UP;
    float step = steps[field(special, 6, 2)];
    type->effect =
        (MxRetroEffect)EFFECT(STAIRS, FLOOR, goes_up ? step : -step, speeds[field(special, 3, 2)], 0,
                              (goes_up ? UP : DOWN) | (field(special, 9, 1) ? MX_RETRO_EFFECT_ANY_FLAT : 0u));
    if (type->repeats) type->next_special = special ^ STAIRS_GO_UP;
    return field(special, 5, 1);
}

static bool decode_crusher(int special, MxRetroEffect *effect) {
    *effect = (MxRetroEffect)CRUSHER(speed_of(special, 1), field(special, 6, 1) ? SILENT : 0u);
    return field(special, 5, 1);
}

bool mxi_retro_generalized_line_type(int special, MxRetroLineType *type) {
    static const MxRetroTrigger triggers[] = {MX_RETRO_TRIGGER_WALK, MX_RETRO_TRIGGER_SWITCH, MX_RETRO_TRIGGER_SHOOT,
                                              MX_RETRO_TRIGGER_DOOR};
    if (special < CRUSHERS || special >= END) return false;
    *type = (MxRetroLineType){.special = special, .trigger = triggers[field(special, 1, 2)], .repeats = special & 1};
    bool takes_enemies = special >= CEILINGS       ? decode_plane(special, &type->effect)
                         : special >= LOCKED_DOORS ? decode_door(special, type)
                         : special >= LIFTS        ? decode_lift(special, &type->effect)
                         : special >= STAIRS       ? decode_stairs(special, type)
                                                   : decode_crusher(special, &type->effect);
    if (takes_enemies) type->activators = MX_RETRO_ACTIVATORS_ALL;
    return true;
}
