#include "platform/surface.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/platform/window_controls.h>

#include <string.h>

static bool check_size(int width, int height) {
    if (width > 0 && height > 0 && width <= MX_WINDOW_MAX_SIZE && height <= MX_WINDOW_MAX_SIZE) return true;
    return mx_error_misuse("a window cannot be %dx%d: each side must be from 1 to %d", width, height,
                           MX_WINDOW_MAX_SIZE);
}

// Room for the titles that a game changes to as it runs, such as one with a score, so that those do not allocate.
enum {
    FIRST_TITLE_CAPACITY = 256
};

static bool keep_title(MxWindow *window, const char *title) {
    size_t size = strlen(title) + 1;
    if (size > window->title_capacity) {
        char *larger = mx_realloc(window->title, size + FIRST_TITLE_CAPACITY, 1);
        if (!larger) return false;
        window->title = larger;
        window->title_capacity = size + FIRST_TITLE_CAPACITY;
    }
    memmove(window->title, title, size);
    return true;
}

MxWindow *mx_window_create(const MxWindowDesc *desc) {
    MxWindowDesc wanted = desc ? *desc : (MxWindowDesc){0};
    int width = wanted.width ? wanted.width : MX_WINDOW_DEFAULT_WIDTH;
    int height = wanted.height ? wanted.height : MX_WINDOW_DEFAULT_HEIGHT;
    MxWindow *window = check_size(width, height) ? mx_alloc(1, sizeof *window) : NULL;
    if (!window) return NULL;
    *window = (MxWindow){
        .width = width,
        .height = height,
        .headless = wanted.headless,
        .allow_user_resizing = wanted.allow_user_resizing,
        .full_screen = wanted.full_screen,
        .high_dpi = wanted.high_dpi,
        .fit_display = wanted.fit_display && !wanted.headless,
        .present_interval = wanted.no_vsync ? MX_PRESENT_INTERVAL_IMMEDIATE : MX_PRESENT_INTERVAL_DEFAULT,
    };
    if (keep_title(window, wanted.title ? wanted.title : "Manx") && mxi_surface_open(window)) return window;
    mx_window_destroy(window);
    return NULL;
}

void mx_window_destroy(MxWindow *window) {
    if (!window) return;
    mxi_surface_close(window);
    mx_free(window->title);
    mx_free(window);
}

bool mx_window_is_headless(const MxWindow *window) {
    return MX_NOT_NULL(window) && window->headless;
}

const char *mx_window_title(const MxWindow *window) {
    return MX_NOT_NULL(window) ? window->title : NULL;
}

void mx_window_set_title(MxWindow *window, const char *title) {
    if (!MX_NOT_NULL(window)) return;
    if (!title) title = "";
    if (strcmp(window->title, title) != 0 && keep_title(window, title) && !window->headless)
        mxi_surface_apply_title(window);
}

MxRect mx_window_client_bounds(const MxWindow *window) {
    if (!MX_NOT_NULL(window)) return (MxRect){0};
    return window->headless ? (MxRect){0, 0, window->width, window->height} : mxi_surface_bounds(window);
}

bool mx_window_set_size(MxWindow *window, int width, int height) {
    if (!MX_NOT_NULL(window) || !check_size(width, height)) return false;
    window->width = width;
    window->height = height;
    if (!window->headless) mxi_surface_apply_size(window);
    return true;
}

int mx_window_pixel_width(const MxWindow *window) {
    if (!MX_NOT_NULL(window)) return 0;
    return window->headless ? window->width : mxi_surface_pixel_size(window).x;
}

int mx_window_pixel_height(const MxWindow *window) {
    if (!MX_NOT_NULL(window)) return 0;
    return window->headless ? window->height : mxi_surface_pixel_size(window).y;
}

bool mx_window_allows_user_resizing(const MxWindow *window) {
    return MX_NOT_NULL(window) && window->allow_user_resizing;
}

void mx_window_set_allow_user_resizing(MxWindow *window, bool allow) {
    if (!MX_NOT_NULL(window)) return;
    window->allow_user_resizing = allow;
    if (!window->headless) mxi_surface_apply_resizing(window);
}

bool mx_window_is_full_screen(const MxWindow *window) {
    if (!MX_NOT_NULL(window)) return false;
    return window->headless ? window->full_screen : mxi_surface_is_full_screen(window);
}

