manx_tool_add_kind(wad SOURCES wad.c KITS retro)
