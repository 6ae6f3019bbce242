target_sources(manx PRIVATE buffer.c dxt.c image_encoder.c occlusion_query.c render_target.c resource.c
    surface_format.c texture.c vertex.c)
manx_link_packages(manx libpng libjpeg)
