// Runs the real game, and times its Updates, its snapshots and, in a deathmatch, rolling back.
#include <stdio.h>
#include <stdlib.h>

#include <manx/platform.h>

#include "../app.h"

enum {
    MAX_SAMPLES = 30000,
    ROLLBACK_STEPS = 8
};

typedef struct Samples {
    double seconds[MAX_SAMPLES];
    int count;
} Samples;

static App app;
static MxGameDesc game_desc;
static MxSnapshot *snapshot, *scratch;
static Samples updates, snapshots, rollbacks;
static int allocating_count;

static void add_since(Samples *samples, double start) {
    if (samples->count < MAX_SAMPLES) samples->seconds[samples->count++] = mx_clock_now() - start;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, Samples *samples) {
    if (!samples->count) return;
    qsort(samples->seconds, (size_t)samples->count, sizeof(double), compare);
    printf("%-28s median %7.1f us, 99th percentile %7.1f us\n", name, samples->seconds[samples->count / 2] * 1e6,
           samples->seconds[samples->count * 99 / 100] * 1e6);
}

static bool describe(MxSnapshot *into, void *world) {
    return world_snapshot(world, into);
}

// As the net kit does it: one restore, and a save and a checksum with each step.
static bool roll_back(World *world, float seconds) {
    Command commands[WORLD_MAX_PLAYERS];
    for (int i = 0; i < world->player_count; i++) commands[i] = bot_decide(&(Bot){.player = i}, world);
    bool ok = mx_snapshot_save(scratch, describe, world);
    double start = mx_clock_now();
    ok = ok && mx_snapshot_restore(scratch, describe, world);
    for (int i = 0; ok && i < ROLLBACK_STEPS; i++) {
        world_step_match(world, commands, seconds);
        world_checksum(world);
        ok = mx_snapshot_save(scratch, describe, world);
    }
    add_since(&rollbacks, start);
    return ok;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    double start = mx_clock_now();
    game_desc.update(game, time, user);
    if (app.menu) return;
    add_since(&updates, start);

    uint64_t allocations = mx_memory_allocation_count();
    start = mx_clock_now();
    bool ok = mx_game_save_snapshot(game, snapshot) && mx_game_restore_snapshot(game, snapshot);
    add_since(&snapshots, start);
    allocating_count += mx_memory_allocation_count() != allocations;
    if (ok && app.match.world) ok = roll_back(app.world, time.elapsed) && mx_game_restore_snapshot(game, snapshot);
    if (!ok) mx_game_fail(game);
}

int main(int argc, char **argv) {
    game_desc = app_desc(&app);
    MxGameDesc desc = game_desc;
    desc.content_root = "content/manx-fps";
    desc.update = update;
    snapshot = mx_snapshot_create();
    scratch = mx_snapshot_create();
    int status = mx_game_run(&desc, argc, argv);
    report("An Update", &updates);
    report("A snapshot and its restore", &snapshots);
    report("Rolling back eight steps", &rollbacks);
    printf("%d of %d snapshots allocated; the last has %d bytes\n", allocating_count, snapshots.count,
           (int)mx_snapshot_size(snapshot));
    mx_snapshot_destroy(snapshot);
    mx_snapshot_destroy(scratch);
    return status;
}
