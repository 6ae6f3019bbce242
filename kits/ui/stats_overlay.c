#include <manx/core/error.h>
#include <manx/debug_ui/profiler.h>
#include <manx/ui/stats_overlay.h>

void mx_stats_overlay_update(MxStatsOverlay *overlay, const MxGame *game) {
    if (!MX_NOT_NULL(overlay) || !MX_NOT_NULL(game)) return;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_F3)) {
        *overlay = (MxStatsOverlay){.is_visible = !overlay->is_visible};
        mx_profile_set_enabled(false);
    }
    if (overlay->is_visible) mx_profile_set_enabled(true);
}

void mx_stats_overlay_draw(MxStatsOverlay *overlay, const MxGame *game, MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(overlay) || !MX_NOT_NULL(game) || !MX_NOT_NULL(batch) || !overlay->is_visible) return;
    overlay->frame_ms[overlay->next] = mx_game_stats(game).frame_ms;
    overlay->next = (overlay->next + 1) % MX_STATS_OVERLAY_HISTORY;
    mx_debug_profiler_draw(game, batch);
}
