set(MANX_SDL auto CACHE STRING "The SDL to build on: 2, 3, or auto for SDL3 where it is found")
set_property(CACHE MANX_SDL PROPERTY STRINGS auto 2 3)
if(NOT MANX_SDL MATCHES "^(auto|2|3)$")
    message(FATAL_ERROR "MANX_SDL is \"${MANX_SDL}\"; it must be auto, 2 or 3")
endif()

set(sdl_version ${MANX_SDL})
if(MANX_SDL STREQUAL "auto")
    pkg_check_modules(manx_sdl3_probe QUIET sdl3)
    if(manx_sdl3_probe_FOUND)
        set(sdl_version 3)
    else()
        set(sdl_version 2)
    endif()
endif()
message(STATUS "Manx uses SDL${sdl_version}")

target_sources(manx PRIVATE audio_input.c audio_output.c leak_check.c profile.c window.c)
if(NOT EMSCRIPTEN) # there SDL does only the sound, and web/ the rest
    target_sources(manx PRIVATE
        clock.c crash.c devices.c display.c gl_context.c host.c library.c pad_slots.c sdl_surface.c system.c thread.c)
    if(sdl_version EQUAL 2)
        target_sources(manx PRIVATE sdl2_shim.c)
    endif()
endif()
manx_link_packages(manx sdl${sdl_version})
target_link_libraries(manx PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(manx PRIVATE MANX_SDL=${sdl_version})

# For the tests that stand in for devices through SDL itself.
set_property(GLOBAL PROPERTY MANX_SDL_VERSION ${sdl_version})
