# Builds the libraries that Manx needs on another platform; ../prepare.sh passes SOURCES, DOWNLOADS and LIBRARIES.
# The recipes name the files and settings themselves: the libraries' own configure steps would take longer than compiling
# does, and would build parts that Manx never calls.
cmake_minimum_required(VERSION 3.21)
project(manx_libraries LANGUAGES C)

set(CMAKE_INSTALL_MESSAGE NEVER)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_definitions(NDEBUG)
add_compile_options(-w -ffunction-sections -fdata-sections -ffp-contract=off $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O2>)

# library(target PACKAGE pkg-config-name VERSION version SOURCES pattern... [EXCLUDE regex] [SHARED] [INCLUDES folder...]
#         [DEFINES definition...] [HEADERS pattern... [HEADER_FOLDER folder]] [NEEDS target...] [CFLAGS flags] [LIBS flags])
# Relative paths start at the library's source. HEADER_FOLDER is below include/. CFLAGS and LIBS are for the library's users.
function(library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "PACKAGE;VERSION;EXCLUDE;HEADER_FOLDER;CFLAGS;LIBS"
        "SOURCES;INCLUDES;DEFINES;HEADERS;NEEDS")
    foreach(list IN ITEMS arg_SOURCES arg_INCLUDES arg_HEADERS)
        set(paths "")
        foreach(pattern IN LISTS ${list})
            cmake_path(ABSOLUTE_PATH pattern BASE_DIRECTORY "${source}" NORMALIZE)
            string(REGEX REPLACE "/$" "" pattern "${pattern}")
            file(GLOB found "${pattern}")
            if(NOT found)
                message(FATAL_ERROR "${target}: nothing matches ${pattern}")
            endif()
            list(APPEND paths ${found})
        endforeach()
        set(${list} ${paths})
    endforeach()
    if(arg_EXCLUDE)
        list(FILTER arg_SOURCES EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()
    if(arg_SHARED)
        add_library(${target} SHARED ${arg_SOURCES})
    else()
        add_library(${target} STATIC ${arg_SOURCES})
    endif()
    target_include_directories(${target} PUBLIC "${generated}" ${arg_INCLUDES})
    target_compile_definitions(${target} PRIVATE ${arg_DEFINES})
    target_link_libraries(${target} PUBLIC ${arg_NEEDS})
    set_target_properties(${target} PROPERTIES PACKAGE ${arg_PACKAGE})

    set_property(GLOBAL APPEND_STRING PROPERTY FILES_${name} "$<TARGET_FILE_NAME:${target}>\n")

    set(requires "")
    foreach(need IN LISTS arg_NEEDS)
        get_target_property(package ${need} PACKAGE)
        string(APPEND requires " ${package}")
    endforeach()
    configure_file(package.pc.in ${arg_PACKAGE}.pc @ONLY)
    install(TARGETS ${target} RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
    install(FILES "${CMAKE_BINARY_DIR}/${arg_PACKAGE}.pc" DESTINATION lib/pkgconfig)
    install(FILES ${arg_HEADERS} DESTINATION "include/${arg_HEADER_FOLDER}")
endfunction()

# Keeps the library's licence texts in share/licenses/NAME, for the notices of a packed game.
function(licenses)
    list(TRANSFORM ARGN PREPEND "${source}/")
    install(FILES ${ARGN} DESTINATION share/licenses/${name})
endfunction()

# Writes a header that the library's own configure step would.
function(write_header file text)
    file(CONFIGURE OUTPUT "${generated}/${file}" CONTENT "${text}\n" @ONLY)
endfunction()

# Runs a recipe in a scope of its own, with `name`, `source` and `generated` set.
function(run_recipe name)
    set(source "${SOURCES}/${name}")
    set(generated "${CMAKE_BINARY_DIR}/generated/${name}")
    include("${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
    # The library files that the licences cover, by which a packed game's notices are chosen.
    get_property(files GLOBAL PROPERTY FILES_${name})
    file(GENERATE OUTPUT ${name}.files CONTENT "${files}")
    install(FILES "${CMAKE_BINARY_DIR}/${name}.files" DESTINATION share/licenses)
endfunction()

if("meshoptimizer" IN_LIST LIBRARIES OR "ode" IN_LIST LIBRARIES OR "harfbuzz" IN_LIST LIBRARIES)
    enable_language(CXX)
endif()
foreach(name IN LISTS LIBRARIES)
    run_recipe(${name})
endforeach()
