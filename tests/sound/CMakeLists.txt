manx_add_tests(conformance reader reload)
manx_add_tests(programs PROGRAMS example-audio manx-tool)

# This one has its own copy of formats.c, compiled as in a build with no optional library.
manx_add_tests(built_in)
target_sources(test-sound-built_in PRIVATE "${PROJECT_SOURCE_DIR}/src/audio/decoders/formats.c")
manx_link_packages(test-sound-built_in vorbisfile)

# This one makes its files with libsndfile, and needs every codec.
get_target_property(packages manx MANX_PACKAGES)
list(FILTER packages INCLUDE REGEX "^(flac|opusfile|libmpg123|sndfile)$")
list(LENGTH packages count)
if(count EQUAL 4)
    manx_add_tests(formats LINK PkgConfig::manx_sndfile PROGRAMS manx-tool)
endif()

get_target_property(packages manx MANX_PACKAGES)
if("libxmp" IN_LIST packages)
    manx_add_tests(tracker)
endif()
