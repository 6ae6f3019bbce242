target_sources(manx PRIVATE ascii.c binary.c clips.c curves.c materials.c mesh.c nodes.c objects.c)
