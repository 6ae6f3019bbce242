# Takes the place of a release's top CMakeLists.txt, so that its programs are built on the Manx that manx_DIR names. The
# release's own files declare them.
cmake_minimum_required(VERSION 3.21)
project(released_programs LANGUAGES C)

find_package(PkgConfig REQUIRED)
find_package(manx REQUIRED)
include(cmake/ManxTargets.cmake)

# A function that is gone, or that takes other types, is only a warning in older compilers.
add_compile_options(-Werror=implicit-function-declaration -Werror=incompatible-pointer-types -Werror=int-conversion)

manx_add_subdirectories(games)
add_subdirectory(examples)
add_subdirectory(docs)
add_subdirectory(tools/manx) # its `manx new` writes the templates
