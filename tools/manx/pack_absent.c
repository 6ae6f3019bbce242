// In place of pack.c, on a system that cannot run the scripts which build Manx for other platforms.
#include <manx/core.h>

#include "tool.h"

bool tool_pack(const char *folder, const char *target) {
    return mx_error_set("manx: pack runs on Linux or in WSL. Here, build the target that manx_pack_game adds");
}

bool tool_has_terminal(void) {
    return false;
}
