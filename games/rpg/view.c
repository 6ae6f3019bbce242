// Draws the world: the map, everyone in it, and its light.
#include "app.h"

#define SHAKE_PIXELS 2.0f
#define SHAKE_RATE 70.0f // radians a second
#define SWORD_HEIGHT 6.0f
#define MARK_HEIGHT 19.0f
#define LIGHT_HEIGHT 10.0f
#define HERO_LIGHT 110.0f
#define FIRE_LIGHT 22.0f
#define DAYLIGHT_GLOW 0.2f // how strong lights are with no gloom, and how much each unit of gloom adds
#define GLOOM_GLOW 2.0f
#define HERO_GLOW 0.8f
#define FLICKER 0.04f
#define FLICKER_RATE 9.0f

enum {
    DRIFTING_SPECKS = 22
};

void view_begin_screen(App *app) {
    MxMatrix to_page = mx_matrix_create_translation(mx_vec3((float)-app->screen.x, (float)-app->screen.y, 0));
    mx_sprite_batch_begin(
        app->batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP, .transform_matrix = &to_page});
}

// Keeps inside the map, or centres one that is smaller than the screen.
static float camera_edge(float focus, float screen, float start, float size) {
    return size <= screen ? start + (size - screen) / 2 : mx_clamp(focus - screen / 2, start, start + size - screen);
}

// A map is magnified if it would not fill the screen, unless it is a room, which does not fill even the smallest.
static MxTilemapView camera(const App *app, MxVec2 focus) {
    MxRectF bounds = mx_tilemap_bounds(mx_rpg_world_map(app->adventure.world));
    MxVec2 size = {(float)app->screen.width, (float)app->screen.height};
    bool is_room = bounds.width < SCREEN_WIDTH || bounds.height < SCREEN_HEIGHT;
    float zoom = is_room ? 1 : ceilf(mx_max(size.x / bounds.width, size.y / bounds.height));
    size = mx_vec2_scale(size, 1 / zoom);
    MxRectF area = {camera_edge(focus.x, size.x, bounds.x, bounds.width),
                    camera_edge(focus.y, size.y, bounds.y, bounds.height), size.x, size.y};
    area.x += SHAKE_PIXELS * mx_math_sin(app->adventure.shake_left * SHAKE_RATE);
    return (MxTilemapView){.area = area, .zoom = zoom, .time = app->clock};
}

static bool make_sprite(App *app, const MxSpriteAnimator *animator, MxVec2 position, MxTileSprite *sprite) {
    return mx_rpg_scene_sprite(app->scene, animator, mx_vec2(floorf(position.x + 0.5f), floorf(position.y + 0.5f)),
                               sprite);
}

static void add_effects(App *app) {
    const Adventure *adventure = &app->adventure;
    MxTileSprite sprite;
    for (const Mote *mote = adventure->motes; mote < adventure->motes + MAX_MOTES; mote++) {
        if (mote->type != MOTE_NONE && make_sprite(app, &mote->animator, mote->position, &sprite))
            mx_rpg_scene_add(app->scene, &sprite);
    }
    const MxWalker *hero = adventure_hero(adventure);
    if (adventure->swing_left > 0 &&
        make_sprite(app, &adventure->slash, mx_vec2(hero->position.x, hero->position.y - SWORD_HEIGHT), &sprite)) {
        MxVec2 ahead = mx_facing_to_vec2(hero->facing);
        sprite.rotation = mx_math_atan2(ahead.y, ahead.x);
        sprite.foot = hero->position.y + ahead.y * SWORD_HEIGHT + 1;
        mx_rpg_scene_add(app->scene, &sprite);
    }
}

static void draw_target_mark(App *app) {
    const MxRpgEntity *target = mx_rpg_world_target(app->adventure.world);
    MxSpriteAnimator mark = {.sheet = mx_rpg_data_sheet(app->adventure.data, "trinkets")};
    MxTileSprite sprite;
    if (!target || app->adventure.outcome != OUTCOME_PLAYING || !mx_sprite_animator_play(&mark, "mark", MX_FACING_DOWN))
        return;
    mx_sprite_animator_update(&mark, (float)app->clock);
    MxVec2 feet = target->walker.position;
    float height = target->animator.sheet ? mx_max(target->animator.sheet->origin.y - 2, MARK_HEIGHT) : 0;
    if (make_sprite(app, &mark, mx_vec2(feet.x, feet.y - height), &sprite)) mx_tile_sprite_draw(&sprite, app->batch);
}

