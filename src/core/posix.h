// The POSIX file calls that core and storage use, from the system or, on Windows, from posix_windows.c.
// There, paths are UTF-8 only in a program whose manifest sets activeCodePage to UTF-8.
#ifndef MANX_SRC_CORE_POSIX_H
#define MANX_SRC_CORE_POSIX_H

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32

#include <sys/statvfs.h>

// In nanoseconds since 1970.
static inline int64_t mxi_modified_time(const struct stat *status) {
    return (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec);
}

static inline const char *mxi_temporary_directory(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

#else

#include <direct.h>

static inline int64_t mxi_modified_time(const struct stat *status) {
    return (int64_t)status->st_mtime * 1000000000;
}

struct statvfs {
    uint64_t f_frsize, f_blocks, f_bavail;
};

const char *mxi_temporary_directory(void);
int mxi_windows_statvfs(const char *path, struct statvfs *disk);
int mxi_windows_lstat(const char *path, struct stat *status);
int mxi_windows_rename(const char *from, const char *to);
char *mxi_windows_getcwd(char *path, size_t capacity);
char *mxi_windows_mkdtemp(char *pattern);
int mxi_windows_scandir(const char *path, struct dirent ***entries, int (*accept)(const struct dirent *),
                        int (*compare)(const struct dirent **, const struct dirent **));

#define MXI_WINDOWS_LINK_MODE 0xA000
#define S_ISLNK(mode) (((mode)&S_IFMT) == MXI_WINDOWS_LINK_MODE)
#define O_CLOEXEC (O_NOINHERIT | O_BINARY) // every open has this flag, and none wants its line endings changed
#undef X_OK
#define X_OK 0 // there is no such permission
#define fsync _commit
#define fchmod(file, mode) ((void)(mode)) // a new file takes its folder's permissions
#define mkdir(path, mode) _mkdir(path)
#define realpath(path, resolved) _fullpath(resolved, path, PATH_MAX)
#define statvfs(path, disk) mxi_windows_statvfs(path, disk)
#define lstat mxi_windows_lstat
#define rename mxi_windows_rename
#define getcwd mxi_windows_getcwd
#define mkdtemp mxi_windows_mkdtemp
#define scandir mxi_windows_scandir

#endif

#endif
