if(TARGET manx-bench)
    manx_add_tests(command PROGRAMS manx-bench)
endif()
