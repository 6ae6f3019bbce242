#define MXI_SHIM_SOURCE
#include "platform/sdl2_shim.h"

#include <string.h>

SDL_DisplayID *mxi_shim_get_displays(int *count) {
    int found = SDL_GetNumVideoDisplays();
    SDL_DisplayID *displays = found > 0 ? SDL_calloc((size_t)found, sizeof *displays) : NULL;
    *count = displays ? found : 0;
    for (int i = 0; i < *count; i++) displays[i] = (SDL_DisplayID)i + 1;
    return displays;
}

static MxiShimDisplayMode convert_mode(SDL_DisplayMode mode) {
    return (MxiShimDisplayMode){mode.w, mode.h, 1, (float)mode.refresh_rate};
}

const MxiShimDisplayMode *mxi_shim_get_current_display_mode(SDL_DisplayID display) {
    static MxiShimDisplayMode current;
    SDL_DisplayMode mode;
    if (SDL_GetCurrentDisplayMode((int)display - 1, &mode) != 0) return NULL;
    current = convert_mode(mode);
    return &current;
}

// As in SDL3, one block holds the pointers and what they point to.
MxiShimDisplayMode **mxi_shim_get_fullscreen_display_modes(SDL_DisplayID display, int *count) {
    int found = SDL_GetNumDisplayModes((int)display - 1);
    size_t each = sizeof(MxiShimDisplayMode *) + sizeof(MxiShimDisplayMode);
    MxiShimDisplayMode **list = found > 0 ? SDL_calloc((size_t)found, each) : NULL;
    *count = list ? found : 0;
    for (int i = 0; i < *count; i++) {
        SDL_DisplayMode mode = {0};
        SDL_GetDisplayMode((int)display - 1, i, &mode);
        list[i] = (MxiShimDisplayMode *)(list + found) + i;
        *list[i] = convert_mode(mode);
    }
    return list;
}

void mxi_shim_delay_ns(Uint64 nanoseconds) {
    const Uint64 per_millisecond = 1000000;
    SDL_Delay((Uint32)((nanoseconds + per_millisecond - 1) / per_millisecond));
}

SDL_FunctionPointer mxi_shim_gl_get_proc_address(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    SDL_FunctionPointer function;
    memcpy(&function, &address, sizeof function);
    return function;
}
