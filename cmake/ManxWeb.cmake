# A program's web page. manx_add_game calls this when Emscripten is the compiler.

find_path(MANX_WEB_FILES page.html PATHS "${CMAKE_CURRENT_LIST_DIR}/web" "${CMAKE_CURRENT_LIST_DIR}/../web"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
mark_as_advanced(MANX_WEB_FILES)

# manx_web_program(target name content-folder): building the target fills web/<name> in the build tree, which any static
# host can serve. The target's MANX_WEB_FOLDER property names it. The content folder may be "".
function(manx_web_program target name content)
    set(folder "${PROJECT_BINARY_DIR}/web/${name}")
    set(work "${CMAKE_CURRENT_BINARY_DIR}/${target}.web")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WebFolder.cmake")
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME game SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${folder}$<0:>" MANX_WEB_FOLDER "${folder}")
    target_link_options(${target} PRIVATE
        -sMODULARIZE -sEXPORT_NAME=createManxGame -sENVIRONMENT=web -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS)
    # Linking at -O3 takes much longer, and makes nothing smaller.
    target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)

    # A file carries the game's own text to the script, since a command line would need it quoted for each shell.
    foreach(key TITLE ICON CONTROLS)
        get_property(value TARGET ${target} PROPERTY MANX_${key})
        file(CONFIGURE OUTPUT "${work}/${key}" CONTENT "@value@" @ONLY)
    endforeach()
    file(GLOB page_files "${MANX_WEB_FILES}/page.*")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
        ${page_files} "${script}" "${work}/TITLE" "${work}/ICON" "${work}/CONTROLS")

    if(content)
        cmake_path(ABSOLUTE_PATH content NORMALIZE)
    endif()
    set_target_properties(${target} PROPERTIES MANX_WEB_CONTENT "${content}") # manx_pack_game may name another folder
    set(run "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFOLDER=${folder}" "-DWORK=${work}"
        "-DCONTENT=$<TARGET_PROPERTY:${target},MANX_WEB_CONTENT>" "-DWEB_FILES=${MANX_WEB_FILES}"
        "-DTRANSLATOR=$<TARGET_PROPERTY:${target},MANX_CONTENT_TRANSLATOR>")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${run} -DSTEP=page -P "${script}" VERBATIM)
    add_custom_target(${target}-web-content COMMAND ${run} -DSTEP=content -P "${script}"
        COMMENT "Gathering the content of ${name}" VERBATIM)
    add_dependencies(${target} ${target}-web-content)
endfunction()
