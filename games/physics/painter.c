#include "painter.h"

#define CUBE_VERTICES 24
#define TILE_REPEAT 2.0f // the size of the tile texture in the world
#define RING_THICKNESS 0.09f
#define SKY_SIZE 1600.0f
#define STARS 900
#define FOG_START 45.0f
#define FOG_END 260.0f
#define SHADOW_LIFT 0.01f
#define SHADOW_ALPHA 0.32f
#define DOT_SIZE 0.2f

static const int SEGMENTS[DETAIL_COUNT] = {12, 28, 96};
static const float DETAIL_FROM[DETAIL_COUNT] = {0, 0.03f, 0.5f}; // a prop's size over its distance
static const MxVec3 TO_SUN = {-0.42f, 0.80f, 0.43f};
static const MxVec3 SHADOW_COLOR = {0.05f, 0.08f, 0.25f};
static const MxColor HORIZON = {0xD6, 0xE8, 0xF5, 255};

static bool load_textures(Painter *painter, MxContentManager *content) {
    const struct {
        const char *name;
        MxTexture *texture;
    } files[] = {{"tiles", &painter->textures[SURFACE_TILES]},
                 {"crate", &painter->textures[SURFACE_CRATE]},
                 {"planet", &painter->textures[SURFACE_PLANET]},
                 {"rock", &painter->textures[SURFACE_ROCK]},
                 {"sky", &painter->sky},
                 {"space", &painter->space}};
    for (int i = 0; i < MX_COUNT_OF(files); i++) {
        // The skies are only ever magnified, and a processor samples a single level much faster.
        MxTextureOptions options = {.mipmaps =
                                        files[i].texture != &painter->sky && files[i].texture != &painter->space};
        *files[i].texture = mx_content_load_texture_with(content, files[i].name, &options);
        if (!mx_texture_is_valid(*files[i].texture)) return false;
    }
    return true;
}

static bool load_meshes(Painter *painter) {
    static const MxMeshShape shapes[FORM_COUNT] = {[FORM_BOX] = MX_MESH_SHAPE_CUBE,
                                                   [FORM_SPHERE] = MX_MESH_SHAPE_SPHERE,
                                                   [FORM_CYLINDER] = MX_MESH_SHAPE_CYLINDER,
                                                   [FORM_CONE] = MX_MESH_SHAPE_CONE,
                                                   [FORM_RING] = MX_MESH_SHAPE_TORUS};
    for (int form = 0; form < FORM_COUNT; form++) {
        for (int detail = 0; form != FORM_CAPSULE && detail < DETAIL_COUNT; detail++) {
            MxMeshDesc desc = {
                shapes[form], {1, form == FORM_RING ? RING_THICKNESS : 1, 1}, .segments = SEGMENTS[detail]};
            painter->meshes[form][detail] = mx_mesh_create(painter->device, &desc);
            if (!mx_mesh_is_valid(painter->meshes[form][detail])) return false;
        }
    }
    return mx_mesh_data_generate(NULL, &painter->cube);
}

bool painter_load(Painter *painter, MxDevice *device, MxContentManager *content) {
    painter->device = device;
    painter->sampler = MX_SAMPLER_STATE_ANISOTROPIC_WRAP;
    if (mx_device_adapter(device).is_software) painter->sampler.filter = MX_TEXTURE_FILTER_LINEAR_MIP_POINT;
    painter->sprites = mx_sprite_batch_create(device);
    painter->lit = mx_basic_effect_create(device);
    painter->unlit = mx_basic_effect_create(device);
    return painter->sprites && mx_effect_is_valid(painter->lit) && mx_effect_is_valid(painter->unlit) &&
           load_textures(painter, content) && load_meshes(painter);
}

void painter_unload(Painter *painter) {
    mx_sprite_batch_destroy(painter->sprites);
    mx_mesh_data_free(&painter->cube);
}