bool mx_window_set_full_screen(MxWindow *window, bool full_screen) {
    if (!MX_NOT_NULL(window) || (!window->headless && !mxi_surface_set_full_screen(window, full_screen))) return false;
    window->full_screen = full_screen;
    return true;
}

bool mx_window_is_vsync(const MxWindow *window) {
    return MX_NOT_NULL(window) && window->present_interval != MX_PRESENT_INTERVAL_IMMEDIATE;
}

void mx_window_set_vsync(MxWindow *window, bool vsync) {
    if (!MX_NOT_NULL(window)) return;
    mx_window_set_present_interval(window, vsync ? MX_PRESENT_INTERVAL_DEFAULT : MX_PRESENT_INTERVAL_IMMEDIATE);
}

MxPresentInterval mx_window_present_interval(const MxWindow *window) {
    return MX_NOT_NULL(window) ? window->present_interval : MX_PRESENT_INTERVAL_DEFAULT;
}

bool mx_window_set_present_interval(MxWindow *window, MxPresentInterval interval) {
    if (!MX_NOT_NULL(window)) return false;
    if ((unsigned)interval > MX_PRESENT_INTERVAL_IMMEDIATE)
        return mx_error_misuse("%d is not a present interval", (int)interval);
    window->present_interval = interval;
    return window->headless || mxi_surface_apply_interval(window);
}

MxDisplayOrientation mx_window_current_orientation(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless ? mxi_surface_orientation(window) : MX_DISPLAY_ORIENTATION_DEFAULT;
}

void mx_window_set_supported_orientations(MxWindow *window, unsigned orientations) {
    if (MX_NOT_NULL(window) && !window->headless) mxi_surface_allow_orientations(window, orientations);
}

bool mx_window_is_minimized(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless && mxi_surface_is_minimized(window);
}

int mx_window_display(const MxWindow *window) {
    return MX_NOT_NULL(window) ? mxi_surface_display(window) : 0;
}

void *mx_window_handle(const MxWindow *window) {
    return MX_NOT_NULL(window) ? mxi_surface_handle(window) : NULL;
}

static bool give_order(MxWindow *window, MxiWindowOrder order, int first, int second) {
    return (!window->headless && mxi_surface_order(window, order, first, second)) ||
           mx_error_set("the window is not on a desktop");
}

bool mx_window_set_position(MxWindow *window, int x, int y) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_POSITION, x, y);
}

bool mx_window_move_to_display(MxWindow *window, int display) {
    if (!MX_NOT_NULL(window)) return false;
    MxRect room = mx_display_bounds(display), bounds = mx_window_client_bounds(window);
    if (room.width == 0) return mx_error_set("there is no display %d", display);
    return mx_window_set_position(window, room.x + (room.width - bounds.width) / 2,
                                  room.y + (room.height - bounds.height) / 2);
}

bool mx_window_set_minimum_size(MxWindow *window, int width, int height) {
    return MX_NOT_NULL(window) && check_size(width, height) &&
           give_order(window, MXI_WINDOW_MINIMUM_SIZE, width, height);
}

bool mx_window_minimize(MxWindow *window) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_MINIMIZE, 0, 0);
}

bool mx_window_maximize(MxWindow *window) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_MAXIMIZE, 0, 0);
}

bool mx_window_restore(MxWindow *window) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_RESTORE, 0, 0);
}

bool mx_window_is_maximized(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless && mxi_surface_obeys(window, MXI_WINDOW_MAXIMIZE);
}

bool mx_window_is_borderless(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless && mxi_surface_obeys(window, MXI_WINDOW_BORDERLESS);
}

bool mx_window_set_borderless(MxWindow *window, bool borderless) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_BORDERLESS, borderless, 0);
}

bool mx_window_is_always_on_top(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless && mxi_surface_obeys(window, MXI_WINDOW_ALWAYS_ON_TOP);
}

bool mx_window_set_always_on_top(MxWindow *window, bool on_top) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_ALWAYS_ON_TOP, on_top, 0);
}

bool mx_window_is_hidden(const MxWindow *window) {
    return MX_NOT_NULL(window) && !window->headless && mxi_surface_obeys(window, MXI_WINDOW_HIDDEN);
}

bool mx_window_set_hidden(MxWindow *window, bool hidden) {
    return MX_NOT_NULL(window) && give_order(window, MXI_WINDOW_HIDDEN, hidden, 0);
}
