manx_add_program(manx CONSOLE SOURCES canvas.c check.c check_list.c check_report.c command_line.c input.c main.c new_project.c
    translate.c KITS hlsl)
if(UNIX AND NOT EMSCRIPTEN)
    target_sources(manx-tool PRIVATE pack.c programs.c)
else()
    target_sources(manx-tool PRIVATE pack_absent.c)
endif()
target_include_directories(manx-tool PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")

# The project templates are built in, so that `manx new` needs no other file.
cmake_path(SET templates NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../templates")
file(GLOB_RECURSE template_paths CONFIGURE_DEPENDS "${templates}/*")
list(FILTER template_paths EXCLUDE REGEX "/CMakeLists.txt$")
string(REPLACE "${templates}/" "" template_files "${template_paths}")
add_custom_command(OUTPUT templates.inc
    COMMAND ${CMAKE_COMMAND} "-DINPUT=${templates}" "-DFILES=${template_files}" -DOUTPUT=templates.inc
        -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake"
    DEPENDS ${template_paths} COMMENT "Embedding the project templates" VERBATIM)
target_sources(manx-tool PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/templates.inc")

# manx_tool_add_kind(name SOURCES file... [KITS name...] [PACKAGES pkg-config-name...]): see kind.h.
function(manx_tool_add_kind name)
    cmake_parse_arguments(PARSE_ARGV 1 kind "" "" "SOURCES;KITS;PACKAGES")
    target_sources(manx-tool PRIVATE ${kind_SOURCES})
    list(TRANSFORM kind_KITS PREPEND manx::)
    target_link_libraries(manx-tool PRIVATE ${kind_KITS})
    manx_link_packages(manx-tool ${kind_PACKAGES})
    set_property(TARGET manx-tool APPEND_STRING PROPERTY MANX_TOOL_KINDS "TOOL_KIND(${name})\n")
endfunction()

manx_add_subdirectories(kinds)
get_target_property(kinds manx-tool MANX_TOOL_KINDS)
file(CONFIGURE OUTPUT kinds.inc CONTENT "${kinds}")
