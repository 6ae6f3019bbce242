// The contenders that use SDL2 or OpenGL directly. Each list ends with a zeroed one.
#ifndef MANX_BENCH_SDL_PEERS_H
#define MANX_BENCH_SDL_PEERS_H

#include "worker.h"
#include "workload.h"

#include <SDL.h>

extern const Contender RENDERER_CONTENDERS[], RAW_GL_CONTENDERS[];

// An 800x600 window that needs no display, for OpenGL 3.3 core if `is_core`. NULL on failure, with SDL_GetError() set.
SDL_Window *peer_window(bool is_core);

// Opens an OpenGL window, clears it, and waits until that is done.
bool raw_gl_first_frame(void);

#endif
