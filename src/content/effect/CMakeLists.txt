target_sources(manx PRIVATE bytecode.c compiled_effect.c compiled_shader.c compiled_values.c constant_table.c decode.c
    effect_asset.c mgfx.c mojo_glsl.c mojoshader.c preshader.c reader.c)

# MojoShader is not linked. It is loaded when a compiled shader is first met, which in a packed game is never.
option(MANX_MOJOSHADER "Read compiled XNA effects, if MojoShader is installed" ON)
pkg_check_modules(mojoshader QUIET mojoshader)
if(MANX_MOJOSHADER AND mojoshader_FOUND AND NOT EMSCRIPTEN)
    set(library "${CMAKE_SHARED_LIBRARY_PREFIX}mojoshader${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(found_library "${mojoshader_LIBDIR}/${library}")
    if(EXISTS "${found_library}")
        file(REAL_PATH "${found_library}" found_library) # the name without a version comes only with the headers
        cmake_path(GET found_library FILENAME library)
    endif()
    list(TRANSFORM mojoshader_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE includes) # its header has warnings
    set_source_files_properties(mojoshader.c TARGET_DIRECTORY manx PROPERTIES
        COMPILE_DEFINITIONS "MANX_MOJOSHADER_LIBRARY=\"${library}\"" COMPILE_OPTIONS "${includes}")
    set_property(GLOBAL PROPERTY MANX_HAS_MOJOSHADER ON)
endif()
