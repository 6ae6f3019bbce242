if(TARGET manx::video)
    manx_add_tests(video conformance LINK manx::video manx::xact PROGRAMS manx-tool)
endif()
