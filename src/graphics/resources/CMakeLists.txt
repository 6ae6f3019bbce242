target_sources(manx PRIVATE buffer.c dxt.c image.c image_encoder.c jpeg_encoder.c
    occlusion_query.c pixels.c render_target.c resource.c
    surface_format.c texture.c uniform_buffer.c vertex.c)
manx_link_packages(manx libpng libjpeg)
