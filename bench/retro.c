#include "retro.h"

#include <manx/core.h>
#include <manx/platform.h>
#include <manx/retro.h>

enum {
    MAX_PATH_FILE_SIZE = 16 << 20,
    DOOR_SECONDS = 20
};

#define FRAME_SECONDS (1.0f / 35)

typedef struct Path {
    MxRetroCamera *cameras;
    int count, capacity;
} Path;

static bool parse_path(const char *file, MxText text, Path *path) {
    int line_number = 0;
    for (MxText line, word; mx_text_next_line(&text, &line);) {
        line_number++;
        if (mx_text_trim(line).size == 0) continue;
        float values[4];
        for (int i = 0; i < MX_COUNT_OF(values); i++)
            if (!mx_text_next_word(&line, &word) || !mx_text_parse_float(word, &values[i]))
                return mx_error_set_at(file, line_number, "expected x, y, z and an angle");
        if (!MX_ARRAY_RESERVE(path->cameras, path->capacity, path->count + 1)) return false;
        path->cameras[path->count++] = (MxRetroCamera){
            .position = {values[0], values[1], values[2] + MX_RETRO_EYE_HEIGHT}, .angle = mx_to_radians(values[3])};
    }
    return path->count > 0 || mx_error_set_at(file, 0, "the path is empty");
}

// Sets off every line that opens a door, in a form that leaves it open.
static void open_doors(MxRetroWorld *world, MxRetroLevel *level) {
    enum {
        OPEN_BY_HAND = 31,
        OPEN_BY_TAG = 2
    };
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLineType type;
        if (!mx_retro_doom_line_type(level->lines[i].special, &type) ||
            type.effect.action != MX_RETRO_ACTION_MOVE_CEILING || type.effect.target != MX_RETRO_TARGET_LOWEST_CEILING)
            continue;
        level->lines[i].special = type.trigger == MX_RETRO_TRIGGER_DOOR ? OPEN_BY_HAND : OPEN_BY_TAG;
        mx_retro_world_activate_line(world, i, (MxRetroActor){0});
    }
    for (int i = 0; i < DOOR_SECONDS; i++) mx_retro_world_step(world, 1);
}

static bool fly(MxRetroWorld *world, MxRetroRenderer *renderer, const Path *path, double *milliseconds) {
    double start = mx_clock_now();
    for (int i = 0; i < path->count; i++) {
        if (!mx_retro_world_step(world, FRAME_SECONDS)) return false;
        MxRetroScene scene = mx_retro_world_scene(world);
        const MxRetroFrame *frame = mx_retro_renderer_draw(renderer, &scene, &path->cameras[i]);
        if (!frame) return false;
        if (frame->undrawn_pixels > 0) return mx_error_set("frame %d of the path looks out of the level", i);
    }
    *milliseconds = (mx_clock_now() - start) * 1000 / path->count;
    return true;
}

bool bench_retro_time(const RetroFlight *flight, double *milliseconds) {
    Path path = {0};
    char *text = mx_file_read_text(flight->path, MAX_PATH_FILE_SIZE);
    MxWad *wad = text && parse_path(flight->path, mx_text(text), &path) ? mx_wad_create() : NULL;
    MxRetroLevel *level = wad && mx_wad_add_file(wad, flight->wad) ? mx_retro_level_load(wad, flight->map) : NULL;
    MxRetroArt *art = level ? mx_retro_art_load(wad) : NULL;
    MxRetroWorld *world = art ? mx_retro_world_create(&(MxRetroWorldDesc){.level = level, .art = art}) : NULL;
    MxRetroRendererDesc desc = {.width = flight->width, .height = flight->height, .thread_count = flight->thread_count};
    MxRetroRenderer *renderer = world ? mx_retro_renderer_create(&desc) : NULL;
    if (renderer) open_doors(world, level);
    bool is_timed = renderer && fly(world, renderer, &path, milliseconds);
    mx_retro_renderer_destroy(renderer);
    mx_retro_world_destroy(world);
    mx_retro_art_destroy(art);
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
    mx_free(path.cameras);
    mx_free(text);
    return is_timed;
}
