// What posix.h offers on Windows. The calls go to the wide-character API, so UTF-8 and long paths work whatever the
// program's manifest and the system's code page are.
#ifndef MANX_SRC_CORE_POSIX_WINDOWS_H
#define MANX_SRC_CORE_POSIX_WINDOWS_H

// The C library declares the names that are redefined below, so its headers come first.
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <process.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <wchar.h>

#define MXI_HAS_WINDOWS_PATHS true

#undef PATH_MAX
#define PATH_MAX 4096

struct mxi_stat {
    unsigned st_mode;
    uint64_t st_dev, st_ino; // 0 for a pipe or a device
    int64_t st_size, modified;
};

struct statvfs {
    uint64_t f_frsize, f_blocks, f_bavail;
};

struct mxi_dirent {
    char d_name[3 * 260]; // a UTF-16 unit takes at most three bytes
};

typedef struct MxiFolder MxiFolder;

static inline int64_t mxi_modified_time(const struct mxi_stat *status) {
    return status->modified;
}

int64_t mxi_time_of_day(void);
const char *mxi_getenv(const char *name); // lasts until the thread's next call
char *mxi_take_stored_case(char *path);
const char *mxi_temporary_directory(void);
int mxi_open(const char *path, int flags, ...);
FILE *mxi_fopen(const char *path, const char *mode);
int mxi_stat(const char *path, struct mxi_stat *status);
int mxi_lstat(const char *path, struct mxi_stat *status);
int mxi_fstat(int file, struct mxi_stat *status);
int mxi_statvfs(const char *path, struct statvfs *disk);
int mxi_access(const char *path, int mode);
int mxi_rename(const char *from, const char *to);
int mxi_unlink(const char *path);
int mxi_mkdir(const char *path);
int mxi_rmdir(const char *path);
char *mxi_mkdtemp(char *pattern);
char *mxi_getcwd(char *path, size_t capacity);
char *mxi_realpath(const char *path, char resolved[PATH_MAX]);
MxiFolder *mxi_opendir(const char *path);
struct mxi_dirent *mxi_readdir(MxiFolder *folder);
int mxi_closedir(MxiFolder *folder);
int mxi_scandir(const char *path, struct mxi_dirent ***entries, int (*accept)(const struct mxi_dirent *),
                int (*compare)(const struct mxi_dirent **, const struct mxi_dirent **));

// The C library reads and writes at most INT_MAX bytes at a time.
static inline unsigned mxi_transfer_size(size_t size) {
    return size < INT_MAX ? (unsigned)size : INT_MAX;
}

#undef S_ISDIR
#undef S_ISREG
#undef STDOUT_FILENO
#undef STDERR_FILENO
#undef F_OK
#undef W_OK
#undef X_OK
#undef stat
#undef fstat
#undef lseek

#define MXI_LINK_MODE 0xA000U
#define S_ISDIR(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define S_ISLNK(mode) (((mode)&_S_IFMT) == MXI_LINK_MODE)
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define W_OK 2
#define X_OK 0      // there is no such permission
#define O_CLOEXEC 0 // no file is inherited

#define ssize_t intptr_t
#define off_t int64_t
#define DIR MxiFolder
#define dirent mxi_dirent
#define stat mxi_stat

#define open(...) mxi_open(__VA_ARGS__)
#define fopen(path, mode) mxi_fopen(path, mode)
#define read(file, data, size) _read(file, data, mxi_transfer_size(size))
#define write(file, data, size) _write(file, data, mxi_transfer_size(size))
#define lseek(file, offset, from) _lseeki64(file, offset, from)
#define fsync(file) _commit(file)
#define fchmod(file, mode) ((void)(mode)) // a new file takes its folder's permissions
#define lstat(path, status) mxi_lstat(path, status)
#define fstat(file, status) mxi_fstat(file, status)
#define statvfs(path, disk) mxi_statvfs(path, disk)
#define access(path, mode) mxi_access(path, mode)
#define rename(from, to) mxi_rename(from, to)
#define unlink(path) mxi_unlink(path)
#define mkdir(path, mode) mxi_mkdir(path)
#define rmdir(path) mxi_rmdir(path)
#define mkdtemp(pattern) mxi_mkdtemp(pattern)
#define getcwd(path, capacity) mxi_getcwd(path, capacity)
#define realpath(path, resolved) mxi_realpath(path, resolved)
#define opendir(path) mxi_opendir(path)
#define readdir(folder) mxi_readdir(folder)
#define closedir(folder) mxi_closedir(folder)
#define scandir(path, entries, accept, compare) mxi_scandir(path, entries, accept, compare)

#endif
