# The peers are optional: a benchmark whose peer is missing reports Manx's figure alone.
pkg_check_modules(bench_sdl2 QUIET IMPORTED_TARGET sdl2)
pkg_check_modules(bench_cglm QUIET cglm)
pkg_check_modules(bench_openal QUIET IMPORTED_TARGET openal)
pkg_check_modules(bench_ode QUIET IMPORTED_TARGET ode)

manx_add_program(manx-bench CONSOLE
    SOURCES actors.c algebra.c catalog.c characters.c check.c child.c drawing.c everyday.c main.c mixing.c particles.c
        programs.c race.c retro.c scene.c simulation.c tilemaps.c worker.c workload.c
    KITS collision particles physics retro scene tilemap)
target_compile_definitions(manx-bench PRIVATE "BENCH_DEFAULT_DATA=\"${PROJECT_SOURCE_DIR}/../shared/bench\""
    "BENCH_CHARACTER=\"${PROJECT_SOURCE_DIR}/examples/content/model-viewer/cat.glb\"")

manx_add_program(manx-bench-start CONSOLE SOURCES start.c worker.c)
add_dependencies(manx-bench manx-bench-start)

if(bench_cglm_FOUND)
    target_compile_definitions(manx-bench PRIVATE BENCH_HAS_CGLM)
    target_include_directories(manx-bench SYSTEM PRIVATE ${bench_cglm_INCLUDE_DIRS})
endif()
if(bench_openal_FOUND)
    target_compile_definitions(manx-bench PRIVATE BENCH_HAS_OPENAL)
    target_link_libraries(manx-bench PRIVATE PkgConfig::bench_openal)
endif()
if(bench_ode_FOUND)
    target_compile_definitions(manx-bench PRIVATE BENCH_HAS_ODE)
    target_link_libraries(manx-bench PRIVATE PkgConfig::bench_ode)
endif()

# A program of its own that does not link Manx, which may be built on the other SDL.
if(bench_sdl2_FOUND)
    add_executable(manx-bench-sdl sdl/main.c sdl/raw_gl.c sdl/renderer.c worker.c workload.c)
    manx_set_strict(manx-bench-sdl)
    set_target_properties(manx-bench-sdl PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
    target_include_directories(manx-bench-sdl PRIVATE . "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(manx-bench-sdl PRIVATE PkgConfig::bench_sdl2 m)
    target_compile_definitions(manx-bench PRIVATE BENCH_HAS_SDL2)
    add_dependencies(manx-bench manx-bench-sdl)
endif()
