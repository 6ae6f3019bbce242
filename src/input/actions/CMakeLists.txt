target_sources(manx PRIVATE action_map.c binding.c bindings_text.c)
