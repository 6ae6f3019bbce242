// Draws a deathmatch: a view for each player at this screen.
#include "../app.h"
#include "../view/scores.h"

static const int GAP = 2;                                       // pixels between views
static const float HUD_ZOOM[] = {[1] = 1, 1.15f, 1.45f, 1.45f}; // so that a small view's text can be read

// Two share the screen's longer side; three or four have a quarter each.
static MxRect view_bounds(MxRect screen, int count, int index) {
    bool is_wide = screen.width >= screen.height;
    int columns = count > 2 || (count == 2 && is_wide) ? 2 : 1, rows = count > 2 || (count == 2 && !is_wide) ? 2 : 1;
    int width = mx_max_int(1, (screen.width - GAP * (columns - 1)) / columns);
    int height = mx_max_int(1, (screen.height - GAP * (rows - 1)) / rows);
    return mx_rect(index % columns * (screen.width - width), index / columns * (screen.height - height), width, height);
}

static bool fit_hud(App *app, int count) {
    MxRect bounds = view_bounds(app->hud.screen, count, 0);
    if (mx_rect_equals(bounds, app->split_hud.screen)) return true;
    return hud_fit(&app->split_hud, mx_game_content(app->game), bounds, HUD_ZOOM[count]) &&
           hud_prepare(&app->split_hud, app->batch);
}

static MxViewport set_viewport(const App *app, MxRect bounds) {
    MxViewport viewport = mx_viewport(bounds.x, bounds.y, bounds.width, bounds.height);
    mx_device_set_viewport(mx_game_device(app->game), viewport);
    return viewport;
}

static void draw_view(App *app, const Feedback *feedback, MxRect bounds) {
    const World *world = app->world;
    const Player *player = feedback_player(feedback, world);
    const Hud *hud = &app->split_hud;
    minimap_render(hud, app->batch, world, player);
    MxFirstPersonCamera camera = player_aim(player);
    camera.lens.field_of_view = mx_to_radians(app->field_of_view);
    Frame frame = {
        .world = world,
        .scenery = app->scenery,
        .feedback = feedback,
        .view = renderer_view(camera, world, feedback, set_viewport(app, bounds)),
        .time = app->time,
        .shows_weapon = player_is_alive(player),
    };
    renderer_draw(&app->renderer, &frame);
    if (!deathmatch_is_active(app)) return;
    hud_draw(hud, app->batch, world, feedback, app->notice ? app->notice : "", (MxRect){0});
    scores_draw(hud, app->batch, world, feedback->viewer, mx_touch_controls_shortcut_bounds(app->touch));
}

void deathmatch_draw(App *app) {
    int count = deathmatch_view_count(app);
    MxRect screen = app->hud.screen;
    if (!play_prepare(app) || !fit_hud(app, count)) {
        mx_game_fail(app->game);
        return;
    }
    mx_device_clear(mx_game_device(app->game), MX_COLOR_BLACK);
    for (int i = 0; i < count; i++) draw_view(app, &app->feedback[i], view_bounds(screen, count, i));
    if (count == 3) {
        set_viewport(app, view_bounds(screen, count, count));
        scores_draw(&app->split_hud, app->batch, app->world, NOBODY, (MxRect){0});
    }
    set_viewport(app, screen);
}
