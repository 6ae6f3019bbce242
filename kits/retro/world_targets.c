// Starts floors and ceilings moving. Doors, lifts, crushers and stairs differ only in their targets and flags.
#include "effects.h"
#include "world.h"

#define DEFAULT_TEXTURE_HEIGHT 64.0f // where the world has no art to measure
#define AT_ONCE 1e9f                 // units a second

static float shortest_texture(const MxRetroWorld *world, int sector, bool is_upper) {
    float shortest = INFINITY;
    for (int i = 0; i < world->sectors[sector].line_count * 2 && world->desc.art; i++) {
        const MxRetroLine *line = sector_line(world, sector, i / 2);
        const MxRetroSide *side = &line->sides[i % 2];
        const char *name = mx_retro_level_texture_name(world->level, is_upper ? side->upper : side->lower);
        const MxRetroPicture *picture = mx_retro_art_find(world->desc.art, MX_RETRO_PICTURE_KIND_TEXTURE, name);
        if (picture && is_two_sided(line))
            shortest = mx_min(shortest, roundf((float)picture->height / picture->density_y));
    }
    return isfinite(shortest) ? shortest : DEFAULT_TEXTURE_HEIGHT;
}

static bool is_of_ceilings(MxRetroTarget target) {
    return target == MX_RETRO_TARGET_CEILING || target == MX_RETRO_TARGET_LOWEST_CEILING ||
           target == MX_RETRO_TARGET_HIGHEST_CEILING || target == MX_RETRO_TARGET_NEXT_CEILING ||
           target == MX_RETRO_TARGET_NEXT_LOWER_CEILING;
}

static float measure(const MxRetroSector *sector, MxRetroTarget target) {
    if (target == MX_RETRO_TARGET_DARKEST || target == MX_RETRO_TARGET_BRIGHTEST) return (float)sector->light;
    return is_of_ceilings(target) ? sector->ceiling : sector->floor;
}

float mxi_retro_find_target(const MxRetroWorld *world, int sector, MxRetroTarget target) {
    float own = measure(&world->level->sectors[sector], target);
    if (target == MX_RETRO_TARGET_ZERO) return 0;
    if (target == MX_RETRO_TARGET_FLOOR || target == MX_RETRO_TARGET_CEILING || target == MX_RETRO_TARGET_LINE_FLOOR)
        return own;
    if (target == MX_RETRO_TARGET_SHORTEST_TEXTURE) return own + shortest_texture(world, sector, false);
    bool is_next_up = target == MX_RETRO_TARGET_NEXT_FLOOR || target == MX_RETRO_TARGET_NEXT_CEILING;
    bool is_next_down = target == MX_RETRO_TARGET_NEXT_LOWER_FLOOR || target == MX_RETRO_TARGET_NEXT_LOWER_CEILING;
    bool wants_most = target == MX_RETRO_TARGET_HIGHEST_FLOOR || target == MX_RETRO_TARGET_HIGHEST_CEILING ||
                      target == MX_RETRO_TARGET_BRIGHTEST || is_next_down;
    float best = target == MX_RETRO_TARGET_LOWEST_FLOOR || target == MX_RETRO_TARGET_DARKEST ? own : NAN;
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int neighbor = sector_neighbor(world, sector, i);
        if (neighbor < 0) continue;
        float value = measure(&world->level->sectors[neighbor], target);
        if ((!is_next_up || value > own) && (!is_next_down || value < own))
            best = wants_most ? mx_max(best, value) : mx_min(best, value);
    }
    return isnan(best) ? own : best;
}

// In Doom a sector does one thing at a time.
static bool is_busy(const MxRetroWorld *world, int sector, bool is_ceiling) {
    const Mover *movers = world->sectors[sector].movers, *other = &movers[!is_ceiling];
    return movers[is_ceiling].is_active || (other->is_active && (!world->is_boom || other->is_elevator));
}

static Mover *launch(MxRetroWorld *world, int sector, const MxRetroEffect *effect, float target) {
    const MxRetroSector *heights = &world->level->sectors[sector];
    bool is_ceiling = effect->action == MX_RETRO_ACTION_MOVE_CEILING;
    float own = is_ceiling ? heights->ceiling : heights->floor;
    if (is_ceiling) target = mx_max(target, heights->floor);
    bool is_backward = (effect->flags & UP && target < own) || (effect->flags & DOWN && target > own);
    if (is_backward && effect->flags & RETURNS && !is_ceiling) target = own;
    Mover *mover = &world->sectors[sector].movers[is_ceiling];
    *mover = (Mover){
        .is_active = true,
        .is_ceiling = is_ceiling,
        .flags = effect->flags,
        .target = target,
        .other = own,
        .speed = is_backward && !(effect->flags & RETURNS) ? AT_ONCE : fabsf(effect->speed),
        .wait = effect->wait,
        .flat_model = -1,
        .is_elevator = effect->action == MX_RETRO_ACTION_ELEVATOR,
    };
    mxi_retro_announce(world, sector, mover, true);
    return mover;
}

// The neighbour across the sector's first line that has that height, or -1.
static int find_model(const MxRetroWorld *world, int sector, bool by_ceiling, float height) {
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int neighbor = sector_neighbor(world, sector, i);
        if (neighbor < 0) continue;
        const MxRetroSector *model = &world->level->sectors[neighbor];
        if ((by_ceiling ? model->ceiling : model->floor) == height) return neighbor;
    }
    return -1;
}

