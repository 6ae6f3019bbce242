#include "definitions.h"
#include "stage.h"

#include <manx/content/texture_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>
#include <manx/rpg/scene.h>

#include <math.h>

enum {
    FIRST_CAPACITY = 1024 // sprites, so that scrolling into a wood does not allocate
};

struct MxRpgScene {
    MxContentManager *content;
    const MxRpgData *data;
    MxTexture *textures;   // one for each record
    MxTileSprite *sprites; // the second half is room for sorting
    int count, capacity;
    MxTilemapRenderer *renderer;
    uint64_t stage_id; // of the renderer's map
};

static bool load_sheet(MxRpgScene *scene, const MxSpriteSheet *sheet, MxTexture *texture) {
    *texture = mx_content_load_texture(scene->content, sheet->image);
    if (!mx_texture_is_valid(*texture)) return mxi_error_place(sheet->record->file, sheet->record->line);
    int count = mx_texture_width(*texture) / sheet->frame_width * (mx_texture_height(*texture) / sheet->frame_height),
        last = 0;
    for (int i = 0; i < sheet->clip_count; i++) {
        for (int j = 0; j < sheet->clips[i].frame_count; j++) last = mx_max_int(last, sheet->clips[i].frames[j]);
    }
    return last < count || mx_error_set_at(sheet->record->file, sheet->record->line,
                                           "the sheet uses frame %d, but its image has %d frames", last, count);
}

MxRpgScene *mx_rpg_scene_create(MxContentManager *content, const MxRpgData *data) {
    MxRpgScene *scene = mx_alloc(1, sizeof *scene);
    if (!scene) return NULL;
    *scene = (MxRpgScene){.content = content, .data = content ? data : NULL};
    int count = mx_rpg_data_record_count(scene->data);
    scene->textures = mx_alloc((size_t)count, sizeof *scene->textures);
    bool ok = scene->textures && MX_ARRAY_RESERVE(scene->sprites, scene->capacity, 2 * FIRST_CAPACITY);
    for (int i = 0; ok && i < count; i++) {
        const Entry *entry = &data->entries[i];
        if (mx_text_equals(mx_text(entry->record.kind), "sheet"))
            ok = load_sheet(scene, entry->definition, &scene->textures[i]);
    }
    if (ok) return scene;
    mx_rpg_scene_destroy(scene);
    return NULL;
}

void mx_rpg_scene_destroy(MxRpgScene *scene) {
    if (!scene) return;
    mx_tilemap_renderer_destroy(scene->renderer);
    mx_free(scene->textures);
    mx_free(scene->sprites);
    mx_free(scene);
}

bool mx_rpg_scene_sprite(const MxRpgScene *scene, const MxSpriteAnimator *animator, MxVec2 position,
                         MxTileSprite *sprite) {
    if (!MX_NOT_NULL(scene) || !MX_NOT_NULL(animator)) return false;
    const MxSpriteSheet *sheet = animator->sheet;
    if (!sheet || mx_rpg_data_sheet(scene->data, sheet->id) != sheet) return false;
    MxTexture texture = scene->textures[(const Entry *)sheet->record - scene->data->entries];
    int frame = mx_sprite_animator_frame(animator),
        columns = mx_max_int(mx_texture_width(texture) / sheet->frame_width, 1);
    *sprite = (MxTileSprite){
        .texture = texture,
        .source = {frame % columns * sheet->frame_width, frame / columns * sheet->frame_height, sheet->frame_width,
                   sheet->frame_height},
        .position = position,
        .origin = {animator->flip ? (float)sheet->frame_width - sheet->origin.x : sheet->origin.x, sheet->origin.y},
        .scale = {1, 1},
        .effects = animator->flip ? MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY : MX_SPRITE_EFFECTS_NONE,
        .color = MX_COLOR_WHITE,
        .foot = position.y,
    };
    return true;
}

bool mx_rpg_scene_add(MxRpgScene *scene, const MxTileSprite *sprite) {
    if (!MX_NOT_NULL(scene) || !MX_NOT_NULL(sprite)) return false;
    MxTileSprite copy = *sprite; // it may be one of those that are about to move
    if (!MX_ARRAY_RESERVE(scene->sprites, scene->capacity, 2 * (scene->count + 1))) return false;
    scene->sprites[scene->count++] = copy;
    return true;
}

