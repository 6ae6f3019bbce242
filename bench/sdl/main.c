// manx-bench-sdl: the peers of manx-bench that are written on SDL2.
#include "peers.h"

#include <stdio.h>
#include <unistd.h>

SDL_Window *peer_window(bool is_core) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    if (is_core) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    }
    return SDL_CreateWindow("peer", 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_OPENGL);
}

int main(int argc, char **argv) {
    const Contender *contender = NULL;
    if (argc == 3 && strcmp(argv[1], "--worker") == 0) {
        contender = worker_find(RENDERER_CONTENDERS, argv[2]);
        if (!contender) contender = worker_find(RAW_GL_CONTENDERS, argv[2]);
    }
    if (!contender && (argc != 2 || strcmp(argv[1], "--start") != 0)) {
        bool is_help = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("usage: manx-bench-sdl --start | --worker NAME\nA part of manx-bench, which runs it.\n",
              is_help ? stdout : stderr);
        return is_help ? 0 : 2;
    }
    bool ok = contender ? worker_serve(contender) : raw_gl_first_frame() && worker_report_started();
    if (!ok) fprintf(stderr, "%s: %s\n", argv[argc - 1], SDL_GetError());
    _exit(ok ? 0 : 1);
}
