// The profiler's panel: the frame's figures, a graph of frames, and the zones of platform/profile.h. It takes no input,
// since its size differs from run to run.
#ifndef MANX_DEBUG_UI_PROFILER_H
#define MANX_DEBUG_UI_PROFILER_H

#include <manx/debug_ui/ui.h>
#include <manx/graphics/sprite_batch.h>
#include <manx/platform/profile.h>

MX_BEGIN_DECLS

// Call it in every Update, and F3 shows and hides the panel.
MX_API void mx_debug_ui_profiler(MxDebugUi *ui);

// Draws the panel at the viewport's top left, for a game that shows it in its own way; see mx_profile_set_enabled. It
// begins and ends `batch` itself.
MX_API void mx_debug_profiler_draw(const MxGame *game, MxSpriteBatch *batch);

MX_END_DECLS

#endif
