// A rippling field of columns in one draw call: one stream holds the mesh, and another a vertex for each column.
#include <manx/manx.h>

enum {
    RADIUS = 20,
    MAX_COLUMNS = (2 * RADIUS + 1) * (2 * RADIUS + 1)
};

typedef struct {
    MxVec3 position;
    MxColor color;
} Column;

typedef struct {
    MxEffect effect;
    MxMesh mesh;
    MxVertexBuffer instances;
    Column columns[MAX_COLUMNS];
} Field;

static bool load(MxGame *game, void *user) {
    Field *field = user;
    MxDevice *device = mx_game_device(game);
    MxVertexDeclaration column = {0};
    mx_vertex_declaration_add(&column, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 1);
    mx_vertex_declaration_add(&column, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
    field->instances = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){.declaration = &column, .vertex_count = MAX_COLUMNS, .dynamic = true});
    field->mesh = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CUBE, .size = {0.85f, 3, 0.85f}});
    field->effect = mx_content_load_effect(mx_game_content(game), "columns");
    return mx_vertex_buffer_is_valid(field->instances) && mx_mesh_is_valid(field->mesh) &&
           mx_effect_is_valid(field->effect);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
}

// Returns how many there are. The nearest come first, so that the depth test spares those that they hide.
static int place_columns(Column *columns, float seconds) {
    int count = 0;
    for (int z = RADIUS; z >= -RADIUS; z--) {
        for (int x = RADIUS; x >= -RADIUS; x--) {
            float distance = mx_math_hypot((float)x, (float)z), wave = mx_math_cos(0.6f * distance - 2.5f * seconds);
            if (distance > RADIUS + 0.5f) continue;
            MxColor crest =
                mx_color_lerp(mx_color_from_rgb(255, 220, 110), mx_color_from_rgb(255, 80, 130), distance / RADIUS);
            columns[count++] = (Column){{(float)x, wave * 18 / (6 + distance), (float)z},
                                        mx_color_lerp(mx_color_from_rgb(30, 90, 200), crest, wave / 2 + 0.5f)};
        }
    }
    return count;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Field *field = user;
    MxDevice *device = mx_game_device(game);
    float aspect_ratio = mx_viewport_aspect_ratio(mx_device_viewport(device));
    mx_device_clear(device, mx_color_from_rgb(14, 14, 30));
    mx_effect_set_view(field->effect, mx_matrix_create_look_at(mx_vec3(26, 27, 36), mx_vec3(0, -2.5f, 0), MX_VEC3_UP));
    mx_effect_set_projection(field->effect, mx_matrix_create_perspective_field_of_view(0.58f, aspect_ratio, 5, 100));

    int count = place_columns(field->columns, (float)time.total);
    mx_vertex_buffer_set_data(field->instances, 0, field->columns, (size_t)count * sizeof(Column),
                              MX_SET_DATA_OPTIONS_DISCARD);
    MxVertexBufferBinding streams[] = {
        {.vertex_buffer = field->mesh.vertex_buffer},
        {.vertex_buffer = field->instances, .instance_frequency = 1},
    };
    mx_device_set_vertex_buffers(device, streams, MX_COUNT_OF(streams));
    mx_device_set_indices(device, field->mesh.index_buffer);
    mx_effect_apply(field->effect);
    mx_device_draw_instanced_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, field->mesh.triangle_count,
                                        count);
}

int main(int argc, char **argv) {
    static Field field;
    MxGameDesc desc = {
        .title = "Instancing",
        .description = "Over a thousand columns in one draw call. Escape quits.",
        .mouse_visible = true,
        .user = &field,
        .load_content = load,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
