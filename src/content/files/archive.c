// Opening a zip archive, and expanding its entries.
#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/files/archive.h"

#include "content/files/inflate.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#define ZLIB_CONST

enum {
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    FLAG_ENCRYPTED = 1,
    BEST_DEFLATE_RATIO = 1032,
    READ_STEP = 1 << 18, // bytes
};

bool mx_archive_is_recognized(MxBytes file) {
    return mx_bytes_starts_with(file, "PK\3\4") || mx_bytes_starts_with(file, "PK\5\6");
}

bool mxi_archive_fetch(const MxArchive *archive, uint64_t offset, void *buffer, size_t size) {
    if (offset > archive->size || size > archive->size - offset)
        return mx_error_set_at(archive->path, 0, "byte %" PRIu64 ": truncated", offset);
    if (size == 0) return true;
    if (!archive->memory) return mx_file_read_range(archive->path, offset, buffer, size);
    memcpy(buffer, archive->memory + offset, size);
    return true;
}

// Takes `path`, which is NULL if memory has run out.
static MxArchive *open_archive(char *path, const char *name, const uint8_t *memory, uint64_t size) {
    MxArchive *archive = path ? mx_alloc(1, sizeof *archive) : NULL;
    if (!archive) {
        mx_free(path);
        mx_error_set_at(name, 0, "%s", mx_error());
        return NULL;
    }
    *archive = (MxArchive){.path = path, .memory = memory, .size = size};
    if (mxi_archive_read_directory(archive)) return archive;
    mx_archive_destroy(archive);
    return NULL;
}

MxArchive *mx_archive_open(const char *path) {
    if (!MX_NOT_NULL(path)) return NULL;
    MxFileInfo info;
    if (mx_file_exists(path, &info)) return open_archive(mx_path_absolute(path), path, NULL, info.size);
    mx_error_set_at(path, 0, "not found");
    return NULL;
}

MxArchive *mx_archive_open_memory(MxBytes file, const char *name) {
    return MX_NOT_NULL(name) ? open_archive(mx_string_copy(name), name, file.data, file.size) : NULL;
}

void mx_archive_destroy(MxArchive *archive) {
    if (!archive) return;
    mxi_name_index_free(&archive->names);
    mx_free(archive->entries);
    mx_free(archive->path);
    mx_free(archive);
}

int mx_archive_entry_count(const MxArchive *archive) {
    return MX_NOT_NULL(archive) ? archive->names.count : 0;
}

MxArchiveEntry mx_archive_entry(const MxArchive *archive, int index) {
    return index < mx_archive_entry_count(archive) && index >= 0 ? archive->entries[index].shown : (MxArchiveEntry){0};
}

int mx_archive_find(const MxArchive *archive, const char *name) {
    if (!MX_NOT_NULL(archive) || !MX_NOT_NULL(name)) return -1;
    MxiNameMatch match = mxi_name_index_find(&archive->names, mx_text(name));
    return match.exact ? match.exact->order : match.any_case && !match.has_other_spellings ? match.any_case->order : -1;
}

static const char *method_name(int method) {
    switch (method) {
    case 9: return "Deflate64";
    case 12: return "bzip2";
    case 14: return "LZMA";
    case 93: return "Zstandard";
    case 95: return "XZ";
    case 98: return "PPMd";
    default: return "an unknown method";
    }
}

static bool check_entry(const MxiZipEntry *entry, size_t max_size) {
    uint64_t size = entry->shown.size;
    if (entry->flags & FLAG_ENCRYPTED) return mx_error_set("it is encrypted; zip it again without a password");
    if (entry->method != METHOD_STORED && entry->method != METHOD_DEFLATE)
        return mx_error_set("it is compressed with %s; zip it again with Deflate", method_name(entry->method));
    if (max_size > INT_MAX) max_size = INT_MAX;
    if (size > max_size) return mx_error_set("larger than the limit of %zu bytes", max_size);
    if (size > MX_ARCHIVE_BOMB_SIZE && size / MX_ARCHIVE_BOMB_RATIO > entry->packed_size) {
        return mx_error_set("%" PRIu64 " bytes would expand to %" PRIu64 ", beyond the limit of %d times",
                            entry->packed_size, size, MX_ARCHIVE_BOMB_RATIO);
    }
    bool is_possible =
        entry->method == METHOD_STORED ? size == entry->packed_size : size / BEST_DEFLATE_RATIO <= entry->packed_size;
    return is_possible || mx_error_set("damaged: its two sizes do not agree");
}

