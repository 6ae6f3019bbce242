manx_add_kit(ui KITS debug_ui SOURCES menu.c menu_draw.c menu_input.c navigator.c options_file.c options_screen.c
    screen_stack.c stats_overlay.c theme.c
    touch_controls.c touch_controls_view.c)
