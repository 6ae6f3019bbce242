#include "support/system.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 64
};

// On Windows a program's lines end in CRLF.
static const char *read_printed(const char *path) {
    char *text = (char *)test_read_text(path);
#ifdef _WIN32
    char *end = text;
    for (const char *c = text; *c; c++) {
        if (c[0] != '\r' || c[1] != '\n') *end++ = *c;
    }
    *end = '\0';
#endif
    return text;
}

const char *test_program_path(const char *name) {
    return test_format("%s/bin/%s", MANX_BUILD_DIR, name);
}

TestRun test_run(const char *const *arguments) {
    const char *program = strchr(arguments[0], '/') ? arguments[0] : test_program_path(arguments[0]);
    const char *output = test_temp_path(".output"), *errors = test_temp_path(".errors");
    int code = 0;
    TestEnding ending = test_system_run(program, arguments, test_temp_path(""), output, errors, &code);
    if (ending == TEST_ENDING_NOT_STARTED) {
        test_fail(__FILE__, __LINE__, "cannot start %s\n%s", program,
                  mx_file_exists(errors, NULL) ? read_printed(errors) : "");
    }
    TestRun run = {code, read_printed(output), read_printed(errors)};
    if (ending == TEST_ENDING_CRASHED) test_fail(__FILE__, __LINE__, "%s: signal %d\n%s", program, code, run.errors);
    // A sanitizer's exit status is 1, which a test of a clean failure would take for the expected one.
    if (strstr(run.errors, "Sanitizer") || strstr(run.errors, "runtime error:")) {
        test_fail(__FILE__, __LINE__, "%s:\n%s", program, run.errors);
    }
    return run;
}

TestPlay test_play(const char *script, const char *const *arguments) {
    const char *state = test_temp_path("play.json"), *picture = test_temp_path("play.png");
    const char *all[MAX_ARGUMENTS] = {
        arguments[0], "--headless", "--no-draw",    "--input", test_write_text("play.input", script),
        "--state",    state,        "--screenshot", picture,
    };
    int count = 0;
    while (all[count]) count++;
    for (int i = 1; arguments[i] && count + 1 < MAX_ARGUMENTS; i++) all[count++] = arguments[i];
    remove(state);
    remove(picture);
    TestRun run = test_run(all);
    if (run.status != 0) test_fail(__FILE__, __LINE__, "%s: exit status %d\n%s", arguments[0], run.status, run.errors);
    return (TestPlay){test_read_json(state), test_read_png(picture), run};
}
