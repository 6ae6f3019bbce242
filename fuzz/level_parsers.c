#include <manx/content/content_manager.h>
#include <manx/retro.h>
#include <manx/tilemap.h>

#include "parsers.h"
#include "sim/world.h"

#define FILE_SEPARATOR '\f'
#define PLAYED_STEPS 3
#define TRIED_LINES 24
#define STEP_SECONDS 0.5f

// After a map come the files that it may name, each as a form feed, a line with its name, and its text.
static bool read_attached_file(const char *name, MxBytes *bytes, void *user) {
    for (MxText rest = *(const MxText *)user, file, heading; rest.size > 0;) {
        mx_text_split(rest, FILE_SEPARATOR, &file, &rest);
        mx_text_split(file, '\n', &heading, &file);
        if (!mx_text_equals(heading, name)) continue;
        *bytes = mx_bytes(file.data, file.size);
        return true;
    }
    return mx_error_set("\"%s\" not found", name);
}

bool parse_tiled(MxBytes bytes) {
    MxText text, attached;
    mx_text_split((MxText){(const char *)bytes.data, bytes.size}, FILE_SEPARATOR, &text, &attached);
    bool has_project = read_attached_file("project", &(MxBytes){0}, &attached);
    mx_error_clear();
    MxTilemapFiles files = {read_attached_file, &attached, has_project ? "project" : NULL};
    MxTilemap *map = mx_tilemap_decode_with(mx_bytes(text.data, text.size), "input", &files);
    if (!map) return false;
    mx_tilemap_bounds(map);
    MxPoint cell = mx_tilemap_cell_at(map, mx_vec2(20, 20));
    mx_tilemap_cell_bounds(map, cell.x, cell.y);
    for (int index = 0; index < map->layer_count; index++) {
        const MxTileLayer *layer = &map->layers[index];
        mx_tile_layer_effective_style(layer);
        for (int i = 0; i < layer->object_count; i++) mx_tilemap_object_bounds(map, layer, &layer->objects[i]);
    }
    mx_tilemap_move_box(map, (MxRectF){1, 1, 6, 6}, mx_vec2(40, 30), NULL);
    mx_tilemap_walk_box(map, (MxRectF){1, 1, 6, 6}, mx_vec2(12, 1), true, 4, NULL);
    mx_tilemap_destroy(map);
    return true;
}

bool parse_tiled_world(MxBytes bytes) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = "/no such folder"});
    bool ok = content && mx_content_add_file(content, "ow-p0012-n-3.tmx", (MxBytes){0});
    const MxTileWorld *world =
        ok ? mx_content_load_memory(content, &MX_ASSET_TILE_WORLD, "input", bytes, NULL).pointer : NULL;
    if (world) mx_tile_world_find_map(world, mx_rectf(0, 0, 100, 100), 0);
    mx_content_destroy(content);
    return world != NULL;
}

// Sets off the lines' specials, walks, and draws a small picture after each step.
static bool play(MxRetroWorld *world, MxRetroRenderer *renderer, const MxRetroLevel *level) {
    MxRetroActor player = mx_retro_world_player(world);
    for (int step = 0; step < PLAYED_STEPS; step++) {
        for (int line = step; line < mx_min_int(level->line_count, TRIED_LINES); line += PLAYED_STEPS)
            mx_retro_world_activate_line(world, line, player);
        if (step < level->thing_count) mx_retro_world_raise_boss_death(world, level->things[step].type);
        mx_retro_actor_move(world, player, mx_vec2(50, 0));
        if (!mx_retro_world_step(world, STEP_SECONDS)) return false;
        MxRetroScene scene = mx_retro_world_scene(world);
        MxRetroCamera camera = mx_retro_world_camera(world, player);
        camera.angle += MX_TWO_PI * (float)step / PLAYED_STEPS;
        if (!mx_retro_renderer_draw(renderer, &scene, &camera)) return false;
    }
    return true;
}

// Takes the level, which may be NULL after a failure.
static bool use_level(MxRetroLevel *level, const MxRetroArt *art) {
    MxRetroWorld *world =
        level ? mx_retro_world_create(&(MxRetroWorldDesc){.level = level, .art = art, .has_hazards_and_secrets = true})
              : NULL;
    MxRetroRenderer *renderer =
        world ? mx_retro_renderer_create(&(MxRetroRendererDesc){.width = 32, .height = 24, .thread_count = 1}) : NULL;
    bool played = renderer && play(world, renderer, level);
    mx_retro_renderer_destroy(renderer);
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
    return played;
}

bool parse_wad(MxBytes bytes) {
    MxWad *wad = mx_wad_create();
    bool parsed = wad && mx_wad_add_bytes(wad, bytes, "input");
    MxRetroArt *art = NULL;
    if (parsed && mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "PLAYPAL"))
        parsed = (art = mx_retro_art_load(wad)) != NULL;
    if (parsed && mx_wad_map_count(wad) > 0) {
        MxWadMapCounts counts;
        parsed = mx_wad_count_map(wad, mx_wad_map(wad, 0), &counts) &&
                 mx_wad_list_ignored(wad, mx_wad_map(wad, 0), NULL, 0) >= 0 &&
                 use_level(mx_retro_level_load(wad, mx_wad_map(wad, 0)->name), art ? art : fixtures.art);
    }
    mx_retro_art_destroy(art);
    mx_wad_destroy(wad);
    return parsed;
}

bool parse_udmf(MxBytes bytes) {
    return use_level(mx_retro_level_decode_udmf(bytes, "input"), fixtures.art);
}

bool parse_fps_level(MxBytes bytes) {
    Level *level = level_parse(bytes, "input");
    World *world = level ? world_create(level, FIRST_LOADOUT, 0) : NULL;
    bool parsed = world != NULL;
    for (int step = 0; parsed && step < PLAYED_STEPS; step++) world_step(world, (Command){0}, 1.0f / 60);
    world_destroy(world);
    level_destroy(level);
    return parsed;
}
