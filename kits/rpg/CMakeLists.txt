manx_add_kit(rpg
    SOURCES
        animation.c conversation.c data.c definitions.c dialogue.c dialogue_text.c inventory.c name.c scene.c script.c shop.c
        snapshot.c stage.c state.c walker.c world.c world_save.c
    KITS sprites tilemap)
