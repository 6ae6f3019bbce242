// The level and its pictures are content/level.wad. Open MAP01 in SLADE or Ultimate Doom Builder, as ZDoom's UDMF,
// while the game runs: each time that you save, the game shows the change.
#include <manx/manx.h>
#include <manx/retro.h>

#include <math.h>

#define WALK_SPEED 240.0f  // map units a second
#define SENSITIVITY 0.003f // radians a pixel
enum {
    GEM = 5000,
    FRAME_HEIGHT = 240,
    WATCH_INTERVAL = 30 // updates between looks at the file
};

typedef struct {
    MxRetroArt *art;
    MxRetroLevel *level;
    MxRetroWorld *world;
} Map;

typedef struct {
    MxWad *wad;
    Map map;
    MxRetroRenderer *renderer;
    MxRetroScreen *screen;
    MxSpriteBatch *sprites;
    int gems;
} Game;

// The WAD's DECORATE lump names these for the editors.
static const MxRetroThingKind THING_KINDS[] = {
    {GEM, "GEMS", "A", .radius = 16, .height = 32, .flags = MX_RETRO_ACTOR_PICK_UP | MX_RETRO_ACTOR_BRIGHT},
};

static void close_map(Map *map) {
    mx_retro_world_destroy(map->world);
    mx_retro_level_destroy(map->level);
    mx_retro_art_destroy(map->art);
}

static MxRetroActorState *player_of(const Map *map) {
    return mx_retro_actor_state(map->world, mx_retro_world_player(map->world));
}

// The player stays in place, unless that is now outside the level.
static void carry_player(const Map *from, Map *to) {
    const MxRetroActorState *player = player_of(from);
    if (!mx_retro_level_contains(to->level, mx_vec3_xy(player->position))) return;
    player_of(to)->angle = player->angle;
    mx_retro_actor_set_position(to->world, mx_retro_world_player(to->world), player->position);
}

// On failure, the map that was open stays.
static bool open_map(MxGame *game, Game *self) {
    Map map = {.art = mx_retro_art_load(self->wad), .level = mx_retro_level_load(self->wad, "MAP01")};
    if (map.art && map.level)
        map.world = mx_retro_world_create(
            &(MxRetroWorldDesc){map.level, map.art, THING_KINDS, MX_COUNT_OF(THING_KINDS), .seed = mx_game_seed(game)});
    if (!map.world) {
        close_map(&map);
        return false;
    }
    if (self->map.world) carry_player(&self->map, &map);
    close_map(&self->map);
    self->map = map;
    self->gems = 0;
    return true;
}

static bool load(MxGame *game, void *user) {
    Game *self = user;
    char *path = mx_content_find_file(mx_game_content(game), "level.wad", NULL);
    self->wad = mx_wad_create();
    bool is_read = path && self->wad && mx_wad_add_file(self->wad, path);
    mx_free(path);
    if (!is_read || !open_map(game, self)) return false;

    self->renderer = mx_retro_renderer_create(NULL);
    self->screen = mx_retro_screen_create(mx_game_device(game));
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    mx_mouse_set_relative(mx_game_input(game), true);
    return self->renderer && self->screen && self->sprites;
}

static void unload(MxGame *game, void *user) {
    Game *self = user;
    mx_retro_screen_destroy(self->screen);
    mx_retro_renderer_destroy(self->renderer);
    close_map(&self->map);
    mx_wad_destroy(self->wad);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_game_update_count(game) % WATCH_INTERVAL == 0 && mx_wad_reload_changed(self->wad) && !open_map(game, self))
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());

    // Angles run anticlockwise from east.
    MxRetroActorState *player = player_of(&self->map);
    player->angle -= mx_game_mouse(game)->movement.x * SENSITIVITY;
    MxVec2 wish = {mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W),
                   mx_keyboard_physical_axis(keys, MX_KEY_D, MX_KEY_A)};
    wish = mx_vec2_transform_normal(mx_vec2_normalize_safe(wish), mx_matrix_create_rotation_z(player->angle));
    player->velocity.x = wish.x * WALK_SPEED;
    player->velocity.y = wish.y * WALK_SPEED;

    MxRetroWorld *world = self->map.world;
    if (mx_keyboard_was_physical_key_pressed(keys, MX_KEY_E)) mx_retro_actor_use(world, mx_retro_world_player(world));
    if (!mx_retro_world_step(world, time.elapsed)) mx_game_fail(game);
    for (MxRetroEvent event; mx_retro_world_next_event(world, &event);)
        self->gems += event.type == MX_RETRO_EVENT_TYPE_PICK_UP;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    float width = ceilf(FRAME_HEIGHT * mx_viewport_aspect_ratio(mx_device_viewport(device)));
    mx_retro_renderer_resize(self->renderer, (int)width, FRAME_HEIGHT);
    MxRetroScene scene = mx_retro_world_scene(self->map.world);
    MxRetroCamera camera = mx_retro_world_camera(self->map.world, mx_retro_world_player(self->map.world));
    if (!mx_retro_screen_draw(self->screen, mx_retro_renderer_draw(self->renderer, &scene, &camera), NULL))
        mx_game_fail(game);

    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw_format(self->sprites, mx_device_default_font(device), mx_vec2(16, 16), MX_COLOR_WHITE, 2,
                                "Gems: %d", self->gems);
    mx_sprite_batch_end(self->sprites);
}

// What the replay test checks.
static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "gems", ((const Game *)user)->gems);
}

int main(int argc, char **argv) {
    Game self = {0};
    MxGameDesc desc = {
        .description = "WASD walks, the mouse turns, E opens doors, and Escape quits.",
        .allow_user_resizing = true,
        .portable_math = true, // recordings replay to the same bits on every platform
        .user = &self,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
