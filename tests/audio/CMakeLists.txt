manx_add_tests(mix signal buses card no_card)
if(NOT CMAKE_CROSSCOMPILING) # it needs SDL's disk driver
    manx_add_tests(microphone)
endif()

find_program(PULSEAUDIO pulseaudio)
find_program(PACTL pactl)
find_program(PAREC parec)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING AND PULSEAUDIO AND PACTL AND PAREC)
    manx_add_tests(pulse)
    set_property(TEST audio.pulse PROPERTY TIMEOUT 120)
    set_property(TEST audio.pulse APPEND PROPERTY ENVIRONMENT
        "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/pulse-leaks.txt")
    target_compile_definitions(test-audio-pulse PRIVATE
        "PULSEAUDIO=\"${PULSEAUDIO}\"" "PACTL=\"${PACTL}\"" "PAREC=\"${PAREC}\"")
endif()
