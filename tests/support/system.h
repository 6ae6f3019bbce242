// What the test support needs from the operating system, from system_posix.c or system_windows.c.
#ifndef MANX_TESTS_SUPPORT_SYSTEM_H
#define MANX_TESTS_SUPPORT_SYSTEM_H

#include <stdbool.h>

typedef enum TestEnding {
    TEST_ENDING_NOT_STARTED,
    TEST_ENDING_EXITED,
    TEST_ENDING_CRASHED
} TestEnding;

// Runs `program` in `folder`, with no input and with its output and errors going to files. `code` gets its exit status,
// or the signal or exception that ended it.
TestEnding test_system_run(const char *program, const char *const *arguments, const char *folder, const char *output,
                           const char *errors, int *code);

#endif
