manx_tool_add_kind(sound SOURCES sound.c)
