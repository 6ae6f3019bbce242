// The sprites through SDL2's Renderer, on OpenGL with batching on.
#include "peers.h"

static SDL_Renderer *renderer;
static SDL_Texture *texture;
static int flags;
static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];

static bool prepare(int variant) {
    flags = variant;
    if (flags & SPRITES_FINISHED) worker_use_real_time();
    workload_prepare();
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = peer_window(false);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    texture = renderer ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SPRITE_SIZE,
                                           SPRITE_SIZE)
                       : NULL;
    SDL_BlendMode premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    return texture && SDL_UpdateTexture(texture, NULL, workload.texels, SPRITE_SIZE * sizeof(MxColor)) == 0 &&
           SDL_SetTextureBlendMode(texture, premultiplied) == 0;
}

static void draw(void) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    float origin = flags & SPRITES_ROTATED ? SPRITE_SIZE / 2.0f : 0;
    for (int i = 0; i < SPRITE_COUNT; i++) {
        const Sprite *sprite = &workload.sprites[i];
        SDL_FRect place = {sprite->position.x - origin, sprite->position.y - origin, SPRITE_SIZE, SPRITE_SIZE};
        SDL_SetTextureColorMod(texture, sprite->tint.r, sprite->tint.g, sprite->tint.b);
        SDL_SetTextureAlphaMod(texture, sprite->tint.a);
        if (flags & SPRITES_ROTATED) {
            SDL_RenderCopyExF(renderer, texture, NULL, &place, mx_to_degrees(sprite->rotation), NULL, SDL_FLIP_NONE);
        } else {
            SDL_RenderCopyF(renderer, texture, NULL, &place);
        }
    }
}

static bool read_pixels(int width, int height) {
    return SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, width, height}, SDL_PIXELFORMAT_RGBA32, pixels,
                                4 * width) == 0;
}

static bool sprites_round(double *cost) {
    workload_move_sprites();
    double start = worker_now();
    draw();
    bool ok = !(flags & SPRITES_FINISHED) || read_pixels(1, 1);
    SDL_RenderPresent(renderer);
    *cost = (worker_now() - start) / SPRITE_COUNT;
    return ok;
}

// Presenting leaves the picture undefined, so it is drawn again.
static int evidence(float values[MAX_EVIDENCE]) {
    draw();
    return read_pixels(SCREEN_WIDTH, SCREEN_HEIGHT) ? worker_picture(pixels, SCREEN_WIDTH, SCREEN_HEIGHT, false, values)
                                                    : 0;
}

const Contender RENDERER_CONTENDERS[] = {
    {"sdl-sprites", 0, prepare, sprites_round, evidence},
    {"sdl-rotated", SPRITES_ROTATED, prepare, sprites_round, evidence},
    {"sdl-finished", SPRITES_FINISHED, prepare, sprites_round, evidence},
    {0},
};
