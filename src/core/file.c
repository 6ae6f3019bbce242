// realpath belongs to POSIX's X/Open extensions.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "core/posix.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/core/text.h>

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIPE_CHUNK = 64 * 1024
};

static bool system_error(const char *path, const char *action) {
    return mx_error_set_at(path, 0, "cannot %s: %s", action, strerror(errno));
}

static bool too_large(const char *path, size_t max_size) {
    return mx_error_set_at(path, 0, "larger than the limit of %zu bytes", max_size);
}

// Reads to the end, since a pipe has no size and a file may grow. The caller frees `bytes` on failure too.
static bool read_all(int file, const char *path, size_t max_size, MxBytes *bytes) {
    struct stat status;
    if (fstat(file, &status) != 0) return system_error(path, "read");
    if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > max_size) return too_large(path, max_size);

    uint8_t *data = NULL;
    size_t capacity = 0;
    for (;;) {
        if (bytes->size == capacity) {
            capacity =
                capacity == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : capacity * 2 + PIPE_CHUNK;
            data = mx_realloc(data, capacity, 1);
            if (!data) return mx_error_set_at(path, 0, "%s", mx_error());
            bytes->data = data;
        }
        ssize_t count = read(file, data + bytes->size, capacity - bytes->size);
        if (count == 0) return true;
        if (count < 0 && errno != EINTR) return system_error(path, "read");
        if (count > 0) bytes->size += (size_t)count;
        if (bytes->size > max_size) return too_large(path, max_size);
    }
}

bool mx_file_read(const char *path, size_t max_size, MxBytes *bytes) {
    if (!MX_NOT_NULL(bytes)) return false;
    *bytes = (MxBytes){0};
    if (!MX_NOT_NULL(path)) return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return system_error(path, "open");
    bool ok = read_all(file, path, max_size, bytes);
    close(file);
    if (!ok) mx_bytes_free(bytes);
    return ok;
}

bool mx_file_read_range(const char *path, uint64_t offset, void *buffer, size_t size) {
    if (!MX_NOT_NULL(path)) return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return system_error(path, "open");
    bool ok = lseek(file, (off_t)offset, SEEK_SET) >= 0 || system_error(path, "read");
    for (size_t done = 0; ok && done < size;) {
        ssize_t count = read(file, (uint8_t *)buffer + done, size - done);
        if (count > 0) done += (size_t)count;
        if (count == 0) ok = mx_error_set_at(path, 0, "truncated: it ends before byte %" PRIu64, offset + size);
        if (count < 0 && errno != EINTR) ok = system_error(path, "read");
    }
    close(file);
    return ok;
}

char *mx_file_read_text(const char *path, size_t max_size) {
    MxBytes bytes;
    if (!mx_file_read(path, max_size, &bytes)) return NULL;
    char *text = mx_text_decode(bytes, path);
    mx_bytes_free(&bytes);
    return text;
}

// Closes the file whatever happens. On failure errno says why.
static bool write_and_close(int file, MxBytes bytes, bool to_disk) {
    bool ok = true;
    for (size_t done = 0; ok && done < bytes.size;) {
        ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count > 0) done += (size_t)count;
        ok = count > 0 || errno == EINTR;
    }
    if (ok && to_disk) ok = fsync(file) == 0;
    int cause = errno;
    if (close(file) != 0 && ok) return false;
    errno = cause;
    return ok;
}

// Makes a rename survive a power cut. Some file systems cannot, and the data is safe either way.
static void sync_folder_of(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(mx_path_file_name(path) - path), path);
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    fsync(file);
    close(file);
}

static bool move_over(const char *from, const char *to) {
#ifdef __EMSCRIPTEN__
    // Emscripten 3.1.6 still finds a replaced file once its successor is deleted. Its files are in memory, and there is
    // one thread, so two steps are as safe as one.
    unlink(to);
#endif
    return rename(from, to) == 0;
}

static bool replace_file(const char *path, const char *name, MxBytes bytes, const struct stat *earlier) {
    static _Atomic unsigned serial;
    char *temporary =
        mx_string_format("%.*s.manx-%ld-%u.tmp", (int)(mx_path_file_name(path) - path), path, (long)getpid(), serial++);
    if (!temporary) return mx_error_set_at(name, 0, "%s", mx_error());
    unlink(temporary); // left by a killed process that had the same id
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 && earlier) fchmod(file, earlier->st_mode & 0777);
    bool ok = file >= 0 && write_and_close(file, bytes, true) && move_over(temporary, path);
    if (ok) {
        sync_folder_of(path);
    } else {
        system_error(name, "write");
        unlink(temporary);
    }
    mx_free(temporary);
    return ok;
}

static int standard_stream_of(const struct stat *status) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat other;
        // On Windows a pipe or a console has no number.
        if (status->st_ino != 0 && fstat(stream, &other) == 0 && other.st_dev == status->st_dev &&
            other.st_ino == status->st_ino)
            return stream;
    }
    return -1;
}

bool mx_file_write(const char *path, MxBytes bytes) {
    if (!MX_NOT_NULL(path)) return false;
    struct stat status;
    if (stat(path, &status) != 0) return replace_file(path, path, bytes, NULL);

    // /dev/stdout may be redirected to a regular file, which must not be swapped for another under the shell.
    int stream = standard_stream_of(&status);
    if (stream >= 0 || !S_ISREG(status.st_mode)) {
        fflush(NULL);
        int file = stream >= 0 ? dup(stream) : open(path, O_WRONLY | O_CLOEXEC);
        return (file >= 0 && write_and_close(file, bytes, false)) || system_error(path, "write");
    }
    char target[PATH_MAX]; // a symbolic link stays one
    if (!realpath(path, target)) return system_error(path, "write");
    return replace_file(target, path, bytes, &status);
}

bool mx_file_exists(const char *path, MxFileInfo *info) {
    if (!MX_NOT_NULL(path)) return false;
    struct stat status;
    if (stat(path, &status) != 0) return false;
    if (info) {
        *info = (MxFileInfo){
            .is_directory = S_ISDIR(status.st_mode),
            .size = (uint64_t)status.st_size,
            .modified = mxi_modified_time(&status),
        };
    }
    return true;
}

static bool create_one_directory(const char *path) {
    if (mkdir(path, 0777) == 0) return true;
    int cause = errno;
    MxFileInfo info;
    if (mx_file_exists(path, &info) && info.is_directory) return true;
    errno = cause;
    return system_error(path, "create the folder");
}

bool mx_directory_create(const char *path) {
    if (!MX_NOT_NULL(path)) return false;
    char *copy = mx_string_copy(path);
    bool ok = copy != NULL;
    for (char *c = ok ? copy + mxi_path_root_length(copy) : NULL; ok && *c; c++) {
        if (*c != '/' && !(MXI_HAS_WINDOWS_PATHS && *c == '\\')) continue;
        *c = '\0';
        ok = create_one_directory(copy);
        *c = '/';
    }
    mx_free(copy);
    return ok && create_one_directory(path);
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool mx_directory_list(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    if (!MX_NOT_NULL(path) || !MX_NOT_NULL(visit)) return false;
    struct dirent **entries;
    int count = scandir(path, &entries, is_child, compare_names);
    if (count < 0) return system_error(path, "read the folder");
    bool wants_more = true;
    for (int i = 0; i < count; i++) {
        wants_more = wants_more && visit(entries[i]->d_name, user);
        free(entries[i]);
    }
    free(entries);
    return true;
}
