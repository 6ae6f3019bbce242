manx_add_tests(simulation LINK fps_simulation)
manx_add_tests(match LINK fps_simulation PROGRAMS manx-fps)
manx_add_tests(game random_input LINK fps_game PROGRAMS manx-fps fps-bot)

# When the host is the Windows build, the guest is the Linux one, if that has been built.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
get_target_property(net_sources manx_net SOURCES)
if(Python3_FOUND AND "udp.c" IN_LIST net_sources)
    set(guest "$<TARGET_FILE:manx-fps>")
    if(CMAKE_CROSSCOMPILING)
        set(guest "${PROJECT_SOURCE_DIR}/build/bin/manx-fps")
    endif()
    # By its path: a target would be run under the emulator.
    manx_register_test(two_processes "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/two_processes.py" "${guest}"
        ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:manx-fps>")
endif()
