// A flying camera over a grid of lines.
#include <manx/camera.h>
#include <manx/manx.h>

enum {
    GRID_EXTENT = 10,
    GRID_LINES = 2 * (2 * GRID_EXTENT + 1)
};

typedef struct {
    MxFirstPersonCamera camera;
    MxEffect effect;
    MxVertexPositionColor grid[2 * GRID_LINES];
} Flight;

static bool load(MxGame *game, void *user) {
    Flight *flight = user;
    flight->camera = mx_first_person_camera(mx_vec3(0, 2, 5));
    flight->camera.is_flying = true;
    flight->camera.speed = 8;
    flight->camera.lens.field_of_view = mx_to_radians(60);
    mx_mouse_set_relative(mx_game_input(game), true);

    MxVertexPositionColor *next = flight->grid;
    for (int i = -GRID_EXTENT; i <= GRID_EXTENT; i++) {
        MxColor plain = i % 5 == 0 ? MX_COLOR_LIGHT_GRAY : MX_COLOR_SLATE_GRAY;
        MxColor along_x = i == 0 ? MX_COLOR_TOMATO : plain;
        MxColor along_z = i == 0 ? MX_COLOR_DEEP_SKY_BLUE : plain;
        *next++ = (MxVertexPositionColor){{-GRID_EXTENT, 0, (float)i}, along_x};
        *next++ = (MxVertexPositionColor){{GRID_EXTENT, 0, (float)i}, along_x};
        *next++ = (MxVertexPositionColor){{(float)i, 0, -GRID_EXTENT}, along_z};
        *next++ = (MxVertexPositionColor){{(float)i, 0, GRID_EXTENT}, along_z};
    }

    flight->effect = mx_basic_effect_create(mx_game_device(game));
    if (!mx_effect_is_valid(flight->effect)) return false;
    mx_effect_set_vertex_color_enabled(flight->effect, true);
    return true;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Flight *flight = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    const MxMouseState *mouse = mx_game_mouse(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE))
        mx_mouse_set_relative(mx_game_input(game), !mouse->is_relative);
    if (mouse->is_relative) mx_first_person_camera_look(&flight->camera, mouse->movement);

    MxVec3 fly = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                  mx_keyboard_physical_axis(keys, MX_KEY_Q, MX_KEY_E),
                  mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W)};
    mx_first_person_camera_move(&flight->camera, fly, time.elapsed);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Flight *flight = user;
    MxDevice *device = mx_game_device(game);
    MxCameraView view = mx_first_person_camera_view(&flight->camera, mx_device_viewport(device));
    mx_device_clear(device, mx_color(18, 22, 34, 255));
    mx_effect_set_view(flight->effect, view.view);
    mx_effect_set_projection(flight->effect, view.projection);
    mx_effect_apply(flight->effect);
    mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_LINE_LIST, flight->grid, GRID_LINES,
                                   &MX_VERTEX_POSITION_COLOR);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const MxFirstPersonCamera *camera = &((const Flight *)user)->camera;
    mx_json_write_floats(json, "position", (float[]){camera->position.x, camera->position.y, camera->position.z}, 3);
    mx_json_write_float(json, "yaw", camera->yaw);
    mx_json_write_float(json, "pitch", camera->pitch);
    mx_json_write_bool(json, "mouse_captured", mx_game_mouse(game)->is_relative);
}

int main(int argc, char **argv) {
    Flight flight = {0};
    MxGameDesc desc = {
        .title = "Camera",
        .description = "WASD flies, Q sinks, E rises, the mouse looks, and Escape frees or recaptures the mouse.",
        .width = 800,
        .height = 600,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &flight,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
