# The part of sdl2.cmake for Linux, where SDL has no ready-made configuration. X11, the sound servers, D-Bus and udev are
# loaded from the player's system at run time, so a program starts without any of them. Wayland is reached through XWayland.
set(system linux)
list(APPEND folders audio/alsa audio/disk audio/pulseaudio core/unix filesystem/unix haptic hidapi joystick joystick/hidapi
    joystick/steam joystick/virtual loadso/dlopen locale locale/unix misc misc/unix power sensor sensor/dummy thread/pthread
    timer/unix video/dummy video/offscreen video/x11)
set(system_folders core haptic joystick power)
set(includes "${MANX_LINUX_ROOT}/usr/include/dbus-1.0" "${MANX_LINUX_ROOT}/usr/lib/x86_64-linux-gnu/dbus-1.0/include"
    src/hidapi/hidapi)
set(libs "-ldl -lpthread -lm")

set(headers ALLOCA CTYPE DBUS_DBUS FLOAT ICONV IMMINTRIN INTTYPES LIBUDEV LIMITS LINUX_INPUT MALLOC MATH MEMORY SIGNAL STDARG
    STDDEF STDINT STDIO STDLIB STRING STRINGS SYS_INOTIFY SYS_TYPES WCHAR)
set(maths ACOS ASIN ATAN ATAN2 CEIL COPYSIGN COS EXP FABS FLOOR FMOD LOG LOG10 LROUND POW ROUND SCALBN SIN SQRT TAN TRUNC)
list(TRANSFORM headers APPEND _H)
list(TRANSFORM maths APPEND F OUTPUT_VARIABLE float_maths)
foreach(feature ${headers} ${maths} ${float_maths}
        LIBC GCC_ATOMICS MALLOC CALLOC REALLOC FREE ALLOCA GETENV SETENV PUTENV UNSETENV QSORT BSEARCH ABS MEMSET MEMCPY MEMMOVE
        MEMCMP WCSLEN WCSDUP WCSSTR WCSCMP WCSNCMP WCSCASECMP WCSNCASECMP STRLEN STRCHR STRRCHR STRSTR STRTOK_R STRTOL STRTOUL
        STRTOLL STRTOULL STRTOD ATOI ATOF STRCMP STRNCMP STRCASECMP STRNCASECMP STRCASESTR VSSCANF VSNPRINTF M_PI FOPEN64 FSEEKO
        FSEEKO64 SIGACTION SA_SIGACTION SETJMP NANOSLEEP SYSCONF CLOCK_GETTIME GETPAGESIZE MPROTECT ICONV PTHREAD_SETNAME_NP
        SEM_TIMEDWAIT GETAUXVAL POLL _EXIT DLOPEN O_CLOEXEC INOTIFY INOTIFY_INIT INOTIFY_INIT1 FCITX)
    set(HAVE_${feature} 1)
endforeach()
set(STDC_HEADERS 1)
set(SDL_DEFAULT_ASSERT_LEVEL_CONFIGURED 0)
foreach(feature AUDIO_DRIVER_ALSA AUDIO_DRIVER_DISK AUDIO_DRIVER_DUMMY AUDIO_DRIVER_PULSEAUDIO FILESYSTEM_UNIX HAPTIC_LINUX
        INPUT_LINUXEV INPUT_LINUXKD JOYSTICK_HIDAPI JOYSTICK_LINUX JOYSTICK_VIRTUAL LOADSO_DLOPEN POWER_LINUX SENSOR_DUMMY
        THREAD_PTHREAD THREAD_PTHREAD_RECURSIVE_MUTEX TIMER_UNIX USE_IME VIDEO_DRIVER_DUMMY VIDEO_DRIVER_OFFSCREEN
        VIDEO_DRIVER_X11 VIDEO_OPENGL VIDEO_OPENGL_EGL VIDEO_OPENGL_ES2 VIDEO_OPENGL_GLX)
    set(SDL_${feature} 1)
endforeach()
foreach(feature HAS_XKBKEYCODETOKEYSYM SUPPORTS_GENERIC_EVENTS XCURSOR XDBE XFIXES XINPUT2 XINPUT2_SUPPORTS_MULTITOUCH XRANDR
        XSCRNSAVER XSHAPE)
    set(SDL_VIDEO_DRIVER_X11_${feature} 1)
endforeach()
set(SDL_AUDIO_DRIVER_ALSA_DYNAMIC [["libasound.so.2"]])
set(SDL_AUDIO_DRIVER_PULSEAUDIO_DYNAMIC [["libpulse-simple.so.0"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC [["libX11.so.6"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XCURSOR [["libXcursor.so.1"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XEXT [["libXext.so.6"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XFIXES [["libXfixes.so.3"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XINPUT2 [["libXi.so.6"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XRANDR [["libXrandr.so.2"]])
set(SDL_VIDEO_DRIVER_X11_DYNAMIC_XSS [["libXss.so.1"]])

configure_file("${source}/include/SDL_config.h.cmake" "${generated}/SDL_config_linux.h")

# Two parts of the X11 driver have licences of their own, in the comments that begin them.
foreach(path video/x11/edid-parse.c events/imKStoUCS.c)
    cmake_path(GET path FILENAME file)
    file(READ "${source}/src/${path}" text)
    string(FIND "${text}" "*/" end)
    string(SUBSTRING "${text}" 0 ${end} notice)
    file(WRITE "${generated}/${file}.txt" "${notice}*/\n")
    install(FILES "${generated}/${file}.txt" DESTINATION share/licenses/${name})
endforeach()
