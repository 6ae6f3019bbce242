#include "child.h"

#include "catalog.h"

#include <manx/core.h>
#include <manx/platform.h>

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only for GNU programs

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool child_start(Child *child, const char *path, const char *first, const char *second) {
    *child = (Child){0};
    int in[2] = {-1, -1}, out[2] = {-1, -1};
    int error = open_pipe(in) && open_pipe(out) ? 0 : errno;
    if (!error) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
        error = posix_spawn(&child->pid, path, &actions, NULL,
                            (char *[]){(char *)path, (char *)first, (char *)second, NULL}, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(in[0]);
    close(out[1]);
    if (error) child->pid = 0;
    child->input = fdopen(in[1], "w");
    child->output = fdopen(out[0], "r");
    if (!child->input) close(in[1]);
    if (!child->output) close(out[0]);
    if (!error && child->input && child->output) return true;
    child_finish(child);
    return mx_error_set_at(path, 0, "cannot start it: %s", strerror(error ? error : ENOMEM));
}

bool child_start_sibling(Child *child, const char *name, const char *first, const char *second) {
    *child = (Child){0};
    char *own = mx_executable_path();
    char *path = own ? mx_string_format("%.*s/%s", (int)(strrchr(own, '/') - own), own, name) : NULL;
    bool ok = path && child_start(child, path, first, second);
    mx_free(path);
    mx_free(own);
    return ok;
}

bool child_read(Child *child, void *data, size_t size) {
    return fread(data, 1, size, child->output) == size || mx_error_set("a contender stopped without answering");
}

bool child_finish(Child *child) {
    int status = 0;
    if (child->input) fclose(child->input);
    if (child->output) fclose(child->output);
    bool ok = child->pid == 0 || (waitpid(child->pid, &status, 0) == child->pid && status == 0);
    *child = (Child){0};
    return ok || mx_error_set("a contender failed");
}

bool child_start_worker(Child *child, const char *contender, bool is_submission) {
    if (is_submission) {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    } else {
        unsetenv("GALLIUM_NOOP");
        unsetenv("GALLIUM_THREAD");
    }
    bool is_sdl = strncmp(contender, SDL_PREFIX, strlen(SDL_PREFIX)) == 0;
    return child_start_sibling(child, is_sdl ? "manx-bench-sdl" : "manx-bench", "--worker", contender);
}

bool child_ask(Child *child, char request, void *answer, size_t size) {
    fputc(request, child->input);
    fflush(child->input);
    return child_read(child, answer, size);
}
