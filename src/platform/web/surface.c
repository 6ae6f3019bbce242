// A window as the page's canvas, and its WebGL 2 context. canvas.js does the work.
#include "platform/surface.h"

#include "platform/gl_context.h"
#include "platform/web/script.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <emscripten/html5_webgl.h>

struct MxiGlContext {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle;
};

// A canvas has one context for life.
struct MxiSurface {
    MxiGlContext context;
};

enum {
    CAUSE_CAPACITY = 512
};

EM_JS_DEPS(mxi_surface, "$GL,$UTF8ToString,$stringToUTF8");

EM_JS(int, mxi_js_open_canvas, (bool headless), { return manx.canvas.open(headless); });
EM_JS(void, mxi_js_refusal, (char *cause, int capacity), { stringToUTF8(manx.canvas.refusal, cause, capacity); });
EM_JS(void, mxi_js_close_canvas, (bool headless), { manx.canvas.close(headless); });
EM_JS(void, mxi_js_set_title, (const char *title), { document.title = UTF8ToString(title); });
EM_JS(void, mxi_js_set_size, (int width, int height, bool follows, bool dense),
      { manx.canvas.setSize(width, height, follows, dense); });
EM_JS(void, mxi_js_set_refreshes, (int count), { manx.page.refreshes = count; });
EM_JS(bool, mxi_js_set_full_screen, (bool on), { return manx.canvas.setFullScreen(on); });
EM_JS(bool, mxi_js_is_full_screen, (void), { return manx.canvas.isFullScreen(); });
EM_JS(void, mxi_js_allow_orientations, (unsigned flags), { manx.canvas.allowOrientations(flags); });
EM_JS(int, mxi_js_orientation, (void), { return manx.canvas.orientation(); });
EM_JS(void, mxi_js_unit_size, (int *size), { HEAP32.set(manx.canvas.unitSize(), size / 4); });
EM_JS(void, mxi_js_pixel_size, (int *size), { HEAP32.set(manx.canvas.pixelSize(), size / 4); });

bool mxi_surface_open(MxWindow *window) {
    MxiSurface *surface = mx_alloc(1, sizeof *surface);
    if (!surface) return false;
    surface->context.handle = (EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)mxi_js_open_canvas(window->headless);
    if (!surface->context.handle) {
        char cause[CAUSE_CAPACITY];
        mxi_js_refusal(cause, sizeof cause);
        mx_free(surface);
        return mx_error_set("%s", cause);
    }
    window->surface = surface;
    if (!window->headless) {
        mxi_surface_apply_size(window);
        mxi_surface_apply_interval(window);
        if (window->full_screen) mxi_surface_set_full_screen(window, true);
    }
    return mxi_gl_context_make_current(&surface->context);
}

void mxi_surface_close(MxWindow *window) {
    if (!window->surface) return;
    emscripten_webgl_destroy_context(window->surface->context.handle);
    mxi_js_close_canvas(window->headless);
    mx_free(window->surface);
}

int mxi_surface_display(const MxWindow *window) {
    (void)window;
    return 0;
}

void *mxi_surface_handle(const MxWindow *window) {
    (void)window;
    return NULL;
}

// The page has its own title until the game changes it.
void mxi_surface_apply_title(MxWindow *window) {
    mxi_js_set_title(window->title);
}

void mxi_surface_apply_size(MxWindow *window) {
    mxi_js_set_size(window->width, window->height, window->allow_user_resizing, window->high_dpi);
}

void mxi_surface_apply_resizing(MxWindow *window) {
    mxi_surface_apply_size(window);
}

bool mxi_surface_apply_interval(MxWindow *window) {
    mxi_js_set_refreshes(window->present_interval == MX_PRESENT_INTERVAL_TWO ? 2 : 1);
    return true;
}

bool mxi_surface_set_full_screen(MxWindow *window, bool full_screen) {
    (void)window;
    return mxi_js_set_full_screen(full_screen) ||
           mx_error_set("cannot enter full screen: the browser does not allow it on this page");
}

void mxi_surface_allow_orientations(MxWindow *window, unsigned orientations) {
    (void)window;
    mxi_js_allow_orientations(orientations);
}

MxRect mxi_surface_bounds(const MxWindow *window) {
    (void)window;
    int size[2];
    mxi_js_unit_size(size);
    return (MxRect){0, 0, size[0], size[1]};
}

MxPoint mxi_surface_pixel_size(const MxWindow *window) {
    (void)window;
    int size[2];
    mxi_js_pixel_size(size);
    return (MxPoint){size[0], size[1]};
}

MxDisplayOrientation mxi_surface_orientation(const MxWindow *window) {
    (void)window;
    return (MxDisplayOrientation)mxi_js_orientation();
}

bool mxi_surface_is_full_screen(const MxWindow *window) {
    (void)window;
    return mxi_js_is_full_screen();
}

// A hidden page gets no frames at all.
bool mxi_surface_is_minimized(const MxWindow *window) {
    (void)window;
    return false;
}

MxiGlContext *mxi_gl_context_create(MxWindow *window, MxiGlApi api) {
    MxiGlContext *context = &window->surface->context;
    if (api == MXI_GL_API_ES_30) return mxi_gl_context_make_current(context) ? context : NULL;
    mx_error_set("OpenGL 3.3 is not available: a browser has only WebGL 2");
    return NULL;
}

void mxi_gl_context_destroy(MxiGlContext *context) {
    (void)context;
}

bool mxi_gl_context_make_current(MxiGlContext *context) {
    return emscripten_webgl_make_context_current(context->handle) == EMSCRIPTEN_RESULT_SUCCESS ||
           mx_error_set("cannot use the canvas's WebGL context");
}

MxiGlFunction mxi_gl_context_function(MxiGlContext *context, const char *name) {
    (void)context;
    return (MxiGlFunction)emscripten_webgl_get_proc_address(name);
}

// The browser shows the canvas when the program gives way.
// WebGL's contexts share nothing.
MxiGlContext *mxi_gl_side_context_create(MxiGlContext *context) {
    (void)context;
    return NULL;
}

bool mxi_gl_side_context_use(MxiGlContext *side, bool use) {
    (void)side, (void)use;
    return false;
}

void mxi_gl_side_context_destroy(MxiGlContext *side) {
    (void)side;
}

void mxi_gl_context_swap(MxiGlContext *context) {
    (void)context;
}

bool mxi_surface_order(MxWindow *window, MxiWindowOrder order, int first, int second) {
    (void)window, (void)order, (void)first, (void)second;
    return false;
}

bool mxi_surface_obeys(const MxWindow *window, MxiWindowOrder order) {
    (void)window, (void)order;
    return false;
}
