target_sources(manx PRIVATE animation_player.c create.c draw.c material.c model.c validate.c)
