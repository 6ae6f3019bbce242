// Walks a box over a Tiled map with the arrow keys.
#include <manx/manx.h>
#include <manx/tilemap.h>

#define SPEED 120.0f
#define ZOOM 2.0f

typedef struct Walk {
    MxTilemap *map;
    MxTilemapRenderer *renderer;
    MxSpriteBatch *batch;
    MxRectF player;
} Walk;

static bool load(MxGame *game, void *user) {
    Walk *walk = user;
    if (mx_game_argument_count(game) != 1) return mx_game_fail_usage(game, "name one map");
    MxContentManager *content = mx_game_content(game);
    const char *name = mx_game_argument(game, 0);
    walk->batch = mx_sprite_batch_create(mx_game_device(game));

    walk->map = mx_content_load_tilemap(content, name);
    if (!walk->map) return false;
    walk->renderer = mx_tilemap_renderer_create(content, walk->map);

    const MxTileLayer *layer;
    const MxTileObject *start = mx_tilemap_find_object(walk->map, "start", &layer);
    MxRectF place = start ? mx_tilemap_object_bounds(walk->map, layer, start) : mx_tilemap_bounds(walk->map);
    walk->player = mx_rectf(mx_rectf_center(place).x, mx_rectf_center(place).y, 10, 10);
    return walk->batch && walk->renderer;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Walk *walk = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    MxVec2 direction = {mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT),
                        mx_keyboard_physical_axis(keys, MX_KEY_UP, MX_KEY_DOWN)};
    MxVec2 motion = mx_vec2_scale(mx_vec2_normalize_safe(direction), SPEED * time.elapsed);

    MxTileMove move = mx_tilemap_move_box(walk->map, walk->player, motion, &(MxTileObstacles){.map_edges = true});
    walk->player.x = move.position.x;
    walk->player.y = move.position.y;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Walk *walk = user;
    MxDevice *device = mx_game_device(game);
    MxViewport screen = mx_device_viewport(device);
    MxVec2 size = {(float)screen.width / ZOOM, (float)screen.height / ZOOM};
    MxVec2 corner = mx_vec2_add_scaled(mx_rectf_center(walk->player), size, -0.5f);
    mx_device_clear(device, MX_COLOR_BLACK);

    MxTilemapView view = {.area = {corner.x, corner.y, size.x, size.y}, .zoom = ZOOM, .time = time.total};
    mx_tilemap_begin(walk->batch, &view);
    mx_tilemap_draw(walk->renderer, walk->batch, &view);
    mx_sprite_batch_draw_part(walk->batch, mx_device_white_texture(device), mx_rectf_min(walk->player),
                              &(MxRect){0, 0, 10, 10}, MX_COLOR_GOLD);
    mx_sprite_batch_end(walk->batch);
}

static void unload(MxGame *game, void *user) {
    mx_tilemap_renderer_destroy(((Walk *)user)->renderer);
}

int main(int argc, char **argv) {
    Walk walk = {0};
    MxGameDesc desc = {
        .usage = "MAP", .user = &walk, .load_content = load, .update = update, .draw = draw, .unload_content = unload};
    return mx_game_run(&desc, argc, argv);
}
