// A named folder of a storage device.
//
// Paths are UTF-8 and relative to the container, with either slash. Each part must be a name that every system allows:
// not "." or "..", with none of <>:"|?* or control characters, not ending in a dot or a space, and not a device such as
// CON. Any other path is refused, and so is one that leads through a symbolic link.
#ifndef MANX_STORAGE_STORAGE_CONTAINER_H
#define MANX_STORAGE_STORAGE_CONTAINER_H

#include <manx/core/bytes.h>
#include <manx/storage/storage_device.h>

MX_BEGIN_DECLS

// The size of the largest file that a container reads or writes.
#define MX_STORAGE_MAX_FILE_SIZE ((size_t)256 * 1024 * 1024)

typedef struct MxStorageContainer MxStorageContainer;

// Opens the container `name`, a path of one part. The device owns it until it is destroyed. NULL on failure.
MX_API MxStorageContainer *mx_storage_device_open_container(MxStorageDevice *storage, const char *name);

// Closes the container; its files stay. NULL is allowed.
MX_API void mx_storage_container_destroy(MxStorageContainer *container);

// The name and the device that the container was opened with.
MX_API const char *mx_storage_container_display_name(const MxStorageContainer *container);
MX_API MxStorageDevice *mx_storage_container_storage_device(const MxStorageContainer *container);

// Creates or replaces a file, and any folders on the way. If it fails or the process dies, the earlier file is whole.
MX_API bool mx_storage_container_write_file(MxStorageContainer *container, const char *path, MxBytes bytes);

// Reads a whole file; release it with mx_bytes_free.
MX_API bool mx_storage_container_read_file(const MxStorageContainer *container, const char *path, MxBytes *bytes);

// Whether there is a file, or a folder, at `path`.
MX_API bool mx_storage_container_file_exists(const MxStorageContainer *container, const char *path);
MX_API bool mx_storage_container_directory_exists(const MxStorageContainer *container, const char *path);

// Creates a folder and any missing parents.
MX_API bool mx_storage_container_create_directory(MxStorageContainer *container, const char *path);

// Delete a file, or an empty folder. They succeed if there is none.
MX_API bool mx_storage_container_delete_file(MxStorageContainer *container, const char *path);
MX_API bool mx_storage_container_delete_directory(MxStorageContainer *container, const char *path);

// Renames a file to the first free name of PATH.kept-1, PATH.kept-2 and so on, and logs where it went.
MX_API bool mx_storage_container_set_aside(MxStorageContainer *container, const char *path);

// Names without their folder, in byte order.
typedef struct MxStorageNames {
    char **names;
    int count;
} MxStorageNames;

// The files, or the folders, that match a pattern such as "slots/*.save". In its last part * stands for any characters
// and ? for one; NULL matches everything at the top. Release the result with mx_storage_names_free.
MX_API bool mx_storage_container_get_file_names(const MxStorageContainer *container, const char *pattern,
                                                MxStorageNames *names);
MX_API bool mx_storage_container_get_directory_names(const MxStorageContainer *container, const char *pattern,
                                                     MxStorageNames *names);

// Releases the names and empties the list.
MX_API void mx_storage_names_free(MxStorageNames *names);

MX_END_DECLS

#endif
