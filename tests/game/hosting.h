// What the tests that run games in their own process share.
#ifndef MANX_TESTS_GAME_HOSTING_H
#define MANX_TESTS_GAME_HOSTING_H

#include <manx/platform/window.h>

// The `argc, argv` of a program named "probe".
#define ARGUMENTS(...) \
    MX_COUNT_OF(((const char *[]){"probe", __VA_ARGS__})), (char **)((const char *[]){"probe", __VA_ARGS__, NULL})

// Holding a window open spares each game the loading of the driver.
static int open_window(void **state) {
    return (*state = mx_window_create(&(MxWindowDesc){.headless = true})) ? 0 : 1;
}

static int close_window(void **state) {
    mx_window_destroy(*state);
    return 0;
}

#endif
