// Screens, menus, options, on-screen controls and the F3 overlay. Link manx::ui.
#ifndef MANX_UI_H
#define MANX_UI_H

#include <manx/ui/menu.h>
#include <manx/ui/navigator.h>
#include <manx/ui/options_screen.h>
#include <manx/ui/screen_stack.h>
#include <manx/ui/stats_overlay.h>
#include <manx/ui/theme.h>
#include <manx/ui/touch_controls.h>

#endif
