target_sources(manx PRIVATE calculation.c custom_effect.c definition.c definition_check.c definition_file.c effect.c
    effect_data.c effect_parameter.c effect_states.c glsl_effect.c glsl_outline.c glsl_text.c linked_pass.c stock_apply.c
    stock_effect.c)
manx_embed(manx stock.glsl)
