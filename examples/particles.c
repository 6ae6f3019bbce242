// A bonfire, fireworks and a trail behind the pointer. How they look is all in night.particles.
#include <manx/manx.h>
#include <manx/particles.h>

static const float ROCKET_SECONDS = 0.7f;

typedef struct {
    MxParticleSystem *particles;
    MxParticleRenderer *renderer;
    MxRandom random;
    MxVec3 pointer;
    float until_rocket;
} Night;

static bool load(MxGame *game, void *user) {
    Night *night = user;
    MxParticleEffect *effect = mx_content_load_particle_effect(mx_game_content(game), "night");
    if (!effect) return false;
    night->particles = mx_particle_system_create(effect, mx_game_seed(game));
    night->renderer = mx_particle_renderer_create(mx_game_device(game));
    night->random = mx_random(mx_game_seed(game));
    return night->particles && night->renderer &&
           mx_particle_system_burst(night->particles, "star", (MxParticleSource){.position = {400, 190, 0}});
}

static void unload(MxGame *game, void *user) {
    Night *night = user;
    mx_particle_system_destroy(night->particles);
    mx_particle_renderer_destroy(night->renderer);
}

static void launch(Night *night) {
    static const MxColor COLORS[] = {
        {255, 90, 90, 255}, {255, 200, 80, 255}, {90, 255, 150, 255}, {150, 140, 255, 255}};
    MxParticleSource rocket = {.color = COLORS[mx_random_int(&night->random, 0, MX_COUNT_OF(COLORS))]};
    rocket.position.x = mx_random_float(&night->random, 100, 700);
    rocket.position.y = mx_random_float(&night->random, 90, 220);
    mx_particle_system_burst(night->particles, "rocket", rocket);
    night->until_rocket = ROCKET_SECONDS;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Night *night = user;
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    mx_particle_system_update(night->particles, time.elapsed);
    mx_particle_system_emit(night->particles, "fire", (MxParticleSource){.position = {400, 440, 0}});
    night->until_rocket -= time.elapsed;
    if (night->until_rocket <= 0) launch(night);

    MxVec3 pointer = mx_vec3_from_vec2(mx_game_mouse(game)->position, 0);
    MxVec3 moved = mx_vec3_subtract(pointer, night->pointer);
    if (mx_vec3_length(moved) > 0 && time.elapsed > 0) {
        MxParticleSource wand = {.position = pointer, .velocity = mx_vec3_scale(moved, 1 / time.elapsed)};
        mx_particle_system_emit(night->particles, "wand", wand);
    }
    night->pointer = pointer;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Night *night = user;
    mx_device_clear(mx_game_device(game), mx_color_from_rgb(8, 9, 24));
    mx_particle_renderer_draw_2d(night->renderer, night->particles, MX_MATRIX_IDENTITY);
}

int main(int argc, char **argv) {
    static Night night;
    MxGameDesc desc = {
        .title = "Particles",
        .description = "A bonfire and fireworks from one text file. Move the pointer for a trail. Escape quits.",
        .portable_math = true,
        .mouse_visible = true,
        .hot_reload = true,
        .user = &night,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
