target_sources(manx PRIVATE device.c device_state.c draw.c program.c ring_buffer.c states.c)
