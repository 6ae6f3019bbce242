manx_tool_add_kind(xact SOURCES xact.c KITS xact PACKAGES zlib)
