#define MXI_SHIM_SOURCE
#include "platform/sdl2_shim.h"

#include <string.h>

SDL_DisplayID *mxi_shim_get_displays(int *count) {
    int found = SDL_GetNumVideoDisplays();
    SDL_DisplayID *displays = found > 0 ? SDL_calloc((size_t)found, sizeof *displays) : NULL;
    *count = displays ? found : 0;
    for (int i = 0; i < *count; i++) displays[i] = (SDL_DisplayID)i + 1;
    return displays;
}

static MxiShimDisplayMode convert_mode(SDL_DisplayMode mode) {
    return (MxiShimDisplayMode){mode.w, mode.h, 1, (float)mode.refresh_rate};
}

const MxiShimDisplayMode *mxi_shim_get_current_display_mode(SDL_DisplayID display) {
    static MxiShimDisplayMode current;
    SDL_DisplayMode mode;
    if (SDL_GetCurrentDisplayMode((int)display - 1, &mode) != 0) return NULL;
    current = convert_mode(mode);
    return &current;
}

// As in SDL3, one block holds the pointers and what they point to.
MxiShimDisplayMode **mxi_shim_get_fullscreen_display_modes(SDL_DisplayID display, int *count) {
    int found = SDL_GetNumDisplayModes((int)display - 1);
    size_t each = sizeof(MxiShimDisplayMode *) + sizeof(MxiShimDisplayMode);
    MxiShimDisplayMode **list = found > 0 ? SDL_calloc((size_t)found, each) : NULL;
    *count = list ? found : 0;
    for (int i = 0; i < *count; i++) {
        SDL_DisplayMode mode = {0};
        SDL_GetDisplayMode((int)display - 1, i, &mode);
        list[i] = (MxiShimDisplayMode *)(list + found) + i;
        *list[i] = convert_mode(mode);
    }
    return list;
}

void mxi_shim_delay_ns(Uint64 nanoseconds) {
    const Uint64 per_millisecond = 1000000;
    SDL_Delay((Uint32)((nanoseconds + per_millisecond - 1) / per_millisecond));
}

SDL_FunctionPointer mxi_shim_gl_get_proc_address(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    SDL_FunctionPointer function;
    memcpy(&function, &address, sizeof function);
    return function;
}

SDL_JoystickID *mxi_shim_get_gamepads(int *count) {
    int joysticks = SDL_NumJoysticks();
    SDL_JoystickID *ids = joysticks > 0 ? SDL_calloc((size_t)joysticks, sizeof *ids) : NULL;
    *count = 0;
    for (int i = 0; ids && i < joysticks; i++)
        if (SDL_IsGameController(i)) ids[(*count)++] = SDL_JoystickGetDeviceInstanceID(i);
    return ids;
}

SDL_Gamepad *mxi_shim_open_gamepad(SDL_JoystickID id) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == id) return SDL_GameControllerOpen(i);
    return NULL;
}

void mxi_shim_start_text_input(void) {
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1"); // or a composition comes in pieces of 32 bytes
    SDL_StartTextInput();
}

static void convert_pointer_event(const SDL_Event *from, MxiShimEvent *to) {
    switch (from->type) {
    case SDL_MOUSEMOTION:
        to->motion.x = (float)from->motion.x;
        to->motion.y = (float)from->motion.y;
        to->motion.xrel = (float)from->motion.xrel;
        to->motion.yrel = (float)from->motion.yrel;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        to->button.button = from->button.button;
        to->button.down = from->type == SDL_MOUSEBUTTONDOWN;
        break;
    case SDL_MOUSEWHEEL:
        to->wheel.x = from->wheel.preciseX;
        to->wheel.y = from->wheel.preciseY;
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        to->tfinger.touchID = from->tfinger.touchId;
        to->tfinger.fingerID = from->tfinger.fingerId;
        to->tfinger.x = from->tfinger.x;
        to->tfinger.y = from->tfinger.y;
        break;
    default: break;
    }
}

static void convert_pad_event(const SDL_Event *from, MxiShimEvent *to) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEREMOVED: to->gdevice.which = from->cdevice.which; break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        to->gbutton.which = from->cbutton.which;
        to->gbutton.button = from->cbutton.button;
        to->gbutton.down = from->type == SDL_CONTROLLERBUTTONDOWN;
        break;
    case SDL_CONTROLLERAXISMOTION:
        to->gaxis.which = from->caxis.which;
        to->gaxis.axis = from->caxis.axis;
        to->gaxis.value = from->caxis.value;
        break;
    default: break;
    }
}

static void convert_keyboard_event(const SDL_Event *from, MxiShimEvent *to) {
    switch (from->type) {
    case SDL_WINDOWEVENT:
        if (from->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) to->type = SDL_EVENT_WINDOW_FOCUS_GAINED;
        if (from->window.event == SDL_WINDOWEVENT_FOCUS_LOST) to->type = SDL_EVENT_WINDOW_FOCUS_LOST;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        to->key.scancode = from->key.keysym.scancode;
        to->key.down = from->type == SDL_KEYDOWN;
        to->key.repeat = from->key.repeat;
        break;
    case SDL_TEXTINPUT: to->text.text = from->text.text; break;
    case SDL_DROPFILE: to->drop.data = from->drop.file; break;
    case SDL_TEXTEDITING:
        to->edit.text = from->edit.text;
        to->edit.start = from->edit.start;
        to->edit.length = from->edit.length;
        break;
    case SDL_TEXTEDITING_EXT:
        to->type = SDL_EVENT_TEXT_EDITING;
        to->edit.text = from->editExt.text;
        to->edit.start = from->editExt.start;
        to->edit.length = from->editExt.length;
        break;
    default: break;
    }
}

bool mxi_shim_poll_event(MxiShimEvent *event) {
    static SDL_Event current; // owns the text that `event` points to, until the next call
    if (current.type == SDL_TEXTEDITING_EXT) SDL_free(current.editExt.text);
    if (current.type == SDL_DROPFILE || current.type == SDL_DROPTEXT) SDL_free(current.drop.file);
    if (!SDL_PollEvent(&current)) {
        current.type = SDL_FIRSTEVENT;
        return false;
    }
    *event = (MxiShimEvent){.type = current.type};
    convert_keyboard_event(&current, event);
    convert_pointer_event(&current, event);
    convert_pad_event(&current, event);
    return true;
}
