manx_add_tests(input devices)

# This one stands in for the hardware through SDL itself.
get_property(sdl_version GLOBAL PROPERTY MANX_SDL_VERSION)
manx_link_packages(test-input-devices sdl${sdl_version})
target_compile_definitions(test-input-devices PRIVATE MANX_SDL=${sdl_version})
