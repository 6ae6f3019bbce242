manx_tool_add_kind(image SOURCES image.c PACKAGES zlib)
