// What is drawn over the view: the weapon, the sights, gauges and messages. Sizes are in the UI's units.
#include "app.h"

#include <math.h>
#include <stdio.h>

#define WEAPON_ROWS 270.0f // of its picture that would fill the screen's shorter side
#define SWAY_LENGTH 34.0f  // map units walked for a radian of sway
#define SWAY_SPEED 400.0f  // at which it is widest
#define SWAY_WIDTH 9.0f
#define RECOIL 10.0f
#define RECOIL_SECONDS 0.25f
#define MUZZLE_SECONDS 0.08f
#define TINT_SECONDS 0.4f
#define MESSAGE_SECONDS 4.0f
#define TALLY_SECONDS 8.0f
#define LESSON_STRIDE 700.0f // map units to walk before the controls are taken off the screen
#define GOAL_COLOR mx_color_from_rgb(255, 214, 130)

enum {
    MARGIN = 8,
    GAUGE_WIDTH = 76,
    GAUGE_HEIGHT = 27,
    KEY_SPACING = 16,
    KEY_COUNT = 3,
    LINE_HEIGHT = 14,
    BOSS_BAR_WIDTH = 150,
    BOSS_BAR_HEIGHT = 4
};

MxColor hud_key_color(unsigned keys) {
    if (keys & MX_RETRO_KEY_BLUE) return mx_color_from_rgb(80, 150, 255);
    return keys & MX_RETRO_KEY_YELLOW ? mx_color_from_rgb(255, 220, 60) : mx_color_from_rgb(255, 80, 70);
}

void hud_draw_label(MxSpriteBatch *batch, const char *text, MxRect box, unsigned align, MxColor color, int scale) {
    MxSpriteFont font = mx_device_default_font(mx_sprite_batch_device(batch));
    MxRect shadow = {box.x + scale, box.y + scale, box.width, box.height};
    mx_sprite_batch_draw_string_aligned(batch, font, text, shadow, mx_color(0, 0, 0, color.a * 3 / 4), (float)scale,
                                        align);
    mx_sprite_batch_draw_string_aligned(batch, font, text, box, color, (float)scale, align);
}

// Centred text on a dark plate, so that it can be read against any wall. It wraps in the box, at whose top it stands.
static void draw_plate(MxSpriteBatch *batch, const char *text, MxRect box, MxColor color, int scale) {
    if (box.width <= 0) return; // in a tiny window
    MxSpriteFont font = mx_device_default_font(mx_sprite_batch_device(batch));
    float padding = 3 * (float)scale, width = mx_sprite_font_measure_string(font, text).x * (float)scale;
    float rows = ceilf(width / (float)box.width);
    width = mx_min(width, (float)box.width);
    MxRectF plate = {(float)box.x + ((float)box.width - width) / 2, (float)box.y, width,
                     rows * (float)(mx_sprite_font_line_spacing(font) * scale)};
    mx_sprite_batch_draw_rounded_rectangle(batch, mx_rectf_inflate(plate, padding, padding / 3), padding,
                                           mx_fill(mx_color(0, 0, 0, color.a * 2 / 3)));
    hud_draw_label(batch, text, box, MX_TEXT_ALIGN_CENTER, color, scale);
}

void hud_draw_controls(const App *app, MxRect box, int scale) {
    if (mx_game_touch_panel(app->game)->is_in_use) return;
    char text[12 * sizeof(MxBindingName)];
    snprintf(text, sizeof text, "%s %s %s %s walk   %s fires   %s uses   %s runs   %s map",
             controls_key(app, "forward").string, controls_key(app, "left").string, controls_key(app, "back").string,
             controls_key(app, "right").string, controls_key(app, "fire").string, controls_key(app, "use").string,
             controls_key(app, "run").string, controls_key(app, "view").string);
    draw_plate(app->batch, text, (MxRect){box.x, mx_rect_bottom(box) - LINE_HEIGHT * scale, box.width, 0},
               MX_COLOR_WHITE, scale);
}

static void draw_weapon(const App *app, MxRect screen) {
    const Play *play = app->play;
    const MxRetroActorState *player = play_player(play);
    int width = mx_texture_width(app->weapon) / 2, height = mx_texture_height(app->weapon);
    bool is_firing = play->since_shot < MUZZLE_SECONDS;
    float scale = (float)mx_min_int(screen.height, screen.width) / WEAPON_ROWS, phase = play->stride / SWAY_LENGTH;
    float sway = SWAY_WIDTH * mx_vec2_length(mx_vec3_xy(player->velocity)) / SWAY_SPEED;
    float drop = fabsf(mx_math_cos(phase)) * sway + RECOIL * mx_max(1 - play->since_shot / RECOIL_SECONDS, 0);
    MxVec2 position = {(float)screen.width / 2 + mx_math_sin(phase) * sway * scale,
                       (float)screen.height + drop * scale};
    int light = is_firing ? UINT8_MAX : play->level->sectors[player->sector].light + 32;
    mx_sprite_batch_draw_transformed(app->batch, app->weapon, position, &(MxRect){is_firing * width, 0, width, height},
                                     mx_color_from_rgb(light, light, light), 0,
                                     mx_vec2((float)width / 2, (float)height), mx_vec2_splat(scale),
                                     MX_SPRITE_EFFECTS_NONE, 0);
}

