manx_tool_add_kind(xnb SOURCES xnb.c)
