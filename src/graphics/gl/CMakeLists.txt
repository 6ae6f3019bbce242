# OpenGL's functions come from the window's context, so no library is linked.
target_sources(manx PRIVATE buffer.c context.c framebuffer.c program.c state.c texture.c)
manx_embed(manx vertex_ending.glsl)
