// Windows of sliders and other controls for tuning a game, and the F3 profiler. Link manx::debug_ui.
#ifndef MANX_DEBUG_UI_H
#define MANX_DEBUG_UI_H

#include <manx/debug_ui/controls.h>
#include <manx/debug_ui/profiler.h>
#include <manx/debug_ui/ui.h>

#endif
