// A zip archive's central directory. Sizes come from it alone, since a writer that streams leaves them out elsewhere.
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/files/archive.h"
#include "core/encoding.h"

#include <stdlib.h>
#include <string.h>

enum {
    END_SIZE = 22,
    MAX_COMMENT_SIZE = 65535,
    ZIP64_LOCATOR_SIZE = 20,
    ZIP64_END_SIZE = 56,
    HEADER_SIZE = 46,
    EXTRA_ZIP64 = 0x0001,
    EXTRA_UNICODE_PATH = 0x7075,
    UNIX_FILE_TYPE_MASK = 0xF000,
    UNIX_SYMBOLIC_LINK = 0xA000,
};

typedef struct Directory {
    uint64_t count, size, offset;
    uint64_t shift; // the size of what has been put in front of the archive, such as a program
    bool is_split;
} Directory;

static bool fail(const MxArchive *archive, const char *cause) {
    return mx_error_set_at(archive->path, 0, "%s", cause);
}

static bool take_signature(MxByteReader *reader, const char *signature) {
    MxBytes bytes = mx_byte_reader_bytes(reader, 4);
    return bytes.size == 4 && memcmp(bytes.data, signature, 4) == 0;
}

// Also moves `end` back to the Zip64 record, if there is one.
static bool read_zip64_end(const MxArchive *archive, uint64_t *end, Directory *directory) {
    uint8_t bytes[ZIP64_END_SIZE];
    if (*end < ZIP64_LOCATOR_SIZE) return true;
    if (!mxi_archive_fetch(archive, *end - ZIP64_LOCATOR_SIZE, bytes, ZIP64_LOCATOR_SIZE)) return false;
    MxByteReader reader = mx_byte_reader(mx_bytes(bytes, sizeof bytes), archive->path);
    if (!take_signature(&reader, "PK\6\7")) return true;
    mx_byte_reader_u32(&reader);
    *end = mx_byte_reader_u64(&reader);
    if (!mxi_archive_fetch(archive, *end, bytes, sizeof bytes)) return false;
    mx_byte_reader_seek(&reader, 0);
    if (!take_signature(&reader, "PK\6\6")) return fail(archive, "the Zip64 record is damaged");
    mx_byte_reader_seek(&reader, 16);
    directory->is_split = mx_byte_reader_u64(&reader) != 0;
    mx_byte_reader_u64(&reader);
    directory->count = mx_byte_reader_u64(&reader);
    directory->size = mx_byte_reader_u64(&reader);
    directory->offset = mx_byte_reader_u64(&reader);
    return true;
}

// The end record is the last whose comment fits in the file. `tail` holds the file's last bytes.
static bool read_end(const MxArchive *archive, MxBytes tail, Directory *directory) {
    for (size_t back = END_SIZE; back <= tail.size; back++) {
        MxByteReader reader = mx_byte_reader(mx_bytes(tail.data + tail.size - back, END_SIZE), archive->path);
        if (!take_signature(&reader, "PK\5\6")) continue;
        directory->is_split = mx_byte_reader_u32(&reader) != 0;
        mx_byte_reader_u16(&reader);
        directory->count = mx_byte_reader_u16(&reader);
        directory->size = mx_byte_reader_u32(&reader);
        directory->offset = mx_byte_reader_u32(&reader);
        if (mx_byte_reader_u16(&reader) > back - END_SIZE) continue;
        uint64_t end = archive->size - back;
        if (!read_zip64_end(archive, &end, directory)) return false;
        if (directory->is_split) return fail(archive, "an archive split over several files is not supported");
        if (directory->size > end || directory->offset > end - directory->size)
            return fail(archive, "the list of entries lies outside the file");
        directory->shift = end - directory->size - directory->offset;
        return true;
    }
    return fail(archive, "not a zip archive, or a truncated one: it has no list of entries");
}

