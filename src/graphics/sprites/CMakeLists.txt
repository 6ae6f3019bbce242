target_sources(manx PRIVATE nine_slice.c sprite_batch.c sprite_draw.c sprite_prepare.c sprite_render.c sprite_shader.c sprite_sort.c
                            sprite_store.c)
target_sources(manx PRIVATE shape_record.c)
manx_embed(manx sprite.glsl shape.glsl)
