if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
    manx_add_tests(scripts)
endif()
