// The level from above: all of it with north up, or the part around the player with their heading up.
#include "app.h"

#include <math.h>

#define TURNING_MAP_SPAN 1400.0f // map units from the top of the screen to the bottom
#define FIXED_MAP_FILL 0.86f     // of the screen

typedef struct Projection {
    MxVec2 center, middle; // in the level, and on the screen
    MxVec2 up;             // the direction in the level that is up on the screen
    float zoom;
} Projection;

static MxVec2 project(const Projection *projection, MxVec2 point) {
    MxVec2 offset = mx_vec2_subtract(point, projection->center);
    MxVec2 turned = {mx_vec2_cross(offset, projection->up), -mx_vec2_dot(offset, projection->up)};
    return mx_vec2_add_scaled(projection->middle, turned, projection->zoom);
}

static MxColor line_color(const Play *play, const MxRetroLine *line) {
    MxColor wall = mx_color_from_rgb(240, 205, 150);
    MxRetroLineType type;
    if (line->flags & MX_RETRO_LINE_HIDDEN) return MX_COLOR_TRANSPARENT;
    if (line->flags & MX_RETRO_LINE_SECRET) return wall;
    if (mx_retro_world_line_type(play->world, line->special, &type) && type.trigger != MX_RETRO_TRIGGER_ALWAYS)
        return type.keys ? hud_key_color(type.keys) : mx_color_from_rgb(95, 235, 215);
    if (line->sides[1].sector == MX_RETRO_NO_SECTOR) return wall;
    const MxRetroSector *front = &play->level->sectors[line->sides[0].sector];
    const MxRetroSector *back = &play->level->sectors[line->sides[1].sector];
    if (front->floor != back->floor) return mx_color_from_rgb(150, 110, 90);
    return front->ceiling != back->ceiling ? mx_color_from_rgb(85, 80, 125) : mx_color_from_rgb(42, 42, 70);
}

static void draw_actors(MxSpriteBatch *batch, const Play *play, const Projection *projection, float scale) {
    for (MxRetroActor actor = {0}; (actor = mx_retro_world_next_actor(play->world, actor)).id;) {
        const MxRetroActorState *state = mx_retro_actor_state(play->world, actor);
        MxVec2 point = project(projection, mx_vec3_xy(state->position));
        if (state->kind->keys)
            mx_sprite_batch_draw_circle(batch, point, 3 * scale, mx_fill(hud_key_color(state->kind->keys)));
        else if (state->flags & MX_RETRO_ACTOR_ENEMY)
            mx_sprite_batch_draw_circle(batch, point, 2 * scale, mx_fill(MX_COLOR_TOMATO));
        else if (state->flags & MX_RETRO_ACTOR_PICK_UP)
            mx_sprite_batch_draw_circle(batch, point, scale, mx_fill(MX_COLOR_LIGHT_GREEN));
    }
    const MxRetroActorState *player = play_player(play);
    static const MxVec2 arrow[] = {{7, 0}, {-5, 4.5f}, {-2.5f, 0}, {-5, -4.5f}};
    MxVec2 ahead = {mx_math_cos(player->angle), mx_math_sin(player->angle)}, corners[MX_COUNT_OF(arrow)];
    for (int i = 0; i < MX_COUNT_OF(arrow); i++) {
        MxVec2 offset = mx_vec2_add_scaled(mx_vec2_scale(ahead, arrow[i].x), mx_vec2(-ahead.y, ahead.x), arrow[i].y);
        corners[i] =
            project(projection, mx_vec2_add_scaled(mx_vec3_xy(player->position), offset, scale / projection->zoom));
    }
    mx_sprite_batch_draw_polygon(batch, corners, MX_COUNT_OF(corners), mx_fill(MX_COLOR_WHITE));
}

void map_view_draw(MxSpriteBatch *batch, const Play *play, MxRect screen, bool turns) {
    const MxRetroLevel *level = play->level;
    const MxRetroActorState *player = play_player(play);
    MxVec2 pixels = {(float)screen.width, (float)screen.height};
    MxVec2 fit = mx_vec2_divide(pixels, mx_vec2_max(mx_vec2_subtract(level->max, level->min), MX_VEC2_ONE));
    Projection projection = {
        .center = turns ? mx_vec3_xy(player->position) : mx_vec2_lerp(level->min, level->max, 0.5f),
        .middle = mx_vec2_scale(pixels, 0.5f),
        .up = turns ? mx_vec2(mx_math_cos(player->angle), mx_math_sin(player->angle)) : MX_VEC2_UNIT_Y,
        .zoom = turns ? pixels.y / TURNING_MAP_SPAN : mx_min(fit.x, fit.y) * FIXED_MAP_FILL,
    };
    float scale = (float)mx_ui_scale(screen), thickness = mx_clamp(projection.zoom * 5, 1, scale);
    for (const MxRetroLine *line = level->lines; line < level->lines + level->line_count; line++)
        mx_sprite_batch_draw_line(batch, project(&projection, line->from), project(&projection, line->to),
                                  mx_stroke(line_color(play, line), thickness));
    draw_actors(batch, play, &projection, scale);
}
