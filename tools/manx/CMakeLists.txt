manx_add_program(manx SOURCES canvas.c command_line.c input.c main.c)
target_include_directories(manx-tool PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")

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
