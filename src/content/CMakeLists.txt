target_sources(manx PRIVATE cache.c effect_asset.c files.c hot_reload.c manager.c queue.c record.c)
