target_sources(manx PRIVATE
    clipboard.c event_check.c event_format.c event_parse.c game_pad.c gestures.c input.c key_usage.c keyboard.c keys.c live.c mouse.c
    text_input.c touch.c)
manx_add_subdirectories(.)
