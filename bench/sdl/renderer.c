// SDL2's Renderer, on OpenGL with batching on. It has two routes: an SDL_RenderCopy for each quad, or one
// SDL_RenderGeometry for all the vertices that the caller has worked out.
#include "peers.h"

enum {
    CIRCLE_SIDES = 32, // which keeps the polygon within a tenth of a pixel of the circle
    JOB_SHIFT = 8,     // a variant is a job above the sprite flags
    SMALL_BATCHES = 1 << JOB_SHIFT,
    GLYPHS = 2 << JOB_SHIFT,
    CIRCLES = 3 << JOB_SHIFT,
};

static SDL_Renderer *renderer;
static SDL_Texture *sprite_sheet, *font_sheet;
static SDL_BlendMode premultiplied;
static int flags;
static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];

// The indices never change, so they are written before any clock starts.
static SDL_Vertex vertices[SPRITE_COUNT * 4];
static int quad_indices[SPRITE_COUNT * 6], circle_indices[CIRCLE_COUNT * (CIRCLE_SIDES - 2) * 3];
static MxVec2 circle_corners[CIRCLE_SIDES];

static void prepare_geometry(void) {
    static const int QUAD[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < MX_COUNT_OF(quad_indices); i++) quad_indices[i] = i / 6 * 4 + QUAD[i % 6];
    for (int i = 0; i < MX_COUNT_OF(circle_indices); i++) {
        int circle = i / 3 / (CIRCLE_SIDES - 2), triangle = i / 3 % (CIRCLE_SIDES - 2);
        circle_indices[i] = circle * CIRCLE_SIDES + (i % 3 ? triangle + i % 3 : 0);
    }
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        float angle = MX_TWO_PI * (float)i / CIRCLE_SIDES;
        circle_corners[i] = mx_vec2(CIRCLE_RADIUS * cosf(angle), CIRCLE_RADIUS * sinf(angle));
    }
}

static SDL_Texture *create_sheet(const MxColor *texels, int size) {
    SDL_Texture *sheet = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size, size);
    bool ok = sheet && SDL_UpdateTexture(sheet, NULL, texels, size * (int)sizeof *texels) == 0 &&
              SDL_SetTextureBlendMode(sheet, premultiplied) == 0;
    return ok ? sheet : NULL;
}

static bool prepare(int variant) {
    flags = variant;
    if (flags & SPRITES_FINISHED) worker_use_real_time();
    workload_prepare();
    prepare_geometry();
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = peer_window(false);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!renderer) return false;
    premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    sprite_sheet = create_sheet(workload.texels, SPRITE_SIZE);
    font_sheet = create_sheet(workload.font_texels, FONT_SHEET_SIZE);
    return sprite_sheet && font_sheet && SDL_SetRenderDrawBlendMode(renderer, premultiplied) == 0;
}

static SDL_Color to_sdl(MxColor color) {
    return (SDL_Color){color.r, color.g, color.b, color.a};
}

