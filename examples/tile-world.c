// A Tiled world: four maps side by side, each loaded when it first comes into view. Dusk is a layer in the blend mode
// "multiply", and each map's caption is a property of its class, whose default is in the project file.
#include <manx/manx.h>
#include <manx/tilemap.h>

#include <math.h>

#define ZOOM 2.0f
enum {
    MAX_MAPS = 16
};

typedef struct Tour {
    const MxTileWorld *world;
    MxTilemap *maps[MAX_MAPS];
    MxTilemapRenderer *renderers[MAX_MAPS];
    MxSpriteBatch *sprites;
} Tour;

static bool load(MxGame *game, void *user) {
    Tour *self = user;
    self->world = mx_content_load_tile_world(mx_game_content(game), "land");
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    return self->world && self->sprites && (self->world->map_count <= MAX_MAPS || mx_error_set("too many maps"));
}

static void draw_map(MxGame *game, Tour *self, int index, MxTilemapView view) {
    MxContentManager *content = mx_game_content(game);
    if (!self->maps[index]) self->maps[index] = mx_tile_world_load_map(self->world, index, content);
    if (!self->maps[index]) return;
    if (!self->renderers[index]) self->renderers[index] = mx_tilemap_renderer_create(content, self->maps[index]);
    view.origin = mx_rectf_min(self->world->maps[index].bounds);
    mx_tilemap_draw(self->renderers[index], self->sprites, &view);
    const char *caption = mx_tile_properties_string(&self->maps[index]->properties, "caption", "");
    mx_sprite_batch_draw_string(self->sprites, mx_device_default_font(mx_game_device(game)), caption,
                                mx_vec2_add(view.origin, mx_vec2(170, 82)), MX_COLOR_WHITE);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Tour *self = user;
    MxViewport viewport = mx_device_viewport(mx_game_device(game));
    MxVec2 size = {(float)viewport.width / ZOOM, (float)viewport.height / ZOOM};
    float angle = (float)time.total / 3;
    MxVec2 center = {304 + 100 * sinf(angle), 192 + 60 * sinf(2 * angle)};
    MxTilemapView view = {.area = {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y}, .zoom = ZOOM};
    mx_device_clear(mx_game_device(game), MX_COLOR_BLACK);
    mx_tilemap_begin(self->sprites, &view);
    for (int i = -1; (i = mx_tile_world_find_map(self->world, view.area, i + 1)) >= 0;) draw_map(game, self, i, view);
    mx_sprite_batch_end(self->sprites);
}

static void unload(MxGame *game, void *user) {
    Tour *self = user;
    for (int i = 0; i < MAX_MAPS; i++) mx_tilemap_renderer_destroy(self->renderers[i]);
}

int main(int argc, char **argv) {
    Tour self = {0};
    MxGameDesc desc = {
        .title = "Tiled world",
        .description = "The view drifts over four maps that a .world file lays side by side.",
        .user = &self,
        .load_content = load,
        .draw = draw,
        .unload_content = unload,
    };
    return mx_game_run(&desc, argc, argv);
}