static bool find_data(const MxArchive *archive, const MxiZipEntry *entry, uint64_t *offset) {
    uint8_t header[MXI_ZIP_LOCAL_HEADER_SIZE];
    if (!mxi_archive_fetch(archive, entry->offset, header, sizeof header)) return false;
    MxByteReader lengths = mx_byte_reader(mx_bytes(header + sizeof header - 4, 4), archive->path);
    *offset = entry->offset + sizeof header + mx_byte_reader_u16(&lengths);
    *offset += mx_byte_reader_u16(&lengths);
    if (memcmp(header, "PK\3\4", 4) != 0) return mx_error_set("damaged: it has no header");
    return *offset + entry->packed_size <= entry->limit || mx_error_set("it overlaps what follows it");
}

// `data` has a byte to spare, by which a stream that goes on beyond its declared size is found out.
static bool expand(const MxArchive *archive, const MxiZipEntry *entry, uint64_t offset, uint8_t *data) {
    z_stream stream = mxi_inflate_stream();
    stream.avail_out = (uInt)entry->shown.size + 1;
    stream.next_out = data;
    uint8_t *input = mx_alloc(entry->packed_size < READ_STEP ? (size_t)entry->packed_size : READ_STEP, 1);
    int status = input ? inflateInit2(&stream, -MAX_WBITS) : Z_MEM_ERROR;
    bool is_read = true;
    for (uint64_t done = 0; is_read && status == Z_OK && stream.avail_out > 0 && done < entry->packed_size;) {
        stream.next_in = input;
        stream.avail_in = entry->packed_size - done < READ_STEP ? (uInt)(entry->packed_size - done) : READ_STEP;
        is_read = mxi_archive_fetch(archive, offset + done, input, stream.avail_in);
        done += stream.avail_in;
        if (is_read) status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    mx_free(input);
    if (!is_read) return false;
    if (status == Z_MEM_ERROR) return mx_error_set("out of memory");
    return (status == Z_STREAM_END && stream.avail_out == 1) ||
           mx_error_set("damaged: it does not expand to the %" PRIu64 " bytes that it declares", entry->shown.size);
}

bool mx_archive_read(const MxArchive *archive, int index, size_t max_size, MxBytes *bytes) {
    if (!MX_NOT_NULL(bytes)) return false;
    *bytes = (MxBytes){0};
    if (!MX_NOT_NULL(archive)) return false;
    if (index < 0 || index >= archive->names.count) return mx_error_misuse("%s has no entry %d", archive->path, index);
    const MxiZipEntry *entry = &archive->entries[index];
    size_t size = (size_t)entry->shown.size;
    uint64_t offset = 0;
    uint8_t *data = check_entry(entry, max_size) && find_data(archive, entry, &offset) ? mx_alloc(size + 1, 1) : NULL;
    bool ok = data && (entry->method == METHOD_STORED ? mxi_archive_fetch(archive, offset, data, size)
                                                      : expand(archive, entry, offset, data));
    if (ok && crc32(0, data, (uInt)size) != entry->crc) ok = mx_error_set("damaged: its CRC is wrong");
    if (ok) {
        *bytes = mx_bytes(data, size);
        return true;
    }
    mx_free(data);
    return mx_error_set("%s/%s: %s", archive->path, entry->shown.name, mx_error());
}

static bool read_named(const char *archive_path, const char *name, size_t max_size, MxBytes *bytes) {
    MxArchive *archive = mx_archive_open(archive_path);
    if (!archive) return false;
    int index = mx_archive_find(archive, name);
    bool ok = index >= 0 ? mx_archive_read(archive, index, max_size, bytes)
                         : mx_error_set("%s/%s: not found", archive_path, name);
    mx_archive_destroy(archive);
    return ok;
}

bool mx_archive_read_path(const char *path, size_t max_size, MxBytes *bytes) {
    if (!MX_NOT_NULL(bytes)) return false;
    *bytes = (MxBytes){0};
    if (!MX_NOT_NULL(path)) return false;
    if (mx_file_exists(path, NULL)) return mx_file_read(path, max_size, bytes);
    char *outer = mx_path_join("", path), *slash;
    if (!outer) return mx_error_set_at(path, 0, "%s", mx_error());
    MxFileInfo info = {.is_directory = true};
    for (slash = outer; info.is_directory && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!mx_file_exists(outer, &info) || info.is_directory) *slash = '/';
    }
    bool ok = slash ? read_named(outer, slash + 1, max_size, bytes) : mx_file_read(path, max_size, bytes);
    mx_free(outer);
    return ok;
}
