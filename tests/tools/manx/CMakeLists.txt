manx_add_tests(commands conformance PROGRAMS manx-tool)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND MANX_INSTALL AND NOT MANX_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    manx_add_tests(pack PROGRAMS manx-tool) # only such a tree has the files that the tool packs with
endif()
