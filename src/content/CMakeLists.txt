target_sources(manx PRIVATE cache.c formats.c hot_reload.c json.c manager.c queue.c record.c xml.c xml_tree.c)
manx_link_packages(manx expat jansson)
