target_sources(manx PRIVATE
    color.c
    matrix.c
    matrix_create.c
    plane.c
    quat.c
    rect.c
    viewport.c
)
