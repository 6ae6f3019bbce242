// Boom's scrollers, which slide flats and wall textures and carry actors. Several may act on one thing, and add up.
#include "units.h"
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#define MAX_SCROLL 1e6f // in a step

static float heights_of(const MxRetroLevel *level, int sector) {
    return level->sectors[sector].floor + level->sectors[sector].ceiling;
}

static bool add(MxRetroWorld *world, Scroller scroller, Scrolled what, int index, MxVec2 rate) {
    if (world->scroller_count == MX_RETRO_MAX_RECORDS)
        return mx_error_set_at(world->level->internal->place.string, 0, "more than %d scrollers", MX_RETRO_MAX_RECORDS);
    if (!MX_ARRAY_RESERVE(world->scrollers, world->scroller_capacity, world->scroller_count + 1)) return false;
    scroller.what = what;
    scroller.index = index;
    scroller.rate = rate;
    world->scrollers[world->scroller_count++] = scroller;
    if (what == SCROLLED_ACTORS) world->has_conveyors = world->sectors[index].is_conveyor = true;
    return true;
}

// An offset grows against the way that its picture goes, and a flat's rows run south.
static bool add_for_sectors(MxRetroWorld *world, Scroller scroller, MxRetroAction action, int tag, MxVec2 way) {
    bool is_both = action == MX_RETRO_ACTION_SCROLL_FLOOR_AND_CARRY, ok = true;
    for (int i = 0; i < world->level->sector_count && tag != 0 && ok; i++) {
        if (world->level->sectors[i].tag != tag) continue;
        if (action != MX_RETRO_ACTION_CARRY)
            ok = add(world, scroller, action == MX_RETRO_ACTION_SCROLL_CEILING ? SCROLLED_CEILING : SCROLLED_FLOOR, i,
                     mx_vec2(-way.x, way.y));
        if (ok && (is_both || action == MX_RETRO_ACTION_CARRY)) ok = add(world, scroller, SCROLLED_ACTORS, i, way);
    }
    return ok;
}

bool mxi_retro_start_scroller(MxRetroWorld *world, int line, const MxRetroEffect *effect) {
    MxRetroAction action = effect->action;
    if (action < MX_RETRO_ACTION_SCROLL_CEILING || action > MX_RETRO_ACTION_SCROLL_BY_OFFSET) return true;
    const MxRetroLevel *level = world->level;
    const MxRetroLine *source = &level->lines[line];
    const MxRetroSide *front = &source->sides[0];
    Scroller scroller = {
        .flags = effect->flags, .control = front->sector, .last_heights = heights_of(level, front->sector)};
    MxVec2 way = mx_vec2_scale(mx_vec2_subtract(source->to, source->from), effect->speed);
    MxVec2 by_offset = mx_vec2_scale(mx_vec2(-front->offset.x, front->offset.y), effect->speed);
    if (action == MX_RETRO_ACTION_SCROLL_BY_OFFSET) return add(world, scroller, SCROLLED_WALL, line, by_offset);
    if (action < MX_RETRO_ACTION_SCROLL_WALLS) return add_for_sectors(world, scroller, action, source->tag, way);
    for (int i = 0; i < level->line_count; i++) {
        if (i == line || !line_has_id(&level->lines[i], source->tag)) continue;
        // A wall keeps pace with a floor that runs along it, and rises or sinks with one that runs into it.
        MxVec2 along = mx_vec2_normalize_safe(mx_vec2_subtract(level->lines[i].to, level->lines[i].from));
        MxVec2 by_way = {-mx_vec2_dot(way, along), way.y * along.x - way.x * along.y};
        if (!add(world, scroller, SCROLLED_WALL, i, action == MX_RETRO_ACTION_SCROLL_WALLS ? by_way : by_offset))
            return false;
    }
    return true;
}

static MxVec2 advance(const MxRetroLevel *level, Scroller *scroller, float seconds) {
    if (!(scroller->flags & (MX_RETRO_EFFECT_FOLLOWS_HEIGHT | MX_RETRO_EFFECT_ACCELERATES)))
        return mx_vec2_scale(scroller->rate, seconds);
    float heights = heights_of(level, scroller->control), change = heights - scroller->last_heights;
    scroller->last_heights = heights;
    if (scroller->flags & MX_RETRO_EFFECT_FOLLOWS_HEIGHT) return mx_vec2_scale(scroller->rate, change * TIC);
    scroller->velocity = mx_vec2_add_scaled(scroller->velocity, scroller->rate, change);
    return mx_vec2_scale(scroller->velocity, seconds);
}

void mxi_retro_step_scrollers(MxRetroWorld *world, float seconds) {
    MxRetroLevel *level = world->level;
    for (int i = 0; i < world->scroller_count; i++)
        if (world->scrollers[i].what == SCROLLED_ACTORS) world->sectors[world->scrollers[i].index].carry = MX_VEC2_ZERO;
    for (int i = 0; i < world->scroller_count; i++) {
        Scroller *scroller = &world->scrollers[i];
        MxVec2 step = advance(level, scroller, seconds);
        if (!(fabsf(step.x) < MAX_SCROLL && fabsf(step.y) < MAX_SCROLL)) continue;
        if (scroller->what == SCROLLED_ACTORS) {
            world->sectors[scroller->index].carry = mx_vec2_add(world->sectors[scroller->index].carry, step);
            continue;
        }
        MxVec2 *offset = scroller->what == SCROLLED_WALL    ? &level->lines[scroller->index].sides[0].offset
                         : scroller->what == SCROLLED_FLOOR ? &level->sectors[scroller->index].floor_offset
                                                            : &level->sectors[scroller->index].ceiling_offset;
        *offset = mx_vec2(wrap_scroll(world, offset->x + step.x), wrap_scroll(world, offset->y + step.y));
    }
}