static void set_up_effects(const Painter *painter, const Stage *stage) {
    bool is_in_space = stage->scene->is_in_space;
    const MxEffect effects[] = {painter->lit, painter->unlit};
    for (int i = 0; i < MX_COUNT_OF(effects); i++) {
        mx_effect_set_view(effects[i], stage->view.view);
        mx_effect_set_projection(effects[i], stage->view.projection);
    }
    MxEffect lit = painter->lit;
    mx_effect_set_fog_enabled(lit, !is_in_space);
    mx_effect_set_fog_color(lit, mx_color_to_vec3(HORIZON));
    mx_effect_set_fog_start(lit, FOG_START);
    mx_effect_set_fog_end(lit, FOG_END);
    mx_effect_set_lighting_enabled(lit, true);
    mx_effect_set_specular_power(lit, 40);
    mx_effect_set_ambient_light_color(lit, is_in_space ? mx_vec3(0.17f, 0.17f, 0.27f) : mx_vec3(0.38f, 0.41f, 0.5f));
    mx_effect_set_directional_light(
        lit, 0, (MxDirectionalLight){true, mx_vec3_negate(TO_SUN), {0.68f, 0.62f, 0.5f}, {0.7f, 0.66f, 0.58f}});
    // A light from the camera, so that the night side of a planet can still be played on.
    mx_effect_set_directional_light(
        lit, 1,
        (MxDirectionalLight){true, stage->view.forward, .diffuse_color = mx_vec3_splat(is_in_space ? 0.48f : 0.14f)});
}

static void draw_stars(const Painter *painter, const MxCameraView *view) {
    MxRandom random = mx_random(1); // the same stars every frame
    mx_sprite_batch_begin(painter->sprites,
                          &(MxSpriteBatchDesc){.depth_stencil_state = &MX_DEPTH_STENCIL_STATE_DEPTH_READ});
    for (int i = 0; i < STARS; i++) {
        float y = mx_random_float(&random, -1, 1), angle = mx_random_float(&random, 0, MX_TWO_PI);
        float brightness = mx_math_pow(mx_random_float(&random, 0.5f, 1), 3), level = sqrtf(1 - y * y);
        MxVec3 direction = {level * mx_math_cos(angle), y, level * mx_math_sin(angle)};
        MxVec2 screen;
        if (!mx_camera_view_project(view, mx_vec3_add_scaled(view->position, direction, SKY_SIZE / 2), &screen))
            continue;
        mx_sprite_batch_draw_rectangle(painter->sprites, (MxRectF){screen.x, screen.y, 1 + brightness, 1 + brightness},
                                       (MxShapeStyle){mx_color_multiply(CHALK, brightness), .layer_depth = 1});
    }
    mx_sprite_batch_end(painter->sprites);
}

static void set_states(const Painter *painter, const MxBlendState *blend, const MxDepthStencilState *depth,
                       const MxRasterizerState *rasterizer) {
    mx_device_set_blend_state(painter->device, blend);
    mx_device_set_depth_stencil_state(painter->device, depth);
    mx_device_set_rasterizer_state(painter->device, rasterizer);
    mx_device_set_sampler_state(painter->device, 0, &painter->sampler);
}

static void set_material(MxEffect effect, MxVec3 color, float alpha, MxTexture texture) {
    mx_effect_set_diffuse_color(effect, color);
    mx_effect_set_alpha(effect, alpha);
    mx_effect_set_texture(effect, texture);
    mx_basic_effect_set_texture_enabled(effect, mx_texture_is_valid(texture));
}

static void draw_sky(const Painter *painter, const Stage *stage) {
    set_states(painter, &MX_BLEND_STATE_OPAQUE, &MX_DEPTH_STENCIL_STATE_DEPTH_READ,
               &MX_RASTERIZER_STATE_CULL_CLOCKWISE);
    set_material(painter->unlit, MX_VEC3_ONE, 1, stage->scene->is_in_space ? painter->space : painter->sky);
    mx_mesh_draw(painter->meshes[FORM_SPHERE][1], painter->unlit,
                 mx_matrix_compose(mx_vec3_splat(SKY_SIZE), MX_QUAT_IDENTITY, stage->view.position));
    if (stage->scene->is_in_space) draw_stars(painter, &stage->view);
}

