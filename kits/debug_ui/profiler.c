// The F3 panel. It is drawn straight into a batch, from what the profiler holds at the time of the Draw.
#include "state.h"

#include <manx/game/loop.h>
#include <manx/math/hsv.h>

#include <stdio.h>

enum {
    BAR_WIDTH = 2,
    WIDTH = BAR_WIDTH * MX_PROFILE_HISTORY,
    GRAPH_HEIGHT = 56,
    HEADING_LINES = 2,
    NUMBER_WIDTH = 40,
    INDENT = 8,
    LEFT = 2 * MARGIN,
    GRAPH_TOP = LEFT + HEADING_LINES * TEXT_HEIGHT + GAP,
    TABLE_TOP = GRAPH_TOP + GRAPH_HEIGHT + GAP
};

typedef struct Panel {
    MxSpriteBatch *batch;
    MxSpriteFont font;
} Panel;

// Neighbours are the golden angle apart, so that no two are alike.
static MxColor color_of(int zone) {
    return mx_color_from_hsv(205 + 137.5f * (float)zone, 0.6f, 0.95f);
}

static void write_at(Panel panel, int x, int y, const char *text, MxColor color, unsigned align) {
    mx_sprite_batch_draw_string_aligned(panel.batch, panel.font, text, mx_rect(x, y, 0, 0), color, 1, align);
}

static void fill(Panel panel, MxRectF rect, MxColor color) {
    mx_sprite_batch_draw_rectangle(panel.batch, rect, mx_fill(color));
}

// The time at the graph's top: the frame's budget, doubled or halved until the slowest frame just fits.
static float graph_range(float budget) {
    float totals[MX_PROFILE_HISTORY] = {0}, range = budget / 8;
    for (int i = 0; i < mx_profile_zone_count(); i++) {
        MxProfileZone zone = mx_profile_zone(i);
        for (int frame = 0; zone.depth == 0 && frame < MX_PROFILE_HISTORY; frame++) totals[frame] += zone.ms[frame];
    }
    for (int frame = 0; frame < MX_PROFILE_HISTORY; frame++)
        while (totals[frame] > range && range < 4 * budget) range *= 2;
    return range;
}

// A bar a frame. Zones are stacked, and each is drawn over the foot of the one that it is inside.
static void draw_graph(Panel panel, float budget) {
    float range = graph_range(budget), bottom = GRAPH_TOP + GRAPH_HEIGHT;
    float feet[MX_PROFILE_MAX_ZONES + 1][MX_PROFILE_HISTORY] = {{0}}; // for each depth, where its next zone starts
    fill(panel, mx_rectf(LEFT, GRAPH_TOP, WIDTH, GRAPH_HEIGHT), WELL_COLOR);
    for (int i = 0; i < mx_profile_zone_count(); i++) {
        MxProfileZone zone = mx_profile_zone(i);
        for (int frame = 0; frame < MX_PROFILE_HISTORY; frame++) {
            float foot = feet[zone.depth + 1][frame] = feet[zone.depth][frame];
            float head = feet[zone.depth][frame] = mx_min(foot + zone.ms[frame] / range * GRAPH_HEIGHT, GRAPH_HEIGHT);
            if (head > foot)
                fill(panel, mx_rectf((float)(LEFT + frame * BAR_WIDTH), bottom - head, BAR_WIDTH, head - foot),
                     color_of(i));
        }
    }
    if (budget <= range) fill(panel, mx_rectf(LEFT, bottom - budget / range * GRAPH_HEIGHT, WIDTH, 1), MX_COLOR_TOMATO);
    mx_sprite_batch_draw_format(panel.batch, panel.font, mx_vec2(LEFT + 2, GRAPH_TOP + 1), TEXT_COLOR, 1, "%.1f ms",
                                range);
}

static void draw_numbers(Panel panel, int y, const char *const numbers[3], MxColor color) {
    for (int i = 0; i < 3; i++)
        write_at(panel, LEFT + WIDTH - (2 - i) * NUMBER_WIDTH, y, numbers[i], color, MX_TEXT_ALIGN_RIGHT);
}

static void draw_table(Panel panel) {
    write_at(panel, LEFT, TABLE_TOP, "zone", FAINT_COLOR, MX_TEXT_ALIGN_LEFT);
    draw_numbers(panel, TABLE_TOP, (const char *const[]){"calls", "mean", "peak"}, FAINT_COLOR);
    for (int i = 0; i < mx_profile_zone_count(); i++) {
        MxProfileZone zone = mx_profile_zone(i);
        int y = TABLE_TOP + (i + 1) * TEXT_HEIGHT, indent = zone.depth * INDENT;
        MxText name =
            mxi_debug_fit(panel.font, mx_text(zone.name), (float)(WIDTH - 3 * NUMBER_WIDTH - indent + INDENT));
        mx_sprite_batch_draw_text(panel.batch, panel.font, name, mx_vec2((float)(LEFT + indent), (float)y), color_of(i),
                                  1);
        char calls[16], mean[48], peak[48];
        snprintf(calls, sizeof calls, "%d", zone.calls);
        snprintf(mean, sizeof mean, "%.2f", zone.mean_ms);
        snprintf(peak, sizeof peak, "%.2f", zone.peak_ms);
        draw_numbers(panel, y, (const char *const[]){calls, mean, peak}, TEXT_COLOR);
    }
}

void mx_debug_profiler_draw(const MxGame *game, MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(batch)) return;
    MxDevice *device = mx_sprite_batch_device(batch);
    Panel panel = {batch, mx_device_default_font(device)};
    MxViewport viewport = mx_device_viewport(device);
    float scale = (float)mxi_debug_natural_scale(viewport.width, viewport.height);
    MxMatrix transform = mx_matrix_create_scale(mx_vec3(scale, scale, 1));
    if (!mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.transform_matrix = &transform})) return;
    int height = TABLE_TOP + (mx_profile_zone_count() + 1) * TEXT_HEIGHT;
    fill(panel, mx_rectf(MARGIN, MARGIN, WIDTH + 2 * MARGIN, (float)height), PANEL_COLOR);
    MxGameStats stats = mx_game_stats(game);
    mx_sprite_batch_draw_format(batch, panel.font, mx_vec2(LEFT, LEFT), TEXT_COLOR, 1,
                                "%.1f ms, %.0f fps\n%d draw calls, %d allocations", stats.frame_ms,
                                stats.frames_per_second, stats.draw_calls, stats.allocations);
    draw_graph(panel, (float)(1000 * mx_game_target_elapsed_time(game)));
    draw_table(panel);
    mx_sprite_batch_end(batch);
}
