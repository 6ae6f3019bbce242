# The framework is one library; each layer's folder adds its sources and system packages to it.
add_library(manx STATIC)
add_library(manx::manx ALIAS manx)
manx_set_library(manx)
target_include_directories(manx
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(manx PUBLIC ${MANX_MATH_LIBRARY})

manx_add_subdirectories(. platform graphics content)
