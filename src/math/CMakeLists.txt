target_sources(manx PRIVATE
    batch.c
    bounds.c
    color.c
    curve.c
    frustum.c
    intersection.c
    matrix.c
    matrix_create.c
    packed_vector.c
    plane.c
    quat.c
    rect.c
    viewport.c
)
