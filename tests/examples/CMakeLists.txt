manx_add_tests(examples PROGRAMS
    example-first-person example-camera example-top-down example-falling-body example-map-view example-platformer)
if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING) # tests/windows has the same for Windows
    manx_add_tests(real_window PROGRAMS example-first-person example-camera sample-game sample-input manx-cameras)
endif()
