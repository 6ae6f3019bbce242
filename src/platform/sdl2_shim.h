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
#define SDL_HINT_IME_IMPLEMENTED_UI "SDL_IME_IMPLEMENTED_UI"

#define SDL_SCANCODE_MEDIA_NEXT_TRACK SDL_SCANCODE_AUDIONEXT
#define SDL_SCANCODE_MEDIA_PREVIOUS_TRACK SDL_SCANCODE_AUDIOPREV
#define SDL_SCANCODE_MEDIA_STOP SDL_SCANCODE_AUDIOSTOP
#define SDL_SCANCODE_MEDIA_PLAY_PAUSE SDL_SCANCODE_AUDIOPLAY
#define SDL_SCANCODE_MEDIA_SELECT SDL_SCANCODE_MEDIASELECT

#define SDL_DestroyCursor SDL_FreeCursor
#define SDL_SYSTEM_CURSOR_DEFAULT SDL_SYSTEM_CURSOR_ARROW
#define SDL_SYSTEM_CURSOR_TEXT SDL_SYSTEM_CURSOR_IBEAM
#define SDL_SYSTEM_CURSOR_POINTER SDL_SYSTEM_CURSOR_HAND
#define SDL_SYSTEM_CURSOR_EW_RESIZE SDL_SYSTEM_CURSOR_SIZEWE
#define SDL_SYSTEM_CURSOR_NS_RESIZE SDL_SYSTEM_CURSOR_SIZENS
#define SDL_SYSTEM_CURSOR_NWSE_RESIZE SDL_SYSTEM_CURSOR_SIZENWSE
#define SDL_SYSTEM_CURSOR_NESW_RESIZE SDL_SYSTEM_CURSOR_SIZENESW
#define SDL_SYSTEM_CURSOR_MOVE SDL_SYSTEM_CURSOR_SIZEALL
#define SDL_SYSTEM_CURSOR_NOT_ALLOWED SDL_SYSTEM_CURSOR_NO

typedef SDL_GameController SDL_Gamepad;
typedef SDL_GameControllerButton SDL_GamepadButton;
typedef SDL_GameControllerAxis SDL_GamepadAxis;
#define SDL_INIT_GAMEPAD SDL_INIT_GAMECONTROLLER
#define SDL_GAMEPAD_AXIS_LEFTY SDL_CONTROLLER_AXIS_LEFTY
#define SDL_GAMEPAD_AXIS_RIGHTY SDL_CONTROLLER_AXIS_RIGHTY
#define SDL_CloseGamepad SDL_GameControllerClose
#define SDL_GetGamepadName SDL_GameControllerName
#define SDL_GamepadHasButton SDL_GameControllerHasButton
#define SDL_GamepadHasAxis SDL_GameControllerHasAxis
#define SDL_GetGamepadJoystick SDL_GameControllerGetJoystick
#define SDL_GetJoystickType SDL_JoystickGetType

// Events, with the fields that this layer reads

enum {
    SDL_EVENT_QUIT = SDL_QUIT,
    SDL_EVENT_KEY_DOWN = SDL_KEYDOWN,
    SDL_EVENT_KEY_UP = SDL_KEYUP,
    SDL_EVENT_KEYMAP_CHANGED = SDL_KEYMAPCHANGED,
    SDL_EVENT_TEXT_INPUT = SDL_TEXTINPUT,
    SDL_EVENT_TEXT_EDITING = SDL_TEXTEDITING,
    SDL_EVENT_DROP_FILE = SDL_DROPFILE,
    SDL_EVENT_MOUSE_MOTION = SDL_MOUSEMOTION,
    SDL_EVENT_MOUSE_BUTTON_DOWN = SDL_MOUSEBUTTONDOWN,
    SDL_EVENT_MOUSE_BUTTON_UP = SDL_MOUSEBUTTONUP,
    SDL_EVENT_MOUSE_WHEEL = SDL_MOUSEWHEEL,
    SDL_EVENT_GAMEPAD_ADDED = SDL_CONTROLLERDEVICEADDED,
    SDL_EVENT_GAMEPAD_REMOVED = SDL_CONTROLLERDEVICEREMOVED,
    SDL_EVENT_GAMEPAD_BUTTON_DOWN = SDL_CONTROLLERBUTTONDOWN,
    SDL_EVENT_GAMEPAD_BUTTON_UP = SDL_CONTROLLERBUTTONUP,
    SDL_EVENT_GAMEPAD_AXIS_MOTION = SDL_CONTROLLERAXISMOTION,
    SDL_EVENT_FINGER_DOWN = SDL_FINGERDOWN,
    SDL_EVENT_FINGER_UP = SDL_FINGERUP,
    SDL_EVENT_FINGER_MOTION = SDL_FINGERMOTION,
    SDL_EVENT_FINGER_CANCELED = SDL_LASTEVENT + 1, // never sent
    SDL_EVENT_WINDOW_FOCUS_GAINED,
    SDL_EVENT_WINDOW_FOCUS_LOST,
};

