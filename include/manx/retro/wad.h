// WAD files: an IWAD with any number of PWADs, PK3 archives and folders on top, seen as one list of named lumps.
#ifndef MANX_RETRO_WAD_H
#define MANX_RETRO_WAD_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

#define MX_WAD_MAX_FILE_SIZE ((size_t)1 << 30)
#define MX_WAD_MAX_LUMPS (1 << 19) // in all the files together

typedef struct MxWad MxWad;

// Lumps in different namespaces may have the same name.
typedef enum MxWadNamespace {
    MX_WAD_NAMESPACE_GLOBAL,
    MX_WAD_NAMESPACE_PATCHES,         // between P_START and P_END
    MX_WAD_NAMESPACE_FLATS,           // between F_START and F_END
    MX_WAD_NAMESPACE_SPRITES,         // between S_START and S_END
    MX_WAD_NAMESPACE_TEXTURES,        // between TX_START and TX_END
    MX_WAD_NAMESPACE_MAPS,            // the markers that name maps
    MX_WAD_NAMESPACE_MAP_DATA,        // the lumps that follow such a marker
    MX_WAD_NAMESPACE_HIGH_RESOLUTION, // between HI_START and HI_END
    MX_WAD_NAMESPACE_COLOR_MAPS,      // between C_START and C_END
} MxWadNamespace;

typedef struct MxWadLump {
    char name[9]; // in upper case
    MxWadNamespace space;
    MxBytes bytes;    // owned by the WAD
    const char *file; // the file that it came from
} MxWadLump;

typedef enum MxWadMapFormat {
    MX_WAD_MAP_FORMAT_DOOM,
    MX_WAD_MAP_FORMAT_HEXEN,
    MX_WAD_MAP_FORMAT_UDMF,
} MxWadMapFormat;

typedef struct MxWadMap {
    char name[9];
    MxWadMapFormat format;
    int first_lump, lump_count; // its data, after the marker
} MxWadMap;

// How many records a map has as it is stored, before any repair.
typedef struct MxWadMapCounts {
    int vertices, lines, sides, sectors, things;
} MxWadMapCounts;

// An empty stack of files. NULL on failure.
MX_API MxWad *mx_wad_create(void);

// A stack of files, from the bottom up. If they have maps but no palette, as a PWAD alone does, and Freedoom is
// installed, that goes under them. NULL on failure.
MX_API MxWad *mx_wad_load(const char *const *paths, int count);

// The path of an IWAD such as "freedoom2.wad" in $DOOMWADDIR or the system's folders; release it with mx_free.
// NULL if it is not installed.
MX_API char *mx_wad_find_installed(const char *file_name);

// Releases the files' bytes. Levels and art that were loaded from them stay valid. NULL is allowed.
MX_API void mx_wad_destroy(MxWad *wad);

// Puts a WAD, a PK3 or a folder laid out as one on top: its lumps and maps replace earlier ones of the same name.
// On failure the WAD is as it was.
MX_API bool mx_wad_add_file(MxWad *wad, const char *path);

// As mx_wad_add_file, from bytes, which are copied. `name` is for messages.
MX_API bool mx_wad_add_bytes(MxWad *wad, MxBytes bytes, const char *name);

// Reads the stack again if one of its files has changed, and returns whether it did. Lumps and maps from before are
// then gone. A file that cannot be read, as one that an editor is still writing, gets a warning and changes nothing.
MX_API bool mx_wad_reload_changed(MxWad *wad);

// Every lump in the order of the directories, replaced ones included. NULL if the index is out of range.
// The pointer lasts until a file is added.
MX_API int mx_wad_lump_count(const MxWad *wad);
MX_API const MxWadLump *mx_wad_lump(const MxWad *wad, int index);

// The topmost lump of that name, in any letter case. NULL if there is none; does not set mx_error().
MX_API const MxWadLump *mx_wad_find_lump(const MxWad *wad, MxWadNamespace space, const char *name);

// The maps in the order of the directories; one that replaces another takes its place. NULL if out of range.
MX_API int mx_wad_map_count(const MxWad *wad);
MX_API const MxWadMap *mx_wad_map(const MxWad *wad, int index);

// The map of that name, in any letter case; for NULL, the first map of the topmost file that has any. NULL, with an
// error, if there is none.
MX_API const MxWadMap *mx_wad_find_map(const MxWad *wad, const char *name);

// Counts a map's records. Fails if it is a text map that cannot be parsed.
MX_API bool mx_wad_count_map(const MxWad *wad, const MxWadMap *map, MxWadMapCounts *counts);

MX_END_DECLS

#endif
