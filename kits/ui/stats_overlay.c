#include "drawing.h"

#include <manx/core/error.h>
#include <manx/ui/stats_overlay.h>

#include <math.h>
#include <stdio.h>

enum {
    MARGIN = 4,
    LINE_HEIGHT = 12,
    LINE_COUNT = 3,
    GRAPH_HEIGHT = 24
};

static const float FRAME_BUDGET_MS = 1000.0f / 60;

void mx_stats_overlay_update(MxStatsOverlay *overlay, const MxGame *game) {
    if (!MX_NOT_NULL(overlay) || !MX_NOT_NULL(game)) return;
    if (!mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_F3)) return;
    *overlay = (MxStatsOverlay){.is_visible = !overlay->is_visible};
}

// A bar a frame, oldest first. The line across the middle is the time that a frame has at 60 a second.
static void draw_graph(const MxStatsOverlay *overlay, MxSpriteBatch *batch, const MxUiTheme *theme, MxRect area,
                       int scale) {
    for (int i = 0; i < MX_STATS_OVERLAY_HISTORY; i++) {
        float ms = overlay->frame_ms[(overlay->next + i) % MX_STATS_OVERLAY_HISTORY];
        int height = (int)ceilf(fminf(ms / (2 * FRAME_BUDGET_MS), 1) * (float)area.height);
        MxColor color = ms > FRAME_BUDGET_MS ? MX_COLOR_TOMATO : MX_COLOR_MEDIUM_SEA_GREEN;
        mxi_ui_fill(batch, mx_rect(area.x + i * scale, mx_rect_bottom(area) - height, scale, height), color);
    }
    mxi_ui_fill(batch, mx_rect(area.x, area.y + area.height / 2, area.width, 1), theme->disabled_text);
}

void mx_stats_overlay_draw(MxStatsOverlay *overlay, const MxGame *game, MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(overlay) || !MX_NOT_NULL(game) || !MX_NOT_NULL(batch)) return;
    if (!overlay->is_visible) return;
    MxGameStats stats = mx_game_stats(game);
    overlay->frame_ms[overlay->next] = stats.frame_ms;
    overlay->next = (overlay->next + 1) % MX_STATS_OVERLAY_HISTORY;

    char lines[LINE_COUNT][64];
    snprintf(lines[0], sizeof lines[0], "%.1f ms, %.0f fps", stats.frame_ms, stats.frames_per_second);
    snprintf(lines[1], sizeof lines[1], "update %.1f, draw %.1f", stats.update_ms, stats.draw_ms);
    snprintf(lines[2], sizeof lines[2], "%d draws, %d allocs", stats.draw_calls, stats.allocations);

    MxUiTheme theme = mx_ui_theme_default();
    MxViewport viewport = mx_device_viewport(mx_sprite_batch_device(batch));
    int scale = mx_ui_scale(mx_rect(0, 0, viewport.width, viewport.height)), margin = MARGIN * scale;
    MxRect row = {2 * margin, 2 * margin, MX_STATS_OVERLAY_HISTORY * scale, LINE_HEIGHT * scale};
    MxRect graph = {row.x, row.y + LINE_COUNT * row.height + margin, row.width, GRAPH_HEIGHT * scale};

    if (!mx_sprite_batch_begin(batch, NULL)) return;
    mx_ui_draw_panel(batch, &theme, mx_rect_inflate(mx_rect_union(row, graph), margin, margin), scale);
    draw_graph(overlay, batch, &theme, graph, scale);
    for (int i = 0; i < LINE_COUNT; i++, row.y += row.height) {
        mx_ui_draw_text(batch, &theme, lines[i], row, MX_TEXT_ALIGN_LEFT, i == 0 ? theme.accent : theme.text, scale);
    }
    mx_sprite_batch_end(batch);
}
