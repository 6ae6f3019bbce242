# The playthroughs alone, for a CPU that is emulated. The games' own tests, which take far longer, include them.
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
    add_custom_target(tests-playthroughs)
    foreach(game fps rpg retro)
        set(stem "${PROJECT_SOURCE_DIR}/games/${game}/playthrough")
        manx_add_replay_test(playthroughs.${game} GAME manx-${game} INPUT "${stem}.input" EXPECT "${stem}.json"
            ARGUMENTS --size 320x240)
        set_tests_properties(playthroughs.${game} PROPERTIES LABELS playthroughs TIMEOUT 600)
        add_dependencies(tests-playthroughs manx-${game})
    endforeach()
endif()
