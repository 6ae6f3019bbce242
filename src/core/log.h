// What the crash reporter needs from the log.
#ifndef MANX_SRC_CORE_LOG_H
#define MANX_SRC_CORE_LOG_H

#include <manx/core/log.h>

// Has `tap` see each message too, whatever callback the program sets. Call it before starting threads.
void mxi_log_set_tap(MxLogCallback *tap);

#endif
