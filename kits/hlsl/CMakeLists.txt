manx_add_kit(hlsl SOURCES access.c compiler.c declaration.c entry.c expression.c function.c global.c hlsl.c
    intrinsic.c matrix.c sampling.c shader.c state.c statement.c technique.c type.c uniform.c value.c)
