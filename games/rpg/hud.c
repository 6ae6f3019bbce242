// What is drawn over the world, and the pieces that every screen is made of.
#include "app.h"

#include <stdio.h>

#define BANNER_SECONDS 2.5f

enum {
    ICON_COLUMNS = 8,
    ICON_FULL_HEART = 0, // then half and empty
    ICON_COIN = 3,
    HEART_PITCH = 11,
    MAX_HEARTS = 20,
    EDGE = 4,
    PADDING = 11,
    TALK_ROWS = 3,
    TALK_HEIGHT = TALK_ROWS * LINE_HEIGHT + 2 * PADDING - 2,
    TALK_MARGIN = 20,
    BOSS_BAR_WIDTH = 160
};

static void outlined(App *app, const char *text, MxRect box, unsigned align, MxColor color, float scale) {
    static const MxPoint AROUND[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (int i = 0; i < MX_COUNT_OF(AROUND); i++) {
        MxRect moved = mx_rect_offset(box, AROUND[i].x * (int)scale, AROUND[i].y * (int)scale);
        mx_sprite_batch_draw_string_aligned(app->batch, app->theme.font, text, moved, COLOR_INK, scale, align);
    }
    mx_sprite_batch_draw_string_aligned(app->batch, app->theme.font, text, box, color, scale, align);
}

void hud_text(App *app, const char *text, MxRect box, unsigned align, MxColor color) {
    outlined(app, text, box, align, color, 1);
}

MxBindingName hud_key(const App *app, const char *action) {
    return mx_binding_label(mx_action_map_primary_binding(app->actions, action, false), mx_game_keyboard(app->game));
}

void hud_heading(App *app, const char *text, int y, float scale) {
    MxRect row = {0, mx_max_int(y, app->clear_top), SCREEN_WIDTH, 0};
    if (y < app->clear_top) scale = 1;
    outlined(app, text, mx_rect_offset(row, 0, 1), MX_TEXT_ALIGN_CENTER, COLOR_AMBER, scale);
    mx_sprite_batch_draw_string_aligned(app->batch, app->theme.font, text, row, COLOR_YELLOW, scale,
                                        MX_TEXT_ALIGN_CENTER);
}

void hud_icon(App *app, int icon, int x, int y) {
    MxRect source = {icon % ICON_COLUMNS * ICON_SIZE, icon / ICON_COLUMNS % ICON_SIZE * ICON_SIZE, ICON_SIZE,
                     ICON_SIZE};
    mx_sprite_batch_draw_part(app->batch, app->icons, mx_vec2((float)x, (float)y), &source, MX_COLOR_WHITE);
}

void hud_panel(App *app, MxRect bounds) {
    mx_ui_draw_panel(app->batch, &app->theme, bounds, 1);
}

void hud_dim(App *app, float amount) {
    if (amount > 0)
        mx_sprite_batch_draw_rectangle(
            app->batch,
            mx_rectf((float)app->screen.x, (float)app->screen.y, (float)app->screen.width, (float)app->screen.height),
            mx_fill(mx_color_multiply(COLOR_INK, amount)));
}

static void hud_gold(App *app, int x, int y) {
    char amount[16];
    snprintf(amount, sizeof amount, "%d", adventure_gold(&app->adventure));
    hud_icon(app, ICON_COIN, x, y);
    hud_text(app, amount, mx_rect(x + ICON_SIZE, y + 2, 0, 0), MX_TEXT_ALIGN_LEFT, COLOR_PAPER);
}

void hud_status(App *app) {
    const Adventure *adventure = &app->adventure;
    int health = mx_rpg_state_flag(adventure->state, "hp"), most = mx_rpg_state_flag(adventure->state, "max_hp");
    MxPoint corner = {app->screen.x + EDGE, app->screen.y + EDGE};
    for (int i = 0; i < MAX_HEARTS && 2 * i < most; i++) {
        hud_icon(app, ICON_FULL_HEART + 2 - mx_clamp_int(health - 2 * i, 0, 2), corner.x + i * HEART_PITCH, corner.y);
    }
    hud_gold(app, corner.x, corner.y + LINE_HEIGHT + 1);
    for (int i = 0; i < adventure->notice_count; i++) {
        const Notice *notice = &adventure->notices[i];
        int right = mx_rect_right(app->screen) - EDGE - (notice->item ? ICON_SIZE : 0);
        int y = app->clear_top + EDGE + i * (LINE_HEIGHT + 2);
        if (notice->item) hud_icon(app, notice->item->icon, right, y);
        hud_text(app, notice->text, mx_rect(right - 2, y + 2, 0, 0), MX_TEXT_ALIGN_RIGHT,
                 notice->item ? COLOR_PAPER : COLOR_YELLOW);
    }
}

static void draw_boss_bar(App *app, const Foe *boss) {
    MxRectF bar = {(SCREEN_WIDTH - BOSS_BAR_WIDTH) / 2.0f, (float)(mx_rect_bottom(app->screen) - LINE_HEIGHT),
                   BOSS_BAR_WIDTH, EDGE};
    hud_text(app, boss->species.name, mx_rect(SCREEN_WIDTH / 2, (int)bar.y - LINE_HEIGHT - 2, 0, 0),
             MX_TEXT_ALIGN_CENTER, COLOR_PAPER);
    mx_sprite_batch_draw_rectangle(app->batch, mx_rectf_inflate(bar, 2, 2), mx_fill(COLOR_AMBER));
    mx_sprite_batch_draw_rectangle(app->batch, mx_rectf_inflate(bar, 1, 1), mx_fill(COLOR_INK));
    bar.width = ceilf(bar.width * (float)boss->health / (float)boss->species.health);
    mx_sprite_batch_draw_rectangle(app->batch, bar, mx_fill(COLOR_RED));
}

static int text_width(const App *app, const char *text) {
    return (int)mx_sprite_font_measure_string(app->theme.font, text).x;
}

static void draw_choices(App *app, const MxDialogueLine *line, MxRect talk) {
    int width = 0;
    for (int i = 0; i < line->choice_count; i++) width = mx_max_int(width, text_width(app, line->choices[i].text));
    MxRect box = {0, 0, width + 3 * PADDING, line->choice_count * LINE_HEIGHT + PADDING + EDGE};
    box = mx_rect_offset(box, mx_rect_right(talk) - box.width, mx_max_int(talk.y - box.height + 1, app->screen.y));
    hud_panel(app, box);
    for (int i = 0; i < line->choice_count; i++) {
        MxRect row = {box.x + 2 * PADDING, box.y + PADDING - EDGE + i * LINE_HEIGHT, 0, 0};
        MxColor color = !line->choices[i].enabled ? COLOR_STONE : i == app->cursor ? COLOR_YELLOW : COLOR_PAPER;
        hud_text(app, line->choices[i].text, row, MX_TEXT_ALIGN_LEFT, color);
        if (i == app->cursor)
            hud_text(app, "\xE2\x86\x92", mx_rect_offset(row, -3, 0), MX_TEXT_ALIGN_RIGHT, COLOR_AMBER);
    }
}

static void draw_talk(App *app, const MxDialogueLine *line) {
    MxRect box = {TALK_MARGIN, mx_rect_bottom(app->screen) - TALK_HEIGHT - EDGE, SCREEN_WIDTH - 2 * TALK_MARGIN,
                  TALK_HEIGHT};
    hud_panel(app, box);
    if (*line->speaker) {
        MxRect tab = {box.x + 2 * EDGE, box.y - LINE_HEIGHT - EDGE, text_width(app, line->speaker) + 2 * PADDING,
                      LINE_HEIGHT + PADDING - 1};
        hud_panel(app, tab);
        hud_text(app, line->speaker, tab, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE, COLOR_AMBER);
    }
    mx_dialogue_line_draw(line, app->batch, app->theme.font, mx_rect_inflate(box, -PADDING, 1 - PADDING),
                          *line->speaker ? COLOR_PAPER : COLOR_MIST, 1);
    if (!line->is_revealed) return;
    if (line->choice_count > 0) {
        draw_choices(app, line, box);
    } else {
        MxRect corner = {mx_rect_right(box) - LINE_HEIGHT, mx_rect_bottom(box) - EDGE - (fmod(app->clock, 0.8) < 0.4),
                         0, 0};
        hud_text(app, "\xE2\x86\x93", corner, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM, COLOR_AMBER);
    }
}

void hud_draw(App *app) {
    const Adventure *adventure = &app->adventure;
    const MxDialogueLine *line = mx_conversation_line(mx_rpg_world_conversation(adventure->world));
    const Foe *boss = foes_boss(adventure);
    hud_status(app);
    if (line) {
        draw_talk(app, line);
    } else if (boss) {
        draw_boss_bar(app, boss);
    } else if (adventure->seconds_in_map < BANNER_SECONDS) {
        hud_heading(app, adventure_place(adventure), mx_rect_bottom(app->screen) - 4 * LINE_HEIGHT, 2);
    }
    hud_dim(app, mx_rpg_world_fade(adventure->world));
}
