# NAME.c becomes build/bin/example-NAME, linked with the kits whose headers it includes.
# Its files, if it has any, are in content/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    manx_find_included_kits(kits "${source}")
    set(content "")
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/content/${name}")
        set(content CONTENT "content/${name}")
    endif()
    if(NOT kits MATCHES "NOTFOUND")
        manx_add_program(example-${name} SOURCES "${source}" KITS ${kits} ${content})
    endif()
endforeach()
