if(NOT EMSCRIPTEN)
    return()
endif()

target_sources(manx PRIVATE devices.c display.c host.c surface.c system.c thread.c)

# mx_game_tick suspends the program between frames. Following only direct calls keeps the cost of that to the few
# functions between main and the tick.
target_link_options(manx INTERFACE
    -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_STACK_SIZE=65536 -sEXIT_RUNTIME
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

# Gives the linker a file after `option`, from the build tree and from an installed Manx.
function(link_file option file)
    set(folder share/manx/web-runtime)
    cmake_path(GET file FILENAME name)
    target_link_options(manx INTERFACE
        "$<BUILD_INTERFACE:${option}${file}>" "$<INSTALL_INTERFACE:${option}$<INSTALL_PREFIX>/${folder}/${name}>")
    if(MANX_INSTALL)
        install(FILES "${file}" DESTINATION ${folder})
    endif()
endfunction()

# SDL's audio uses these without asking for them. A file spares the dollar signs the quoting of each shell.
set(sdl_needs "${CMAKE_CURRENT_BINARY_DIR}/sdl-needs.json")
file(CONFIGURE OUTPUT "${sdl_needs}" CONTENT [=[["$autoResumeAudioContext", "$dynCall"]]=] @ONLY)
link_file(-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@ "${sdl_needs}")

# Emscripten 3.1.6's minifier miscompiles current JavaScript. So the scripts stand before its output, inside a function
# that glue.js calls from the program's own scope.
set(scripts page.js canvas.js input.js keyboard.js pointer.js pads.js saves.js)
list(TRANSFORM scripts PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(opening "${CMAKE_CURRENT_BINARY_DIR}/opening.js")
set(closing "${CMAKE_CURRENT_BINARY_DIR}/closing.js")
file(CONFIGURE OUTPUT "${opening}" CONTENT "function createManxRuntime(Module, linked) {\n")
file(CONFIGURE OUTPUT "${closing}" CONTENT "return { page: manxPage, canvas: manxCanvas, input: manxInput,
  keyboard: manxKeyboard, pointer: manxPointer, pads: manxPads, saves: manxSaves };\n}\n")
foreach(script "${opening}" ${scripts} "${closing}")
    link_file(--extern-pre-js= "${script}")
endforeach()
link_file(--pre-js= "${CMAKE_CURRENT_SOURCE_DIR}/glue.js")
foreach(script ${scripts} "${CMAKE_CURRENT_SOURCE_DIR}/glue.js")
    set_property(TARGET manx APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${script}>")
endforeach()
