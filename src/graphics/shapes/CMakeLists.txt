target_sources(manx PRIVATE
    debug_lines.c
    mesh.c
    mesh_data.c
    polygon.c
    shapes.c
    solid_batch.c
    virtual_resolution.c
)
