manx_tool_add_kind(effect SOURCES effect.c)
