// The tests' manifest makes UTF-8 the code page, so the narrow calls here take it.
#include "support/system_windows.h"

#include "support/system.h"
#include "support/test.h"

#include <psapi.h>
#include <string.h>

long test_peak_kilobytes(void) {
    PROCESS_MEMORY_COUNTERS memory;
    assert_true(K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory));
    return (long)(memory.PeakWorkingSetSize / 1024);
}

// Quotes an argument so that the C library's start-up code gives it back: backslashes are special only before a quote.
static const char *quote(const char *argument) {
    char *quoted = (char *)test_format("%*s", (int)(2 * strlen(argument) + 2), ""), *end = quoted;
    *end++ = '"';
    for (const char *c = argument; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0') *end++ = '\\';
        *end++ = *c;
    }
    memcpy(end, "\"", 2);
    return quoted;
}

static HANDLE open_stream(const char *path, DWORD rights, DWORD creation) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileA(path, rights, sharing, &inherited, creation, FILE_ATTRIBUTE_NORMAL, NULL);
}

HANDLE test_windows_start(const char *program, const char *const *arguments, const char *folder, const char *output,
                          const char *errors) {
    if (strcmp(mx_path_extension(program), ".exe") != 0) program = test_format("%s.exe", program);
    const char *line = quote(program);
    for (int i = 1; arguments[i]; i++) line = test_format("%s %s", line, quote(arguments[i]));
    STARTUPINFOA startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = open_stream("NUL", GENERIC_READ, OPEN_EXISTING),
        .hStdOutput = open_stream(output, GENERIC_WRITE, CREATE_ALWAYS),
        .hStdError = open_stream(errors, GENERIC_WRITE, CREATE_ALWAYS),
    };
    PROCESS_INFORMATION child = {0};
    if (CreateProcessA(program, (char *)line, NULL, NULL, TRUE, 0, NULL, folder, &startup, &child))
        CloseHandle(child.hThread);
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    CloseHandle(startup.hStdError);
    return child.hProcess;
}

TestEnding test_system_run(const char *program, const char *const *arguments, const char *folder, const char *output,
                           const char *errors, int *code) {
    HANDLE child = test_windows_start(program, arguments, folder, output, errors);
    if (!child) return TEST_ENDING_NOT_STARTED;
    DWORD status = 0;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    *code = (int)status;
    const DWORD first_exception = 0x80000000;
    return status >= first_exception ? TEST_ENDING_CRASHED : TEST_ENDING_EXITED;
}
