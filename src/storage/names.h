// The rules for names inside a storage device: those of the strictest system, so that saves can move between them.
#ifndef MANX_SRC_STORAGE_NAMES_H
#define MANX_SRC_STORAGE_NAMES_H

#include <manx/core/text.h>

// Why `name` cannot be one part of a path, or NULL if it can.
const char *mxi_storage_name_fault(MxText name);

// A folder name for any title. Release it with mx_free. NULL on failure.
char *mxi_storage_name_from_title(const char *title);

// Whether a name matches a pattern with * and ?, ignoring the case of ASCII letters as XNA does.
bool mxi_storage_name_matches(MxText name, MxText pattern);

// Whether this is the name of the temporary file of a write, and if so the id of the process that made it.
bool mxi_storage_name_writer(MxText name, int *process);

#endif
