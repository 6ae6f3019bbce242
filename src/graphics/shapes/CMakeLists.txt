target_sources(manx PRIVATE
    debug_lines.c
    mesh.c
    mesh_data.c
    polygon.c
    shapes.c
    virtual_resolution.c
)
