target_sources(manx PRIVATE device.c device_state.c draw.c draw_state.c fill_rule.c program.c rewritten_draw.c
    ring_buffer.c saved_states.c states.c)
