target_sources(manx PRIVATE contentproj.c items.c lookup.c mgcb.c project.c)
