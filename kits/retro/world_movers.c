// Floors and ceilings on their way, and the actors that they carry or close on.
#include "effects.h"
#include "world.h"

void mxi_retro_announce(MxRetroWorld *world, int sector, const Mover *mover, bool has_started) {
    static const MxRetroEventType types[2][2] = {{MX_RETRO_EVENT_TYPE_FLOOR_STOP, MX_RETRO_EVENT_TYPE_FLOOR_START},
                                                 {MX_RETRO_EVENT_TYPE_CEILING_STOP, MX_RETRO_EVENT_TYPE_CEILING_START}};
    if (mover->flags & SILENT) return;
    const SectorState *state = &world->sectors[sector];
    const MxRetroSector *heights = &world->level->sectors[sector];
    MxRetroEvent *event =
        mxi_retro_emit(world, types[mover->is_ceiling][has_started], mx_vec2_lerp(state->min, state->max, 0.5f), NULL);
    event->sector = sector;
    bool rises = mover->target > (mover->is_ceiling ? heights->ceiling : heights->floor);
    if (has_started) event->speed = rises ? mover->speed : -mover->speed;
}

void mxi_retro_take_flat(MxRetroLevel *level, int sector, int model, bool is_ceiling, unsigned flags) {
    MxRetroSector *to = &level->sectors[sector];
    const MxRetroSector *from = &level->sectors[model];
    if (is_ceiling)
        to->ceiling_texture = from->ceiling_texture;
    else
        to->floor_texture = from->floor_texture;
    if (!(flags & KEEPS_TYPE)) to->special = flags & CLEARS_TYPE ? 0 : from->special;
}

static void turn_around(Mover *mover) {
    float target = mover->target;
    mover->target = mover->other;
    mover->other = target;
    mover->is_returning = !mover->is_returning;
}

bool mxi_retro_reverse_door(MxRetroWorld *world, int sector, const MxRetroEffect *effect, bool may_close) {
    Mover *mover = &world->sectors[sector].movers[effect->action == MX_RETRO_ACTION_MOVE_CEILING];
    bool is_closing = mover->is_returning && mover->delay <= 0, is_lift = !mover->is_ceiling && mover->flags & DOWN;
    if (!mover->is_active || !(mover->flags & RETURNS) || is_lift || (!is_closing && !may_close)) return false;
    if (mover->delay <= 0) turn_around(mover);
    mover->delay = 0;
    mxi_retro_announce(world, sector, mover, true);
    return true;
}

static bool is_near(const SectorState *sector, const MxRetroActorState *state) {
    return state->position.x + state->radius >= sector->min.x && state->position.x - state->radius <= sector->max.x &&
           state->position.y + state->radius >= sector->min.y && state->position.y - state->radius <= sector->max.y;
}

// Carries the actors on a sector that has moved by `distance`. Returns whether it has closed on any that resists.
static bool carry_actors(MxRetroWorld *world, int sector, const Mover *mover, float distance) {
    const float slack = 0.1f;
    bool is_pinching = false;
    for (int i = 0; i < world->actors.slot_count; i++) {
        Actor *actor = mx_pool_at(&world->actors, i, NULL);
        if (!actor || !is_near(&world->sectors[sector], &actor->state)) continue;
        MxRetroActorState *state = &actor->state;
        Footing footing = mxi_retro_find_footing(world, actor, actor_point(actor), distance + slack);
        bool is_pinched = state->flags & MX_RETRO_ACTOR_SHOOTABLE &&
                          footing.ceiling - footing.floor < mx_min(state->height, state->ceiling - state->floor);
        if (state->is_on_ground) state->position.z = footing.floor;
        mxi_retro_settle(actor, footing);
        is_pinching |= is_pinched;
        if (is_pinched && mover->flags & CRUSHES)
            mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_CRUSH, mx_vec3_xy(state->position), actor)->sector = sector;
    }
    return is_pinching;
}

static void arrive(MxRetroWorld *world, int sector, Mover *mover) {
    if (mover->flat_model >= 0)
        mxi_retro_take_flat(world->level, sector, mover->flat_model, mover->is_ceiling, mover->flags);
    mxi_retro_announce(world, sector, mover, false);
    mover->is_active = mover->flags & LOOPS || (mover->flags & RETURNS && !mover->is_returning);
    turn_around(mover);
    mover->delay = mx_max(mover->wait, 1e-6f); // never 0, so that it announces its start
}

// From the darkest light around each sector when the door is shut, to the brightest when it is open.
static void light_by_door(MxRetroWorld *world, const MxRetroSector *door, const Mover *mover) {
    float way = mx_max(mover->target, mover->other) - door->floor;
    float part = way > 0 ? mx_clamp((door->ceiling - door->floor) / way, 0, 1) : 0;
    for (int i = 0; i < world->level->sector_count; i++) {
        MxRetroSector *lit = &world->level->sectors[i];
        if (lit->tag != mover->light_tag) continue;
        float brightest = mxi_retro_find_target(world, i, MX_RETRO_TARGET_BRIGHTEST);
        lit->light = (int)mx_lerp(mxi_retro_find_target(world, i, MX_RETRO_TARGET_DARKEST), brightest, part);
    }
}

void mxi_retro_step_mover(MxRetroWorld *world, int sector, Mover *mover, float seconds) {
    if (mover->is_paused) return;
    if (mover->delay > 0) {
        mover->delay -= seconds;
        if (mover->delay <= 0) mxi_retro_announce(world, sector, mover, true);
        return;
    }
    MxRetroSector *heights = &world->level->sectors[sector];
    float *height = mover->is_ceiling ? &heights->ceiling : &heights->floor, before = *height,
          ceiling = heights->ceiling;
    *height = mx_move_toward(before, mover->target, mover->speed * seconds);
    if (mover->is_elevator) heights->ceiling = *height + (ceiling - before);
    float distance = fabsf(*height - before);
    if (carry_actors(world, sector, mover, distance) && !(mover->flags & CRUSHES)) {
        heights->ceiling = ceiling;
        *height = before;
        carry_actors(world, sector, mover, distance);
        if (!mover->is_returning && !(mover->flags & LOOPS)) return;
        turn_around(mover);
        mxi_retro_announce(world, sector, mover, true);
        return;
    }
    if (mover->light_tag) light_by_door(world, heights, mover);
    if (*height == mover->target) arrive(world, sector, mover);
}
