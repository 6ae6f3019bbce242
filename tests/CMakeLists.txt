pkg_check_modules(test_libraries REQUIRED QUIET IMPORTED_TARGET cmocka jansson libpng)

add_library(manx_test_support STATIC support/checks.c support/files.c support/picture.c support/program.c
    support/system_$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
manx_set_language(manx_test_support)
if(NOT MSVC)
    target_compile_options(manx_test_support PUBLIC
        -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Werror=implicit-function-declaration)
endif()
target_include_directories(manx_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(manx_test_support PUBLIC manx::manx PkgConfig::test_libraries)

set(drive "")
if(WIN32 AND NOT CMAKE_HOST_WIN32)
    set(drive "Z:") # where Wine shows this system's root
endif()
list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE "(.+)" "\"\\1\"," OUTPUT_VARIABLE emulator)
list(JOIN emulator "" emulator)
set_property(SOURCE support/files.c support/program.c support/system_posix.c PROPERTY COMPILE_DEFINITIONS
    "MANX_SOURCE_DIR=\"${drive}${PROJECT_SOURCE_DIR}\"" "MANX_BUILD_DIR=\"${drive}${PROJECT_BINARY_DIR}\""
    "MANX_EMULATOR=${emulator}")

# A decimal-comma locale for test_use_decimal_comma, compiled here so that the system's list stays as it is.
find_program(LOCALEDEF localedef)
if(LOCALEDEF AND NOT EXISTS "${CMAKE_CURRENT_BINARY_DIR}/locales/de_DE.UTF-8")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/locales")
    execute_process(COMMAND ${LOCALEDEF} -i de_DE -f UTF-8 "${CMAKE_CURRENT_BINARY_DIR}/locales/de_DE.UTF-8"
        OUTPUT_QUIET ERROR_QUIET)
endif()

# The environment that every test runs in: no sound card, and the locale below at hand.
set(MANX_TEST_ENVIRONMENT
    "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/locales"
    "SDL_AUDIODRIVER=dummy"
    # GCC 12's LeakSanitizer can crash at exit on the thread-local storage of a driver loaded at run time.
    # A smaller quarantine saves touching 256 MB of new pages in each of the many programs that the tests start.
    "ASAN_OPTIONS=intercept_tls_get_addr=0:quarantine_size_mb=32"
    "UBSAN_OPTIONS=print_stacktrace=1")

# Registers `command...` as the test <folder>.<name>, labelled <folder>. Exit status 77 means skipped.
function(manx_register_test name)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    add_test(NAME ${folder}.${name} COMMAND ${ARGN})
    set_tests_properties(${folder}.${name} PROPERTIES
        LABELS ${folder} SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${MANX_TEST_ENVIRONMENT}")
endfunction()

# manx_add_tests(name... [LINK target...] [PROGRAMS target...]): each name is the cmocka program test_<name>.c.
# PROGRAMS are those that the tests run. The target tests-<folder> builds all of a folder's tests.
function(manx_add_tests)
    cmake_parse_arguments(PARSE_ARGV 0 tests "" "" "LINK;PROGRAMS")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    if(NOT TARGET tests-${folder})
        add_custom_target(tests-${folder})
        _manx_copy_cross_dlls("${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    foreach(name IN LISTS tests_UNPARSED_ARGUMENTS)
        set(target test-${folder}-${name})
        add_executable(${target} test_${name}.c)
        manx_set_language(${target})
        # Optimising the tests themselves would cost more time in the build than it saves in the run.
        target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Og>)
        manx_windows_program(${target} CONSOLE)
        target_link_libraries(${target} PRIVATE manx_test_support ${tests_LINK})
        add_dependencies(tests-${folder} ${target} ${tests_PROGRAMS})
        manx_register_test(${name} ${target})
    endforeach()
endfunction()

manx_add_subdirectories(. kits games tools)
