// What the files that check, store and run an MxEffectDefinition share.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_DEFINITION_H
#define MANX_SRC_GRAPHICS_EFFECTS_DEFINITION_H

#include <manx/graphics/effect_definition.h>

#include "graphics/effects/custom_effect.h"

// definition_file.c. Reads what mx_effect_definition_encode wrote, without validating it. NULL on failure.
MxEffectDefinition *mxi_effect_definition_read(MxByteReader *reader, MxArena *arena);

// definition.c. Lists a valid definition's parameters, techniques and passes. It and the file's name must already be
// in the data's arena.
bool mxi_effect_data_from_definition(MxiEffectData *data, const MxEffectDefinition *definition);

// calculation.c. The registers last until the effect's next calculation. The second gives the first number alone.
const double *mxi_effect_calculate(const MxiCustomEffect *custom, const MxEffectCalculation *calculation);
double mxi_effect_calculate_number(const MxiCustomEffect *custom, const MxEffectCalculation *calculation,
                                   double otherwise);

// effect_states.c
bool mxi_effect_apply_states(MxDevice *device, const MxiCustomEffect *custom, MxEffectStates states);

// Warns of each value that Manx cannot honour.
void mxi_effect_check_states(MxEffectStates states, const char *file_name);

// Direct3D's value for that of one of XNA's enums; other kinds of value are the same in both. `filter` is an
// MxTextureFilter for each of the three filter states.
double mxi_effect_state_value(MxEffectStateKind kind, double value);

// linked_pass.c. Links what each pass draws with by default or, if `all`, whatever it may choose.
bool mxi_defined_effect_link(MxDevice *device, const MxiCustomEffect *custom, bool all);
bool mxi_defined_effect_apply(MxDevice *device, const MxiCustomEffect *custom, const MxiPassData *pass);
void mxi_defined_effect_unlink(MxDevice *device, MxiShaders *shaders);

#endif
