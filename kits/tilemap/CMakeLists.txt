manx_add_kit(tilemap
    SOURCES
        blender.c collision.c decode_cells.c decode_classes.c decode_map.c decode_object.c decode_tileset.c decode_values.c document.c
        document_json.c document_xml.c grid.c layer.c map.c map_asset.c placement.c property.c renderer.c
        shapes.c pattern.c snapshot.c solids.c walk.c world.c
    PACKAGES jansson zlib libzstd)
manx_embed(manx_tilemap blend.glsl)
