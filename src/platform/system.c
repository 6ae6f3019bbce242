#include <manx/platform/system.h>

#include "platform/sdl.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include "core/posix.h"

enum {
    PATH_CAPACITY = 4096
};

// `path` is zeroed.
static bool read_executable_path(char path[PATH_CAPACITY]) {
#if defined(_WIN32)
    wchar_t wide[PATH_CAPACITY];
    DWORD length = GetModuleFileNameW(NULL, wide, PATH_CAPACITY);
    return length > 0 && length < PATH_CAPACITY &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_CAPACITY, NULL, NULL) > 0;
#elif defined(__APPLE__)
    uint32_t capacity = PATH_CAPACITY;
    return _NSGetExecutablePath(path, &capacity) == 0;
#else
    ssize_t length = readlink("/proc/self/exe", path, PATH_CAPACITY);
    return length > 0 && length < PATH_CAPACITY;
#endif
}

char *mx_executable_path(void) {
    char path[PATH_CAPACITY] = {0};
    if (read_executable_path(path)) return mx_path_join(".", path);
    mx_error_set("cannot find the program's own path");
    return NULL;
}

static char *inside_variable(const char *variable, const char *relative) {
    const char *folder = mxi_getenv(variable);
    if (folder && *folder) return mx_path_join(folder, relative);
    mx_error_set("cannot find the user's data folder: %s is not set", variable);
    return NULL;
}

char *mx_user_data_directory(void) {
#if defined(_WIN32)
    return inside_variable("APPDATA", ".");
#elif defined(__APPLE__)
    return inside_variable("HOME", "Library/Application Support");
#else
    const char *chosen = getenv("XDG_DATA_HOME");
    return chosen && *chosen == '/' ? mx_path_join(chosen, ".") : inside_variable("HOME", ".local/share");
#endif
}

char *mx_preferred_language(void) {
#if MANX_SDL == 2
    SDL_Locale *locales = SDL_GetPreferredLocales();
    const SDL_Locale *first = locales;
#else
    SDL_Locale **locales = SDL_GetPreferredLocales(NULL);
    const SDL_Locale *first = locales ? locales[0] : NULL;
#endif
    const char *language = first && first->language && strlen(first->language) > 1 ? first->language : NULL; // not "C"
    char *tag =
        language && first->country ? mx_string_format("%s-%s", language, first->country) : mx_string_copy(language);
    SDL_free((void *)locales);
    return tag;
}

int mx_sdl_major_version(void) {
    return SDL_MAJOR_VERSION;
}
