target_sources(manx PRIVATE custom_effect.c effect.c effect_data.c effect_parameter.c glsl_effect.c glsl_outline.c
    glsl_text.c stock_apply.c
    stock_effect.c)
manx_embed(manx stock.glsl)