static void add_sprite(const MxTileSprite *sprite, void *scene) {
    mx_rpg_scene_add(scene, sprite);
}

void mx_rpg_scene_add_layer(MxRpgScene *scene, MxTilemapRenderer *renderer, const MxTileLayer *layer,
                            const MxTilemapView *view) {
    if (!MX_NOT_NULL(scene)) return;
    mx_tilemap_visit_layer(renderer, layer, view, add_sprite, scene);
}

const MxTileSprite *mx_rpg_scene_take_sorted(MxRpgScene *scene, int *count) {
    if (!MX_NOT_NULL(count)) return NULL;
    *count = 0;
    if (!MX_NOT_NULL(scene)) return NULL;
    int total = *count = scene->count;
    MxTileSprite *from = scene->sprites, *to = from + total;
    for (int run = 1; run < total; run *= 2) {
        for (int start = 0; start < total; start += 2 * run) {
            int middle = mx_min_int(start + run, total), end = mx_min_int(middle + run, total);
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool takes_right = left == middle || (right < end && from[right].foot < from[left].foot);
                to[i] = from[takes_right ? right++ : left++];
            }
        }
        MxTileSprite *sorted = to;
        to = from;
        from = sorted;
    }
    scene->count = 0;
    return from;
}

void mx_rpg_scene_draw(MxRpgScene *scene, MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(scene) || !MX_NOT_NULL(batch)) return;
    int count;
    const MxTileSprite *sprites = mx_rpg_scene_take_sorted(scene, &count);
    for (int i = 0; i < count; i++) mx_tile_sprite_draw(&sprites[i], batch);
}

static void add_entity(MxRpgScene *scene, const MxRpgEntity *entity, const MxTilemapView *view) {
    MxTileSprite sprite;
    if (!entity->is_present || !mx_rpg_scene_sprite(scene, &entity->animator, entity->walker.position, &sprite)) return;
    float zoom = view->zoom > 0 ? view->zoom : 1;
    MxVec2 corner = mx_vec2_scale(mx_vec2_subtract(sprite.position, sprite.origin), zoom);
    sprite.position =
        mx_vec2_add_scaled(sprite.origin, mx_vec2(floorf(corner.x + 0.5f), floorf(corner.y + 0.5f)), 1 / zoom);
    sprite.color = entity->color;
    sprite.object = entity->object;
    mx_rpg_scene_add(scene, &sprite);
}

static bool is_sorted(const MxTileLayer *layer) {
    return layer->kind != MX_TILE_LAYER_KIND_GROUP &&
           mx_tile_properties_bool(&layer->properties, "sorted", layer->kind == MX_TILE_LAYER_KIND_OBJECTS);
}

bool mx_rpg_scene_draw_world(MxRpgScene *scene, MxSpriteBatch *batch, MxRpgWorld *world, const MxTilemapView *view) {
    if (!MX_NOT_NULL(scene) || !MX_NOT_NULL(batch) || !MX_NOT_NULL(world) || !MX_NOT_NULL(view)) return false;
    const MxTilemap *map = world->stage->map;
    if (scene->stage_id != world->stage->id) {
        mx_tilemap_renderer_destroy(scene->renderer);
        scene->renderer = map ? mx_tilemap_renderer_create(scene->content, map) : NULL;
        scene->stage_id = scene->renderer ? world->stage->id : 0;
    }
    if (!map || !scene->renderer) {
        scene->count = 0;
        return map ? false : mx_error_misuse("mx_rpg_scene_draw_world: no map has been entered");
    }
    int top = map->layer_count;
    while (top > 0 && !is_sorted(&map->layers[top - 1])) top--;
    if (top == 0) top = map->layer_count;
    for (int i = 0; i < top; i++) {
        if (is_sorted(&map->layers[i])) {
            mx_rpg_scene_add_layer(scene, scene->renderer, &map->layers[i], view);
        } else {
            mx_tilemap_draw_layer(scene->renderer, batch, &map->layers[i], view);
        }
    }
    for (int i = 0; i < world->stage->actor_count; i++) add_entity(scene, &world->stage->actors[i].entity, view);
    add_entity(scene, &world->player, view);
    mx_rpg_scene_draw(scene, batch);
    for (int i = top; i < map->layer_count; i++) mx_tilemap_draw_layer(scene->renderer, batch, &map->layers[i], view);
    return true;
}
