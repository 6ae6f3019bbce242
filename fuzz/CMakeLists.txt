# The parsers' harnesses, which tests/bad_files uses too.
add_library(manx_parsers STATIC content_parsers.c game_parsers.c level_parsers.c model_parsers.c parsers.c sound_parser.c)
target_sources(manx_parsers PRIVATE sprite_parsers.c)
target_sources(manx_parsers PRIVATE xna_parsers.c)
manx_set_strict(manx_parsers)
target_include_directories(manx_parsers PUBLIC . PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(manx_parsers PUBLIC fps_simulation manx::particles manx::retro manx::rpg manx::scene manx::tilemap)
manx_link_packages(manx_parsers vorbisfile) # whose state is part of a sound decoder

target_sources(manx_parsers PRIVATE xact_parser.c)
target_link_libraries(manx_parsers PUBLIC manx::xact)
if(TARGET manx::video)
    target_sources(manx_parsers PRIVATE video_parser.c)
    target_link_libraries(manx_parsers PUBLIC manx::video)
    target_compile_definitions(manx_parsers PRIVATE MANX_HAVE_VIDEO)
endif()

if(MANX_FUZZ)
    add_executable(manx-fuzz main.c)
    target_link_options(manx-fuzz PRIVATE -fsanitize=fuzzer)
    set_target_properties(manx-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
elseif(WIN32)
    return()
else()
    add_library(manx-fuzz OBJECT main.c) # only compiled, so that it is linted and does not go stale
endif()
manx_set_strict(manx-fuzz)
manx_allow_unused_parameters(manx-fuzz)
target_link_libraries(manx-fuzz PRIVATE manx_parsers)
