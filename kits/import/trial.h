// Trying a file in a forked child before reading it for real.
#ifndef MANX_KITS_IMPORT_TRIAL_H
#define MANX_KITS_IMPORT_TRIAL_H

#include <manx/content/asset_type.h>

// False if `function` would crash or run away on this file. Always true on Windows.
bool mxi_import_survives(void (*function)(const MxAssetSource *source), const MxAssetSource *source);

#endif
