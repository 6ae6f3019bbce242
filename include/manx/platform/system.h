// Where the program is, where its user's files go, and what it runs on. None of this needs a window.
#ifndef MANX_PLATFORM_SYSTEM_H
#define MANX_PLATFORM_SYSTEM_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// The absolute UTF-8 path of the running program, with forward slashes. Release it with mx_free. NULL on failure.
MX_API char *mx_executable_path(void);

// The folder under which programs keep this user's data: $XDG_DATA_HOME or ~/.local/share, %APPDATA% on Windows, and
// ~/Library/Application Support on macOS. It may not exist yet. Release it with mx_free. NULL on failure.
MX_API char *mx_user_data_directory(void);

// The language that the user prefers, such as "de" or "pt-BR"; "" if the system does not say. Release it with mx_free.
// NULL on failure.
MX_API char *mx_preferred_language(void);

// 2 or 3: the SDL that Manx was built with.
MX_API int mx_sdl_major_version(void);

MX_END_DECLS

#endif
