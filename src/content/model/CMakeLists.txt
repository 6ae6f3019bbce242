target_sources(manx PRIVATE
    maps.c materials.c matrix_keys.c model_asset.c model_data.c process.c tangents.c transform.c weld.c xnb_buffers.c
    xnb_effects.c xnb_model.c xnb_skinning.c)
add_subdirectory(fbx)
add_subdirectory(gltf)
add_subdirectory(source)
add_subdirectory(x)
add_subdirectory(vox)
