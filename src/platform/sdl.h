// SDL3's API, from SDL3 itself or from the shim over SDL2.
#ifndef MANX_SRC_PLATFORM_SDL_H
#define MANX_SRC_PLATFORM_SDL_H

#if MANX_SDL == 3
#include <SDL3/SDL.h>
#else
#include "platform/sdl2_shim.h"
#endif

#endif
