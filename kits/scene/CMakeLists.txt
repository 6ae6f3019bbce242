manx_add_kit(scene SOURCES batches.c flat.c hdr.c light_baker.c lights.c passes.c post.c prepare.c programs.c
    scene.c shadows.c shapes.c sky.c sky_asset.c sky_filter.c submit.c terrain.c
    KITS collision)
manx_embed(manx_scene flat.glsl frame.glsl lighting.glsl post.glsl sky.glsl surface.glsl)
