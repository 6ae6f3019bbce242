// Land, trees and a ball in 3D, with no models, effects or lights to set up. Drag to turn, and the wheel zooms.
#include <manx/camera.h>
#include <manx/manx.h>

enum {
    SIDE = 49 // of the grid of heights, which is a unit to a square
};

static MxSolidBatch *solids;
static MxOrbitCamera camera;
static MxMeshData land;
static MxTexture cloud;

static bool load(MxGame *game, void *user) {
    camera = mx_orbit_camera(MX_VEC3_ZERO, 36);
    camera.pitch = 0.45f;
    float heights[SIDE][SIDE];
    MxNoise hills = {.seed = 3, .cell_size = 16, .octaves = 2};
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) heights[z][x] = mx_noise_2d(hills, (float)x, (float)z);

    MxImage puff;
    if (mx_image_create(64, 64, MX_COLOR_TRANSPARENT, &puff) &&
        mx_image_fill_gradient(&puff, MX_GRADIENT_SHAPE_RADIAL, mx_vec2(32, 32), mx_vec2(63, 32), MX_COLOR_WHITE,
                               MX_COLOR_TRANSPARENT))
        cloud = mx_image_create_texture(&puff, mx_game_device(game), false);
    mx_image_free(&puff);
    solids = mx_solid_batch_create(mx_game_device(game));
    return solids && mx_texture_is_valid(cloud) &&
           mx_mesh_data_generate_terrain((const float *)heights, SIDE, SIDE, mx_vec3(SIDE - 1, 6, SIDE - 1), &land);
}

static void unload(MxGame *game, void *user) {
    mx_solid_batch_destroy(solids);
    mx_mesh_data_free(&land);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    const MxMouseState *mouse = mx_game_mouse(game);
    if (mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_LEFT)) mx_orbit_camera_drag(&camera, mouse->movement);
    mx_orbit_camera_zoom(&camera, (float)mouse->wheel_delta);
}

static void draw_tree(MxVec3 root) {
    MxVec3 fork = mx_vec3_add(root, MX_VEC3_UP), top = mx_vec3_add_scaled(root, MX_VEC3_UP, 4);
    mx_solid_batch_draw_cylinder(solids, root, fork, 0.25f, MX_COLOR_SADDLE_BROWN);
    mx_solid_batch_draw_cone(solids, fork, top, 1.1f, MX_COLOR_SEA_GREEN);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxCameraView view = mx_orbit_camera_view(&camera, mx_device_viewport(mx_game_device(game)));
    float height = 7 + 3 * fabsf(mx_math_sin(3 * (float)time.total));
    mx_device_clear(mx_game_device(game), MX_COLOR_CORNFLOWER_BLUE);

    mx_solid_batch_begin(solids, view.view, view.projection);
    mx_solid_batch_draw_mesh_data(solids, &land, MX_MATRIX_IDENTITY, MX_COLOR_YELLOW_GREEN);
    mx_solid_batch_draw_box(solids, mx_vec3(0, 1, 0), mx_vec3(3, 9, 3), MX_COLOR_WHEAT);
    mx_solid_batch_draw_sphere(solids, mx_vec3(0, height, 0), 1.5f, MX_COLOR_TOMATO);
    for (int i = 0; i < land.vertex_count; i += 37)
        if (land.vertices[i].position.y > 0) draw_tree(land.vertices[i].position);
    mx_solid_batch_draw_box(solids, mx_vec3(0, -4, 0), mx_vec3(SIDE - 1, 6, SIDE - 1), mx_color(10, 70, 140, 190));
    for (int i = -1; i <= 1; i++) {
        MxBillboard billboard = {.texture = cloud, .center = {16 * (float)i + 4, 12, -10}, .size = {14, 5}};
        mx_solid_batch_draw_billboard(solids, billboard, MX_COLOR_WHITE);
    }
    mx_solid_batch_end(solids);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {.title = "Solids",
                       .mouse_visible = true,
                       .load_content = load,
                       .unload_content = unload,
                       .update = update,
                       .draw = draw};
    return mx_game_run(&desc, argc, argv);
}
