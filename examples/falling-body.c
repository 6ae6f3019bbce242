// A body under gravity and drag, which walks, jumps, and turns about its own three axes.
#include <manx/manx.h>

#include <math.h>

#define GRAVITY 9.8f
#define VELOCITY_KEPT_EACH_SECOND 0.9f
#define WALK_SPEED 5.0f
#define JUMP_SPEED 6.0f
#define TURN_SPEED MX_PI_OVER_2
enum {
    GROUND_EXTENT = 40
};

typedef struct {
    MxVec3 position, velocity;
    MxQuat rotation;
    MxEffect effect;
} Body;

static bool load(MxGame *game, void *user) {
    Body *body = user;
    body->effect = mx_basic_effect_create(mx_game_device(game));
    return mx_effect_is_valid(body->effect);
}

// One turn about the sum of the axes is the same at any frame rate, and normalising stops rounding from building up.
static void turn(Body *body, MxVec3 pitch_yaw_roll, float seconds) {
    if (mx_vec3_length(pitch_yaw_roll) == 0) return;
    MxQuat step = mx_quat_create_from_axis_angle(mx_vec3_normalize(pitch_yaw_roll), TURN_SPEED * seconds);
    body->rotation = mx_quat_normalize(mx_quat_concatenate(step, body->rotation));
}

// The exact motion under gravity and drag, so the path does not depend on the frame rate.
static void fall(Body *body, float seconds) {
    float drag = -mx_math_log(VELOCITY_KEPT_EACH_SECOND);
    float lost = -mx_math_expm1(-drag * seconds);
    MxVec3 terminal = {0, -GRAVITY / drag, 0};
    MxVec3 excess = mx_vec3_subtract(body->velocity, terminal);
    body->position = mx_vec3_add_scaled(mx_vec3_add_scaled(body->position, terminal, seconds), excess, lost / drag);
    body->velocity = mx_vec3_add_scaled(body->velocity, excess, -lost);
    if (body->position.y <= 0 && body->velocity.y <= 0) body->position.y = body->velocity.y = 0;
}

// The level velocity that the keys ask for, from where the nose points.
static MxVec3 walking_velocity(const Body *body, const MxKeyboardState *keys) {
    MxVec3 nose = mx_vec3_transform_quat(MX_VEC3_FORWARD, body->rotation);
    MxVec3 forward = mx_vec3_normalize_or(mx_vec3(nose.x, 0, nose.z), MX_VEC3_FORWARD);
    MxVec3 wish = mx_vec3_scale(forward, mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W));
    wish = mx_vec3_add_scaled(wish, mx_vec3_cross(forward, MX_VEC3_UP),
                              mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D));
    return mx_vec3_scale(mx_vec3_normalize_safe(wish), WALK_SPEED);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Body *body = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    MxVec3 pitch_yaw_roll = {mx_keyboard_physical_axis(keys, MX_KEY_DOWN, MX_KEY_UP),
                             mx_keyboard_physical_axis(keys, MX_KEY_RIGHT, MX_KEY_LEFT),
                             mx_keyboard_physical_axis(keys, MX_KEY_E, MX_KEY_Q)};
    turn(body, pitch_yaw_roll, time.elapsed);

    bool is_grounded = body->position.y <= 0;
    if (is_grounded && mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) body->velocity.y = JUMP_SPEED;
    MxVec3 start = body->position;
    fall(body, time.elapsed);

    // The keys set the level speed. Without them the ground stops the body, and in the air it coasts.
    MxVec3 walk = walking_velocity(body, keys);
    if (!is_grounded && mx_vec3_length(walk) == 0) return;
    body->position = mx_vec3_add_scaled(mx_vec3(start.x, body->position.y, start.z), walk, time.elapsed);
    body->velocity = mx_vec3(walk.x, body->velocity.y, walk.z);
}

static void draw_triangles(MxEffect effect, MxMatrix world, MxColor color, const MxVec3 *corners, int count) {
    const MxVertexDeclaration positions = {
        sizeof(MxVec3), 1, {{0, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0}}};
    mx_effect_set_world(effect, world);
    mx_effect_set_diffuse_color(effect, mx_color_to_vec3(color));
    mx_effect_apply(effect);
    mx_device_draw_user_primitives(mx_effect_device(effect), MX_PRIMITIVE_TYPE_TRIANGLE_LIST, corners, count,
                                   &positions);
}

