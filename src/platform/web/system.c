#include <manx/platform/clock.h>
#include <manx/platform/system.h>

#include "platform/web/script.h"

#include <manx/core/memory.h>
#include <manx/core/path.h>

enum {
    PATH_CAPACITY = 4096,
    LANGUAGE_CAPACITY = 64
};

EM_JS(void, mxi_js_program_path, (char *path, int capacity), { stringToUTF8(thisProgram, path, capacity); });
EM_JS(void, mxi_js_language, (char *tag, int capacity), { stringToUTF8(navigator.language || "", tag, capacity); });

double mx_clock_now(void) {
    return emscripten_get_now() / 1000;
}

// A page's only thread cannot sleep.
void mx_clock_sleep(double seconds) {
    for (double end = mx_clock_now() + seconds; mx_clock_now() < end;) continue;
}

// The page gives the program a path, beside which it puts the content. No such file exists.
char *mx_executable_path(void) {
    char path[PATH_CAPACITY];
    mxi_js_program_path(path, sizeof path);
    return mx_path_join("/", path);
}

char *mx_user_data_directory(void) {
    return mx_string_copy("/user");
}

char *mx_preferred_language(void) {
    char tag[LANGUAGE_CAPACITY];
    mxi_js_language(tag, sizeof tag);
    return mx_string_copy(tag);
}

int mx_sdl_major_version(void) {
    return MANX_SDL;
}
