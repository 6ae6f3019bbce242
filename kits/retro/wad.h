// What the decoders of lumps share.
#ifndef MANX_KITS_RETRO_WAD_H
#define MANX_KITS_RETRO_WAD_H

#include <manx/core/error.h>
#include <manx/core/text.h>
#include <manx/retro/wad.h>

#include <string.h>

enum {
    DIRECTORY_ENTRY_SIZE = 16
};

static inline bool is_global_lump(const MxWadLump *lump, const char *name) {
    return lump->space == MX_WAD_NAMESPACE_GLOBAL && strcmp(lump->name, name) == 0;
}

// Tells that failure from a damaged lump, after which the rest can still be read.
static inline bool mxi_retro_ran_out_of_memory(void) {
    return strstr(mx_error(), "out of memory") != NULL;
}

// Reads a name that is stored in eight bytes. The text may have a zero byte and rubbish after its end.
static inline MxText read_lump_name(MxByteReader *reader) {
    MxBytes bytes = mx_byte_reader_bytes(reader, 8);
    return (MxText){(const char *)bytes.data, bytes.size};
}

// "file: NAME", to begin a message about a lump or a map. A long path keeps its end.
typedef struct Place {
    char string[400];
} Place;

Place mxi_wad_place(const char *file, const char *name);

// One of a map's lumps, or NULL.
const MxWadLump *mxi_wad_map_lump(const MxWad *wad, const MxWadMap *map, const char *name);

// Reads a WAD's directory into a growing array, after its first `first` lumps.
bool mxi_wad_read_directory(MxBytes bytes, const char *name, MxWadLump **lumps, int first, int *capacity, int *count);

// These make the bytes of a WAD; release them with mx_bytes_free.
bool mxi_wad_from_archive(MxBytes zip, const char *name, MxBytes *wad);
bool mxi_wad_from_folder(const char *path, MxBytes *wad);

// A number that changes when a file, or any in a folder, does. 0 if it cannot be read.
uint64_t mxi_wad_stamp(const char *path);

#endif
