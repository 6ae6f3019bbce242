#include "support/system.h"
#include "support/test.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_ARGUMENTS = 256,
    EXIT_NOT_STARTED = 127
};

long test_peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss;
}

static void redirect(int stream, const char *path, int flags) {
    int file = open(path, flags, 0666);
    if (file < 0 || dup2(file, stream) < 0) _exit(EXIT_NOT_STARTED);
    close(file);
}

// In a build for another CPU, the kernel runs the built programs only through the emulator.
static void execute(const char *program, const char *const *arguments) {
    const char *all[MAX_ARGUMENTS] = {MANX_EMULATOR NULL};
    if (!all[0] || strncmp(program, MANX_BUILD_DIR, strlen(MANX_BUILD_DIR)) != 0) {
        execv(program, (char *const *)arguments);
        return;
    }
    int count = 0;
    while (all[count]) count++;
    all[count++] = program;
    for (int i = 1; arguments[i] && count + 1 < MAX_ARGUMENTS; i++) all[count++] = arguments[i];
    execv(all[0], (char *const *)all);
}

TestEnding test_system_run(const char *program, const char *const *arguments, const char *folder, const char *output,
                           const char *errors, int *code) {
    pid_t child = fork();
    if (child == 0) {
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC);
        redirect(STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC);
        if (chdir(folder) == 0) execute(program, arguments);
        _exit(EXIT_NOT_STARTED);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child) return TEST_ENDING_NOT_STARTED;
    *code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (!WIFEXITED(status)) return TEST_ENDING_CRASHED;
    return *code == EXIT_NOT_STARTED ? TEST_ENDING_NOT_STARTED : TEST_ENDING_EXITED;
}
