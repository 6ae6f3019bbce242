#include "ffmpeg.h"

#include <manx/core/error.h>

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

// Only the major version that the headers describe has their structs.
#ifdef __APPLE__
#define LIBRARY(name, major) "lib" name "." AV_STRINGIFY(major) ".dylib"
#else
#define LIBRARY(name, major) "lib" name ".so." AV_STRINGIFY(major)
#endif

static const char *const LIBRARIES[] = {
    LIBRARY("avutil", LIBAVUTIL_VERSION_MAJOR),
    LIBRARY("avcodec", LIBAVCODEC_VERSION_MAJOR),
    LIBRARY("avformat", LIBAVFORMAT_VERSION_MAJOR),
    LIBRARY("swscale", LIBSWSCALE_VERSION_MAJOR),
};

static void *libraries[MX_COUNT_OF(LIBRARIES)];
static Ffmpeg functions;
static const char *missing;

static void look_up(const char *name, void *function) {
    void *address = NULL;
    for (int i = 0; !address && i < MX_COUNT_OF(LIBRARIES); i++) address = dlsym(libraries[i], name);
    if (!address) missing = name;
    memcpy(function, (const void *)&address, sizeof address);
}

// One of the libraries that come with FFmpeg calls newlocale as it starts, in which glibc leaks if LOCPATH is set.
static void *open_library(const char *name) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    return library;
}

static void load(void) {
    for (int i = 0; i < MX_COUNT_OF(LIBRARIES); i++) {
        libraries[i] = open_library(LIBRARIES[i]);
        if (libraries[i]) continue;
        missing = LIBRARIES[i];
        return;
    }
#define LOOK_UP(name) look_up(#name, (void *)&functions.name);
    FFMPEG_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
    if (!missing) functions.av_log_set_level(AV_LOG_QUIET);
}

const Ffmpeg *mxi_ffmpeg(const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (missing) mx_error_set_at(name, 0, "it needs FFmpeg, but %s cannot be loaded", missing);
    return missing ? NULL : &functions;
}