static void draw_gauge(MxSpriteBatch *batch, MxPoint corner, const char *name, int value, int most, MxColor color,
                       int scale) {
    MxUiTheme theme = mx_ui_theme_default();
    mx_ui_draw_panel(batch, &theme, (MxRect){corner.x, corner.y, GAUGE_WIDTH * scale, GAUGE_HEIGHT * scale}, scale);
    MxRect row = {corner.x + 5 * scale, corner.y + 3 * scale, (GAUGE_WIDTH - 10) * scale, 13 * scale};
    char number[16];
    snprintf(number, sizeof number, "%d", value);
    mx_ui_draw_text(batch, &theme, name, row, MX_TEXT_ALIGN_LEFT, theme.text, scale);
    mx_ui_draw_text(batch, &theme, number, row, MX_TEXT_ALIGN_RIGHT, color, scale);
    MxRectF bar = {(float)row.x, (float)(row.y + 15 * scale), (float)row.width, (float)(4 * scale)};
    mx_sprite_batch_draw_rectangle(batch, bar, mx_fill(theme.track));
    bar.width *= (float)value / (float)most;
    mx_sprite_batch_draw_rectangle(batch, bar, mx_fill(color));
}

static void draw_keys(MxSpriteBatch *batch, unsigned keys, MxRect screen, float scale) {
    MxVec2 at = {(float)screen.width - (MARGIN + 5) * scale, (MARGIN + 5) * scale};
    for (unsigned key = 1; key < 1u << KEY_COUNT; key <<= 1) {
        if (!(keys & key)) continue;
        MxShapeStyle style = mx_stroke(hud_key_color(key), 2 * scale);
        mx_sprite_batch_draw_circle(batch, at, 5 * scale, style);
        MxVec2 stem[] = {{at.x, at.y + 4 * scale}, {at.x, at.y + 15 * scale}, {at.x + 5 * scale, at.y + 15 * scale}};
        mx_sprite_batch_draw_polyline(batch, stem, MX_COUNT_OF(stem), style);
        mx_sprite_batch_draw_line(batch, mx_vec2(at.x, at.y + 11 * scale), mx_vec2(at.x + 4 * scale, at.y + 11 * scale),
                                  style);
        at.x -= KEY_SPACING * scale;
    }
}

static void draw_tint(MxSpriteBatch *batch, MxRect screen, MxColor color, float seconds_ago, float strength) {
    if (seconds_ago >= TINT_SECONDS) return;
    MxRectF all = {0, 0, (float)screen.width, (float)screen.height};
    mx_sprite_batch_draw_rectangle(batch, all,
                                   mx_fill(mx_color_multiply(color, strength * (1 - seconds_ago / TINT_SECONDS))));
}

// What the door, lift or switch in front of the player would do.
static void draw_prompt(const App *app, MxRect screen, int scale) {
    MxRetroLineType type;
    if (!play_find_usable(app->play, &type)) return;
    unsigned lacking = type.keys & ~play_player(app->play)->keys;
    bool is_lamp = app->play->lamp.id && type.effect.action == MX_RETRO_ACTION_EXIT;
    bool is_lift = type.effect.action == MX_RETRO_ACTION_MOVE_FLOOR && type.effect.flags & MX_RETRO_EFFECT_RETURNS;
    const char *deed = type.trigger == MX_RETRO_TRIGGER_DOOR ? "open"
                       : is_lift                             ? "call the lift"
                       : is_lamp                             ? "light it"
                                                             : "pull";
    char text[2 * sizeof(MxBindingName)];
    snprintf(text, sizeof text, "%s: %s",
             mx_touch_controls_is_visible(app->touch) ? "Use" : controls_key(app, "use").string, deed);
    draw_plate(app->batch, lacking ? play_key_message(lacking, false) : text,
               (MxRect){0, screen.height / 2 + LINE_HEIGHT * scale, screen.width, 0},
               lacking ? hud_key_color(lacking) : MX_COLOR_WHITE, scale);
}

