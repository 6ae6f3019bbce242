// Carries out line types: who may set them off, which sectors they act on, switches and teleporters.
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

#define SWITCH_SECONDS 1.0f   // until one that repeats springs back
#define SCROLL_PERIOD 4096.0f // texels; a multiple of the usual widths

enum {
    USUAL_SWITCHES = 32
};

bool mx_retro_world_line_type(const MxRetroWorld *world, int special, MxRetroLineType *type) {
    if (!MX_NOT_NULL(world)) return false;
    for (int i = 0; i < world->desc.line_type_count && special; i++) {
        if (world->desc.line_types[i].special != special) continue;
        *type = world->desc.line_types[i];
        return true;
    }
    return mx_retro_doom_line_type(special, type);
}

static MxVec2 middle_of(const MxRetroLine *line) {
    return mx_vec2_lerp(line->from, line->to, 0.5f);
}

// The number of the texture's other state, 0 if it is not a switch, or -1 on failure.
static int switch_partner(MxRetroLevel *level, int texture) {
    char name[MX_RETRO_MAX_NAME + 1];
    mxi_retro_copy_name(name, sizeof name, mx_text(mx_retro_level_texture_name(level, texture)));
    if (strncmp(name, "SW1", 3) != 0 && strncmp(name, "SW2", 3) != 0) return 0;
    name[2] = name[2] == '1' ? '2' : '1';
    return mx_retro_level_texture(level, name);
}

static bool flip_switch(MxRetroWorld *world, int index) {
    MxRetroLine *line = &world->level->lines[index];
    int *textures[] = {&line->sides[0].upper, &line->sides[0].middle, &line->sides[0].lower};
    bool has_flipped = false;
    for (int i = 0; i < MX_COUNT_OF(textures); i++) {
        int partner = switch_partner(world->level, *textures[i]);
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
        if (!mx_retro_world_line_type(world, level->lines[i].special, &type)) continue;
        if (type.effect.action == MX_RETRO_ACTION_SCROLL && !add_timer(world, (LineTimer){i, type.effect.speed, 0}))
            return false;
        // Naming the other states now keeps the steps from allocating.
        const MxRetroSide *side = &level->lines[i].sides[0];
        if (switch_partner(level, side->upper) < 0 || switch_partner(level, side->middle) < 0 ||
            switch_partner(level, side->lower) < 0)
            return false;
    }
    return MX_ARRAY_RESERVE(world->timers, world->timer_capacity, world->timer_count + USUAL_SWITCHES);
}

void mxi_retro_step_lines(MxRetroWorld *world, float seconds) {
    for (int i = world->timer_count - 1; i >= 0; i--) {
        LineTimer *timer = &world->timers[i];
        if (timer->scroll_speed != 0) {
            float *offset = &world->level->lines[timer->line].sides[0].offset.x;
            *offset = fmodf(*offset + timer->scroll_speed * seconds, SCROLL_PERIOD);
        } else if ((timer->seconds -= seconds) <= 0) {
            flip_switch(world, timer->line);
            *timer = world->timers[--world->timer_count];
        }
    }
}

static bool teleport(MxRetroWorld *world, int tag, Actor *actor) {
    const MxRetroLevel *level = world->level;
    for (int i = 0; i < level->thing_count; i++) {
        const MxRetroThing *thing = &level->things[i];
        if (thing->type != MX_RETRO_TELEPORT_TARGET) continue;
        const MxRetroSector *sector = &level->sectors[mx_retro_level_sector_at(level, thing->position)];
        if (sector->tag != tag) continue;
        mx_retro_actor_set_position(world, actor->handle, mx_vec3_from_vec2(thing->position, sector->floor));
        actor->state.angle = thing->angle;
        actor->state.velocity = MX_VEC3_ZERO;
        mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_TELEPORT, thing->position, actor)->sector = actor->state.sector;
        return true;
    }
    return false;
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
    case MX_RETRO_ACTION_TELEPORT: return actor && side == 0 && teleport(world, line->tag, actor);
    case MX_RETRO_ACTION_EXIT: return mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_EXIT, middle_of(line), actor);
    case MX_RETRO_ACTION_SECRET_EXIT:
        return mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_SECRET_EXIT, middle_of(line), actor);
    default: break;
    }
    if (type->trigger != MX_RETRO_TRIGGER_DOOR) return affect_tag(world, line->tag, &type->effect, line);
    if (!is_two_sided(line)) return false;
    bool may_close = !actor || actor->state.flags & MX_RETRO_ACTOR_PLAYER;
    return affect_sector(world, line->sides[1].sector, &type->effect, line) ||
           (type->repeats && mxi_retro_reverse_door(world, line->sides[1].sector, may_close));
}

static bool may_activate(const MxRetroLineType *type, const Actor *actor) {
    if (!actor) return true;
    if (actor->state.flags & MX_RETRO_ACTOR_PLAYER) return type->activators != MX_RETRO_ACTIVATORS_ENEMIES;
    return actor->state.flags & MX_RETRO_ACTOR_ENEMY && type->activators != MX_RETRO_ACTIVATORS_PLAYERS;
}

bool mxi_retro_trigger_line(MxRetroWorld *world, int line, int side, MxRetroTrigger trigger, Actor *actor) {
    MxRetroLine *touched = &world->level->lines[line];
    MxRetroLineType type;
    if (!mx_retro_world_line_type(world, touched->special, &type) || type.trigger != trigger ||
        !may_activate(&type, actor))
        return false;
    unsigned lacking = actor ? type.keys & ~actor->state.keys : 0;
    if (!lacking && !carry_out(world, &type, touched, side, actor)) return false;
    MxRetroEvent *event = mxi_retro_emit(world, lacking ? MX_RETRO_EVENT_TYPE_LOCKED : MX_RETRO_EVENT_TYPE_LINE,
                                         middle_of(touched), actor);
    event->line = line;
    event->special = type.special;
    event->keys = lacking;
    if (lacking) return false;
    if (trigger == MX_RETRO_TRIGGER_SWITCH || trigger == MX_RETRO_TRIGGER_SHOOT)
        press_switch(world, line, type.repeats);
    if (!type.repeats) touched->special = 0;
    return true;
}

bool mx_retro_world_activate_line(MxRetroWorld *world, int line, MxRetroActor actor) {
    if (!MX_NOT_NULL(world)) return false;
    MxRetroLineType type;
    return line >= 0 && line < world->level->line_count &&
           mx_retro_world_line_type(world, world->level->lines[line].special, &type) &&
           mxi_retro_trigger_line(world, line, 0, type.trigger, find_actor(world, actor));
}
