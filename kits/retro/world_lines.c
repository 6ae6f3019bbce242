// Carries out line types: who may set them off, which sectors they act on, switches and bosses.
#include "art.h"
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#define SWITCH_SECONDS 1.0f // until one that repeats springs back

enum {
    USUAL_SWITCHES = 32,
    LAST_DOOM_LINE_TYPE = 141,
};

bool mx_retro_world_line_type(const MxRetroWorld *world, int special, MxRetroLineType *type) {
    if (!MX_NOT_NULL(world)) return false;
    const MxRetroLineType *own = mxi_retro_own_line_type(own_line_types(world), special);
    if (own) *type = *own;
    return own || mx_retro_doom_line_type(special, type);
}

static MxVec2 middle_of(const MxRetroLine *line) {
    return mx_vec2_lerp(line->from, line->to, 0.5f);
}

// The number of the texture's other state, 0 if it is not a switch, or -1 on failure.
static int switch_partner(const MxRetroWorld *world, int texture) {
    char name[MX_RETRO_MAX_NAME + 1];
    mxi_retro_copy_name(name, sizeof name, mx_text(mx_retro_level_texture_name(world->level, texture)));
    return mxi_retro_art_flip_switch(world->desc.art, name) ? mx_retro_level_texture(world->level, name) : 0;
}

static bool flip_switch(MxRetroWorld *world, int index) {
    MxRetroLine *line = &world->level->lines[index];
    int *textures[] = {&line->sides[0].upper, &line->sides[0].middle, &line->sides[0].lower};
    bool has_flipped = false;
    for (int i = 0; i < MX_COUNT_OF(textures); i++) {
        int partner = switch_partner(world, *textures[i]);
        if (partner > 0) *textures[i] = partner;
        has_flipped |= partner > 0;
    }
    if (has_flipped) mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_SWITCH, middle_of(line), NULL)->line = index;
    return has_flipped;
}

static bool add_timer(MxRetroWorld *world, LineTimer timer) {
    if (!MX_ARRAY_RESERVE(world->timers, world->timer_capacity, world->timer_count + 1)) return false;
    world->timers[world->timer_count++] = timer;
    return true;
}

static void press_switch(MxRetroWorld *world, int line, bool springs_back) {
    for (int i = 0; i < world->timer_count; i++)
        if (world->timers[i].line == line) return; // it is still down
    if (flip_switch(world, line) && springs_back && !add_timer(world, (LineTimer){line, 0, SWITCH_SECONDS}))
        world->has_failed = true;
}

bool mxi_retro_start_lines(MxRetroWorld *world) {
    MxRetroLevel *level = world->level;
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLineType type;
        if (!mxi_retro_line_type(own_line_types(world), &level->lines[i], MX_RETRO_TRIGGER_ALWAYS, &type)) continue;
        world->is_boom |=
            type.special > LAST_DOOM_LINE_TYPE && !mxi_retro_own_line_type(own_line_types(world), type.special);
        bool scrolls = type.effect.action == MX_RETRO_ACTION_SCROLL && type.effect.speed != 0;
        if ((scrolls && !add_timer(world, (LineTimer){i, type.effect.speed, 0})) ||
            !mxi_retro_start_scroller(world, i, &type.effect) ||
            !mxi_retro_start_force(world, &level->lines[i], &type.effect))
            return false;
        // Naming the other states now keeps the steps from allocating.
        const MxRetroSide *side = &level->lines[i].sides[0];
        if (switch_partner(world, side->upper) < 0 || switch_partner(world, side->middle) < 0 ||
            switch_partner(world, side->lower) < 0)
            return false;
    }
    return MX_ARRAY_RESERVE(world->timers, world->timer_capacity, world->timer_count + USUAL_SWITCHES);
}

void mxi_retro_step_lines(MxRetroWorld *world, float seconds) {
    for (int i = world->timer_count - 1; i >= 0; i--) {
        LineTimer *timer = &world->timers[i];
        if (timer->scroll_speed != 0) {
            float *offset = &world->level->lines[timer->line].sides[0].offset.x;
            *offset = wrap_scroll(world, *offset + timer->scroll_speed * seconds);
        } else if ((timer->seconds -= seconds) <= 0) {
            flip_switch(world, timer->line);
            *timer = world->timers[--world->timer_count];
        }
    }
}

static bool affect_sector(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    if (effect->action == MX_RETRO_ACTION_BLINK) {
        mxi_retro_start_blinking(world, sector);
    } else if (effect->action == MX_RETRO_ACTION_LIGHT) {
        float light = mxi_retro_find_target(world, sector, effect->target) + effect->offset;
        world->level->sectors[sector].light = (int)mx_min(mx_max(light, 0), UINT8_MAX);
    } else {
        return mxi_retro_start_mover(world, sector, effect, line);
    }
    return true;
}

// Tag 0 is every plain sector's, so it names none.
static bool affect_tag(MxRetroWorld *world, int tag, const MxRetroEffect *effect, const MxRetroLine *line) {
    bool has_worked = false;
    for (int i = 0; i < world->level->sector_count && tag != 0; i++)
        if (world->level->sectors[i].tag == tag) has_worked |= affect_sector(world, i, effect, line);
    return has_worked;
}

bool mx_retro_world_start_effect(MxRetroWorld *world, const MxRetroEffect *effect, int tag) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(effect)) return false;
    return affect_tag(world, tag, effect, NULL);
}

