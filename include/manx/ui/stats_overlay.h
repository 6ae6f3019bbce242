// The debug_ui kit's profiler, over the game and toggled by F3, for a game that has no other use for that kit.
#ifndef MANX_UI_STATS_OVERLAY_H
#define MANX_UI_STATS_OVERLAY_H

#include <manx/game/game.h>
#include <manx/graphics/sprite_batch.h>

MX_BEGIN_DECLS

enum {
    MX_STATS_OVERLAY_HISTORY = 120
};

// A zeroed overlay is a hidden one, ready to use.
typedef struct MxStatsOverlay {
    bool is_visible;
    int next;
    float frame_ms[MX_STATS_OVERLAY_HISTORY];
} MxStatsOverlay;

// Call it in every Update, to watch for F3.
MX_API void mx_stats_overlay_update(MxStatsOverlay *overlay, const MxGame *game);

// Call it last in every Draw. It begins and ends `batch` itself, and leaves SpriteBatch's states set when visible.
MX_API void mx_stats_overlay_draw(MxStatsOverlay *overlay, const MxGame *game, MxSpriteBatch *batch);

MX_END_DECLS

#endif
