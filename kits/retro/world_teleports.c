// Teleporters, which lead to a thing or to another line.
#include "effects.h"
#include "sector_types.h"
#include "world.h"

#include <manx/math/portable.h>

#define CLEARANCE (1.0 / 16) // from the line that an actor comes out of

static float angle_of(const MxRetroLine *line) {
    return mx_math_atan2(line->to.y - line->from.y, line->to.x - line->from.x);
}

static MxVec2 turned(MxVec2 vector, float angle) {
    float cosine = mx_math_cos(angle), sine = mx_math_sin(angle);
    return mx_vec2(vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine);
}

// The actor keeps its height above the floor, and its motion turns with it.
static void carry_over(MxRetroWorld *world, Actor *actor, MxVec2 position, float floor, float turn) {
    MxRetroActorState *state = &actor->state;
    float eye_lag = actor->eye_lag;
    mx_retro_actor_set_position(world, actor->handle,
                                mx_vec3_from_vec2(position, floor + state->position.z - state->floor));
    actor->eye_lag = eye_lag;
    state->angle = mx_wrap_angle(state->angle + turn);
    state->velocity = mx_vec3_from_vec2(turned(mx_vec3_xy(state->velocity), turn), state->velocity.z);
    actor->glide = turned(actor->glide, turn);
}

static bool is_target(const MxRetroLevel *level, const MxRetroThing *thing, int id, int tag) {
    bool is_zdoom_target = thing->type == THING_ZDOOM_MAP_SPOT || thing->type == THING_ZDOOM_RAISED_TELEPORT_TARGET;
    if (id ? thing->id != id || (thing->type != MX_RETRO_TELEPORT_TARGET && !is_zdoom_target)
           : thing->type != MX_RETRO_TELEPORT_TARGET)
        return false;
    return (id && !tag) || level->sectors[mx_retro_level_sector_at(level, thing->position)].tag == tag;
}

static bool go_to_thing(MxRetroWorld *world, const MxRetroEffect *effect, const MxRetroLine *line, Actor *actor) {
    const MxRetroLevel *level = world->level;
    for (int i = 0; i < level->thing_count; i++) {
        const MxRetroThing *thing = &level->things[i];
        if (!is_target(level, thing, effect->thing_id, line->tag)) continue;
        float floor = level->sectors[mx_retro_level_sector_at(level, thing->position)].floor;
        if (effect->flags & KEEPS_MOTION) {
            // Boom turns the opposite way to the one that would face the actor as the target does, and its maps allow
            // for that. In Hexen's way the actor does not turn.
            float turn = has_hexen_special(line) ? 0 : angle_of(line) + MX_PI_OVER_2 - thing->angle;
            carry_over(world, actor, thing->position, floor, turn);
            return true;
        }
        if (thing->type == THING_ZDOOM_RAISED_TELEPORT_TARGET) floor += thing->height;
        mx_retro_actor_set_position(world, actor->handle, mx_vec3_from_vec2(thing->position, floor));
        actor->state.angle = thing->angle;
        actor->state.velocity = MX_VEC3_ZERO;
        actor->glide = MX_VEC2_ZERO;
        return true;
    }
    return false;
}

// The actor comes out as far along the other line, and as far past it, as it went in.
static bool go_to_line(MxRetroWorld *world, const MxRetroEffect *effect, const MxRetroLine *line, Actor *actor) {
    const MxRetroLevel *level = world->level;
    for (const MxRetroLine *exit = level->lines; exit < level->lines + level->line_count; exit++) {
        if (exit == line || !is_two_sided(exit) || !line_has_id(exit, line->tag)) continue;
        bool reverses = effect->flags & REVERSES;
        Point start = to_point(line->from), end = to_point(line->to);
        Divider way_in = divider_through(start, end);
        double part = mx_clamp((float)(distance_along(&way_in, actor_point(actor)) / point_distance(start, end)), 0, 1);
        double past = mx_math_fmax_double(-distance_in_front(&way_in, actor_point(actor)), CLEARANCE);
        Point from = to_point(reverses ? exit->from : exit->to), to = to_point(reverses ? exit->to : exit->from);
        Point place = point_between(from, to, part), along = divider_through(from, to).direction;
        const float limit = MX_RETRO_MAX_COORDINATE;
        MxVec2 position = {mx_clamp((float)(place.x - along.y * past), -limit, limit),
                           mx_clamp((float)(place.y + along.x * past), -limit, limit)};
        float floor = mx_max(level->sectors[exit->sides[0].sector].floor, level->sectors[exit->sides[1].sector].floor);
        carry_over(world, actor, position, floor, angle_of(exit) - angle_of(line) + (reverses ? 0 : MX_PI));
        return true;
    }
    return false;
}

bool mxi_retro_teleport(MxRetroWorld *world, const MxRetroEffect *effect, const MxRetroLine *line, Actor *actor) {
    if (!(effect->action == MX_RETRO_ACTION_TELEPORT ? go_to_thing : go_to_line)(world, effect, line, actor))
        return false;
    if (!(effect->flags & SILENT))
        mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_TELEPORT, mx_vec3_xy(actor->state.position), actor)->sector =
            actor->state.sector;
    return true;
}
