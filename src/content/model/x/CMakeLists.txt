target_sources(manx PRIVATE clips.c frames.c materials.c mesh.c parse.c vertex_data.c)
