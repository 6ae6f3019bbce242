target_sources(manx PRIVATE data.c from_xml.c from_xnb.c stock_types.c type_names.c xml_content.c xml_values.c)
