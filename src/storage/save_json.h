// The text of a save file: {"manx_save": 1, "version": 3, "checksum": "1a2b3c4d", "data": {...}}.
#ifndef MANX_SRC_STORAGE_SAVE_JSON_H
#define MANX_SRC_STORAGE_SAVE_JSON_H

#include <manx/storage/save_file.h>

// Release the result with mx_bytes_free. Errors begin with `name`.
bool mxi_save_encode(const MxSaveData *root, const MxSaveFormat *format, const char *name, MxBytes *file);

// Gives the tree as it was stored, not yet migrated, and its version. Errors begin with `name`.
MxSaveStatus mxi_save_decode(MxBytes file, const MxSaveFormat *format, const char *name, MxSaveData **root,
                             int *version);

#endif
