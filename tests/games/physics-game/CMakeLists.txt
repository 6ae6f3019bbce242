manx_add_tests(scenes PROGRAMS manx-physics)
if(TARGET manx::rigid)
    target_compile_definitions(test-physics-game-scenes PRIVATE HAS_RIGID_KIT)
endif()
