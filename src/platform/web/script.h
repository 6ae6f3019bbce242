// Calls from C into this folder's JavaScript files, through the `manx` of glue.js.
#ifndef MANX_SRC_PLATFORM_WEB_SCRIPT_H
#define MANX_SRC_PLATFORM_WEB_SCRIPT_H

#include <emscripten.h>

// EM_JS declares a function that has no prototype before it, and its uses end in a semicolon for the formatter's sake.
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#pragma clang diagnostic ignored "-Wextra-semi"

// Before Emscripten 3.1.24, whatever these scripts use is linked without being asked for.
#ifndef EM_JS_DEPS
#define EM_JS_DEPS(name, list)
#endif

#endif
