// Why the last call failed. A call that can fail returns false, NULL or a null handle and sets this message.
#ifndef MANX_CORE_ERROR_H
#define MANX_CORE_ERROR_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// The calling thread's last error, as one line of UTF-8: what, where and why. Empty if there has been none.
// A call that succeeds does not clear it. Valid until the thread's next error.
MX_API const char *mx_error(void);

// Empties the message.
MX_API void mx_error_clear(void);

// Sets the message. mx_error() may be one of the arguments, to add context. Control characters become spaces.
// Returns false, so that a failing function can `return mx_error_set(...)`.
MX_API bool mx_error_set(const char *format, ...) MX_PRINTF(1, 2);

// Sets the message to "file:line: cause", or to "file: cause" when line is 0. Returns false.
MX_API bool mx_error_set_at(const char *file, int line, const char *format, ...) MX_PRINTF(3, 4);

// As mx_error_set, for a broken rule of the API, where XNA would throw. The message is also logged, but only the first
// time, whatever the numbers in it, so a mistake made every frame does not flood the log. Returns false.
MX_API bool mx_error_misuse(const char *format, ...) MX_PRINTF(1, 2);

// Reports, as misuse, that `function` was given NULL for `argument`.
// Advanced: MX_NOT_NULL calls it.
MX_API void mx_error_null_argument(const char *function, const char *argument) MX_COLD;

// Whether an argument is not NULL. If it is, that is reported as misuse: `if (!MX_NOT_NULL(world)) return 0;`.
// Advanced: for a kit that keeps to Manx's NULL rule.
#define MX_NOT_NULL(argument) ((argument) != NULL || (mx_error_null_argument(__func__, #argument), false))

MX_END_DECLS

#endif
