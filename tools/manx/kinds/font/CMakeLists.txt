manx_tool_add_kind(font SOURCES font.c KITS text)