static bool find_directory(const MxArchive *archive, Directory *directory) {
    size_t size = archive->size < END_SIZE + MAX_COMMENT_SIZE ? (size_t)archive->size : END_SIZE + MAX_COMMENT_SIZE;
    uint8_t *tail = mx_alloc(size, 1);
    if (!tail) return fail(archive, mx_error());
    bool ok = mxi_archive_fetch(archive, archive->size - size, tail, size) &&
              read_end(archive, mx_bytes(tail, size), directory);
    mx_free(tail);
    if (!ok) return false;
    if (directory->count > MX_ARCHIVE_MAX_ENTRIES)
        return mx_error_set_at(archive->path, 0, "more entries than the limit of %d", MX_ARCHIVE_MAX_ENTRIES);
    return directory->size <= MX_ARCHIVE_MAX_DIRECTORY_SIZE ||
           mx_error_set_at(archive->path, 0, "the list of entries is larger than the limit of %zu bytes",
                           MX_ARCHIVE_MAX_DIRECTORY_SIZE);
}

static bool read_extra_fields(const MxArchive *archive, MxBytes extra, MxiZipEntry *entry, MxBytes *name) {
    MxByteReader fields = mx_byte_reader(extra, archive->path);
    while (mx_byte_reader_remaining(&fields) >= 4) {
        int id = mx_byte_reader_u16(&fields);
        size_t size = mx_byte_reader_u16(&fields);
        if (size > mx_byte_reader_remaining(&fields)) break; // padding, from tools that align entries
        MxByteReader field = mx_byte_reader(mx_byte_reader_bytes(&fields, size), archive->path);
        uint64_t *wide[] = {&entry->shown.size, &entry->packed_size, &entry->offset};
        for (int i = 0; id == EXTRA_ZIP64 && i < MX_COUNT_OF(wide); i++) {
            if (*wide[i] == UINT32_MAX) *wide[i] = mx_byte_reader_u64(&field);
        }
        if (field.failed) return fail(archive, "an entry's Zip64 sizes are missing");
        if (id == EXTRA_UNICODE_PATH && size > 5) *name = mx_bytes(field.bytes.data + 5, size - 5);
    }
    return true;
}

// Many writers use UTF-8 without setting the flag for it. The format's own default is code page 437.
static char *decode_name(const MxArchive *archive, MxBytes raw) {
    char name[MX_ARCHIVE_MAX_NAME_SIZE * MXI_MAX_UTF8_BYTES_PER_BYTE + 1] = "";
    if (raw.size == 0 || raw.size > MX_ARCHIVE_MAX_NAME_SIZE || memchr(raw.data, 0, raw.size)) {
        mx_error_set_at(archive->path, 0, "an entry's name is empty, has a zero byte, or is over the limit of %d bytes",
                        MX_ARCHIVE_MAX_NAME_SIZE);
        return NULL;
    }
    if (mx_text_is_utf8((MxText){(const char *)raw.data, raw.size})) {
        memcpy(name, raw.data, raw.size);
    } else if (mxi_convert_to_utf8(raw, "CP437", name) < 0) {
        mx_error_set_at(archive->path, 0, "the name \"%.*s\" is not UTF-8; zip the files again with UTF-8 names",
                        (int)raw.size, (const char *)raw.data);
        return NULL;
    }
    char *clean = mx_path_join("", name);
    if (!clean) fail(archive, mx_error());
    return clean;
}

static bool leads_out(const char *name) {
    MxText first;
    mx_text_split(mx_text(name), '/', &first, NULL);
    return first.size == 0 || mx_text_equals(first, "..") || (first.size >= 2 && first.data[1] == ':');
}

static bool add_entry(MxArchive *archive, MxiZipEntry entry, MxBytes raw_name, bool is_link) {
    if (raw_name.size > 0 && (raw_name.data[raw_name.size - 1] == '/' || raw_name.data[raw_name.size - 1] == '\\'))
        return true;
    char *name = decode_name(archive, raw_name);
    if (!name) return false;
    bool ok = !leads_out(name) || mx_error_set_at(archive->path, 0, "the entry \"%s\" leads out of the archive", name);
    if (ok && is_link) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: \"%s\" is a symbolic link, and is left out", archive->path, name);
    } else if (ok && strncmp(name, "__MACOSX/", 9) != 0) { // the Finder's notes on the other entries
        entry.shown.name = mxi_name_index_add(&archive->names, mx_text(name));
        ok = entry.shown.name || fail(archive, mx_error());
        if (ok) archive->entries[archive->names.count - 1] = entry;
    }
    mx_free(name);
    return ok;
}

