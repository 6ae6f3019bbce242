target_sources(manx PRIVATE default_font.c draw_string.c glyph_atlas.c glyph_table.c pen.c shaper.c sprite_font.c text_layout.c)
manx_embed(manx default_font.txt)