// clang-format off
typedef struct MxiShimEvent {
    Uint32 type;
    struct { SDL_Scancode scancode; bool down, repeat; } key;
    struct { const char *text; } text;
    struct { const char *text; Sint32 start, length; } edit;
    struct { const char *data; } drop;
    struct { float x, y, xrel, yrel; } motion;
    struct { Uint8 button; bool down; } button;
    struct { float x, y; } wheel;
    struct { SDL_JoystickID which; } gdevice;
    struct { SDL_JoystickID which; Uint8 button; bool down; } gbutton;
    struct { SDL_JoystickID which; Uint8 axis; Sint16 value; } gaxis;
    struct { SDL_TouchID touchID; SDL_FingerID fingerID; float x, y; } tfinger;
} MxiShimEvent;
// clang-format on

bool mxi_shim_poll_event(MxiShimEvent *event);
SDL_JoystickID *mxi_shim_get_gamepads(int *count);
SDL_Gamepad *mxi_shim_open_gamepad(SDL_JoystickID id);
void mxi_shim_start_text_input(void);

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
#define SDL_GetDisplayBounds(display, bounds) (SDL_GetDisplayBounds((int)(display)-1, bounds) == 0)
#define SDL_GetDisplayName(display) SDL_GetDisplayName((int)(display)-1)
#define SDL_GetCurrentDisplayOrientation(display) SDL_GetDisplayOrientation((int)(display)-1)
#define SDL_GetPrimaryDisplay() ((SDL_DisplayID)1)
#define SDL_GetDisplayUsableBounds(display, bounds) (SDL_GetDisplayUsableBounds((int)(display)-1, bounds) == 0)
#define SDL_GetDisplayForWindow(window) ((SDL_DisplayID)(SDL_GetWindowDisplayIndex(window) + 1))

#define SDL_InitSubSystem(flags) (SDL_InitSubSystem(flags) == 0)
#define SDL_DelayNS mxi_shim_delay_ns
#define SDL_WaitConditionTimeout(condition, mutex, ms) (SDL_CondWaitTimeout(condition, mutex, (Uint32)(ms)) == 0)

#define SDL_CreateWindow(title, width, height, flags) \
    SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags)
#define SDL_SetWindowFullscreen(window, on) \
    (SDL_SetWindowFullscreen(window, (on) ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0)
#define SDL_SyncWindow(window) ((void)(window))
#define SDL_GL_MakeCurrent(window, context) (SDL_GL_MakeCurrent(window, context) == 0)
#define SDL_GL_GetProcAddress mxi_shim_gl_get_proc_address

#define SDL_SetClipboardText(text) (SDL_SetClipboardText(text) == 0)

#define SDL_Event MxiShimEvent
#define SDL_PollEvent mxi_shim_poll_event
#define SDL_GetKeyFromScancode(scancode, modifiers, for_event) SDL_GetKeyFromScancode(scancode)
#define SDL_WarpMouseInWindow(window, x, y) SDL_WarpMouseInWindow(window, (int)(x), (int)(y))
#define SDL_SetWindowRelativeMouseMode(window, on) ((void)(window), SDL_SetRelativeMouseMode(on) == 0)
#define SDL_ShowCursor() (SDL_ShowCursor)(SDL_ENABLE)
#define SDL_HideCursor() (SDL_ShowCursor)(SDL_DISABLE)
#define SDL_SetTextInputArea(window, area, cursor) ((void)(window), SDL_SetTextInputRect(area))
#define SDL_TextInputActive(window) SDL_IsTextInputActive()
#define SDL_StartTextInput(window) mxi_shim_start_text_input()
#define SDL_StopTextInput(window) ((void)(window), SDL_StopTextInput())

#define SDL_GetGamepads mxi_shim_get_gamepads
#define SDL_OpenGamepad mxi_shim_open_gamepad
#define SDL_RumbleGamepad(pad, low, high, ms) (SDL_GameControllerRumble(pad, low, high, ms) == 0)
#define SDL_GetGamepadProperties(pad) (pad)
#define SDL_PROP_GAMEPAD_CAP_RUMBLE_BOOLEAN SDL_GameControllerHasRumble
#define SDL_GetBooleanProperty(object, getter, fallback) getter(object)

#endif

#endif
