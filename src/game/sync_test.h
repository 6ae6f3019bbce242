// --sync-test: after each Update, goes back and runs the last few again, to find state that snapshots miss.
#ifndef MANX_SRC_GAME_SYNC_TEST_H
#define MANX_SRC_GAME_SYNC_TEST_H

#include "game/history.h"

enum {
    MXI_SYNC_TEST_MAX_UPDATES = 600
};

typedef struct MxiSyncTest {
    MxiHistory *history; // NULL unless there is a test; it has a keyframe at every moment
    MxSnapshot *again, *probes[2];
    bool has_warned;
} MxiSyncTest;

bool mxi_sync_test_open(MxiSyncTest *test, int updates);
void mxi_sync_test_free(MxiSyncTest *test);

// Call it just before each Update: it zeroes the stack, which is where a struct's padding mostly comes from.
void mxi_sync_test_clear_stack(void);

// False, with an error that names the Update and the field, if running them again gives another state.
bool mxi_sync_test_check(MxGame *game);

#endif