static void draw_part(MxEffect effect, MxMesh mesh, MxVec3 size, float lift, MxMatrix place) {
    mx_mesh_draw(mesh, effect,
                 mx_matrix_multiply(mx_matrix_compose(size, MX_QUAT_IDENTITY, mx_vec3(0, lift, 0)), place));
}

static void draw_form(const Painter *painter, MxEffect effect, const Prop *prop, int detail, MxMatrix place) {
    if (prop->form != FORM_CAPSULE) {
        draw_part(effect, painter->meshes[prop->form][detail], prop->size, 0, place);
        return;
    }
    float width = prop->size.x, length = prop->size.y - width;
    draw_part(effect, painter->meshes[FORM_CYLINDER][detail], mx_vec3(width, length, width), 0, place);
    draw_part(effect, painter->meshes[FORM_SPHERE][detail], mx_vec3_splat(width), length / 2, place);
    draw_part(effect, painter->meshes[FORM_SPHERE][detail], mx_vec3_splat(width), -length / 2, place);
}

// A box whose texture keeps its scale, whatever the box's size.
static void draw_tiled_box(const Painter *painter, const Prop *prop, MxMatrix place) {
    MxVertexPositionNormalTexture vertices[CUBE_VERTICES];
    for (int i = 0; i < CUBE_VERTICES; i++) {
        MxVertexPositionNormalTexture *vertex = &vertices[i];
        *vertex = painter->cube.vertices[i];
        vertex->position = mx_vec3_multiply(vertex->position, prop->size);
        MxVec3 at = mx_vec3_divide_scalar(mx_vec3_add_scaled(vertex->position, prop->size, -0.5f), TILE_REPEAT);
        vertex->texture_coordinate = mx_vec2(vertex->normal.x != 0 ? at.z : at.x, vertex->normal.y != 0 ? at.z : at.y);
    }
    mx_effect_set_world(painter->lit, place);
    mx_effect_apply(painter->lit);
    mx_device_draw_user_indexed_primitives(painter->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, vertices, CUBE_VERTICES,
                                           painter->cube.indices, painter->cube.index_count / 3,
                                           &MX_VERTEX_POSITION_NORMAL_TEXTURE);
}

static int detail_of(const MxCameraView *view, const Prop *prop, MxMatrix place) {
    float seen_size = prop->size.x / mx_vec3_distance(mx_matrix_translation(place), view->position);
    int detail = DETAIL_COUNT - 1;
    while (detail > 0 && seen_size < DETAIL_FROM[detail]) detail--;
    return detail;
}

static void draw_prop(const Painter *painter, const MxCameraView *view, const Prop *prop) {
    MxMatrix place = prop_place(prop);
    MxBoundingSphere bounds = {mx_matrix_translation(place), mx_vec3_length(prop->size) / 2};
    if (prop->is_hidden || !mx_bounding_frustum_intersects_sphere(view->frustum, bounds)) return;
    MxEffect lit = painter->lit;
    MxVec3 color = mx_color_to_vec3(prop->color);
    bool glows = prop->surface == SURFACE_GLOW, shines = prop->surface == SURFACE_GLOSS && prop->form != FORM_BOX;
    set_material(lit, mx_vec3_scale(color, glows ? 0.5f : 1), 1, painter->textures[prop->surface]);
    mx_effect_set_emissive_color(lit, mx_vec3_scale(color, glows ? 0.62f : 0));
    mx_effect_set_specular_color(lit, mx_vec3_splat(shines ? 0.8f : 0));
    mx_effect_set_prefer_per_pixel_lighting(lit, shines);
    if (prop->surface == SURFACE_TILES) {
        draw_tiled_box(painter, prop, place);
    } else {
        draw_form(painter, lit, prop, detail_of(view, prop, place), place);
    }
}

