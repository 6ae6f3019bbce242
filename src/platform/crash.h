// Leaves the end of the log, and any recording of the run, in a folder when the program crashes.
#ifndef MANX_SRC_PLATFORM_CRASH_H
#define MANX_SRC_PLATFORM_CRASH_H

#include <manx/core/api.h>

// The strings are copied.
typedef struct MxiCrashPlan {
    const char *title;
    const char *folder;    // gets crash.log and crash.input; it is made if need be
    const char *recording; // the file that the run is being recorded to, or NULL
    bool may_block;        // allows a message box
} MxiCrashPlan;

// Starts keeping the log, and handles those crashes that nothing else in the program does. The program still dies as
// it would have. False where there are no reports, or if a watch is on already.
bool mxi_crash_watch(const MxiCrashPlan *plan);
void mxi_crash_unwatch(void);

// Writes the report now. Returns a sentence that says where it is, or "" if there is none.
const char *mxi_crash_write_report(const char *cause);

#endif
