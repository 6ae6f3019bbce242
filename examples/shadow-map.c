// Shadows: the scene is drawn from the sun into a floating-point render target, and then from the camera.
#include <manx/manx.h>

enum {
    MAP_SIZE = 768,
    PILLAR_COUNT = 9
};

typedef struct {
    MxEffect effect;
    MxTexture shadow_map;
    MxMesh ground, pillar, ball, ring;
    float sun_angle;
} Henge;

static bool load(MxGame *game, void *user) {
    Henge *henge = user;
    MxDevice *device = mx_game_device(game);
    MxRenderTargetDesc map = {.width = MAP_SIZE,
                              .height = MAP_SIZE,
                              .format = MX_SURFACE_FORMAT_SINGLE,
                              .depth_format = MX_DEPTH_FORMAT_DEPTH24};
    henge->shadow_map = mx_render_target_create(device, &map);
    henge->ground =
        mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CYLINDER, .size = {14, 0.5f, 0}, .segments = 96});
    henge->pillar = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CUBE, .size = {0.8f, 2.2f, 0.5f}});
    henge->ball = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_SPHERE, .size.x = 1.1f});
    henge->ring =
        mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_TORUS, .size = {3, 0.4f, 0}, .segments = 48});
    henge->effect = mx_content_load_effect(mx_game_content(game), "shadow");
    return mx_effect_is_valid(henge->effect) && mx_texture_is_valid(henge->shadow_map) &&
           mx_mesh_is_valid(henge->ground) && mx_mesh_is_valid(henge->pillar) && mx_mesh_is_valid(henge->ball) &&
           mx_mesh_is_valid(henge->ring);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Henge *henge = user;
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    henge->sun_angle +=
        1.5f * mx_keyboard_physical_axis(mx_game_keyboard(game), MX_KEY_RIGHT, MX_KEY_LEFT) * time.elapsed;
}

static void draw_part(MxEffect effect, MxMesh mesh, MxVec3 tint, MxQuat rotation, MxVec3 position) {
    mx_effect_parameter_set_vec3(effect, "Tint", tint);
    mx_mesh_draw(mesh, effect, mx_matrix_compose(MX_VEC3_ONE, rotation, position));
}

static void draw_casters(const Henge *henge, float seconds) {
    for (int i = 0; i < PILLAR_COUNT; i++) {
        float angle = 2 * MX_PI * ((float)i + 0.5f) / PILLAR_COUNT;
        draw_part(henge->effect, henge->pillar, mx_vec3(0.93f, 0.9f, 0.86f),
                  mx_quat_create_from_yaw_pitch_roll(angle, 0, 0),
                  mx_vec3(4.2f * mx_math_sin(angle), 1.1f, 4.2f * mx_math_cos(angle)));
    }
    MxVec3 centre = {0, 1.9f + 0.2f * mx_math_sin(2 * seconds), 0};
    draw_part(henge->effect, henge->ball, mx_vec3(0.95f, 0.3f, 0.22f), MX_QUAT_IDENTITY, centre);
    draw_part(henge->effect, henge->ring, mx_vec3(0.15f, 0.65f, 0.75f),
              mx_quat_create_from_yaw_pitch_roll(0.5f + seconds, 1, 0), centre);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    const Henge *henge = user;
    MxDevice *device = mx_game_device(game);
    MxEffect effect = henge->effect;
    MxVec3 to_sun =
        mx_vec3_normalize(mx_vec3(mx_math_cos(henge->sun_angle + 0.5f), 0.9f, mx_math_sin(henge->sun_angle + 0.5f)));
    MxMatrix sun_view = mx_matrix_create_look_at(mx_vec3_scale(to_sun, 10), MX_VEC3_ZERO, MX_VEC3_UP);
    mx_effect_parameter_set_vec3(effect, "ToSun", to_sun);
    mx_effect_parameter_set_matrix(effect, "SunViewProjection",
                                   mx_matrix_multiply(sun_view, mx_matrix_create_orthographic(11, 11, 1, 20)));

    mx_device_set_render_target(device, henge->shadow_map);
    mx_device_clear(device, MX_COLOR_WHITE);
    mx_effect_set_current_technique(effect, "Depth");
    draw_casters(henge, (float)time.total);

    mx_device_set_render_target(device, MX_NO_TEXTURE);
    mx_device_clear(device, mx_color_from_rgb(126, 168, 208));
    float aspect_ratio = mx_viewport_aspect_ratio(mx_device_viewport(device));
    mx_effect_set_current_technique(effect, "Lit");
    mx_effect_set_view(effect, mx_matrix_create_look_at(mx_vec3(0, 8, 13), mx_vec3(0, -0.5f, 0), MX_VEC3_UP));
    mx_effect_set_projection(effect, mx_matrix_create_perspective_field_of_view(0.65f, aspect_ratio, 1, 50));
    mx_effect_parameter_set_texture(effect, "ShadowMap", henge->shadow_map);
    draw_casters(henge, (float)time.total);
    draw_part(effect, henge->ground, mx_vec3(0.88f, 0.78f, 0.6f), MX_QUAT_IDENTITY, mx_vec3(0, -0.25f, 0));
}

int main(int argc, char **argv) {
    Henge henge = {0};
    MxGameDesc desc = {
        .title = "Shadow map",
        .description = "The left and right arrows move the sun; Escape quits.",
        .mouse_visible = true,
        .user = &henge,
        .load_content = load,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
