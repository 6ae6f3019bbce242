manx_add_tests(xact conformance LINK manx::xact PROGRAMS manx-tool)

# FAudio has a program to itself, since it cannot share one with SDL3.
pkg_check_modules(faudio QUIET IMPORTED_TARGET FAudio)
if(faudio_FOUND AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_executable(xact-peer peer.c)
    target_link_libraries(xact-peer PRIVATE PkgConfig::faudio)
    foreach(test IN ITEMS test-xact-xact test-xact-conformance)
        add_dependencies(${test} xact-peer)
        target_compile_definitions(${test} PRIVATE "XACT_PEER=\"$<TARGET_FILE:xact-peer>\"")
    endforeach()
endif()
