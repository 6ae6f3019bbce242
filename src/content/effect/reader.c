#include "content/effect/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_WORK = 64 * 1024 * 1024
};

bool mxi_effect_spend(MxiEffectReader *reader, size_t bytes) {
    if (bytes > MAX_WORK - reader->work) return MXI_EFFECT_FAIL(reader, "the effect is too large once it is unpacked");
    reader->work += bytes;
    return !reader->bytes.failed;
}

static void *checked(MxiEffectReader *reader, void *memory) {
    if (!memory) MXI_EFFECT_FAIL(reader, "%s", mx_error());
    return memory;
}

void *mxi_effect_alloc(MxiEffectReader *reader, size_t count, size_t size) {
    if (!mxi_effect_spend(reader, count > MAX_WORK / size ? SIZE_MAX : count * size + sizeof(double))) return NULL;
    return checked(reader, mx_arena_alloc(reader->arena, count, size));
}

void *mxi_effect_add(MxiEffectReader *reader, void *array, int *count, size_t size) {
    if (!mxi_effect_spend(reader, 2 * size)) return NULL;
    return checked(reader, mx_arena_append(reader->arena, array, count, size));
}

const char *mxi_effect_format(MxiEffectReader *reader, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = mxi_effect_alloc(reader, size, 1);
    if (text) vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text ? text : "";
}

const char *mxi_effect_string(MxiEffectReader *reader, MxBytes bytes) {
    return bytes.size > 0 ? mxi_effect_format(reader, "%.*s", (int)bytes.size, (const char *)bytes.data) : "";
}

int mxi_effect_limit(MxiEffectReader *reader, uint32_t value, int most, const char *what) {
    if (most >= 0 && value <= (uint32_t)most) return (int)value;
    MXI_EFFECT_FAIL(reader, "%s is %u, and can be at most %d", what, (unsigned)value, most);
    return 0;
}

int mxi_effect_find(MxiEffectReader *reader, const char *name) {
    MxEffectVariables parameters = reader->definition->parameters;
    if (!mxi_effect_spend(reader, (size_t)parameters.count)) return -1;
    const MxEffectVariable *found = mx_effect_variables_find(parameters, name);
    return found ? (int)(found - parameters.items) : -1;
}

void mxi_effect_add_state(MxiEffectReader *reader, MxEffectStates *states, MxEffectStateKind kind, int slot,
                          double value) {
    MxEffectState *state = MXI_EFFECT_ADD(reader, states->items, states->count);
    if (state) *state = (MxEffectState){.kind = kind, .slot = slot, .value = value};
}

static void make_room(MxEffectCalculation *calculation, int register_count) {
    if (register_count > calculation->register_count) calculation->register_count = register_count;
}

void mxi_effect_add_step(MxiEffectReader *reader, MxEffectCalculation *calculation, MxEffectStep step) {
    MxEffectStep *added = MXI_EFFECT_ADD(reader, calculation->steps, calculation->step_count);
    if (added) *added = step;
    make_room(calculation, step.result / 4 + 1);
    for (int i = 0; i < MX_COUNT_OF(step.operands); i++) make_room(calculation, step.operands[i] / 4 + 1);
}

void mxi_effect_add_load(MxiEffectReader *reader, MxEffectCalculation *calculation, MxEffectLoad load) {
    MxEffectLoad *added = MXI_EFFECT_ADD(reader, calculation->loads, calculation->load_count);
    if (added) *added = load;
    make_room(calculation, load.first_register + load.register_count);
}
