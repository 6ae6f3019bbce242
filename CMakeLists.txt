cmake_minimum_required(VERSION 3.21)
project(manx VERSION 0.1.0 DESCRIPTION "The XNA 4.0 way of making games, in plain C" LANGUAGES C)

option(MANX_BUILD_PROGRAMS "Build the games, examples and tools" ${PROJECT_IS_TOP_LEVEL})
option(MANX_WERROR "Treat compiler warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(MANX_INSTALL "Build the shared libraries too, and offer installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(MANX_FUZZ "Build manx-fuzz, with libFuzzer and the sanitizers (needs clang)" OFF)
option(MANX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
include(cmake/ManxGame.cmake)
include(cmake/ManxTargets.cmake)

pkg_check_modules(cmocka QUIET cmocka)
option(MANX_BUILD_TESTS "Build the tests (needs MANX_BUILD_PROGRAMS); on by default where cmocka is found" ${cmocka_FOUND})

if(MANX_FUZZ)
    set(MANX_SANITIZE ON)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(src)
manx_add_subdirectories(kits)

if(MANX_FUZZ OR (MANX_BUILD_PROGRAMS AND MANX_BUILD_TESTS))
    add_subdirectory(fuzz)
endif()

if(MANX_BUILD_PROGRAMS)
    manx_add_subdirectories(tools games)
    add_subdirectory(examples)
    add_subdirectory(docs)
    if(UNIX)
        add_subdirectory(bench)
    endif()
    if(MANX_BUILD_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()

if(MANX_INSTALL AND NOT MANX_SANITIZE)
    include(cmake/ManxInstall.cmake)
endif()
