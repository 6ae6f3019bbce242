# OpenGL's functions come from the window's context, so no library is linked.
target_sources(manx PRIVATE buffer.c capabilities.c context.c draw.c format.c framebuffer.c persistent.c program.c query.c
    records.c reserve.c sampler.c shader.c state.c texture.c)
manx_embed(manx vertex_ending.glsl)
