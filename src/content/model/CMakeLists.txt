target_sources(manx PRIVATE model_asset.c xnb_buffers.c xnb_effects.c xnb_model.c)
add_subdirectory(gltf)
