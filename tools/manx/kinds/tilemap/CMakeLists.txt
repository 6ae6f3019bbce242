manx_tool_add_kind(tilemap SOURCES tilemap.c KITS tilemap)
