// Starting programs on Windows, for the tests that watch one while it runs.
#ifndef MANX_TESTS_SUPPORT_SYSTEM_WINDOWS_H
#define MANX_TESTS_SUPPORT_SYSTEM_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// As test_system_run, without waiting. The caller closes the process's handle. NULL if it cannot be started.
HANDLE test_windows_start(const char *program, const char *const *arguments, const char *folder, const char *output,
                          const char *errors);

#endif
