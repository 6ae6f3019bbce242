// Drawing and loading tile maps of different sizes. A contender's variant is its map's side, in cells.
#include "contenders.h"
#include "workload.h"

#include <manx/content.h>
#include <manx/core.h>
#include <manx/tilemap.h>

#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    LARGE_SIDE = 4096,
    TENTH_SIDE = 1295, // a tenth of the cells
    SMALL_SIDE = 64,   // every map repeats the same tiles at this interval
    TILE_SIZE = 16,
    SHEET_SIZE = 128,
    TILE_KINDS = 64,
    FRAMES_A_ROUND = 50,
};

static int side;
static MxTilemapRenderer *renderer;
static MxSpriteBatch *batch;

static int tile_at(int cell) {
    int x = cell % side % SMALL_SIDE, y = cell / side % SMALL_SIDE;
    return (x * x + 7 * y * y + x * y) % TILE_KINDS;
}

// A sheet of noise, as an uncompressed TGA file.
static bool add_sheet(MxContentManager *content) {
    enum {
        HEADER_SIZE = 18
    };
    static uint8_t file[HEADER_SIZE + SHEET_SIZE * SHEET_SIZE * 3] = {
        [2] = 2, [12] = SHEET_SIZE, [14] = SHEET_SIZE, [16] = 24};
    for (size_t i = HEADER_SIZE; i < sizeof file; i++) file[i] = (uint8_t)workload_random(0, 255);
    return mx_content_add_file(content, "sheet.tga", (MxBytes){file, sizeof file});
}

static bool prepare_drawing(int variant) {
    side = variant;
    int *tiles = drawing_device() ? mx_alloc((size_t)side * (size_t)side, sizeof *tiles) : NULL;
    if (!tiles) return false;
    for (int i = 0; i < side * side; i++) tiles[i] = tile_at(i);
    MxTilemap *map = mx_tilemap_create(&(MxTilemapDesc){.width = side,
                                                        .height = side,
                                                        .tile_width = TILE_SIZE,
                                                        .tile_height = TILE_SIZE,
                                                        .tiles = tiles,
                                                        .image = "sheet.tga"});
    mx_free(tiles);
    MxContentManager *content = map ? mx_content_create(&(MxContentDesc){.device = drawing_device()}) : NULL;
    renderer = content && add_sheet(content) ? mx_tilemap_renderer_create(content, map) : NULL;
    batch = renderer ? mx_sprite_batch_create(drawing_device()) : NULL;
    return batch != NULL;
}

// Scrolls by a few pixels a frame, from somewhere new each round.
static bool drawing_round(double *cost) {
    float repeats = (float)side / SMALL_SIDE, period = SMALL_SIDE * TILE_SIZE;
    float x = floorf(workload_random(0, repeats)) * period, y = floorf(workload_random(0, repeats)) * period;
    bool ok = true;
    double start = worker_now();
    for (int frame = 0; ok && frame < FRAMES_A_ROUND; frame++) {
        MxTilemapView view = {.area =
                                  mx_rectf(x + 4 * (float)frame, y + 3 * (float)frame, SCREEN_WIDTH, SCREEN_HEIGHT)};
        mx_device_clear(drawing_device(), MX_COLOR_BLACK);
        mx_tilemap_begin(batch, &view);
        mx_tilemap_draw(renderer, batch, &view);
        ok = mx_sprite_batch_end(batch) && mx_device_present(drawing_device());
    }
    *cost = (worker_now() - start) / 1e3 / FRAMES_A_ROUND;
    return ok;
}

static MxBytes tmx;

// A TMX file in Tiled's default layer format, CSV.
static bool prepare_loading(int variant) {
#ifdef __GLIBC__
    // Left to adapt, malloc would keep the small map's pages from round to round but not the large one's. This makes
    // every round a first load for both.
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
    side = variant;
    size_t capacity = 4 * (size_t)side * (size_t)side + 1024;
    char *text = mx_alloc(capacity, 1);
    if (!text) return false;
    char *end =
        text +
        snprintf(
            text, capacity,
            "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"16\" tileheight=\"16\">"
            "<tileset firstgid=\"1\" name=\"sheet\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"64\" columns=\"8\">"
            "<image source=\"sheet.tga\" width=\"128\" height=\"128\"/></tileset>"
            "<layer name=\"ground\" width=\"%d\" height=\"%d\"><data encoding=\"csv\">",
            side, side, side, side);
    for (int i = 0; i < side * side; i++) {
        int gid = tile_at(i) + 1;
        if (i > 0) *end++ = ',';
        if (i % side == 0) *end++ = '\n';
        if (gid >= 10) *end++ = (char)('0' + gid / 10);
        *end++ = (char)('0' + gid % 10);
    }
    end += snprintf(end, capacity - (size_t)(end - text), "\n</data></layer></map>\n");
    tmx = (MxBytes){(const uint8_t *)text, (size_t)(end - text)};
    return true;
}

static bool loading_round(double *cost) {
    double start = worker_now();
    MxTilemap *map = mx_tilemap_decode(tmx, "bench.tmx", NULL, NULL);
    *cost = (worker_now() - start) / 1e6;
    bool ok = map != NULL;
    mx_tilemap_destroy(map);
    return ok;
}

static double megabytes_before;

static bool prepare_weighing(int variant) {
    megabytes_before = worker_peak_megabytes();
    return prepare_loading(variant);
}

// What the file and one load of it add to the peak.
static bool weighing_round(double *cost) {
    bool ok = loading_round(cost);
    *cost = worker_peak_megabytes() - megabytes_before;
    return ok;
}

const Contender TILEMAP_CONTENDERS[] = {
    {"map-large", LARGE_SIDE, prepare_drawing, drawing_round, drawing_evidence},
    {"map-small", SMALL_SIDE, prepare_drawing, drawing_round, drawing_evidence},
    {"load-large", LARGE_SIDE, prepare_loading, loading_round, NULL},
    {"load-tenth", TENTH_SIDE, prepare_loading, loading_round, NULL},
    {"weigh-large", LARGE_SIDE, prepare_weighing, weighing_round, NULL},
    {"weigh-tenth", TENTH_SIDE, prepare_weighing, weighing_round, NULL},
    {0},
};
