# Reads GLSL for what drivers do not report, and rewrites it for OpenGL ES. Nothing here needs a device.
target_sources(manx PRIVATE built_in.c call.c declaration.c expression.c glsl.c files.c lexer.c macro.c operator.c
    parser.c preprocessor.c statement.c type.c unit.c)
