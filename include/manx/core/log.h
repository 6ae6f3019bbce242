// The log: the only way in which the library prints.
#ifndef MANX_CORE_LOG_H
#define MANX_CORE_LOG_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef enum MxLogLevel {
    MX_LOG_LEVEL_DEBUG,
    MX_LOG_LEVEL_INFO,
    MX_LOG_LEVEL_WARNING,
    MX_LOG_LEVEL_ERROR,
} MxLogLevel;

// Receives each message, with no line ending. It may be called from any thread.
typedef void MxLogCallback(MxLogLevel level, const char *message, void *user);

// Sends messages to `callback`. NULL restores the default, which writes all but debug messages to standard error.
// Call it before starting threads.
MX_API void mx_log_set_callback(MxLogCallback *callback, void *user);

// Logs one line.
MX_API void mx_log(MxLogLevel level, const char *format, ...) MX_PRINTF(2, 3);

MX_END_DECLS

#endif
