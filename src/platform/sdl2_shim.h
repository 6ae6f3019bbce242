// The part of SDL3's API that this layer uses, on SDL2. Nothing else knows that SDL2 exists.
#ifndef MANX_SRC_PLATFORM_SDL2_SHIM_H
#define MANX_SRC_PLATFORM_SDL2_SHIM_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdbool.h>

// The same thing under another name

typedef SDL_mutex SDL_Mutex;
typedef SDL_cond SDL_Condition;
typedef void (*SDL_FunctionPointer)(void);
#define SDL_CreateCondition SDL_CreateCond
#define SDL_DestroyCondition SDL_DestroyCond
#define SDL_WaitCondition SDL_CondWait
#define SDL_SignalCondition SDL_CondSignal
#define SDL_BroadcastCondition SDL_CondBroadcast
#define SDL_GetNumLogicalCPUCores SDL_GetCPUCount
#define SDL_GL_DestroyContext SDL_GL_DeleteContext
#define SDL_GetWindowSizeInPixels SDL_GL_GetDrawableSize
#define SDL_HINT_VIDEO_DRIVER SDL_HINT_VIDEODRIVER
#define SDL_WINDOW_HIGH_PIXEL_DENSITY SDL_WINDOW_ALLOW_HIGHDPI

// Displays are indices in SDL2, and ids that are never 0 in SDL3.
typedef Uint32 SDL_DisplayID;
typedef struct MxiShimDisplayMode {
    int w, h;
    float pixel_density, refresh_rate;
} MxiShimDisplayMode;

SDL_DisplayID *mxi_shim_get_displays(int *count);
const MxiShimDisplayMode *mxi_shim_get_current_display_mode(SDL_DisplayID display);
MxiShimDisplayMode **mxi_shim_get_fullscreen_display_modes(SDL_DisplayID display, int *count);
void mxi_shim_delay_ns(Uint64 nanoseconds);
SDL_FunctionPointer mxi_shim_gl_get_proc_address(const char *name);

// The same name for another thing. The shim's own source needs SDL2's meanings.
#ifndef MXI_SHIM_SOURCE

#define SDL_DisplayMode MxiShimDisplayMode
#define SDL_GetDisplays mxi_shim_get_displays
#define SDL_GetCurrentDisplayMode mxi_shim_get_current_display_mode
#define SDL_GetFullscreenDisplayModes mxi_shim_get_fullscreen_display_modes
#define SDL_GetDisplayName(display) SDL_GetDisplayName((int)(display)-1)
#define SDL_GetDisplayForWindow(window) ((SDL_DisplayID)(SDL_GetWindowDisplayIndex(window) + 1))

#define SDL_InitSubSystem(flags) (SDL_InitSubSystem(flags) == 0)
#define SDL_DelayNS mxi_shim_delay_ns
#define SDL_WaitConditionTimeout(condition, mutex, ms) (SDL_CondWaitTimeout(condition, mutex, (Uint32)(ms)) == 0)

#define SDL_CreateWindow(title, width, height, flags) \
    SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags)
#define SDL_SetWindowFullscreen(window, on) \
    (SDL_SetWindowFullscreen(window, (on) ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0)
#define SDL_GL_MakeCurrent(window, context) (SDL_GL_MakeCurrent(window, context) == 0)
#define SDL_GL_GetProcAddress mxi_shim_gl_get_proc_address

#endif

#endif
