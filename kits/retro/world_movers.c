// Floors and ceilings that move. Doors, lifts, crushers and stairs differ only in their targets and flags.
#include "world.h"

#define DEFAULT_TEXTURE_HEIGHT 64.0f // where the world has no art to measure

static float shortest_lower_texture(const MxRetroWorld *world, int sector) {
    float shortest = INFINITY;
    for (int i = 0; i < world->sectors[sector].line_count * 2 && world->desc.art; i++) {
        const MxRetroLine *line = sector_line(world, sector, i / 2);
        const char *name = mx_retro_level_texture_name(world->level, line->sides[i % 2].lower);
        const MxRetroPicture *picture = mx_retro_art_find(world->desc.art, MX_RETRO_PICTURE_KIND_TEXTURE, name);
        if (picture && is_two_sided(line)) shortest = mx_min(shortest, (float)picture->height);
    }
    return isfinite(shortest) ? shortest : DEFAULT_TEXTURE_HEIGHT;
}

static float measure(const MxRetroSector *sector, MxRetroTarget target) {
    if (target == MX_RETRO_TARGET_DARKEST || target == MX_RETRO_TARGET_BRIGHTEST) return (float)sector->light;
    bool is_ceiling = target == MX_RETRO_TARGET_CEILING || target == MX_RETRO_TARGET_LOWEST_CEILING ||
                      target == MX_RETRO_TARGET_HIGHEST_CEILING;
    return is_ceiling ? sector->ceiling : sector->floor;
}

float mxi_retro_find_target(const MxRetroWorld *world, int sector, MxRetroTarget target) {
    float own = measure(&world->level->sectors[sector], target);
    if (target == MX_RETRO_TARGET_ZERO) return 0;
    if (target == MX_RETRO_TARGET_FLOOR || target == MX_RETRO_TARGET_CEILING) return own;
    if (target == MX_RETRO_TARGET_SHORTEST_TEXTURE) return own + shortest_lower_texture(world, sector);
    bool wants_most = target == MX_RETRO_TARGET_HIGHEST_FLOOR || target == MX_RETRO_TARGET_HIGHEST_CEILING ||
                      target == MX_RETRO_TARGET_BRIGHTEST;
    float best = target == MX_RETRO_TARGET_LOWEST_FLOOR || target == MX_RETRO_TARGET_DARKEST ? own : NAN;
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int neighbor = sector_neighbor(world, sector, i);
        if (neighbor < 0) continue;
        float value = measure(&world->level->sectors[neighbor], target);
        if (target != MX_RETRO_TARGET_NEXT_FLOOR || value > own)
            best = wants_most ? mx_max(best, value) : mx_min(best, value);
    }
    return isnan(best) ? own : best;
}

static void announce(MxRetroWorld *world, int sector, bool has_started) {
    static const MxRetroEventType types[2][2] = {{MX_RETRO_EVENT_TYPE_FLOOR_STOP, MX_RETRO_EVENT_TYPE_FLOOR_START},
                                                 {MX_RETRO_EVENT_TYPE_CEILING_STOP, MX_RETRO_EVENT_TYPE_CEILING_START}};
    const SectorState *state = &world->sectors[sector];
    MxVec2 middle = mx_vec2_lerp(state->min, state->max, 0.5f);
    mxi_retro_emit(world, types[state->mover.is_ceiling][has_started], middle, NULL)->sector = sector;
}

static Mover *launch(MxRetroWorld *world, int sector, const MxRetroEffect *effect, float target) {
    const MxRetroSector *heights = &world->level->sectors[sector];
    Mover *mover = &world->sectors[sector].mover;
    bool is_ceiling = effect->action == MX_RETRO_ACTION_MOVE_CEILING;
    *mover = (Mover){
        .is_active = true,
        .is_ceiling = is_ceiling,
        .flags = effect->flags,
        .target = is_ceiling ? mx_max(target, heights->floor) : target,
        .other = is_ceiling ? heights->ceiling : heights->floor,
        .speed = fabsf(effect->speed),
        .wait = effect->wait,
        .flat_model = -1,
    };
    announce(world, sector, true);
    return mover;
}

static void take_flat(MxRetroLevel *level, int sector, int model) {
    level->sectors[sector].floor_texture = level->sectors[model].floor_texture;
    level->sectors[sector].special = level->sectors[model].special;
}

static void start_plane(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    const MxRetroSector *heights = &world->level->sectors[sector];
    float target = mxi_retro_find_target(world, sector, effect->target);
    bool is_floor = effect->action == MX_RETRO_ACTION_MOVE_FLOOR;
    if (is_floor && effect->target == MX_RETRO_TARGET_LOWEST_CEILING) target = mx_min(target, heights->ceiling);
    // A floor that is level with its highest neighbour has nowhere to sink to, and should not rise by the offset.
    if (effect->target != MX_RETRO_TARGET_HIGHEST_FLOOR || target != heights->floor) target += effect->offset;
    Mover *mover = launch(world, sector, effect, target);
    if (!is_floor && effect->target == MX_RETRO_TARGET_LOWEST_CEILING) mover->other = heights->floor;
    if (is_floor && effect->flags & MX_RETRO_EFFECT_LOOPS)
        mover->other = mx_max(heights->floor, mxi_retro_find_target(world, sector, MX_RETRO_TARGET_HIGHEST_FLOOR));
    if (line && effect->flags & MX_RETRO_EFFECT_TAKES_LINE_FLAT) take_flat(world->level, sector, line->sides[0].sector);
    if (!(effect->flags & MX_RETRO_EFFECT_TAKES_NEIGHBOR_FLAT)) return;
    for (int i = world->sectors[sector].line_count - 1; i >= 0; i--) {
        int neighbor = sector_neighbor(world, sector, i);
        if (neighbor >= 0 && world->level->sectors[neighbor].floor == target) mover->flat_model = neighbor;
    }
}

