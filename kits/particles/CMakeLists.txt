manx_add_kit(particles SOURCES birth.c decode.c effect.c renderer.c system.c)
manx_embed(manx_particles particles.glsl)
