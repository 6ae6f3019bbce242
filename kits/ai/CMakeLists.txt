manx_add_kit(ai SOURCES
    enemy.c
    grid.c
    grid_line.c
    path.c
    search.c
    steering.c
)
