target_sources(manx PRIVATE finish.c materials.c parts.c polygons.c records.c source.c)
