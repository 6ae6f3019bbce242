// The POSIX file calls, from the system or, on Windows, from posix_windows.c. Paths are UTF-8 everywhere.
#ifndef MANX_SRC_CORE_POSIX_H
#define MANX_SRC_CORE_POSIX_H

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// The length of the "/", "C:/" or "//server/share/" that `path` starts with, which no ".." leaves; 0 if it is relative.
size_t mxi_path_root_length(const char *path);

#ifdef _WIN32

#include "core/posix_windows.h"

#else

#include <dirent.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

// Whether the system takes a backslash for a slash, and two of either for the start of a server's name.
#define MXI_HAS_WINDOWS_PATHS false

// In nanoseconds since 1970.
static inline int64_t mxi_modified_time(const struct stat *status) {
#ifdef __APPLE__
    struct timespec modified = status->st_mtimespec;
#else
    struct timespec modified = status->st_mtim;
#endif
    return (int64_t)((uint64_t)modified.tv_sec * 1000000000 + (uint64_t)modified.tv_nsec);
}

// On the same scale.
static inline int64_t mxi_time_of_day(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline const char *mxi_getenv(const char *name) {
    return getenv(name);
}

// Where the file system forgives letter case, gives an existing path the case that it is stored with, so that a file
// has one name. Returns `path`, which may be NULL.
static inline char *mxi_take_stored_case(char *path) {
    return path;
}

static inline const char *mxi_temporary_directory(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

#endif

#endif
