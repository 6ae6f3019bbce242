// What the decoders of lumps share.
#ifndef MANX_KITS_RETRO_WAD_H
#define MANX_KITS_RETRO_WAD_H

#include <manx/core/text.h>
#include <manx/retro/wad.h>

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

#endif
