// Windows, displays, threads, the clock and paths: what Manx needs from the operating system.
#ifndef MANX_PLATFORM_H
#define MANX_PLATFORM_H

#include <manx/platform/clock.h>
#include <manx/platform/display.h>
#include <manx/platform/profile.h>
#include <manx/platform/system.h>
#include <manx/platform/thread.h>
#include <manx/platform/window.h>
#include <manx/platform/window_controls.h>

#endif
