target_sources(manx PRIVATE sound_asset.c xnb_sound.c)
