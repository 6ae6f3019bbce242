# What Windows expects inside an executable.

# Sets `result` to `text` as a string of a resource script.
function(_manx_quote_resource result text)
    string(REPLACE "\\" "\\\\" text "${text}")
    string(REPLACE "\"" "\"\"" text "${text}")
    string(REGEX REPLACE "[\r\n\t]+" " " text "${text}")
    set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets `result` to the resource statements for a PNG. An icon's picture may be a PNG as it is, so only the directory
# that an .ico file would begin with has to be written.
function(_manx_describe_icon result png)
    file(READ "${png}" header LIMIT 24 HEX)
    file(SIZE "${png}" size)
    if(size LESS 24 OR NOT header MATCHES "^89504e470d0a1a0a........49484452(........)(........)")
        message(FATAL_ERROR "${png}: an icon must be a PNG or an .ico file")
    endif()
    math(EXPR width "0x${CMAKE_MATCH_1}")
    math(EXPR height "0x${CMAKE_MATCH_2}")
    if(NOT width EQUAL height)
        message(FATAL_ERROR "${png}: an icon must be square, and this is ${width}x${height}")
    elseif(width GREATER 255)
        set(width 0) # the directory has a byte for each side, in which 0 means 256 or more
    endif()
    math(EXPR sides "${width} * 257")
    # Resource type 3 is RT_ICON, and 14 is RT_GROUP_ICON.
    set(${result} "1 3 \"icon\"\n1 14 { 0, 1, 1, ${sides}, 0, 1, 32, ${size}L, 1 }" PARENT_SCOPE)
endfunction()

# Writes program.rc, and the files that it names, into `folder`.
function(_manx_write_resources target folder)
    foreach(property OUTPUT_NAME MANX_TITLE MANX_ICON MANX_VERSION)
        get_property(${property} TARGET ${target} PROPERTY ${property})
    endforeach()
    if("${OUTPUT_NAME}" STREQUAL "")
        set(OUTPUT_NAME ${target})
    endif()
    if("${MANX_TITLE}" STREQUAL "")
        set(MANX_TITLE "${OUTPUT_NAME}")
    endif()
    if("${MANX_ICON}" STREQUAL "")
        set(MANX_ICON "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/icon.png")
    endif()
    if("${MANX_VERSION}" STREQUAL "")
        set(MANX_VERSION "${PROJECT_VERSION}")
    endif()

    # The binary version is four 16-bit numbers, whatever else the text holds.
    string(REGEX MATCH "[0-9]+(\\.[0-9]+)*" numbers "${MANX_VERSION}")
    string(REPLACE "." ";" numbers "${numbers}")
    list(APPEND numbers 0 0 0 0)
    list(SUBLIST numbers 0 4 numbers)
    list(TRANSFORM numbers REPLACE "^0+([1-9][0-9]*|0)$" "\\1") # a leading zero would mean octal
    list(JOIN numbers "," numbers)
    _manx_quote_resource(title "${MANX_TITLE}")
    _manx_quote_resource(version "${MANX_VERSION}")
    _manx_quote_resource(file_name "${OUTPUT_NAME}.exe")

    set(icon "1 ICON \"icon\"")
    if(NOT MANX_ICON MATCHES "\\.[Ii][Cc][Oo]$")
        _manx_describe_icon(icon "${MANX_ICON}")
    endif()
    configure_file("${MANX_ICON}" "${folder}/icon" COPYONLY NO_SOURCE_PERMISSIONS)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/manifest.xml" "${folder}/" COPYONLY NO_SOURCE_PERMISSIONS)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/program.rc.in" "${folder}/program.rc" @ONLY NO_SOURCE_PERMISSIONS)
endfunction()

# manx_windows_program(target [CONSOLE])
# On Windows, gives an executable an icon, a version resource, and a manifest that asks for UTF-8 and real pixels. It
# opens no console, unless CONSOLE is given. The target's MANX_TITLE, MANX_ICON and MANX_VERSION are used if they are set.
function(manx_windows_program target)
    if(NOT WIN32)
        return()
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/resources/${target}")
    _manx_write_resources(${target} "${folder}")
    if(MINGW)
        # windres hands its paths to a shell, so it is given none of the project's.
        add_custom_command(OUTPUT "${folder}/program.obj"
            COMMAND "${CMAKE_RC_COMPILER}" --output-format=coff program.rc program.obj
            DEPENDS "${folder}/program.rc" "${folder}/icon" "${folder}/manifest.xml" WORKING_DIRECTORY "${folder}"
            COMMENT "Compiling the resources of ${target}" VERBATIM)
        target_sources(${target} PRIVATE "${folder}/program.obj")
    else()
        target_sources(${target} PRIVATE "${folder}/program.rc")
        target_link_options(${target} PRIVATE LINKER:/MANIFEST:NO LINKER:/ENTRY:mainCRTStartup)
    endif()
    # The 8 MB of stack that Linux gives, so that a game which runs there does not overflow here.
    target_link_options(${target} PRIVATE $<IF:$<BOOL:${MINGW}>,LINKER:--stack=0x800000,LINKER:/STACK:0x800000>)
    if(NOT "CONSOLE" IN_LIST ARGN)
        set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
    endif()
endfunction()
