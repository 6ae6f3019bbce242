// The level from above, north up, about the player.
#include <math.h>

#include "hud.h"

enum {
    CELLS_EACH_WAY = 10,
    FLOOR_LAYER = -1, // the other layers are the outlines, by Direction
};
static const MxColor GROUND = {22, 62, 82, 225}, HIGH_GROUND = {60, 130, 155, 235}, HAZARD = {130, 55, 16, 225};
static const MxColor EXIT = {110, 255, 140, 255}, SIGHT = {28, 44, 50, 20};
static const float LEDGE = 0.5f, HEIGHT_RANGE = 6;

typedef struct Map {
    MxSpriteBatch *batch;
    const World *world;
    MxVec3 player;
    float half, scale, line; // in pixels: half its width, a metre, and a line's thickness
} Map;

static MxVec2 to_map(const Map *map, MxVec3 position) {
    return mx_vec2(map->half + (position.x - map->player.x) * map->scale,
                   map->half + (position.z - map->player.z) * map->scale);
}

// Fills a box given in metres, on whole pixels.
static void fill(const Map *map, MxVec3 center, MxVec3 size, MxColor color) {
    MxVec2 low = to_map(map, mx_vec3_add_scaled(center, size, -0.5f)),
           high = to_map(map, mx_vec3_add_scaled(center, size, 0.5f));
    MxRect box = {(int)floorf(low.x), (int)floorf(low.y), 0, 0};
    box.width = mx_max_int((int)floorf(high.x) - box.x, (int)map->line);
    box.height = mx_max_int((int)floorf(high.y) - box.y, (int)map->line);
    mx_sprite_batch_draw_rect(map->batch, mx_device_white_texture(mx_sprite_batch_device(map->batch)), box, NULL,
                              color);
}

static MxVec3 across(Direction direction, float thickness) {
    return direction == NORTH || direction == SOUTH ? mx_vec3(CELL_SIZE, 0, thickness)
                                                    : mx_vec3(thickness, 0, CELL_SIZE);
}

static const Area *room_at(const Level *level, MxPoint cell) {
    const Area *area = level_area(level, cell);
    return area && area->ceiling > area->floor ? area : NULL;
}

// Of a cell's floor, or of its outline on one side. It is zero where there is none.
static MxColor color_at(const Map *map, MxPoint cell, int layer) {
    const Level *level = map->world->level;
    const Area *area = room_at(level, cell);
    if (!area) return MX_COLOR_TRANSPARENT;
    if (layer == FLOOR_LAYER) {
        float height = mx_clamp((area->floor + area->rise / 2 - map->player.y) / HEIGHT_RANGE + 0.25f, 0, 1);
        return area->hurt > 0 ? HAZARD : mx_color_lerp(GROUND, HIGH_GROUND, height);
    }
    const Area *other = room_at(level, cell_toward(cell, (Direction)layer));
    if (!other) return mx_color_multiply(HUD_ACCENT, 0.9f);
    bool is_level = other == area && area->rise == 0;
    return is_level || level_step_up(level, cell, (Direction)layer) < LEDGE ? MX_COLOR_TRANSPARENT
                                                                            : mx_color_multiply(HUD_ACCENT, 0.4f);
}

static void fill_run(const Map *map, MxPoint first, MxPoint last, int layer, MxColor color) {
    MxVec3 from = level_cell_center(first, 0), to = level_cell_center(last, 0);
    MxVec3 center = mx_vec3_lerp(from, to, 0.5f), size = mx_vec3_splat(CELL_SIZE);
    if (layer != FLOOR_LAYER) {
        center = mx_vec3_add_scaled(center, direction_vector((Direction)layer), CELL_SIZE / 2);
        size = across((Direction)layer, 0);
    }
    fill(map, center, mx_vec3_add(size, mx_vec3_subtract(to, from)), color);
}

