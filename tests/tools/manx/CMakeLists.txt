manx_add_tests(commands conformance PROGRAMS manx-tool)
manx_add_tests(check PROGRAMS manx-tool sample-star-catcher)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND MANX_INSTALL AND NOT MANX_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    manx_add_tests(pack PROGRAMS manx-tool) # only such a tree has the files that the tool packs with
endif()
