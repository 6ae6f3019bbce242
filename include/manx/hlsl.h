// The hlsl kit: effects from their .fx source.
#ifndef MANX_HLSL_H
#define MANX_HLSL_H

#include <manx/hlsl/effect_compiler.h>

#endif