static bool carry_out(MxRetroWorld *world, const MxRetroLineType *type, const MxRetroLine *line, int side,
                      Actor *actor) {
    switch (type->effect.action) {
    case MX_RETRO_ACTION_SIGNAL: return true;
    case MX_RETRO_ACTION_TELEPORT:
    case MX_RETRO_ACTION_TELEPORT_TO_LINE:
        return actor && side == 0 && mxi_retro_teleport(world, &type->effect, line, actor);
    case MX_RETRO_ACTION_EXIT: return mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_EXIT, middle_of(line), actor);
    case MX_RETRO_ACTION_SECRET_EXIT:
        return mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_SECRET_EXIT, middle_of(line), actor);
    default: break;
    }
    bool acts_behind = type->trigger == MX_RETRO_TRIGGER_DOOR || (has_hexen_special(line) && line->tag == 0);
    if (!acts_behind) return affect_tag(world, line->tag, &type->effect, line);
    if (!is_two_sided(line)) return false;
    int behind = line->sides[1].sector;
    if (!affect_sector(world, behind, &type->effect, line))
        return type->repeats && mxi_retro_reverse_door(world, behind, &type->effect,
                                                       !actor || actor->state.flags & MX_RETRO_ACTOR_PLAYER);
    // Such a door has no other use for its tag, so Boom lights the tagged sectors as it opens.
    if (world->is_boom && type->effect.action == MX_RETRO_ACTION_MOVE_CEILING &&
        type->effect.target == MX_RETRO_TARGET_LOWEST_CEILING && type->effect.offset != 0)
        world->sectors[behind].movers[1].light_tag = line->tag;
    return true;
}

static unsigned lacking_keys(const MxRetroWorld *world, const MxRetroLineType *type, const Actor *actor) {
    if (actor && actor->is_doll) actor = find_actor(world, world->player);
    if (!actor) return 0;
    const MxRetroActorState *state = &actor->state;
    if (type->takes_any_key) return state->keys & type->keys ? 0 : type->keys;
    return (type->keys & ~state->keys) | (type->card_keys & state->skull_only_keys) |
           (type->skull_keys & state->card_only_keys);
}

static bool may_activate(const MxRetroLineType *type, const Actor *actor) {
    if (!actor) return true;
    if (actor->state.flags & MX_RETRO_ACTOR_PLAYER) return type->activators != MX_RETRO_ACTIVATORS_ENEMIES;
    return actor->state.flags & MX_RETRO_ACTOR_ENEMY && type->activators != MX_RETRO_ACTIVATORS_PLAYERS;
}

bool mxi_retro_trigger_line(MxRetroWorld *world, int line, int side, MxRetroTrigger trigger, Actor *actor) {
    MxRetroLine *touched = &world->level->lines[line];
    MxRetroLineType type;
    if (!mxi_retro_line_type(own_line_types(world), touched, trigger, &type) || type.trigger != trigger ||
        !may_activate(&type, actor))
        return false;
    unsigned lacking = lacking_keys(world, &type, actor);
    if (!lacking && !carry_out(world, &type, touched, side, actor)) return false;
    MxRetroEvent *event = mxi_retro_emit(world, lacking ? MX_RETRO_EVENT_TYPE_LOCKED : MX_RETRO_EVENT_TYPE_LINE,
                                         middle_of(touched), actor);
    event->line = line;
    event->special = type.special;
    event->keys = lacking;
    if (lacking) return false;
    if (trigger == MX_RETRO_TRIGGER_SWITCH || trigger == MX_RETRO_TRIGGER_SHOOT)
        press_switch(world, line, type.repeats);
    if (!type.repeats || type.next_special) touched->special = type.next_special;
    return true;
}

bool mx_retro_world_activate_line(MxRetroWorld *world, int line, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return false;
    MxRetroLineType type;
    return line >= 0 && line < world->level->line_count &&
           mxi_retro_line_type(own_line_types(world), &world->level->lines[line], MX_RETRO_TRIGGER_SWITCH, &type) &&
           mxi_retro_trigger_line(world, line, 0, type.trigger, find_actor(world, actor));
}

bool mx_retro_world_is_boss(const MxRetroWorld *world, int thing_type) {
    if (!MX_NOT_NULL(world)) return false;
    const LevelInternal *internal = world->level->internal;
    for (int i = 0; i < internal->boss_action_count; i++)
        if (internal->boss_actions[i].thing_type == thing_type) return true;
    return false;
}

bool mx_retro_world_raise_boss_death(MxRetroWorld *world, int thing_type) {
    if (!MX_NOT_NULL(world)) return false;
    const LevelInternal *internal = world->level->internal;
    bool has_worked = false;
    for (int i = 0; i < internal->boss_action_count; i++) {
        const BossAction *action = &internal->boss_actions[i];
        MxRetroLineType type;
        if (action->thing_type != thing_type || !mx_retro_world_line_type(world, action->special, &type)) continue;
        // As in the ports, the map's first line stands in where one is needed.
        MxRetroLine line = world->level->lines[0];
        line.special = 0;
        line.tag = action->tag;
        type.trigger = MX_RETRO_TRIGGER_SWITCH;
        has_worked |= carry_out(world, &type, &line, 0, NULL);
    }
    return has_worked;
}
