#include "world.h"

#include <manx/core/memory.h>
#include <manx/math/point.h>

#define MIN_CELL_SIZE 64.0f
#define MAX_CELLS_ACROSS 512.0f
#define SLACK 1.0 // for rounding

bool mxi_retro_grid_create(MxRetroWorld *world) {
    Grid *grid = &world->grid;
    MxVec2 size = mx_vec2_subtract(world->level->max, world->level->min);
    grid->cells_per_unit = 1 / mx_max(MIN_CELL_SIZE, mx_max(size.x, size.y) / MAX_CELLS_ACROSS);
    grid->width = (int)(size.x * grid->cells_per_unit) + 1;
    grid->height = (int)(size.y * grid->cells_per_unit) + 1;
    grid->cells = mx_alloc((size_t)grid->width * (size_t)grid->height, sizeof *grid->cells);
    for (int i = 0; grid->cells && i < grid->width * grid->height; i++) grid->cells[i] = -1;
    return grid->cells != NULL;
}

// What is outside the level is in the cells at its edge.
static MxPoint cell_at(const MxRetroWorld *world, double x, double y) {
    const Grid *grid = &world->grid;
    x = (x - world->level->min.x) * grid->cells_per_unit;
    y = (y - world->level->min.y) * grid->cells_per_unit;
    return (MxPoint){x >= grid->width ? grid->width - 1
                     : x > 0          ? (int)x
                                      : 0,
                     y >= grid->height ? grid->height - 1
                     : y > 0           ? (int)y
                                       : 0};
}

static Actor *actor_at(const MxRetroWorld *world, int slot) {
    return mx_pool_at(&world->actors, slot, NULL);
}

void mxi_retro_grid_remove(MxRetroWorld *world, Actor *actor) {
    if (actor->cell < 0) return;
    *(actor->before >= 0 ? &actor_at(world, actor->before)->after : &world->grid.cells[actor->cell]) = actor->after;
    if (actor->after >= 0) actor_at(world, actor->after)->before = actor->before;
    actor->cell = -1;
}

void mxi_retro_grid_move(MxRetroWorld *world, Actor *actor) {
    Grid *grid = &world->grid;
    grid->reach = mx_max(grid->reach, fabsf(actor->state.radius));
    MxPoint place = cell_at(world, actor->state.position.x, actor->state.position.y);
    int cell = place.y * grid->width + place.x;
    if (cell == actor->cell) return;
    mxi_retro_grid_remove(world, actor);
    actor->cell = cell;
    actor->before = -1;
    actor->after = grid->cells[cell];
    if (actor->after >= 0) actor_at(world, actor->after)->before = actor_slot(actor);
    grid->cells[cell] = actor_slot(actor);
}

void mxi_retro_grid_visit(const MxRetroWorld *world, Point min, Point max, ActorVisitor *visit, void *user) {
    const Grid *grid = &world->grid;
    const Actor *exposed = find_actor(world, grid->exposed);
    double reach = mx_max(grid->reach, exposed ? fabsf(exposed->state.radius) : 0) + SLACK;
    MxPoint first = cell_at(world, min.x - reach, min.y - reach), last = cell_at(world, max.x + reach, max.y + reach);
    if ((last.x - first.x + 1) * (last.y - first.y + 1) > world->actors.slot_count) {
        for (int i = 0; i < world->actors.slot_count; i++)
            if (actor_at(world, i)) visit(actor_at(world, i), user);
        return;
    }
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            for (int slot = grid->cells[y * grid->width + x]; slot >= 0;) {
                const Actor *actor = actor_at(world, slot);
                visit(actor, user);
                slot = actor->after;
            }
        }
    }
}
