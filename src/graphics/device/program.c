#include "graphics/device/program.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"

#include <stdio.h>

enum {
    MAX_DEFINES_TEXT = 1024
};

static void note_uniform(MxiProgram *program, int index, const MxiGpuUniform *uniform) {
    if (index < MXI_PROGRAM_STAMPS) program->used_uniforms |= 1u << index;
    if (mxi_shader_type_is_sampler(uniform->type)) {
        program->sampled_slots |= 1u << uniform->slot;
        program->samplers[uniform->slot] = uniform->type;
    } else if (mxi_shader_type_is_block(uniform->type)) {
        program->block_slots |= 1u << uniform->slot;
        program->blocks[uniform->slot] =
            (MxiProgramBlock){uniform->name, mxi_gpu_program_block_size(program->object, index)};
    }
}

MxiProgram *mxi_program_create(MxDevice *device, const MxiGpuProgramDesc *desc, int *error_line) {
    *error_line = 0;
    // This needs a shader too, so a program that draws nothing is spared it. A query would count what it draws.
    if (!device->knows_fill_rule && !device->active_query && !mxi_device_learn_fill_rule(device, MX_VEC2_ZERO))
        return NULL;
    MxiProgram *program = mx_alloc(1, sizeof *program);
    if (!program) return NULL;
    program->object = mxi_gpu_program_create(device->gpu, desc, error_line);
    if (!program->object) {
        mx_free(program);
        return NULL;
    }
    device->shader_count++;
    program->expands_sprites = desc->reads_records;
    program->input_count = mxi_gpu_program_inputs(program->object, program->inputs);
    for (int i = 0; i < desc->uniform_count; i++)
        if (mxi_gpu_program_uses(program->object, i)) note_uniform(program, i, &desc->uniforms[i]);
    return program;
}

int mx_device_shader_count(const MxDevice *device) {
    return MX_NOT_NULL(device) ? device->shader_count : 0;
}

void mxi_program_destroy(MxDevice *device, MxiProgram *program) {
    if (!program) return;
    if (device->program == program) mxi_program_use(device, NULL);
    mxi_gpu_program_destroy(device->gpu, program->object);
    mx_free(program);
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
    MxiGpuProgramDesc desc = {source, source, defines, shader->uniforms, shader->uniform_count, shader->reads_records};
    int line = 0;
    MxiProgram *program = mxi_program_create(device, &desc, &line);
    if (!program) mx_error_set_at(shader->file_name, line, "%s", mx_error());
    return program;
}

MxiProgram *mxi_program_built_in(MxDevice *device, const MxiBuiltInShader *shader, unsigned variant) {
    for (MxiProgram *program = device->built_in_programs; program; program = program->next)
        if (program->variant == variant && program->built_in == shader) return program;
    MxiProgram *program = compile_variant(device, shader, variant);
    if (!program) return NULL;
    program->built_in = shader;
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
