// Per-user files, saved games and settings. See docs/storage.md.
#ifndef MANX_STORAGE_H
#define MANX_STORAGE_H

#include <manx/storage/save_data.h>
#include <manx/storage/save_file.h>
#include <manx/storage/storage_container.h>
#include <manx/storage/storage_device.h>

#endif
