target_sources(manx PRIVATE
    accessor.c attachments.c buffers.c clips.c fields.c gltf.c materials.c meshes.c meshopt.c nodes.c pack.c primitive.c
    records.c vertices.c)

# Without meshoptimizer, a file that requires EXT_meshopt_compression is refused. Its own build installs no pkg-config
# file, so the target that one would give is made here.
pkg_check_modules(manx_meshoptimizer QUIET IMPORTED_TARGET GLOBAL meshoptimizer)
if(NOT TARGET PkgConfig::manx_meshoptimizer)
    find_path(MANX_MESHOPTIMIZER_INCLUDE_DIR meshoptimizer.h)
    find_library(MANX_MESHOPTIMIZER_LIBRARY meshoptimizer)
    if(MANX_MESHOPTIMIZER_INCLUDE_DIR AND MANX_MESHOPTIMIZER_LIBRARY)
        add_library(PkgConfig::manx_meshoptimizer INTERFACE IMPORTED GLOBAL)
        target_include_directories(PkgConfig::manx_meshoptimizer INTERFACE "${MANX_MESHOPTIMIZER_INCLUDE_DIR}")
        target_link_libraries(PkgConfig::manx_meshoptimizer INTERFACE "${MANX_MESHOPTIMIZER_LIBRARY}")
        set(manx_meshoptimizer_LDFLAGS -lmeshoptimizer CACHE INTERNAL "")
    endif()
endif()
if(TARGET PkgConfig::manx_meshoptimizer)
    manx_link_packages(manx meshoptimizer)
    set_source_files_properties(meshopt.c TARGET_DIRECTORY manx PROPERTIES COMPILE_DEFINITIONS MANX_HAVE_MESHOPTIMIZER)
endif()
