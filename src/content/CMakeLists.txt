target_sources(manx PRIVATE cache.c effect_asset.c files.c hot_reload.c manager.c queue.c record.c xml.c)
manx_link_packages(manx expat)
