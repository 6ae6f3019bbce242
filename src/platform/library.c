#include "platform/library.h"

#include <manx/core/error.h>

#include "platform/sdl.h"

#include <string.h>

MxiAnyFunction *mxi_library_function(const char *file_name, const char *function_name) {
    void *library = SDL_LoadObject(file_name);
    MxiAnyFunction *function = NULL;
#if MANX_SDL == 3
    if (library) function = SDL_LoadFunction(library, function_name);
#else
    void *address = library ? SDL_LoadFunction(library, function_name) : NULL;
    memcpy(&function, &address, sizeof function);
#endif
    if (!function) mx_error_set("%s", SDL_GetError());
    return function;
}