// A chequered field that always lies around the body.
static void draw_ground(const Body *body) {
    MxVec3 squares[GROUND_EXTENT * GROUND_EXTENT / 2 * 6];
    MxVec3 *next = squares;
    const MxVec2 corners[] = {{0, 0}, {2, 0}, {2, 2}, {0, 0}, {2, 2}, {0, 2}};
    for (int row = 0; row < GROUND_EXTENT; row++)
        for (int column = row % 2; column < GROUND_EXTENT; column += 2)
            for (int i = 0; i < 6; i++)
                *next++ = mx_vec3((float)(2 * column) + corners[i].x, 0, (float)(2 * row) + corners[i].y);

    const MxColor greens[] = {{76, 138, 64, 255}, {90, 158, 75, 255}};
    for (int shift = 0; shift < 2; shift++) {
        MxVec3 corner = {4 * floorf(body->position.x / 4) - GROUND_EXTENT + (float)(2 * shift), 0,
                         4 * floorf(body->position.z / 4) - GROUND_EXTENT};
        draw_triangles(body->effect, mx_matrix_create_translation(corner), greens[shift], squares,
                       MX_COUNT_OF(squares) / 3);
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    // A dart: its two upper faces, its two lower ones, and its tail.
    static const MxVec3 dart[] = {
        {0, 0, -1.2f},   {0, 0.4f, 0.6f},  {-0.9f, 0, 0.8f}, {0, 0, -1.2f},   {0.9f, 0, 0.8f},  {0, 0.4f, 0.6f},
        {0, 0, -1.2f},   {-0.9f, 0, 0.8f}, {0, -0.3f, 0.6f}, {0, 0, -1.2f},   {0, -0.3f, 0.6f}, {0.9f, 0, 0.8f},
        {0, 0.4f, 0.6f}, {0, -0.3f, 0.6f}, {-0.9f, 0, 0.8f}, {0, 0.4f, 0.6f}, {0.9f, 0, 0.8f},  {0, -0.3f, 0.6f},
    };
    const MxColor colors[] = {MX_COLOR_ORANGE, MX_COLOR_DARK_ORANGE, MX_COLOR_CHOCOLATE,
                              MX_COLOR_SIENNA, MX_COLOR_ORANGE_RED,  MX_COLOR_FIREBRICK};
    Body *body = user;
    MxDevice *device = mx_game_device(game);
    MxVec3 center = mx_vec3_add(body->position, mx_vec3(0, 0.4f, 0));
    MxVec3 eye = mx_vec3_add(center, mx_vec3(0, 2.5f, 6));

    mx_device_clear(device, MX_COLOR_LIGHT_SKY_BLUE);
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE);
    mx_effect_set_view(body->effect, mx_matrix_create_look_at(eye, center, MX_VEC3_UP));
    mx_effect_set_projection(body->effect,
                             mx_matrix_create_perspective_field_of_view(
                                 mx_to_radians(60), mx_viewport_aspect_ratio(mx_device_viewport(device)), 0.1f, 100));
    mx_effect_set_fog_enabled(body->effect, true);
    mx_effect_set_fog_color(body->effect, mx_color_to_vec3(MX_COLOR_LIGHT_SKY_BLUE));
    mx_effect_set_fog_start(body->effect, 15);
    mx_effect_set_fog_end(body->effect, GROUND_EXTENT);
    draw_ground(body);

    MxMatrix world = mx_matrix_compose(MX_VEC3_ONE, body->rotation, center);
    MxMatrix flattened = mx_matrix_compose(mx_vec3(1, 0, 1), MX_QUAT_IDENTITY, mx_vec3(0, 0.01f, 0));
    draw_triangles(body->effect, mx_matrix_multiply(world, flattened), mx_color_from_rgb(44, 84, 40), dart, 6);
    for (int face = 0; face < 6; face++) draw_triangles(body->effect, world, colors[face], &dart[3 * face], 1);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Body *body = user;
    MxQuat rotation = body->rotation;
    mx_json_write_floats(json, "position", (float[]){body->position.x, body->position.y, body->position.z}, 3);
    mx_json_write_floats(json, "velocity", (float[]){body->velocity.x, body->velocity.y, body->velocity.z}, 3);
    mx_json_write_floats(json, "rotation", (float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

int main(int argc, char **argv) {
    Body body = {.position = {0, 10, 0}, .rotation = MX_QUAT_IDENTITY};
    MxGameDesc desc = {
        .title = "Falling body",
        .description = "WASD walks, Space jumps, the arrows pitch and yaw, Q and E roll, and Escape quits.",
        .width = 800,
        .height = 600,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &body,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
