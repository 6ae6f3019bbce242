# Every program that the manual shows is a file in samples/, built here as build/bin/sample-NAME.
# scripts/check_docs.py holds the manual's code blocks to these files.
file(GLOB sources CONFIGURE_DEPENDS samples/*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    manx_find_included_kits(kits "${source}")
    set(content "")
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/samples/content/${name}")
        set(content CONTENT "samples/content/${name}")
    endif()
    if(NOT kits MATCHES "NOTFOUND")
        manx_add_program(sample-${name} SOURCES "${source}" KITS ${kits} ${content})
    endif()
endforeach()