static void draw_boss_bar(MxSpriteBatch *batch, const MxEnemy *boss, MxRect row, int scale) {
    draw_plate(batch, "The Colossus", row, GOAL_COLOR, scale);
    float width = (float)(BOSS_BAR_WIDTH * scale);
    MxRectF bar = {(float)mx_rect_center(row).x - width / 2, (float)(row.y + (LINE_HEIGHT + 2) * scale), width,
                   (float)(BOSS_BAR_HEIGHT * scale)};
    mx_sprite_batch_draw_rectangle(batch, mx_rectf_inflate(bar, (float)scale, (float)scale), mx_fill(MX_COLOR_BLACK));
    bar.width *= boss->health / boss->tuning.max_health;
    mx_sprite_batch_draw_rectangle(batch, bar, mx_fill(MX_COLOR_ORANGE_RED));
}

// In place of a goal: the last map's tally, and then how to get past this one's bosses.
static bool draw_explorers_news(const App *app, MxRect row, int scale) {
    char hint[2 * sizeof(MxBindingName)];
    snprintf(hint, sizeof hint, "%s defeats the bosses", controls_key(app, "bosses").string);
    bool has_tally = *app->last_map.string && app->play->seconds < TALLY_SECONDS;
    if (!has_tally && !app->play->has_bosses) return false;
    draw_plate(app->batch, has_tally ? app->last_map.string : hint, row, GOAL_COLOR, scale);
    return true;
}

// Along the top, below any touch buttons: the goal or the boss's health, and under that the latest message.
static void draw_news(const App *app, MxRect screen, int scale) {
    const Play *play = app->play;
    int side = (MARGIN + 2 * KEY_SPACING) * scale;
    MxRect row = {side, mx_rect_bottom(mx_touch_controls_shortcut_bounds(app->touch)) + MARGIN * scale,
                  screen.width - 2 * side, 0};
    bool has_first_row = play->chapter || draw_explorers_news(app, row, scale);
    if (enemies_boss(play))
        draw_boss_bar(app->batch, enemies_boss(play), row, scale);
    else if (play->chapter && play->outcome == OUTCOME_PLAYING)
        draw_plate(app->batch, chapter_goal(play->chapter, play_player(play)->keys, play->tags), row, GOAL_COLOR,
                   scale);
    if (play->since_message >= MESSAGE_SECONDS) return;
    if (has_first_row) row.y += 2 * LINE_HEIGHT * scale;
    MxColor color = mx_color_multiply(MX_COLOR_WHITE, mx_min(MESSAGE_SECONDS - play->since_message, 1));
    draw_plate(app->batch, play->message, row, color, scale);
}

void hud_draw(const App *app, MxRect screen) {
    const Play *play = app->play;
    int scale = mx_ui_scale(screen);
    if (app->view == VIEW_FIRST_PERSON && play->outcome == OUTCOME_PLAYING) {
        if (!play->is_exploring) draw_weapon(app, screen);
        MxVec2 middle = {(float)screen.width / 2, (float)screen.height / 2};
        mx_sprite_batch_draw_circle(app->batch, middle, 2.5f * (float)scale,
                                    mx_stroke(mx_color(170, 170, 170, 170), (float)scale));
        if (play->chapter) draw_prompt(app, screen, scale);
    }
    draw_tint(app->batch, screen, MX_COLOR_RED, play->since_hurt, 0.35f);
    draw_tint(app->batch, screen, MX_COLOR_GOLD, play->since_pick_up, 0.15f);
    draw_keys(app->batch, play_player(play)->keys, screen, (float)scale);
    int top = screen.height - (MARGIN + GAUGE_HEIGHT) * scale;
    bool is_protected = play->protection_left > 0;
    if (!play->is_exploring || play->health < MAX_HEALTH || is_protected)
        draw_gauge(app->batch, (MxPoint){MARGIN * scale, top}, "Health", (int)ceilf(play->health), MAX_HEALTH,
                   is_protected ? MX_COLOR_LIME_GREEN : mx_color_from_rgb(255, 110, 95), scale);
    if (!play->is_exploring) {
        draw_gauge(app->batch, (MxPoint){screen.width - (MARGIN + GAUGE_WIDTH) * scale, top}, "Sparks", play->charges,
                   MAX_CHARGES, play->sunstone_left > 0 ? MX_COLOR_GOLD : mx_color_from_rgb(95, 235, 215), scale);
        if (play->chapter == CHAPTERS && play->stride < LESSON_STRIDE)
            hud_draw_controls(app, (MxRect){0, 0, screen.width, screen.height * 7 / 10}, scale);
    }
    draw_news(app, screen, scale);
}
