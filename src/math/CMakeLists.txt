target_sources(manx PRIVATE
    bounds.c
    color.c
    cull.c
    curve.c
    frustum.c
    intersection.c
    matrix.c
    matrix_create.c
    packed_vector.c
    plane.c
    quat.c
    rect.c
    transform.c
    viewport.c
)
