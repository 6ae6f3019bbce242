target_sources(manx PRIVATE
    audio_device.c
    bus.c
    context.c
    decoders/added.c
    decoders/adpcm.c
    decoders/aiff.c
    decoders/chunks.c
    decoders/decoder.c
    decoders/formats.c
    decoders/ogg_headers.c
    decoders/raw.c
    decoders/sound_file.c
    decoders/vorbis.c
    decoders/wav.c
    dynamic_instance.c
    from_file.c
    instance.c
    media_player.c
    microphone.c
    mixer/buffer_queue.c
    mixer/filter.c
    mixer/mixer.c
    mixer/resampler.c
    mixer/reverb.c
    mixer/submix.c
    mixer/track.c
    output.c
    placement.c
    play_queue.c
    song.c
    sound_data.c
    sound_effect.c
    sound_reader.c
    spatial.c
    streamer.c
    visualization.c
    voices.c
)
manx_link_packages(manx vorbisfile)

# The optional libraries by their pkg-config names, and the codec that each gives.
set(known_libraries flac opusfile libmpg123 sndfile libxmp)
set(known_codecs flac opus mp3 sndfile tracker)
set(MANX_SOUND_LIBRARIES auto CACHE STRING "Some or none of ${known_libraries}, or auto for those that are found")

set(libraries ${MANX_SOUND_LIBRARIES})
if(MANX_SOUND_LIBRARIES STREQUAL "auto")
    set(libraries "")
    foreach(library IN LISTS known_libraries)
        pkg_check_modules(manx_${library}_probe QUIET ${library})
        if(manx_${library}_probe_FOUND AND (CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT library STREQUAL "sndfile"))
            list(APPEND libraries ${library})
        endif()
    endforeach()
endif()
foreach(library IN LISTS libraries)
    list(FIND known_libraries ${library} index)
    if(index EQUAL -1)
        message(FATAL_ERROR "MANX_SOUND_LIBRARIES has \"${library}\"; it may have ${known_libraries}, or be auto")
    endif()
    list(GET known_codecs ${index} codec)
    string(TOUPPER "MANX_HAS_${codec}" definition)
    target_sources(manx PRIVATE decoders/${codec}.c)
    set_property(SOURCE decoders/formats.c TARGET_DIRECTORY manx APPEND PROPERTY COMPILE_DEFINITIONS ${definition})
    manx_link_packages(manx ${library})
endforeach()
message(STATUS "Manx's optional sound libraries: ${libraries}")
