# Without the 2D renderer and the fast software blitters, which Manx never calls and a linker cannot drop.
set(folders . atomic audio audio/dummy cpuinfo events file render stdlib thread timer video)
if(EMSCRIPTEN)
    # In a browser SDL only plays sound. Its events still call into the video layer, which gets no driver.
    set(system emscripten)
    set(off HAVE_ICONV SDL_AUDIO_DRIVER_DISK SDL_LOADSO_DLOPEN SDL_VIDEO_DRIVER_EMSCRIPTEN SDL_VIDEO_OPENGL_ES2
        SDL_VIDEO_OPENGL_EGL SDL_JOYSTICK_EMSCRIPTEN)
    set(on SDL_LOADSO_DISABLED SDL_VIDEO_DISABLED SDL_JOYSTICK_DISABLED SDL_SENSOR_DISABLED SDL_POWER_DISABLED)
    list(APPEND folders loadso/dummy thread/generic timer/unix)
    set(system_folders audio)
elseif(NOT WIN32)
    include("${CMAKE_CURRENT_LIST_DIR}/sdl2-linux.cmake")
else()
    set(system windows)
    set(off SDL_VIDEO_RENDER_D3D SDL_VIDEO_RENDER_D3D11 SDL_VIDEO_RENDER_D3D12 SDL_VIDEO_RENDER_OGL SDL_VIDEO_VULKAN
        SDL_SENSOR_WINDOWS SDL_JOYSTICK_WGI HAVE_WINDOWS_GAMING_INPUT_H SDL_AUDIO_DRIVER_WINMM)
    set(on SDL_SENSOR_DUMMY)
    list(APPEND folders audio/directsound audio/disk audio/wasapi haptic hidapi joystick joystick/hidapi joystick/virtual locale
        misc power sensor sensor/dummy video/dummy)
    set(system_folders core filesystem haptic joystick loadso locale misc power thread timer video)
    set(files src/thread/generic/SDL_syscond.c)
    set(libs "-luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -ladvapi32 -lsetupapi -lshell32 -ldinput8")
endif()
list(TRANSFORM system_folders APPEND /${system})
list(APPEND folders ${system_folders})
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")

list(APPEND off SDL_VIDEO_RENDER_OGL_ES2)
list(APPEND on SDL_RENDER_DISABLED SDL_LEAN_AND_MEAN)
list(TRANSFORM off PREPEND "#undef ")
list(TRANSFORM on REPLACE "(.+)" "#define \\1 1")
list(JOIN off "\n" off)
list(JOIN on "\n" on)
file(GLOB headers "${source}/include/*.h")
list(FILTER headers EXCLUDE REGEX "/SDL_config\\.h$")
file(COPY ${headers} DESTINATION "${generated}")
write_header(SDL_config.h
    "#ifndef SDL_config_manx_h_\n#define SDL_config_manx_h_\n#include \"SDL_config_${system}.h\"\n${off}\n${on}\n#endif")

# Defining the guard of SDL_dynapi.h turns off the table of all SDL's functions, which would keep each in every program.
library(SDL2 PACKAGE sdl2 VERSION 2.26.5 SOURCES ${folders} ${files} INCLUDES src/video/khronos ${includes}
    DEFINES SDL_dynapi_h_ SDL_DYNAMIC_API=0 DECLSPEC= HAVE_LIBC=1 HEADERS "${generated}/*.h" HEADER_FOLDER SDL2
    CFLAGS "-I\${prefix}/include/SDL2" LIBS "${libs}")
target_compile_options(SDL2 PRIVATE -Os)
licenses(LICENSE.txt)
if(NOT EMSCRIPTEN)
    licenses(src/hidapi/LICENSE-bsd.txt)
endif()