static void draw_light(App *app, MxVec2 position, float radius, MxColor color, float strength) {
    float half = (float)mx_texture_width(app->glow) / 2;
    float scale = radius / half *
                  (1 + FLICKER * mx_math_sin((float)fmod(app->clock * FLICKER_RATE, MX_TWO_PI) + position.x / half));
    mx_sprite_batch_draw_transformed(app->batch, app->glow, mx_vec2(position.x, position.y - LIGHT_HEIGHT), NULL,
                                     mx_color_multiply(color, strength), 0, mx_vec2_splat(half), mx_vec2_splat(scale),
                                     MX_SPRITE_EFFECTS_NONE, 0);
}

// An object's `glow`, or its tile's, is the radius of a light of the colour `glow_color`.
static void draw_lights(App *app, const MxTilemapView *view, float strength) {
    const Adventure *adventure = &app->adventure;
    for (int i = 0; i < mx_rpg_world_entity_count(adventure->world); i++) {
        const MxRpgEntity *entity = mx_rpg_world_entity_at(adventure->world, i);
        const MxTileProperties *properties = &entity->object->properties;
        float radius = entity->is_present ? mx_tile_properties_float(properties, "glow", 0) : 0;
        MxVec2 position = {entity->walker.position.x,
                           entity->walker.position.y + (entity->object->gid ? LIGHT_HEIGHT : 0)};
        if (radius > 0 && mx_rectf_contains(mx_rectf_inflate(view->area, radius, radius), position)) {
            draw_light(app, position, radius, mx_tile_properties_color(properties, "glow_color", COLOR_AMBER),
                       strength);
        }
    }
    for (const Mote *mote = adventure->motes; mote < adventure->motes + MAX_MOTES; mote++) {
        if (mote->type == MOTE_FIRE) draw_light(app, mote->position, FIRE_LIGHT, MX_COLOR_DEEP_SKY_BLUE, strength);
    }
}

// A map's `gloom` darkens it. Lights then multiply what is under them, which keeps its contrast; adding would fog it.
static void light_the_world(App *app, const MxTilemapView *view) {
    float gloom = mx_tile_properties_float(&mx_rpg_world_map(app->adventure.world)->properties, "gloom", 0);
    if (gloom > 0)
        mx_sprite_batch_draw_rectangle(app->batch, mx_rectf_inflate(view->area, 1, 1),
                                       mx_fill(mx_color_multiply(COLOR_INK, gloom)));
    mx_sprite_batch_end(app->batch);
    MxBlendState brighten = MX_BLEND_STATE_ADDITIVE;
    brighten.color_source_blend = MX_BLEND_DESTINATION_COLOR;
    MxMatrix transform = mx_tilemap_view_matrix(view);
    mx_sprite_batch_begin(app->batch, &(MxSpriteBatchDesc){.blend_state = &brighten,
                                                           .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP,
                                                           .transform_matrix = &transform});
    if (gloom > 0)
        draw_light(app, adventure_hero(&app->adventure)->position, HERO_LIGHT, COLOR_PAPER,
                   GLOOM_GLOW * gloom * HERO_GLOW);
    draw_lights(app, view, DAYLIGHT_GLOW + GLOOM_GLOW * gloom);
    mx_sprite_batch_end(app->batch);
    mx_tilemap_begin(app->batch, view);
}

// Pollen, or dust in the dark. Each speck's place follows from the time alone.
static void draw_specks(App *app, const MxTilemapView *view) {
    MxRandom random = mx_random(0);
    float width = view->area.width, height = view->area.height;
    for (int i = 0; i < DRIFTING_SPECKS; i++) {
        double pace = mx_random_float(&random, 4, 12), sway = mx_math_sin_double(app->clock * pace / 6 + i);
        double x = mx_random_float(&random, 0, width) + app->clock * pace - view->area.x;
        double y = mx_random_float(&random, 0, height) + app->clock * pace / 3 + 4 * sway - view->area.y;
        MxVec2 place = {(float)(x - floor(x / width) * width), (float)(y - floor(y / height) * height)};
        MxRectF speck = {floorf(view->area.x + place.x), floorf(view->area.y + place.y), 1, 1};
        mx_sprite_batch_draw_rectangle(app->batch, speck,
                                       mx_fill(mx_color_multiply(COLOR_YELLOW, (float)fabs(sway) * 0.8f)));
    }
}

void view_draw(App *app, MxVec2 focus) {
    MxTilemapView view = camera(app, focus);
    mx_sprite_batch_end(app->batch);
    mx_tilemap_begin(app->batch, &view);
    add_effects(app);
    app_require(app, mx_rpg_scene_draw_world(app->scene, app->batch, app->adventure.world, &view));
    light_the_world(app, &view);
    draw_specks(app, &view);
    draw_target_mark(app);
    mx_sprite_batch_end(app->batch);
    view_begin_screen(app);
}
