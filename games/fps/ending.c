// The film that is shown over the escape, before the score: black bars, and the level's epilogue a line at a time.
#include <string.h>

#include "app.h"

static const float FILM_SECONDS = 17, FIRST_CAPTION = 1, UNSKIPPABLE_SECONDS = 2;
static const float BAR_SHARE = 0.13f, CAPTION_FADE = 0.12f; // of the screen's height, and of a caption's time

bool ending_is_showing(const App *app) {
    return app->page == PAGE_VICTORY && app->world->ship && !app->has_skipped_ending &&
           app->world->escape_time < FILM_SECONDS;
}

void ending_update(App *app) {
    MxBinding pressed = mx_binding_pressed(mx_game_input_state(app->game), MX_PLAYER_INDEX_ONE);
    if (app->world->escape_time > UNSKIPPABLE_SECONDS && !mx_binding_equals(pressed, (MxBinding){0}))
        app->has_skipped_ending = true;
}

static void draw_caption(const App *app, MxRect bar) {
    const char *text = app->world->level->epilogue;
    int count = 1;
    for (const char *at = strchr(text, '|'); at; at = strchr(at + 1, '|')) count++;
    float place = (app->world->escape_time - FIRST_CAPTION) / (FILM_SECONDS - FIRST_CAPTION) * (float)count;
    if (place < 0) return;
    for (; place >= 1 && strchr(text, '|'); place--) text = strchr(text, '|') + 1;
    char caption[256] = "";
    strncat(caption, text, (size_t)mx_min_int((int)strcspn(text, "|"), (int)sizeof caption - 1));
    MxColor color = mx_color_multiply(HUD_TEXT, mx_clamp(mx_min(place, 1 - place) / CAPTION_FADE, 0, 1));
    mx_sprite_batch_draw_string_aligned(app->batch, app->hud.medium_font, caption, bar, color, 1,
                                        MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE);
}

void ending_draw(const App *app) {
    MxRect screen = app->hud.screen;
    MxTexture white = mx_device_white_texture(mx_game_device(app->game));
    int height = (int)((float)screen.height * BAR_SHARE * mx_min(1, app->world->escape_time));
    MxRect bar = {0, screen.height - height, screen.width, height};
    mx_sprite_batch_draw_rect(app->batch, white, mx_rect(0, 0, screen.width, height), NULL, MX_COLOR_BLACK);
    mx_sprite_batch_draw_rect(app->batch, white, bar, NULL, MX_COLOR_BLACK);
    draw_caption(app, bar);
}
