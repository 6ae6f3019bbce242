// Saves and restores a world, with what has changed in its level.
#include "world.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

typedef struct Block {
    const char *name;
    void *memory;
    size_t size;
    MxSnapshotBaseline *baseline;
} Block;

typedef struct Blocks {
    Block items[4];
} Blocks;

static void clear_sector_padding(SectorState *sector) {
    for (int i = 0; i < MX_COUNT_OF(sector->movers); i++) MX_CLEAR_PADDING(sector->movers[i], is_elevator, light_tag);
    MX_CLEAR_PADDING(*sector, is_toggled, toggled_floor);
    MX_CLEAR_PADDING(*sector, is_conveyor, carry);
}

static Blocks prepare_blocks(MxRetroWorld *world) {
    MxRetroLevel *level = world->level;
    size_t sectors = (size_t)level->sector_count, lines = (size_t)level->line_count,
           things = (size_t)level->thing_count;
    for (size_t i = 0; i < sectors; i++) clear_sector_padding(&world->sectors[i]);
    return (Blocks){{
        {"level->sectors", level->sectors, sectors * sizeof *level->sectors, &world->baselines.sectors},
        {"level->lines", level->lines, lines * sizeof *level->lines, &world->baselines.lines},
        {"level->things", level->things, things * sizeof *level->things, &world->baselines.things},
        {"retro world's movers and lights", world->sectors, sectors * sizeof *world->sectors,
         &world->baselines.sector_states},
    }};
}

bool mxi_retro_take_baselines(MxRetroWorld *world) {
    Blocks blocks = prepare_blocks(world);
    for (const Block *block = blocks.items; block < blocks.items + MX_COUNT_OF(blocks.items); block++)
        if (!mx_snapshot_baseline_take(block->baseline, block->memory, block->size)) return false;
    return true;
}

void mxi_retro_free_baselines(MxRetroWorld *world) {
    mx_snapshot_baseline_free(&world->baselines.sectors);
    mx_snapshot_baseline_free(&world->baselines.lines);
    mx_snapshot_baseline_free(&world->baselines.things);
    mx_snapshot_baseline_free(&world->baselines.sector_states);
}

static bool describe_level(MxRetroWorld *world, MxSnapshot *snapshot) {
    Blocks blocks = prepare_blocks(world);
    for (const Block *block = blocks.items; block < blocks.items + MX_COUNT_OF(blocks.items); block++) {
        mx_snapshot_baseline_touch(block->baseline, 0, block->size); // a game may write anywhere in a level
        mx_snapshot_changes(snapshot, block->name, block->memory, block->size, block->baseline);
    }
    return MX_SNAPSHOT_FIELD(snapshot, world->level->sky_texture);
}

// The grid's lists run through the actors, so only their heads are elsewhere.
static void set_list_heads(MxRetroWorld *world, bool is_listed) {
    for (int slot = 0; slot < world->actors.slot_count; slot++) {
        const Actor *actor = mx_pool_at(&world->actors, slot, NULL);
        if (actor && actor->cell >= 0 && actor->before < 0) world->grid.cells[actor->cell] = is_listed ? slot : -1;
    }
}

static void clear_actor_padding(Actor *actor) {
    MX_CLEAR_PADDING(actor->state, frame, age);
    MX_CLEAR_PADDING(actor->state, age, user);
    MX_CLEAR_PADDING(actor->state, is_blocked, card_only_keys);
    MX_CLEAR_END_PADDING(actor->state, skull_only_keys);
    MX_CLEAR_PADDING(*actor, state, handle);
    MX_CLEAR_PADDING(*actor, is_doll, cell);
    MX_CLEAR_END_PADDING(*actor, after);
}

static void describe_actors(MxRetroWorld *world, MxSnapshot *snapshot) {
    bool is_restoring = mx_snapshot_is_restoring(snapshot);
    if (is_restoring) set_list_heads(world, false);
    mx_snapshot_pool(snapshot, "retro world's actors", &world->actors);
    if (is_restoring) set_list_heads(world, true);
    Actor *copies = mx_snapshot_last_copy(snapshot);
    for (int slot = 0; copies && slot < world->actors.slot_count; slot++) clear_actor_padding(&copies[slot]);
    MX_SNAPSHOT_FIELD(snapshot, world->player);
    // Drawing may change these two, which only steer the search for actors.
    MX_SNAPSHOT_FIELD(snapshot, world->grid.reach);
    mx_snapshot_skip_comparison(snapshot);
    MX_SNAPSHOT_FIELD(snapshot, world->grid.exposed);
    mx_snapshot_skip_comparison(snapshot);
}

static void describe_events(MxRetroWorld *world, MxSnapshot *snapshot) {
    MX_SNAPSHOT_ARRAY(snapshot, world->events, world->event_count, world->event_capacity);
    MxRetroEvent *copies = mx_snapshot_last_copy(snapshot);
    for (int i = 0; copies && i < world->event_count; i++) {
        MX_CLEAR_PADDING(copies[i], position, actor);
        MX_CLEAR_END_PADDING(copies[i], ends_level);
    }
    MX_SNAPSHOT_FIELD(snapshot, world->events_taken);
    MX_SNAPSHOT_FIELD(snapshot, world->events_offered);
}

bool mx_retro_world_snapshot(MxRetroWorld *world, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(snapshot) || !describe_level(world, snapshot)) return false;
    struct {
        int actors, events;
    } counts = {world->actors.count, world->event_count};
    if (!mx_snapshot_field(snapshot, "retro world's counts", &counts, sizeof counts)) return false;
    if (!MX_ARRAY_RESERVE(world->sprites, world->sprite_capacity, counts.actors) ||
        !MX_ARRAY_RESERVE(world->events, world->event_capacity, counts.events + 1))
        return mx_snapshot_fail(snapshot);
    describe_actors(world, snapshot);
    describe_events(world, snapshot);
    MX_SNAPSHOT_ARRAY(snapshot, world->timers, world->timer_count, world->timer_capacity);
    MX_SNAPSHOT_ARRAY(snapshot, world->scrollers, world->scroller_count, world->scroller_capacity);
    MX_SNAPSHOT_FIELD(snapshot, world->random);
    return MX_SNAPSHOT_FIELD(snapshot, world->time);
}
