// What a game could learn from a storage device, for a recording to carry and its replay to put back.
#ifndef MANX_SRC_STORAGE_SNAPSHOT_H
#define MANX_SRC_STORAGE_SNAPSHOT_H

#include "storage/storage_device.h"

// Tells `witness` now of each folder in the containers, and of each file as if it were empty. It hears of a file again,
// with its bytes, when that is first read. False if anything could not be listed.
bool mxi_storage_watch(MxStorageDevice *storage, MxiStorageWitness *witness, void *user);

// Call it before reading the file that is at `full_path` on disk.
void mxi_storage_note_read(MxStorageDevice *storage, const char *full_path);

// Makes the file or folder that a witness was told of.
bool mxi_storage_put(MxStorageDevice *storage, const char *path, const MxBytes *file);

#endif
