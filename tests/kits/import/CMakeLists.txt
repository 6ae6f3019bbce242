if(TARGET manx::import)
    manx_add_tests(import LINK manx::import PROGRAMS example-model-viewer manx-tool)
endif()
