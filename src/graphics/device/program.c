#include "graphics/device/program.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "graphics/device/device.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_DEFINES_TEXT = 1024,
    MAX_BUILT_IN_TEXTURES = 8,
};

// Reads a name such as "Normal" or "TextureCoordinate1".
static bool parse_input_name(const char *name, MxiProgramInput *input) {
    for (MxVertexElementUsage usage = 0; mx_vertex_element_usage_name(usage); usage++) {
        size_t length = strlen(mx_vertex_element_usage_name(usage));
        *input = (MxiProgramInput){.usage = usage};
        if (strncmp(name, mx_vertex_element_usage_name(usage), length) == 0 &&
            (name[length] == '\0' ||
             (mx_text_parse_int(mx_text(name + length), &input->usage_index) && input->usage_index <= UINT8_MAX)))
            return true;
    }
    return false;
}

static bool find_inputs(MxDevice *device, MxiProgram *program, const char *file_name) {
    MxiGpuVariable variable;
    for (int i = 0; mxi_gpu_program_input(device->gpu, program->object, i, &variable); i++) {
        if (variable.location < 0) continue; // gl_VertexID and its kin
        MxiProgramInput input;
        if (!parse_input_name(variable.name, &input))
            return mx_error_set_at(file_name, 0,
                                   "the vertex input \"%s\" must be named for a usage, such as Position, Normal, Color "
                                   "or TextureCoordinate1",
                                   variable.name);
        if (variable.type.base != MX_EFFECT_PARAMETER_TYPE_SINGLE)
            return mx_error_set_at(file_name, 0, "the vertex input \"%s\" must be a float, a vec or a square mat",
                                   variable.name);
        // A matrix or an array takes consecutive usage indices.
        for (int row = 0; row < variable.type.rows * variable.element_count; row++) {
            if (variable.location + row >= MX_MAX_VERTEX_ELEMENTS || program->input_count == MX_MAX_VERTEX_ELEMENTS)
                return mx_error_set_at(file_name, 0, "a vertex shader has at most %d inputs", MX_MAX_VERTEX_ELEMENTS);
            program->inputs[program->input_count++] =
                (MxiProgramInput){input.usage, input.usage_index + row, variable.location + row};
        }
    }
    return true;
}

MxiProgram *mxi_program_create(MxDevice *device, MxiGpuProgramDesc desc) {
    MxiProgram *program = mx_alloc(1, sizeof *program);
    if (!program) return NULL;
    program->expands_sprites = !desc.vertex_source;
    if (program->expands_sprites) desc.vertex_source = (const char *)MXI_SPRITE_SHADER.source;
    program->object = mxi_gpu_program_create(device->gpu, &desc);
    if (!program->object || !find_inputs(device, program, desc.file_name)) {
        mxi_program_destroy(device, program);
        return NULL;
    }
    program->pixel_shift_location = mxi_gpu_program_location(device->gpu, program->object, MXI_GPU_PIXEL_SHIFT);
    for (int i = 0; i < MXI_PROGRAM_BLOCKS; i++) {
        char name[MXI_GPU_MAX_NAME];
        snprintf(name, sizeof name, "mx_block%d", i);
        program->block_locations[i] = mxi_gpu_program_location(device->gpu, program->object, name);
    }
    mxi_gpu_program_set_slot(device->gpu, program->object, "mx_records", MXI_GPU_RECORDS_SLOT);
    return program;
}

void mxi_program_destroy(MxDevice *device, MxiProgram *program) {
    if (!program) return;
    if (device->program == program) mxi_program_use(device, NULL);
    mxi_gpu_program_destroy(device->gpu, program->object);
    mx_free(program);
}

void mxi_program_set_slot(MxDevice *device, MxiProgram *program, const char *sampler, int slot, MxTextureKind kind) {
    if (!mxi_gpu_program_set_slot(device->gpu, program->object, sampler, slot)) return;
    program->sampled_slots |= 1u << slot;
    program->slot_kinds[slot] = kind;
}

void mxi_program_use(MxDevice *device, MxiProgram *program) {
    if (device->program == program) return;
    device->program = program;
    device->applied_effect = 0;
    device->program_ready = device->streams_ready = false;
    if (program) mxi_gpu_set_program(device->gpu, program->object);
}

static MxiProgram *compile_variant(MxDevice *device, const MxiBuiltInShader *shader, unsigned variant) {
    char defines[MAX_DEFINES_TEXT] = "";
    size_t used = 0;
    for (int bit = 0; variant >> bit; bit++)
        if (variant >> bit & 1)
            used += (size_t)snprintf(defines + used, sizeof defines - used, "#define %s\n", shader->options[bit]);
    const char *source = (const char *)shader->source;
    MxiProgram *program = mxi_program_create(
        device, (MxiGpuProgramDesc){shader == &MXI_SPRITE_SHADER ? NULL : source, source, defines, shader->file_name});
    if (!program) return NULL;
    for (int slot = 0; slot < MAX_BUILT_IN_TEXTURES; slot++) {
        char name[MXI_GPU_MAX_NAME];
        snprintf(name, sizeof name, "mx_texture%d", slot);
        mxi_program_set_slot(device, program, name, slot, MX_TEXTURE_KIND_2D);
    }
    mxi_program_set_slot(device, program, "mx_cube1", 1, MX_TEXTURE_KIND_CUBE);
    return program;
}

MxiProgram *mxi_program_built_in(MxDevice *device, const MxiBuiltInShader *shader, unsigned variant) {
    for (MxiProgram *program = device->built_in_programs; program; program = program->next)
        if (program->variant == variant && program->built_in_source == shader->source) return program;
    MxiProgram *program = compile_variant(device, shader, variant);
    if (!program) return NULL;
    program->built_in_source = shader->source;
    program->variant = variant;
    program->next = device->built_in_programs;
    device->built_in_programs = program;
    return program;
}

void mxi_program_destroy_built_ins(MxDevice *device) {
    while (device->built_in_programs) {
        MxiProgram *program = device->built_in_programs;
        device->built_in_programs = program->next;
        mxi_program_destroy(device, program);
    }
}
