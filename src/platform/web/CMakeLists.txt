if(NOT EMSCRIPTEN)
    return()
endif()

target_sources(manx PRIVATE devices.c display.c host.c surface.c system.c thread.c)

# mx_game_tick suspends the program between frames. Following only direct calls keeps the cost of that to the few
# functions between main and the tick.
target_link_options(manx INTERFACE
    -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_STACK_SIZE=65536 -sEXIT_RUNTIME
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

foreach(script page.js canvas.js input.js keyboard.js pointer.js pads.js saves.js)
    target_link_options(manx INTERFACE "$<BUILD_INTERFACE:--pre-js=${CMAKE_CURRENT_SOURCE_DIR}/${script}>")
    set_property(TARGET manx APPEND PROPERTY INTERFACE_LINK_DEPENDS
        "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${script}>")
endforeach()
