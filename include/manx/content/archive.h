// Reads zip archives. A game's content needs none of this: see mx_content_mount. An open archive never changes, so any
// thread may use it.
#ifndef MANX_CONTENT_ARCHIVE_H
#define MANX_CONTENT_ARCHIVE_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// An archive beyond these is refused when it is opened.
#define MX_ARCHIVE_MAX_ENTRIES 262144
#define MX_ARCHIVE_MAX_DIRECTORY_SIZE ((size_t)64 << 20) // bytes in the list of entries
#define MX_ARCHIVE_MAX_NAME_SIZE 1024                    // bytes

// An entry that is larger than the first of these, and has been compressed by more than the second, is not read.
#define MX_ARCHIVE_BOMB_SIZE ((size_t)64 << 20)
#define MX_ARCHIVE_BOMB_RATIO 200

typedef struct MxArchive MxArchive;

// A file in an archive. Folders and symbolic links are not entries.
typedef struct MxArchiveEntry {
    const char *name; // UTF-8, with forward slashes; it is relative, and has no ".."
    uint64_t size;    // once expanded
} MxArchiveEntry;

// Whether the bytes begin as a zip archive does.
MX_API bool mx_archive_is_recognized(MxBytes file);

// Reads an archive's list of entries; each is read from the file when it is asked for. NULL on failure, as for a name
// that leads out of the archive, or entries that overlap.
MX_API MxArchive *mx_archive_open(const char *path);

// The same for bytes, which are not copied and must outlast the archive. `name` is for errors.
MX_API MxArchive *mx_archive_open_memory(MxBytes file, const char *name);

// Releases an archive from either of those. NULL is allowed.
MX_API void mx_archive_destroy(MxArchive *archive);

// The entries, in the archive's own order. An index out of range gives a zeroed one.
MX_API int mx_archive_entry_count(const MxArchive *archive);
MX_API MxArchiveEntry mx_archive_entry(const MxArchive *archive, int index);

// The index of the entry with this name, or else of the only one that differs from it in letter case alone; or -1. Of
// entries with one name, the last counts.
MX_API int mx_archive_find(const MxArchive *archive, const char *name);

// Expands an entry and checks its CRC; release it with mx_bytes_free. Fails, before allocating, if it is larger than
// `max_size` bytes.
MX_API bool mx_archive_read(const MxArchive *archive, int index, size_t max_size, MxBytes *bytes);

// As mx_file_read, for a path that may lead into an archive, as those from mx_content_find_file do:
// "content/game.zip/maps/one.wad".
MX_API bool mx_archive_read_path(const char *path, size_t max_size, MxBytes *bytes);

MX_END_DECLS

#endif