static bool read_header(MxArchive *archive, MxByteReader *reader, const Directory *directory) {
    MxiZipEntry entry = {0};
    bool is_header = take_signature(reader, "PK\1\2");
    mx_byte_reader_u32(reader); // versions
    entry.flags = mx_byte_reader_u16(reader);
    entry.method = mx_byte_reader_u16(reader);
    mx_byte_reader_u32(reader); // time
    entry.crc = mx_byte_reader_u32(reader);
    entry.packed_size = mx_byte_reader_u32(reader);
    entry.shown.size = mx_byte_reader_u32(reader);
    size_t name_size = mx_byte_reader_u16(reader), extra_size = mx_byte_reader_u16(reader);
    size_t comment_size = mx_byte_reader_u16(reader);
    mx_byte_reader_u32(reader); // disk, and whether it is text
    bool is_link = (mx_byte_reader_u32(reader) >> 16 & UNIX_FILE_TYPE_MASK) == UNIX_SYMBOLIC_LINK;
    entry.offset = mx_byte_reader_u32(reader);
    MxBytes name = mx_byte_reader_bytes(reader, name_size), extra = mx_byte_reader_bytes(reader, extra_size);
    mx_byte_reader_bytes(reader, comment_size);
    if (!is_header || reader->failed) return fail(archive, "the list of entries is damaged");
    if (!read_extra_fields(archive, extra, &entry, &name)) return false;
    if (entry.offset > directory->offset) return fail(archive, "an entry lies outside the file");
    entry.offset += directory->shift;
    return add_entry(archive, entry, name, is_link);
}

static int compare_offsets(const void *left, const void *right) {
    const MxiZipEntry *a = *(MxiZipEntry *const *)left, *b = *(MxiZipEntry *const *)right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset) : (a > b) - (a < b);
}

// Entries that share their bytes are how a small archive is made to hold terabytes.
static bool set_limits(MxArchive *archive, uint64_t end) {
    int count = archive->names.count;
    MxiZipEntry **in_order = mx_alloc((size_t)count, sizeof(MxiZipEntry *));
    if (!in_order) return fail(archive, mx_error());
    for (int i = 0; i < count; i++) in_order[i] = &archive->entries[i];
    qsort(in_order, (size_t)count, sizeof(MxiZipEntry *), compare_offsets);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        MxiZipEntry *entry = in_order[i];
        entry->limit = i + 1 < count ? in_order[i + 1]->offset : end;
        uint64_t room = entry->limit - entry->offset;
        ok = (room >= MXI_ZIP_LOCAL_HEADER_SIZE && entry->packed_size <= room - MXI_ZIP_LOCAL_HEADER_SIZE) ||
             mx_error_set_at(archive->path, 0, "the entry \"%s\" overlaps what follows it", entry->shown.name);
    }
    mx_free(in_order);
    return ok;
}

bool mxi_archive_read_directory(MxArchive *archive) {
    Directory directory = {0};
    if (!find_directory(archive, &directory)) return false;
    if (directory.count > directory.size / HEADER_SIZE) return fail(archive, "the list of entries is damaged");
    uint64_t start = directory.offset + directory.shift;
    archive->entries = mx_alloc((size_t)directory.count, sizeof *archive->entries);
    uint8_t *bytes = archive->entries ? mx_alloc((size_t)directory.size, 1) : NULL;
    if (!bytes) return fail(archive, mx_error());
    MxByteReader reader = mx_byte_reader(mx_bytes(bytes, (size_t)directory.size), archive->path);
    bool ok = mxi_archive_fetch(archive, start, bytes, (size_t)directory.size);
    for (uint64_t i = 0; ok && i < directory.count; i++) ok = read_header(archive, &reader, &directory);
    if (ok && mx_byte_reader_remaining(&reader) >= HEADER_SIZE && take_signature(&reader, "PK\1\2"))
        ok = fail(archive, "the list has more entries than it declares");
    mx_free(bytes);
    mxi_name_index_sort(&archive->names);
    return ok && set_limits(archive, start);
}
