// The steps by which mxi_effect_data_from_glsl reads a GLSL file.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_GLSL_EFFECT_H
#define MANX_SRC_GRAPHICS_EFFECTS_GLSL_EFFECT_H

#include "graphics/effects/effect_data.h"

// The file with all that it includes, as one text with no comments, in the data's arena. NULL on failure.
char *mxi_glsl_effect_text(MxiEffectData *data, const MxEffectDesc *desc);

// Finds the techniques and passes, and the order of the uniforms, whichever conditionals they are in. Blanks the lines
// that are for Manx alone.
bool mxi_glsl_effect_outline(MxiEffectData *data, char *text, bool *has_vertex_shader);

#endif
