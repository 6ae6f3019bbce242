#include "core/log.h"

#include <manx/core/error.h>

#include <stdarg.h>
#include <stdio.h>

static void write_to_standard_error(MxLogLevel level, const char *message, void *user) {
    (void)user;
    if (level == MX_LOG_LEVEL_DEBUG) return;
    const char *label = level == MX_LOG_LEVEL_ERROR ? "error: " : level == MX_LOG_LEVEL_WARNING ? "warning: " : "";
    fprintf(stderr, "%s%s\n", label, message);
}

static MxLogCallback *log_callback = write_to_standard_error;
static void *log_user;
static MxLogCallback *log_tap;

void mxi_log_set_tap(MxLogCallback *tap) {
    log_tap = tap;
}

void mx_log_set_callback(MxLogCallback *callback, void *user) {
    log_callback = callback ? callback : write_to_standard_error;
    log_user = user;
}

void mx_log(MxLogLevel level, const char *format, ...) {
    if (!MX_NOT_NULL(format)) return;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (log_tap) log_tap(level, message, NULL);
    log_callback(level, message, log_user);
}
