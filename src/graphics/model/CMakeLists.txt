target_sources(manx PRIVATE
    animation_player.c animation_sample.c bounds.c create.c deform.c draw.c material.c model.c reload.c surface.c
    triangles.c validate.c)