// Flattens the props on to the ground. The stencil lets each pixel be darkened only once.
static void draw_ground_shadows(const Painter *painter, const Stage *stage) {
    MxDepthStencilState once = MX_DEPTH_STENCIL_STATE_DEPTH_READ;
    once.stencil_enable = true;
    once.stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    once.stencil_pass = MX_STENCIL_OPERATION_INCREMENT;
    set_states(painter, &MX_BLEND_STATE_ALPHA_BLEND, &once, &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    set_material(painter->unlit, SHADOW_COLOR, SHADOW_ALPHA, MX_NO_TEXTURE);
    MxMatrix flatten = mx_matrix_create_shadow(TO_SUN, (MxPlane){MX_VEC3_UP, -SHADOW_LIFT});
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        MxMatrix place = prop_place(prop), flat = mx_matrix_multiply(place, flatten);
        MxBoundingSphere bounds = {mx_vec3_transform(MX_VEC3_ZERO, flat), mx_vec3_length(prop->size)};
        if (prop->is_hidden || mx_matrix_translation(place).y < 0) continue;
        if (!mx_bounding_frustum_intersects_sphere(stage->view.frustum, bounds)) continue;
        draw_form(painter, painter->unlit, prop, detail_of(&stage->view, prop, place), flat);
    }
}

// A disc under the player, on anything but the ground, which has true shadows.
static void draw_player_shadow(const Painter *painter, const Stage *stage) {
    const Prop *player = stage->player;
    MxRay down = {player->position, mx_vec3_transform_quat(MX_VEC3_DOWN, player->rotation)};
    MxHit hit;
    if (!mx_collision_world_ray_cast(stage->collision, down, INFINITY, &(MxCollisionFilter){.mask = LAYER_SCENERY},
                                     &hit))
        return;
    if (!stage->scene->is_in_space && hit.point.y < SHADOW_LIFT) return;
    set_states(painter, &MX_BLEND_STATE_ALPHA_BLEND, &MX_DEPTH_STENCIL_STATE_DEPTH_READ,
               &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    set_material(painter->unlit, SHADOW_COLOR, SHADOW_ALPHA, MX_NO_TEXTURE);
    MxVec3 size = {1.2f * player->size.x, 2 * SHADOW_LIFT, 1.2f * player->size.x};
    mx_mesh_draw(painter->meshes[FORM_CYLINDER][1], painter->unlit,
                 mx_matrix_compose(size, mx_quat_create_from_to(MX_VEC3_UP, hit.normal), hit.point));
}

static void draw_trail(const Painter *painter, const Trail *trail) {
    set_material(painter->unlit, mx_color_to_vec3(trail->color), 1, MX_NO_TEXTURE);
    for (int age = 0; age < mx_min_int(trail->count, TRAIL_LENGTH); age++) {
        MxVec3 size = mx_vec3_splat(DOT_SIZE * sqrtf(1 - (float)age / TRAIL_LENGTH));
        mx_mesh_draw(painter->meshes[FORM_SPHERE][0], painter->unlit,
                     mx_matrix_compose(size, MX_QUAT_IDENTITY, trail->dots[(trail->count - 1 - age) % TRAIL_LENGTH]));
    }
}

void painter_draw(const Painter *painter, const Stage *stage) {
    mx_device_clear(painter->device, HORIZON);
    set_up_effects(painter, stage);
    set_states(painter, &MX_BLEND_STATE_OPAQUE, &MX_DEPTH_STENCIL_STATE_DEFAULT,
               &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    for (int i = 0; i < stage->prop_count; i++) draw_prop(painter, &stage->view, &stage->props[i]);
    for (int i = 0; i < MAX_TRAILS; i++) draw_trail(painter, &stage->trails[i]);
    draw_sky(painter, stage); // late, so that its hidden parts cost nothing
    if (!stage->scene->is_in_space) draw_ground_shadows(painter, stage);
    if (stage->player) draw_player_shadow(painter, stage);
}