static void set_tint(SDL_Texture *sheet, MxColor tint) {
    SDL_SetTextureColorMod(sheet, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(sheet, tint.a);
}

// A parallelogram from its first corner and two sides. `source` is in texture coordinates.
static inline void write_quad(SDL_Vertex *quad, MxVec2 at, MxVec2 across, MxVec2 down, SDL_FRect source, MxColor tint) {
    SDL_Color color = to_sdl(tint);
    float right = source.x + source.w, bottom = source.y + source.h;
    quad[0] = (SDL_Vertex){{at.x, at.y}, color, {source.x, source.y}};
    quad[1] = (SDL_Vertex){{at.x + across.x, at.y + across.y}, color, {right, source.y}};
    quad[2] = (SDL_Vertex){{at.x + down.x, at.y + down.y}, color, {source.x, bottom}};
    quad[3] = (SDL_Vertex){{at.x + across.x + down.x, at.y + across.y + down.y}, color, {right, bottom}};
}

static void copy_sprites(const Sprite *sprites, int count) {
    float origin = flags & SPRITES_ROTATED ? SPRITE_SIZE / 2.0f : 0;
    for (const Sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        SDL_FRect place = {sprite->position.x - origin, sprite->position.y - origin, SPRITE_SIZE, SPRITE_SIZE};
        set_tint(sprite_sheet, sprite->tint);
        if (flags & SPRITES_ROTATED) {
            SDL_RenderCopyExF(renderer, sprite_sheet, NULL, &place, mx_to_degrees(sprite->rotation), NULL,
                              SDL_FLIP_NONE);
        } else {
            SDL_RenderCopyF(renderer, sprite_sheet, NULL, &place);
        }
    }
}

static void send_sprites(const Sprite *sprites, int count) {
    for (int i = 0; i < count; i++) {
        MxVec2 at = sprites[i].position, across = {SPRITE_SIZE, 0}, down = {0, SPRITE_SIZE};
        if (flags & SPRITES_ROTATED) {
            across = mx_vec2(SPRITE_SIZE * cosf(sprites[i].rotation), SPRITE_SIZE * sinf(sprites[i].rotation));
            down = mx_vec2(-across.y, across.x);
            at = mx_vec2(at.x - (across.x + down.x) / 2, at.y - (across.y + down.y) / 2);
        }
        write_quad(&vertices[4 * i], at, across, down, (SDL_FRect){0, 0, 1, 1}, sprites[i].tint);
    }
    SDL_RenderGeometry(renderer, sprite_sheet, vertices, 4 * count, quad_indices, 6 * count);
}

static void draw_sprites(void) {
    (flags & SPRITES_AS_GEOMETRY ? send_sprites : copy_sprites)(workload.sprites, SPRITE_COUNT);
}

static void draw_small_batches(void) {
    for (int i = 0; i < SMALL_BATCH_COUNT; i++) {
        SDL_SetTextureBlendMode(sprite_sheet, i % 2 ? SDL_BLENDMODE_ADD : premultiplied);
        (flags & SPRITES_AS_GEOMETRY ? send_sprites : copy_sprites)(&workload.sprites[i * SMALL_BATCH_SIZE],
                                                                    SMALL_BATCH_SIZE);
    }
}

// SDL2 has no text, so this is the least that a game would write: ASCII, one line, no kerning.
static void draw_strings(void) {
    const float texel = 1.0f / FONT_SHEET_SIZE;
    SDL_Vertex *quad = vertices;
    for (int i = 0; i < STRING_COUNT; i++) {
        MxVec2 pen = workload_string_position(i);
        MxColor tint = workload.sprites[i].tint;
        if (!(flags & SPRITES_AS_GEOMETRY)) set_tint(font_sheet, tint);
        for (const char *character = WORKLOAD_STRING; *character; character++) {
            MxRect glyph = workload.glyphs[*character - FONT_FIRST];
            MxVec2 size = {(float)glyph.width, (float)glyph.height};
            if (flags & SPRITES_AS_GEOMETRY) {
                SDL_FRect source = {(float)glyph.x * texel, (float)glyph.y * texel, size.x * texel, size.y * texel};
                write_quad(quad, pen, mx_vec2(size.x, 0), mx_vec2(0, size.y), source, tint);
                quad += 4;
            } else {
                SDL_RenderCopyF(renderer, font_sheet, &(SDL_Rect){glyph.x, glyph.y, glyph.width, glyph.height},
                                &(SDL_FRect){pen.x, pen.y, size.x, size.y});
            }
            pen.x += size.x;
        }
    }
    if (flags & SPRITES_AS_GEOMETRY)
        SDL_RenderGeometry(renderer, font_sheet, vertices, 4 * GLYPH_COUNT, quad_indices, 6 * GLYPH_COUNT);
}

static void draw_circles(void) {
    SDL_Vertex *vertex = vertices;
    for (const Sprite *sprite = workload.sprites; sprite < workload.sprites + CIRCLE_COUNT; sprite++) {
        for (int i = 0; i < CIRCLE_SIDES; i++) {
            MxVec2 at = mx_vec2_add(sprite->position, circle_corners[i]);
            *vertex++ = (SDL_Vertex){.position = {at.x, at.y}, .color = to_sdl(sprite->tint)};
        }
    }
    SDL_RenderGeometry(renderer, NULL, vertices, CIRCLE_COUNT * CIRCLE_SIDES, circle_indices,
                       MX_COUNT_OF(circle_indices));
}

// Returns how many things a round's cost is divided among.
static int draw(void) {
    static const struct {
        void (*draw)(void);
        int count;
    } JOBS[] = {{draw_sprites, SPRITE_COUNT},
                {draw_small_batches, SMALL_BATCH_COUNT},
                {draw_strings, GLYPH_COUNT},
                {draw_circles, CIRCLE_COUNT}};
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    JOBS[flags >> JOB_SHIFT].draw();
    return JOBS[flags >> JOB_SHIFT].count;
}

static bool read_pixels(int width, int height) {
    return SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, width, height}, SDL_PIXELFORMAT_RGBA32, pixels,
                                4 * width) == 0;
}

static bool run_round(double *cost) {
    if (flags >> JOB_SHIFT == 0) workload_move_sprites();
    double start = worker_now();
    int count = draw();
    bool ok = !(flags & SPRITES_FINISHED) || read_pixels(1, 1);
    SDL_RenderPresent(renderer);
    *cost = (worker_now() - start) / count;
    return ok;
}

// Presenting leaves the picture undefined, so it is drawn again.
static int evidence(float values[MAX_EVIDENCE]) {
    draw();
    return read_pixels(SCREEN_WIDTH, SCREEN_HEIGHT) ? worker_picture(pixels, SCREEN_WIDTH, SCREEN_HEIGHT, false, values)
                                                    : 0;
}

const Contender RENDERER_CONTENDERS[] = {
    {"sdl-copy-sprites", 0, prepare, run_round, evidence},
    {"sdl-copy-rotated", SPRITES_ROTATED, prepare, run_round, evidence},
    {"sdl-copy-finished", SPRITES_FINISHED, prepare, run_round, evidence},
    {"sdl-copy-batches", SMALL_BATCHES, prepare, run_round, evidence},
    {"sdl-copy-glyphs", GLYPHS, prepare, run_round, evidence},
    {"sdl-geometry-sprites", SPRITES_AS_GEOMETRY, prepare, run_round, evidence},
    {"sdl-geometry-rotated", SPRITES_AS_GEOMETRY | SPRITES_ROTATED, prepare, run_round, evidence},
    {"sdl-geometry-finished", SPRITES_AS_GEOMETRY | SPRITES_FINISHED, prepare, run_round, evidence},
    {"sdl-geometry-batches", SPRITES_AS_GEOMETRY | SMALL_BATCHES, prepare, run_round, evidence},
    {"sdl-geometry-glyphs", SPRITES_AS_GEOMETRY | GLYPHS, prepare, run_round, evidence},
    {"sdl-geometry-circles", CIRCLES, prepare, run_round, evidence},
    {0},
};
