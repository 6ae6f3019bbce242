// Finding and running other programs. No shell reads the arguments, so a file's name stays a name.
#include <manx/core.h>

#include "tool.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool tool_has_program(const char *name) {
    const char *search = getenv("PATH");
    MxText folder, rest = mx_text(search ? search : "");
    bool is_found = false;
    while (rest.size > 0 && !is_found) {
        mx_text_split(rest, ':', &folder, &rest);
        char *path = mx_string_format("%.*s/%s", MX_TEXT_ARGS(folder), name);
        is_found = path && access(path, X_OK) == 0;
        mx_free(path);
    }
    return is_found;
}

bool tool_run_program(const char *const *arguments, int *status) {
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ);
    while (error == 0 && waitpid(child, status, 0) < 0) error = errno == EINTR ? 0 : errno;
    return error == 0 || mx_error_set("manx: cannot run %s: %s", arguments[0], strerror(error));
}

bool tool_has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}