static float find_height(const MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    const MxRetroSector *heights = &world->level->sectors[sector];
    bool is_floor = effect->action != MX_RETRO_ACTION_MOVE_CEILING;
    float target = mxi_retro_find_target(world, sector, effect->target);
    if (effect->target == MX_RETRO_TARGET_SHORTEST_TEXTURE)
        target = (is_floor ? heights->floor : heights->ceiling) +
                 shortest_texture(world, sector, !is_floor) * (effect->flags & DOWN ? -1.0f : 1.0f);
    if (effect->target == MX_RETRO_TARGET_LINE_FLOOR && line)
        target = world->level->sectors[line->sides[0].sector].floor;
    if (is_floor && effect->target == MX_RETRO_TARGET_LOWEST_CEILING) target = mx_min(target, heights->ceiling);
    // A floor that is level with its highest neighbour has nowhere to sink to, and should not rise by the offset.
    return effect->target == MX_RETRO_TARGET_HIGHEST_FLOOR && target == heights->floor ? target
                                                                                       : target + effect->offset;
}

static void start_plane(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    const MxRetroSector *heights = &world->level->sectors[sector];
    float target = find_height(world, sector, effect, line);
    Mover *mover = launch(world, sector, effect, target);
    if (mover->is_ceiling && effect->target == MX_RETRO_TARGET_LOWEST_CEILING) mover->other = heights->floor;
    if (!mover->is_ceiling && effect->flags & LOOPS)
        mover->other = mx_max(heights->floor, mxi_retro_find_target(world, sector, MX_RETRO_TARGET_HIGHEST_FLOOR));
    if (line && effect->flags & LINE_FLAT && effect->flags & MX_RETRO_EFFECT_FLAT_ON_ARRIVAL)
        mover->flat_model = line->sides[0].sector;
    else if (line && effect->flags & LINE_FLAT)
        mxi_retro_take_flat(world->level, sector, line->sides[0].sector, mover->is_ceiling, effect->flags);
    bool by_ceiling =
        effect->target == MX_RETRO_TARGET_SHORTEST_TEXTURE ? mover->is_ceiling : is_of_ceilings(effect->target);
    if (effect->flags & NEIGHBOR_FLAT) mover->flat_model = find_model(world, sector, by_ceiling, target);
}

static void change_flat(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    int model = effect->flags & NEIGHBOR_FLAT ? find_model(world, sector, false, world->level->sectors[sector].floor)
                : line                        ? line->sides[0].sector
                                              : -1;
    if (model >= 0) mxi_retro_take_flat(world->level, sector, model, false, effect->flags);
}

static void toggle_floor(MxRetroWorld *world, int sector, const MxRetroEffect *effect) {
    SectorState *state = &world->sectors[sector];
    const MxRetroSector *heights = &world->level->sectors[sector];
    if (!state->is_toggled) state->toggled_floor = heights->floor;
    state->is_toggled = !state->is_toggled;
    launch(world, sector, effect, state->is_toggled ? heights->ceiling : state->toggled_floor)->speed = AT_ONCE;
}

static int next_stair(const MxRetroWorld *world, int sector, bool takes_any_flat) {
    for (int i = 0; i < world->sectors[sector].line_count; i++) {
        int next = sector_neighbor(world, sector, i);
        if (next >= 0 && sector_line(world, sector, i)->sides[0].sector == sector && !is_busy(world, next, false) &&
            (takes_any_flat ||
             world->level->sectors[next].floor_texture == world->level->sectors[sector].floor_texture))
            return next;
    }
    return -1;
}

static void start_stairs(MxRetroWorld *world, int sector, const MxRetroEffect *effect) {
    for (float height = world->level->sectors[sector].floor; sector >= 0;
         sector = next_stair(world, sector, effect->flags & MX_RETRO_EFFECT_ANY_FLAT)) {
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
    if (shore < 0 || is_busy(world, pool, false)) return false;
    launch(world, pool, effect, world->level->sectors[shore].floor)->flat_model = shore;
    launch(world, pillar, effect, world->level->sectors[shore].floor);
    return true;
}

// Pauses what loops, or sets it going again.
static bool set_paused(MxRetroWorld *world, int sector, Mover *mover, bool is_paused) {
    if (!mover->is_active || !(mover->flags & LOOPS) || mover->is_paused == is_paused) return false;
    mover->is_paused = is_paused;
    mxi_retro_announce(world, sector, mover, !is_paused);
    return true;
}

bool mxi_retro_start_mover(MxRetroWorld *world, int sector, const MxRetroEffect *effect, const MxRetroLine *line) {
    Mover *movers = world->sectors[sector].movers;
    if (effect->action == MX_RETRO_ACTION_STOP) {
        bool has_worked = effect->target != MX_RETRO_TARGET_CEILING && set_paused(world, sector, &movers[0], true);
        return (effect->target != MX_RETRO_TARGET_FLOOR && set_paused(world, sector, &movers[1], true)) || has_worked;
    }
    if (effect->action == MX_RETRO_ACTION_CHANGE_FLAT) {
        change_flat(world, sector, effect, line);
        return true;
    }
    bool is_ceiling = effect->action == MX_RETRO_ACTION_MOVE_CEILING;
    if (is_busy(world, sector, is_ceiling))
        return effect->flags & LOOPS && set_paused(world, sector, &movers[is_ceiling], false);
    if (effect->action == MX_RETRO_ACTION_ELEVATOR && movers[1].is_active) return false;
    switch (effect->action) {
    case MX_RETRO_ACTION_MOVE_FLOOR:
    case MX_RETRO_ACTION_MOVE_CEILING:
    case MX_RETRO_ACTION_ELEVATOR: start_plane(world, sector, effect, line); return true;
    case MX_RETRO_ACTION_TOGGLE_FLOOR: toggle_floor(world, sector, effect); return true;
    case MX_RETRO_ACTION_STAIRS: start_stairs(world, sector, effect); return true;
    case MX_RETRO_ACTION_DONUT: return start_donut(world, sector, effect);
    default: return false;
    }
}
