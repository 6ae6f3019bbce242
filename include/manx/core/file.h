// Whole files and folders. Paths are UTF-8.
#ifndef MANX_CORE_FILE_H
#define MANX_CORE_FILE_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// Reads a whole file; release it with mx_bytes_free. Fails, before allocating, if it is larger than `max_size` bytes.
MX_API bool mx_file_read(const char *path, size_t max_size, MxBytes *bytes);

// Reads exactly `size` bytes, from `offset` on, into `buffer`. Fails if the file ends sooner.
MX_API bool mx_file_read_range(const char *path, uint64_t offset, void *buffer, size_t size);

// Reads a text file through mx_text_decode; release the string with mx_free. NULL on failure.
MX_API char *mx_file_read_text(const char *path, size_t max_size);

// Creates or replaces a file atomically: if the call fails or the process dies, the earlier file is still whole.
// A device or pipe, such as /dev/stdout, is written in place.
MX_API bool mx_file_write(const char *path, MxBytes bytes);

typedef struct MxFileInfo {
    bool is_directory;
    uint64_t size;
    int64_t modified; // nanoseconds since 1970
} MxFileInfo;

// Whether something exists at `path`; if so, and `info` is not NULL, describes it. Does not set mx_error().
MX_API bool mx_file_exists(const char *path, MxFileInfo *info);

// Creates a folder and any missing parents. Succeeds if it is already there.
MX_API bool mx_directory_create(const char *path);

// Calls `visit` with the name of each entry in a folder, in byte order, until it returns false.
// Fails if the folder cannot be read.
MX_API bool mx_directory_list(const char *path, bool (*visit)(const char *name, void *user), void *user);

MX_END_DECLS

#endif
