// Stage 6 of docs/tutorials/retro-engine.md: the retro kit walks a level that is built in code, with PNG textures.
#include <manx/manx.h>
#include <manx/retro.h>

#include <math.h>

#define WALK_SPEED 200.0f
#define TURN_SPEED 2.5f

enum {
    PLAIN_DOOR = 1
}; // Doom's line type

typedef struct Walk {
    MxRetroArt *art;
    MxRetroLevel *level;
    MxRetroWorld *world;
    MxRetroRenderer *renderer;
    MxRetroScreen *screen;
} Walk;

static bool load_art(MxRetroArt *art, const MxContentManager *content) {
    static const char *const names[] = {"frieze", "kerb", "door", "tiles", "coffers"};
    bool is_loaded = true;
    for (int i = 0; i < MX_COUNT_OF(names) && is_loaded; i++) {
        char *path = mx_content_find_file(content, names[i], (const char *[]){".png", NULL});
        is_loaded = path && mx_retro_art_add_file(art, MX_RETRO_PICTURE_KIND_TEXTURE, names[i], path);
        mx_free(path);
    }
    return is_loaded;
}

static bool build_level(MxRetroLevel *level) {
    const MxVec2 hall[] = {{-192, -192}, {-256, 128}, {-128, 256}, {128, 256}, {256, 128}, {192, -192}};
    const MxVec2 dais[] = {{-64, 64}, {-96, 112}, {-64, 160}, {64, 160}, {96, 112}, {64, 64}};
    const MxVec2 door[] = {{-64, 256}, {-64, 272}, {64, 272}, {64, 256}};
    const MxVec2 cell[] = {{-96, 272}, {-96, 448}, {96, 448}, {96, 272}};
    const MxRetroSectorDesc sectors[] = {
        {hall, 6, .ceiling = 128, .light = 176, "tiles", "coffers", "frieze"},
        {dais, 6, .floor = 16, .ceiling = 160, .light = 224, "tiles", "coffers", "kerb"},
        {cell, 4, .ceiling = 128, .light = 208, "tiles", "coffers", "frieze"},
        {door, 4, .ceiling = 0, .light = 176, "tiles", "kerb", "door"},
    };
    for (int i = 0; i < MX_COUNT_OF(sectors); i++)
        if (mx_retro_level_add_sector(level, &sectors[i]) < 0) return false;
    mx_retro_level_nearest_line(level, mx_vec2(0, 256))->special = PLAIN_DOOR;
    mx_retro_level_nearest_line(level, mx_vec2(0, 272))->special = PLAIN_DOOR;
    MxRetroThing start = {.position = {0, -96}, .angle = MX_PI_OVER_2, .type = MX_RETRO_PLAYER_START};
    return mx_retro_level_add_thing(level, &start) >= 0 && mx_retro_level_finish(level);
}

static bool load(MxGame *game, void *user) {
    Walk *walk = user;
    walk->art = mx_retro_art_create(NULL);
    walk->level = mx_retro_level_create("hall");
    if (!walk->art || !walk->level || !load_art(walk->art, mx_game_content(game)) || !build_level(walk->level))
        return false;
    walk->world = mx_retro_world_create(&(MxRetroWorldDesc){.level = walk->level, .art = walk->art});
    walk->renderer = mx_retro_renderer_create(&(MxRetroRendererDesc){.width = 800, .height = 480});
    walk->screen = mx_retro_screen_create(mx_game_device(game));
    return walk->world && walk->renderer && walk->screen;
}

static void unload(MxGame *game, void *user) {
    Walk *walk = user;
    mx_retro_screen_destroy(walk->screen);
    mx_retro_renderer_destroy(walk->renderer);
    mx_retro_world_destroy(walk->world);
    mx_retro_level_destroy(walk->level);
    mx_retro_art_destroy(walk->art);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Walk *walk = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    MxRetroActor player = mx_retro_world_player(walk->world);
    MxRetroActorState *state = mx_retro_actor_state(walk->world, player);
    state->angle += mx_keyboard_physical_axis(keys, MX_KEY_RIGHT, MX_KEY_LEFT) * TURN_SPEED * time.elapsed;
    float speed = mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W) * WALK_SPEED;
    state->velocity = mx_vec3(mx_math_cos(state->angle) * speed, mx_math_sin(state->angle) * speed, state->velocity.z);
    if (mx_keyboard_was_physical_key_pressed(keys, MX_KEY_E)) mx_retro_actor_use(walk->world, player);
    mx_retro_world_step(walk->world, time.elapsed);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Walk *walk = user;
    MxRetroScene scene = mx_retro_world_scene(walk->world);
    MxRetroCamera camera = mx_retro_world_camera(walk->world, mx_retro_world_player(walk->world));
    mx_retro_screen_draw(walk->screen, mx_retro_renderer_draw(walk->renderer, &scene, &camera), NULL);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Walk *walk = user;
    MxVec3 position = mx_retro_actor_state(walk->world, mx_retro_world_player(walk->world))->position;
    mx_json_write_floats(json, "position", (float[]){position.x, position.y, position.z}, 3);
}

int main(int argc, char **argv) {
    Walk walk = {0};
    MxGameDesc desc = {
        .title = "A level in code",
        .description = "W and S walk, the left and right arrows turn, E opens the door, and Escape quits.",
        .mouse_visible = true,
        .portable_math = true,
        .user = &walk,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