static int next_stair(const MxRetroWorld *world, int sector) {
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int next = sector_neighbor(world, sector, i);
        if (next >= 0 && sector_line(world, sector, i)->sides[0].sector == sector &&
            !world->sectors[next].mover.is_active &&
            world->level->sectors[next].floor_texture == world->level->sectors[sector].floor_texture)
            return next;
    }
    return -1;
}

static void start_stairs(MxRetroWorld *world, int sector, const MxRetroEffect *effect) {
    for (float height = world->level->sectors[sector].floor; sector >= 0; sector = next_stair(world, sector)) {
        height += effect->offset;
        launch(world, sector, effect, height);
    }
}

static int first_neighbor(const MxRetroWorld *world, int sector, int except) {
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int neighbor = sector_neighbor(world, sector, i);
        if (neighbor >= 0 && neighbor != except) return neighbor;
    }
    return -1;
}

static bool start_donut(MxRetroWorld *world, int pillar, const MxRetroEffect *effect) {
    int pool = first_neighbor(world, pillar, pillar), shore = pool >= 0 ? first_neighbor(world, pool, pillar) : -1;
    if (shore < 0 || world->sectors[pool].mover.is_active) return false;
    launch(world, pool, effect, world->level->sectors[shore].floor)->flat_model = shore;
    launch(world, pillar, effect, world->level->sectors[shore].floor);
    return true;
}

bool mxi_retro_start_mover(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    Mover *mover = &world->sectors[sector].mover;
    bool is_stop = effect->action == MX_RETRO_ACTION_STOP;
    if (mover->is_active) {
        bool concerns_loop = mover->flags & MX_RETRO_EFFECT_LOOPS && (is_stop || effect->flags & MX_RETRO_EFFECT_LOOPS);
        if (!concerns_loop || mover->is_paused == is_stop) return false;
        mover->is_paused = is_stop;
        announce(world, sector, !is_stop);
        return true;
    }
    switch (effect->action) {
    case MX_RETRO_ACTION_MOVE_FLOOR:
    case MX_RETRO_ACTION_MOVE_CEILING: start_plane(world, sector, effect, line); return true;
    case MX_RETRO_ACTION_STAIRS: start_stairs(world, sector, effect); return true;
    case MX_RETRO_ACTION_DONUT: return start_donut(world, sector, effect);
    default: return false;
    }
}

static void turn_around(Mover *mover) {
    float target = mover->target;
    mover->target = mover->other;
    mover->other = target;
    mover->is_returning = !mover->is_returning;
}

bool mxi_retro_reverse_door(MxRetroWorld *world, int sector, bool may_close) {
    Mover *mover = &world->sectors[sector].mover;
    bool is_closing = mover->is_returning && mover->delay <= 0;
    if (!mover->is_active || !(mover->flags & MX_RETRO_EFFECT_RETURNS) || (!is_closing && !may_close)) return false;
    if (mover->delay <= 0) turn_around(mover);
    mover->delay = 0;
    announce(world, sector, true);
    return true;
}

static bool is_near(const SectorState *sector, const MxRetroActorState *state) {
    return state->position.x + state->radius >= sector->min.x && state->position.x - state->radius <= sector->max.x &&
           state->position.y + state->radius >= sector->min.y && state->position.y - state->radius <= sector->max.y;
}

// Carries the actors on a sector that has moved by `distance`. Returns whether it has closed on any that resists.
static bool carry_actors(MxRetroWorld *world, int sector, float distance) {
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
        if (is_pinched && world->sectors[sector].mover.flags & MX_RETRO_EFFECT_CRUSHES)
            mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_CRUSH, mx_vec3_xy(state->position), actor)->sector = sector;
    }
    return is_pinching;
}

static void arrive(MxRetroWorld *world, int sector) {
    Mover *mover = &world->sectors[sector].mover;
    if (mover->flat_model >= 0) take_flat(world->level, sector, mover->flat_model);
    announce(world, sector, false);
    mover->is_active =
        mover->flags & MX_RETRO_EFFECT_LOOPS || (mover->flags & MX_RETRO_EFFECT_RETURNS && !mover->is_returning);
    turn_around(mover);
    mover->delay = mx_max(mover->wait, 1e-6f); // never 0, so that it announces its start
}

void mxi_retro_step_mover(MxRetroWorld *world, int sector, float seconds) {
    Mover *mover = &world->sectors[sector].mover;
    if (mover->is_paused) return;
    if (mover->delay > 0) {
        mover->delay -= seconds;
        if (mover->delay <= 0) announce(world, sector, true);
        return;
    }
    MxRetroSector *heights = &world->level->sectors[sector];
    float *height = mover->is_ceiling ? &heights->ceiling : &heights->floor, before = *height;
    *height = mx_move_toward(before, mover->target, mover->speed * seconds);
    float distance = fabsf(*height - before);
    if (carry_actors(world, sector, distance) && !(mover->flags & MX_RETRO_EFFECT_CRUSHES)) {
        *height = before;
        carry_actors(world, sector, distance);
        if (!mover->is_returning && !(mover->flags & MX_RETRO_EFFECT_LOOPS)) return;
        turn_around(mover);
        announce(world, sector, true);
    } else if (*height == mover->target) {
        arrive(world, sector);
    }
}
