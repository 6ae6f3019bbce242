// The stock effects' lights: one highlight worked out for each vertex and for each pixel, and a reflected sky.
#include <manx/manx.h>

enum {
    SKY_SIZE = 64
};

static const MxVec3 HAZE = {0.09f, 0.11f, 0.17f};

typedef struct {
    MxSpriteBatch *sprites;
    MxEffect basic, chrome;
    MxMesh sphere, torus, plinth;
    float angle;
} Gallery;

// A sunset over dark ground. Rows run down each side of the cube, and the top and bottom are plain.
static MxTexture create_sky(MxDevice *device) {
    static MxColor faces[6][SKY_SIZE][SKY_SIZE];
    for (int i = 0; i < 6 * SKY_SIZE * SKY_SIZE; i++) {
        int face = i / (SKY_SIZE * SKY_SIZE), y = i / SKY_SIZE % SKY_SIZE, x = i % SKY_SIZE;
        MxVec3 ray = {2 * ((float)x + 0.5f) / SKY_SIZE - 1, 1 - 2 * ((float)y + 0.5f) / SKY_SIZE, 1};
        if (face == MX_CUBE_MAP_FACE_POSITIVE_Y) ray = mx_vec3(ray.x, 1, ray.y);
        if (face == MX_CUBE_MAP_FACE_NEGATIVE_Y) ray = mx_vec3(ray.x, -1, ray.y);
        float height = mx_vec3_normalize(ray).y;
        faces[face][y][x] =
            height > 0 ? mx_color_lerp(mx_color_from_rgb(255, 214, 160), mx_color_from_rgb(70, 130, 220), sqrtf(height))
                       : mx_color_lerp(mx_color_from_rgb(110, 70, 60), mx_color_from_rgb(20, 22, 34), sqrtf(-height));
    }
    return mx_texture_create(device,
                             &(MxTextureDesc){.kind = MX_TEXTURE_KIND_CUBE, .width = SKY_SIZE, .pixels = faces});
}

static bool load(MxGame *game, void *user) {
    Gallery *gallery = user;
    MxDevice *device = mx_game_device(game);
    gallery->sprites = mx_sprite_batch_create(device);
    gallery->sphere = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_SPHERE, .size.x = 2, .segments = 28});
    gallery->torus =
        mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_TORUS, .size = {2.1f, 0.75f, 0}, .segments = 64});
    gallery->plinth =
        mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CYLINDER, .size = {2.2f, 0.3f, 0}, .segments = 48});

    gallery->basic = mx_basic_effect_create(device);
    mx_effect_enable_default_lighting(gallery->basic);
    mx_effect_set_specular_power(gallery->basic, 60);
    mx_effect_set_fog_enabled(gallery->basic, true);
    mx_effect_set_fog_color(gallery->basic, HAZE);
    mx_effect_set_fog_start(gallery->basic, 9);
    mx_effect_set_fog_end(gallery->basic, 26);

    gallery->chrome = mx_environment_map_effect_create(device);
    mx_effect_enable_default_lighting(gallery->chrome);
    mx_environment_map_effect_set_environment_map(gallery->chrome, create_sky(device));
    mx_environment_map_effect_set_fresnel_factor(gallery->chrome, 0);
    mx_environment_map_effect_set_amount(gallery->chrome, 0.9f);
    return gallery->sprites && mx_mesh_is_valid(gallery->sphere) && mx_mesh_is_valid(gallery->torus) &&
           mx_mesh_is_valid(gallery->plinth) && mx_effect_is_valid(gallery->basic) &&
           mx_texture_is_valid(mx_environment_map_effect_environment_map(gallery->chrome));
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Gallery *gallery = user;
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    gallery->angle += 0.7f * time.elapsed;
    MxDirectionalLight key = mx_effect_directional_light(gallery->basic, 0);
    key.direction = mx_vec3_normalize(mx_vec3(mx_math_cos(gallery->angle), -1, -1));
    mx_effect_set_directional_light(gallery->basic, 0, key);
}

static void draw_at(MxMesh mesh, MxEffect effect, MxVec3 color, MxVec3 position) {
    mx_effect_set_diffuse_color(effect, color);
    mx_mesh_draw(mesh, effect, mx_matrix_create_translation(position));
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    static const char *const CAPTIONS[] = {"Per vertex", "Per pixel", "Environment map"};
    Gallery *gallery = user;
    MxDevice *device = mx_game_device(game);
    MxViewport viewport = mx_device_viewport(device);
    MxMatrix view = mx_matrix_create_look_at(mx_vec3(0, 3, 8.5f), mx_vec3(0, 1.2f, 0), MX_VEC3_UP);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(0.7f, mx_viewport_aspect_ratio(viewport), 1, 50);
    mx_effect_set_view(gallery->basic, view);
    mx_effect_set_projection(gallery->basic, projection);
    mx_effect_set_view(gallery->chrome, view);
    mx_effect_set_projection(gallery->chrome, projection);
    mx_device_clear(device, mx_color_from_vec3(HAZE));
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEFAULT); // the sprite batch turned depth off

    mx_effect_set_prefer_per_pixel_lighting(gallery->basic, false);
    for (int row = 0; row < 6; row++) // plinths that fade into the fog
        for (int column = -1 - row; column <= 1 + row; column++)
            draw_at(gallery->plinth, gallery->basic, mx_vec3(0.3f, 0.33f, 0.42f),
                    mx_vec3(3 * (float)column, -0.15f, -3 * (float)row));
    draw_at(gallery->sphere, gallery->basic, mx_vec3(0.85f, 0.2f, 0.15f), mx_vec3(-3, 1, 0));
    mx_effect_set_prefer_per_pixel_lighting(gallery->basic, true);
    draw_at(gallery->sphere, gallery->basic, mx_vec3(0.1f, 0.55f, 0.6f), mx_vec3(0, 1, 0));
    MxQuat turn = mx_quat_create_from_yaw_pitch_roll(gallery->angle, 1.1f, 0);
    mx_mesh_draw(gallery->torus, gallery->chrome, mx_matrix_compose(MX_VEC3_ONE, turn, mx_vec3(3, 1.1f, 0)));

    mx_sprite_batch_begin(gallery->sprites, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    for (int i = 0; i < MX_COUNT_OF(CAPTIONS); i++) {
        MxVec3 at = mx_viewport_project(viewport, mx_vec3(2.7f * (float)(i - 1), -0.55f, 1.1f), projection, view,
                                        MX_MATRIX_IDENTITY);
        mx_sprite_batch_draw_string_aligned(gallery->sprites, mx_device_default_font(device), CAPTIONS[i],
                                            mx_rect((int)at.x, (int)at.y, 0, 0), MX_COLOR_WHITE, 2,
                                            MX_TEXT_ALIGN_CENTER);
    }
    mx_sprite_batch_end(gallery->sprites);
}

int main(int argc, char **argv) {
    Gallery gallery = {0};
    MxGameDesc desc = {
        .title = "Lighting",
        .description = "Lights, highlights, fog and reflections from the stock effects. Escape quits.",
        .mouse_visible = true,
        .user = &gallery,
        .load_content = load,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
