target_sources(manx PRIVATE dxt.c image_encoder.c states.c surface_format.c vertex.c)
manx_link_packages(manx libpng libjpeg)
