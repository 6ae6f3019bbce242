#include "support/test.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_ARGUMENTS = 64,
    EXIT_NOT_STARTED = 127
};

static void redirect(int stream, const char *path, int flags) {
    int file = open(path, flags, 0666);
    if (file < 0 || dup2(file, stream) < 0) _exit(EXIT_NOT_STARTED);
    close(file);
}

TestRun test_run(const char *const *arguments) {
    const char *program = strchr(arguments[0], '/') ? arguments[0] : test_format("%s/%s", MANX_BIN_DIR, arguments[0]);
    const char *folder = test_temp_path(""), *output = test_temp_path(".output"), *errors = test_temp_path(".errors");
    pid_t child = fork();
    if (child == 0) {
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC);
        redirect(STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC);
        if (chdir(folder) == 0) execv(program, (char *const *)arguments);
        _exit(EXIT_NOT_STARTED);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child) test_fail(__FILE__, __LINE__, "cannot run %s", program);
    TestRun run = {WEXITSTATUS(status), test_read_text(output), test_read_text(errors)};
    if (!WIFEXITED(status)) test_fail(__FILE__, __LINE__, "%s: signal %d\n%s", program, WTERMSIG(status), run.errors);
    if (run.status == EXIT_NOT_STARTED) test_fail(__FILE__, __LINE__, "cannot start %s\n%s", program, run.errors);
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
    unlink(state);
    unlink(picture);
    TestRun run = test_run(all);
    if (run.status != 0) test_fail(__FILE__, __LINE__, "%s: exit status %d\n%s", arguments[0], run.status, run.errors);
    return (TestPlay){test_read_json(state), test_read_png(picture), run};
}
