manx_tool_add_kind(xml_content SOURCES xml_content.c)
