// The property that every kit's snapshot has: restoring and running on gives the same bits as never having stopped.
#ifndef MANX_TESTS_SNAPSHOTS_PROPERTY_H
#define MANX_TESTS_SNAPSHOTS_PROPERTY_H

#include "support/test.h"

typedef struct Subject {
    size_t size; // of the state, which starts zeroed
    void (*create)(void *state);
    void (*destroy)(void *state);
    // One Update of random doings. It gives `observe` what the kit's public functions then say.
    void (*step)(void *state, MxRandom *random);
    MxSnapshotFunction *describe;
    size_t max_snapshot_size;
} Subject;

void observe(const void *bytes, size_t size);
void observe_text(const char *text);

#define OBSERVE(type, value)              \
    do {                                  \
        type observed = value;            \
        observe(&observed, sizeof(type)); \
    } while (0)

static inline bool one_in(MxRandom *random, int count) {
    return mx_random_int(random, 0, count) == 0;
}

void check_snapshots(const Subject *subject);

// space.c
void collision_goes_back(void **unused);
void physics_goes_back(void **unused);
void new_worlds_take_a_snapshot_or_fail_cleanly(void **unused);
void ai_goes_back(void **unused);

// retro.c
void retro_goes_back(void **unused);

// flat.c
void tile_maps_go_back(void **unused);
void rpg_goes_back(void **unused);
void particles_go_back(void **unused);
void snapshots_of_other_content_are_refused(void **unused);

// interface.c
void menus_go_back(void **unused);

#endif
