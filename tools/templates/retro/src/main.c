#include <manx/manx.h>
#include <manx/retro.h>

#include <math.h>

#define WALK_SPEED 240.0f  // map units a second
#define SENSITIVITY 0.003f // radians a pixel
enum {
    GEM = 5000,
    FRAME_HEIGHT = 240
};

typedef struct {
    MxRetroArt *art;
    MxRetroLevel *level;
    MxRetroWorld *world;
    MxRetroRenderer *renderer;
    MxRetroScreen *screen;
    MxSpriteBatch *sprites;
    int gems;
} Game;

static const MxRetroThingKind THING_KINDS[] = {
    {GEM, "GEMS", "A", .radius = 16, .height = 32, .flags = MX_RETRO_ACTOR_PICK_UP | MX_RETRO_ACTOR_BRIGHT},
};

static bool add_picture(MxGame *game, Game *self, MxRetroPictureKind kind, const char *name, const char *file) {
    char *path = mx_content_find_file(mx_game_content(game), file, NULL);
    bool added = path && mx_retro_art_add_file(self->art, kind, name, path);
    mx_free(path);
    return added;
}

static bool add_room(MxRetroLevel *level, const MxVec2 *corners, int count, float floor, float ceiling, int light) {
    MxRetroSectorDesc room = {corners,
                              count,
                              floor,
                              ceiling,
                              light,
                              .floor_texture = "FLOOR",
                              .ceiling_texture = "FLOOR",
                              .wall_texture = "WALL"};
    return mx_retro_level_add_sector(level, &room) >= 0;
}

static bool add_thing(MxRetroLevel *level, int type, float x, float y) {
    return mx_retro_level_add_thing(level, &(MxRetroThing){.position = {x, y}, .type = type}) >= 0;
}

// Rooms that share an edge are joined there. mx_retro_level_load takes a map from a WAD instead.
static bool build_level(MxRetroLevel *level) {
    const MxVec2 hall[] = {{0, -128}, {256, -128}, {256, 128}, {0, 128}};
    const MxVec2 passage[] = {{256, -48}, {384, -48}, {384, 48}, {256, 48}};
    const MxVec2 vault[] = {{384, -64}, {512, -192}, {704, -128}, {704, 128}, {512, 192}, {384, 64}};
    return add_room(level, hall, MX_COUNT_OF(hall), 0, 128, 208) &&
           add_room(level, passage, MX_COUNT_OF(passage), 16, 104, 160) &&
           add_room(level, vault, MX_COUNT_OF(vault), 0, 192, 240) && add_thing(level, MX_RETRO_PLAYER_START, 32, 0) &&
           add_thing(level, GEM, 176, 0) && add_thing(level, GEM, 600, 0) && add_thing(level, GEM, 560, 128) &&
           mx_retro_level_finish(level);
}

static bool load(MxGame *game, void *user) {
    Game *self = user;
    self->art = mx_retro_art_create(NULL);
    self->level = mx_retro_level_create("first");
    if (!self->art || !self->level || !build_level(self->level) ||
        !add_picture(game, self, MX_RETRO_PICTURE_KIND_TEXTURE, "WALL", "wall.png") ||
        !add_picture(game, self, MX_RETRO_PICTURE_KIND_FLAT, "FLOOR", "floor.png") ||
        !add_picture(game, self, MX_RETRO_PICTURE_KIND_SPRITE, "GEMSA0", "gem.png"))
        return false;

    self->world = mx_retro_world_create(
        &(MxRetroWorldDesc){self->level, self->art, THING_KINDS, MX_COUNT_OF(THING_KINDS), .seed = mx_game_seed(game)});
    self->renderer = mx_retro_renderer_create(NULL);
    self->screen = mx_retro_screen_create(mx_game_device(game));
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    mx_mouse_set_relative(mx_game_input(game), true);
    return self->world && self->renderer && self->screen && self->sprites;
}

static void unload(MxGame *game, void *user) {
    Game *self = user;
    mx_retro_screen_destroy(self->screen);
    mx_retro_renderer_destroy(self->renderer);
    mx_retro_world_destroy(self->world);
    mx_retro_level_destroy(self->level);
    mx_retro_art_destroy(self->art);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);

    // Angles run anticlockwise from east.
    MxRetroActorState *player = mx_retro_actor_state(self->world, mx_retro_world_player(self->world));
    player->angle -= mx_game_mouse(game)->movement.x * SENSITIVITY;
    MxVec2 wish = {mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W),
                   mx_keyboard_physical_axis(keys, MX_KEY_D, MX_KEY_A)};
    wish = mx_vec2_transform_normal(mx_vec2_normalize_safe(wish), mx_matrix_create_rotation_z(player->angle));
    player->velocity.x = wish.x * WALK_SPEED;
    player->velocity.y = wish.y * WALK_SPEED;

    if (!mx_retro_world_step(self->world, time.elapsed)) mx_game_fail(game);
    for (MxRetroEvent event; mx_retro_world_next_event(self->world, &event);)
        self->gems += event.type == MX_RETRO_EVENT_TYPE_PICK_UP;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    float width = ceilf(FRAME_HEIGHT * mx_viewport_aspect_ratio(mx_device_viewport(device)));
    mx_retro_renderer_resize(self->renderer, (int)width, FRAME_HEIGHT);
    MxRetroScene scene = mx_retro_world_scene(self->world);
    MxRetroCamera camera = mx_retro_world_camera(self->world, mx_retro_world_player(self->world));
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
        .description = "WASD walks, the mouse turns, and Escape quits.",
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
