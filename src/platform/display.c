#include <manx/platform/display.h>
#include <manx/platform/window_controls.h>

#include "platform/sdl.h"

// 0 if there is no such display.
static SDL_DisplayID find_display(int index) {
    int count = 0;
    SDL_DisplayID *displays = SDL_GetDisplays(&count);
    SDL_DisplayID display = index >= 0 && index < count ? displays[index] : 0;
    SDL_free(displays);
    return display;
}

static MxDisplayMode convert_mode(const SDL_DisplayMode *mode) {
    if (!mode) return (MxDisplayMode){0};
    return (MxDisplayMode){
        .width = (int)((float)mode->w * mode->pixel_density),
        .height = (int)((float)mode->h * mode->pixel_density),
        .refresh_rate = mode->refresh_rate,
    };
}

int mx_display_count(void) {
    int count = 0;
    SDL_free(SDL_GetDisplays(&count));
    return count;
}

const char *mx_display_name(int display) {
    const char *name = SDL_GetDisplayName(find_display(display));
    return name ? name : "";
}

MxRect mx_display_bounds(int display) {
    SDL_Rect bounds;
    if (!SDL_GetDisplayBounds(find_display(display), &bounds)) return (MxRect){0};
    return (MxRect){bounds.x, bounds.y, bounds.w, bounds.h};
}

MxDisplayMode mx_display_current_mode(int display) {
    return convert_mode(SDL_GetCurrentDisplayMode(find_display(display)));
}

int mx_display_modes(int display, MxDisplayMode *modes, int capacity) {
    int listed = 0;
    int count = 0;
    SDL_DisplayMode **list = SDL_GetFullscreenDisplayModes(find_display(display), &listed);
    for (int i = 0; i < listed; i++) {
        if (list[i]->w == 0) continue; // a driver's placeholder for any size
        if (count < capacity) modes[count] = convert_mode(list[i]);
        count++;
    }
    SDL_free(list);
    if (count > 0) return count;

    // A display that cannot change its mode lists none.
    MxDisplayMode current = mx_display_current_mode(display);
    if (current.width == 0) return 0;
    if (capacity > 0) modes[0] = current;
    return 1;
}