// Neighbours of one colour are filled together, since a software renderer pays for each rectangle.
static void draw_layer(const Map *map, int layer) {
    MxPoint middle = level_cell_at(map->player);
    MxPoint step = layer == EAST || layer == WEST ? mx_point(0, 1) : mx_point(1, 0);
    for (int line = -CELLS_EACH_WAY; line <= CELLS_EACH_WAY; line++) {
        MxPoint first = {0}, last = {0};
        MxColor held = MX_COLOR_TRANSPARENT;
        for (int i = -CELLS_EACH_WAY; i <= CELLS_EACH_WAY + 1; i++) {
            MxPoint cell = {middle.x + step.x * i + step.y * line, middle.y + step.y * i + step.x * line};
            MxColor color = i <= CELLS_EACH_WAY ? color_at(map, cell, layer) : MX_COLOR_TRANSPARENT;
            if (!mx_color_equals(color, held)) {
                if (held.a) fill_run(map, first, last, layer, held);
                first = cell;
                held = color;
            }
            last = cell;
        }
    }
}

// Keys and exits stay on the rim when they are further away, to lead the player there.
static void draw_goal(const Map *map, MxVec3 position, MxColor color) {
    float size = map->scale * 1.1f;
    MxVec2 at = mx_vec2_clamp(to_map(map, position), mx_vec2_splat(size), mx_vec2_splat(map->half * 2 - size));
    MxVec2 corners[] = {{at.x, at.y - size}, {at.x + size, at.y}, {at.x, at.y + size}, {at.x - size, at.y}};
    mx_sprite_batch_draw_polygon(map->batch, corners, MX_COUNT_OF(corners), mx_fill(color));
}

static void draw_things(const Map *map) {
    const World *world = map->world;
    for (const Door *door = world->doors; door < world->doors + world->door_count; door++) {
        fill(map, door->thing->position, across((Direction)door->thing->facing, 0.7f),
             mx_color_from_vec3(KEYS[door->thing->kind].color));
    }
    for (const Pickup *pickup = world->pickups; pickup < world->pickups + world->pickup_count; pickup++) {
        const PickupKind *kind = &PICKUPS[pickup->thing->kind];
        if (pickup->is_taken) continue;
        fill(map, pickup->thing->position, mx_vec3_splat(0.6f), mx_color_from_vec3(kind->color));
        if (kind->key != KEY_NONE) draw_goal(map, pickup->thing->position, mx_color_from_vec3(kind->color));
    }
    for (const Thing *thing = world->level->things; thing < world->level->things + world->level->thing_count; thing++) {
        if (thing->type == THING_EXIT) draw_goal(map, thing->position, EXIT);
    }
    for (const Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        if (!enemy_is_alive(enemy)) continue;
        mx_sprite_batch_draw_circle(map->batch, to_map(map, enemy->mind.position),
                                    ENEMIES[enemy->kind].radius * 1.3f * map->scale, mx_fill(HUD_WARNING));
    }
}

static void draw_player(const Map *map, float yaw) {
    MxVec3 facing = {mx_math_sin(yaw), 0, -mx_math_cos(yaw)};
    mx_sprite_batch_draw_arc(map->batch, mx_vec2_splat(map->half), map->half * 0.55f, yaw - MX_PI_OVER_2 - 0.6f, 1.2f,
                             mx_fill(SIGHT));
    static const MxVec3 ARROW[] = {{0, 0, 1.7f}, {1.15f, 0, -1.2f}, {0, 0, -0.5f}, {-1.15f, 0, -1.2f}};
    MxVec2 corners[MX_COUNT_OF(ARROW)];
    for (int i = 0; i < MX_COUNT_OF(ARROW); i++) corners[i] = to_map(map, point_on_body(map->player, facing, ARROW[i]));
    mx_sprite_batch_draw_polygon(map->batch, corners, MX_COUNT_OF(ARROW), mx_fill(MX_COLOR_WHITE));
}

void minimap_render(const Hud *hud, MxSpriteBatch *batch, const World *world, const Player *player) {
    MxDevice *device = mx_sprite_batch_device(batch);
    float half = (float)mx_texture_width(hud->minimap) / 2;
    Map map = {
        batch, world, player_position(player), half, half / (CELLS_EACH_WAY * CELL_SIZE), mx_max(1, roundf(hud->unit))};
    mx_device_set_render_target(device, hud->minimap);
    mx_device_clear(device, HUD_PANEL);
    mx_sprite_batch_begin(batch, NULL);
    for (int layer = FLOOR_LAYER; layer < DIRECTION_COUNT; layer++) draw_layer(&map, layer);
    draw_things(&map);
    draw_player(&map, player->camera.yaw);
    mx_sprite_batch_end(batch);
    mx_device_set_render_target(device, MX_NO_TEXTURE);
}
