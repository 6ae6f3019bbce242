manx_add_kit(sprites
    SOURCES
        animator.c aseprite.c aseprite_blend.c aseprite_render.c atlas.c atlas_json.c clips.c decode.c draw.c lighting.c
        lighting_shapes.c sheet.c sheet_asset.c
    PACKAGES zlib)
manx_embed(manx_sprites lighting_2d.glsl)
