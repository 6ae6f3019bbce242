target_sources(manx PRIVATE chunks.c scene.c)
