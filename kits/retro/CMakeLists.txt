manx_add_kit(retro SOURCES
    art.c art_image.c art_palette.c art_wad.c
    doom_line_types.c doom_thing_kinds.c
    level.c level_polygons.c level_repair.c
    map_binary.c map_records.c map_udmf.c
    name_table.c
    pixels_128.c pixels_avx2.c pixels_scalar.c
    renderer.c screen.c
    thread_pool.c
    tree.c
    view_planes.c view_sprites.c view_strip.c view_walls.c
    wad.c wad_search.c
    world.c world_actors.c world_lines.c world_movers.c world_rays.c world_sector_types.c world_walking.c)
manx_embed(manx_retro palette.glsl)
