manx_add_kit(debug_ui SOURCES
    choices.c color.c controls.c input.c layout.c paint.c plot.c profiler.c render.c text_field.c ui.c window.c)
