// What reading a zip archive's directory and reading its entries share. The format is PKWARE's APPNOTE.
#ifndef MANX_SRC_CONTENT_FILES_ARCHIVE_H
#define MANX_SRC_CONTENT_FILES_ARCHIVE_H

#include <manx/content/archive.h>

#include "content/files/name_index.h"

enum {
    MXI_ZIP_LOCAL_HEADER_SIZE = 30
};

typedef struct MxiZipEntry {
    MxArchiveEntry shown;
    uint64_t packed_size;
    uint64_t offset, limit; // in the file: of its local header, and of whatever comes after the entry
    uint32_t crc;
    uint16_t flags, method;
} MxiZipEntry;

struct MxArchive {
    char *path;
    const uint8_t *memory; // NULL if it is read from `path`
    uint64_t size;
    MxiZipEntry *entries;
    MxiNameIndex names; // whose order and count are the entries'
};

// Copies bytes from the archive's file.
bool mxi_archive_fetch(const MxArchive *archive, uint64_t offset, void *buffer, size_t size);

// Fills `entries` and `names`.
bool mxi_archive_read_directory(MxArchive *archive);

#endif
