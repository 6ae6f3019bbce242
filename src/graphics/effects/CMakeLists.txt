target_sources(manx PRIVATE custom_effect.c effect.c effect_parameter.c effect_source.c stock_apply.c
    stock_effect.c)
manx_embed(manx stock.glsl)
