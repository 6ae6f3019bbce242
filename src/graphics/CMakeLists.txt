target_sources(manx PRIVATE
    buffer.c custom_effect.c device.c device_state.c draw.c dxt.c effect.c effect_parameter.c effect_source.c
    image_encoder.c occlusion_query.c program.c render_target.c resource.c ring_buffer.c
    sprite_batch.c sprite_render.c sprite_sort.c
    sprite_store.c states.c stock_apply.c stock_effect.c surface_format.c texture.c vertex.c)
manx_embed(manx shaders/sprite.glsl shaders/stock.glsl)
manx_link_packages(manx libpng libjpeg)
