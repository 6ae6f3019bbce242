manx_add_kit(retro SOURCES
    art.c art_image.c art_palette.c art_tables.c art_wad.c
    boom_line_types.c doom_line_types.c doom_thing_kinds.c hexen_line_types.c
    level.c level_ignored.c level_links.c level_polygons.c level_repair.c
    map_binary.c map_dialects.c map_info.c map_records.c map_udmf.c
    name_table.c
    pixels_128.c pixels_avx2.c pixels_scalar.c
    renderer.c scanner.c screen.c
    thread_pool.c
    tree.c
    view_looks.c view_planes.c view_sprites.c view_strip.c view_walls.c
    wad.c wad_archive.c wad_search.c wad_sound.c
    world.c world_actors.c world_forces.c world_grid.c world_lines.c world_movers.c world_pick_ups.c world_rays.c
    world_scrollers.c world_sector_types.c world_snapshot.c world_targets.c world_teleports.c world_walking.c)
manx_embed(manx_retro palette.glsl)
