manx_tool_add_kind(sprites SOURCES sprites.c KITS sprites)
