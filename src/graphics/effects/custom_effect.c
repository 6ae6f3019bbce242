#include "graphics/effects/custom_effect.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_shader.h"

#include <string.h>

// A program's uniforms are the sprite shader's, which it may not use, and then the pass's bindings.
enum {
    FIRST_BINDING = MXI_SPRITE_UNIFORM + 1
};

static MxiProgram *compile(MxDevice *device, const MxiEffectData *data, const MxiPassData *pass) {
    MxiGpuUniform *uniforms = mx_alloc((size_t)pass->binding_count + FIRST_BINDING, sizeof *uniforms);
    if (!uniforms) return NULL;
    uniforms[MXI_SPRITE_UNIFORM] = MXI_SPRITE_SHADER.uniforms[MXI_SPRITE_UNIFORM];
    for (int i = 0; i < pass->binding_count; i++) uniforms[FIRST_BINDING + i] = pass->bindings[i].uniform;
    MxiGpuProgramDesc desc = {
        .vertex_source = pass->vertex_source ? pass->vertex_source : (const char *)MXI_SPRITE_SHADER.source,
        .pixel_source = pass->pixel_source,
        .defines = pass->defines ? pass->defines : "",
        .uniforms = uniforms,
        .uniform_count = pass->binding_count + FIRST_BINDING,
        .reads_records = !pass->vertex_source,
    };
    int line = 0;
    MxiProgram *program = mxi_program_create(device, &desc, &line);
    if (!program) mxi_effect_data_fail(data, line, "%s", mx_error());
    mx_free(uniforms);
    return program;
}

static bool prepare_pass(MxDevice *device, MxiEffectData *data, const MxiPassData *described, MxiPass *pass) {
    pass->used_bindings = mx_arena_alloc(&data->arena, (size_t)described->binding_count, sizeof *pass->used_bindings);
    pass->uploaded = mx_arena_alloc(&data->arena, (size_t)data->number_count, sizeof *pass->uploaded);
    if (!pass->used_bindings || !pass->uploaded) return false;
    pass->program = compile(device, data, described);
    if (!pass->program) return false;
    for (int i = 0; i < described->binding_count; i++)
        if (mxi_gpu_program_uses(pass->program->object, FIRST_BINDING + i)) pass->used_bindings[pass->used_count++] = i;
    return true;
}

static void drop_shaders(MxDevice *device, MxiShaders *shaders) {
    if (--shaders->users > 0) return;
    for (int i = 0; shaders->passes && i < shaders->data.pass_count; i++)
        mxi_program_destroy(device, shaders->passes[i].program);
    mxi_effect_data_free(&shaders->data);
    mx_free(shaders);
}

void mxi_custom_effect_destroy(MxDevice *device, MxiCustomEffect *custom) {
    if (!custom) return;
    drop_shaders(device, custom->shaders);
    mx_free(custom->numbers);
    mx_free(custom->settings);
    mx_free(custom);
}

static MxiCustomEffect *instantiate(MxDevice *device, MxiShaders *shaders) {
    MxiCustomEffect *custom = mx_alloc(1, sizeof *custom);
    if (!custom) return NULL;
    shaders->users++;
    custom->shaders = shaders;
    custom->numbers = mx_alloc((size_t)shaders->data.number_count, sizeof *custom->numbers);
    custom->settings = mx_alloc((size_t)shaders->data.parameter_count, sizeof *custom->settings);
    if (!custom->numbers || !custom->settings) {
        mxi_custom_effect_destroy(device, custom);
        return NULL;
    }
    for (int i = 0; i < shaders->data.parameter_count; i++) {
        const MxiParameterData *parameter = &shaders->data.parameters[i];
        if (parameter->defaults)
            memcpy(custom->numbers + parameter->first_number, parameter->defaults,
                   (size_t)mxi_parameter_number_count(parameter) * sizeof *custom->numbers);
    }
    custom->changed_matrices = MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION;
    return custom;
}

MxiCustomEffect *mxi_custom_effect_create(MxDevice *device, MxiEffectData *data) {
    MxiShaders *shaders = mx_alloc(1, sizeof *shaders);
    if (!shaders) return NULL;
    *shaders = (MxiShaders){.users = 1, .data = *data};
    *data = (MxiEffectData){0};
    shaders->passes = mx_arena_alloc(&shaders->data.arena, (size_t)shaders->data.pass_count, sizeof *shaders->passes);
    bool ready = shaders->passes != NULL;
    for (int i = 0; ready && i < shaders->data.pass_count; i++)
        ready = prepare_pass(device, &shaders->data, &shaders->data.passes[i], &shaders->passes[i]);
    MxiCustomEffect *custom = ready ? instantiate(device, shaders) : NULL;
    drop_shaders(device, shaders);
    return custom;
}

void mxi_custom_effect_inherit(MxiCustomEffect *custom, const MxiCustomEffect *old) {
    const MxiEffectData *data = &custom->shaders->data, *old_data = &old->shaders->data;
    for (int i = 0; i < data->technique_count; i++)
        if (strcmp(data->techniques[i].name, old_data->techniques[old->technique].name) == 0) custom->technique = i;
    for (int i = 0; i < data->parameter_count; i++) {
        const MxiParameterData *parameter = &data->parameters[i];
        int old_index = mxi_effect_data_find(old_data, parameter->name);
        if (old_index < 0 || !mxi_shader_type_equals(parameter->type, old_data->parameters[old_index].type)) continue;
        custom->settings[i] = old->settings[old_index];
        if (!custom->settings[i].is_set) continue;
        const MxiParameterData *old_parameter = &old_data->parameters[old_index];
        int count = mx_clamp_int(mxi_parameter_number_count(parameter), 0, mxi_parameter_number_count(old_parameter));
        memcpy(custom->numbers + parameter->first_number, old->numbers + old_parameter->first_number,
               (size_t)count * sizeof(MxiNumber));
    }
}

MxiCustomEffect *mxi_custom_effect_clone(MxDevice *device, const MxiCustomEffect *original) {
    MxiCustomEffect *clone = instantiate(device, original->shaders);
    if (clone) mxi_custom_effect_inherit(clone, original);
    return clone;
}

static MxMatrix inverse_transpose(MxMatrix matrix) {
    MxMatrix inverse = MX_MATRIX_IDENTITY;
    mx_matrix_try_invert(matrix, &inverse);
    return mx_matrix_transpose(inverse);
}

void mxi_custom_effect_sync_matrices(MxiEffect *effect) {
    static const struct {
        const char *name;
        unsigned factors;
        bool is_inverse_transpose;
    } PRODUCTS[] = {
        {"World", MXI_SET_WORLD, false},
        {"View", MXI_SET_VIEW, false},
        {"Projection", MXI_SET_PROJECTION, false},
        {"ViewProjection", MXI_SET_VIEW | MXI_SET_PROJECTION, false},
        {"WorldViewProjection", MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION, false},
        {"WorldInverseTranspose", MXI_SET_WORLD, true},
    };
    MxiCustomEffect *custom = effect->custom;
    const MxiEffectData *data = &custom->shaders->data;
    for (int i = 0; i < MX_COUNT_OF(PRODUCTS); i++) {
        unsigned factors = PRODUCTS[i].factors;
        int index = factors & custom->changed_matrices ? mxi_effect_data_find(data, PRODUCTS[i].name) : -1;
        // A parameter that has been set by name is its author's to look after.
        if (index < 0 || data->parameters[index].type.rows != 4 || custom->settings[index].is_set) continue;
        MxMatrix product = factors & MXI_SET_WORLD ? effect->world : MX_MATRIX_IDENTITY;
        if (factors & MXI_SET_VIEW) product = mx_matrix_multiply(product, effect->view);
        if (factors & MXI_SET_PROJECTION) product = mx_matrix_multiply(product, effect->projection);
        if (PRODUCTS[i].is_inverse_transpose) product = inverse_transpose(product);
        memcpy(custom->numbers + data->parameters[index].first_number, &product, sizeof product);
    }
    custom->changed_matrices = 0;
}

static void change(void *state, MxiStateChanges changes) {
    for (const MxiFieldChange *field = changes.items; field < changes.items + changes.count; field++)
        memcpy((char *)state + field->offset, &field->value, field->size);
}

static bool apply_states(MxDevice *device, const MxiPassData *pass) {
    if (pass->blend.count > 0) {
        MxBlendState state = device->blend;
        change(&state, pass->blend);
        if (!mx_device_set_blend_state(device, &state)) return false;
    }
    if (pass->depth_stencil.count > 0) {
        MxDepthStencilState state = device->depth_stencil;
        change(&state, pass->depth_stencil);
        if (!mx_device_set_depth_stencil_state(device, &state)) return false;
    }
    if (pass->rasterizer.count == 0) return true;
    MxRasterizerState state = device->rasterizer;
    change(&state, pass->rasterizer);
    return mx_device_set_rasterizer_state(device, &state);
}

static bool apply_resource(MxDevice *device, const MxiCustomEffect *custom, const MxiBindingData *binding) {
    static const MxiSetting UNSET;
    const MxiSetting *setting = binding->parameter == MXI_NO_PARAMETER ? &UNSET : &custom->settings[binding->parameter];
    int slot = binding->uniform.slot;
    if (mxi_shader_type_is_block(binding->uniform.type)) {
        device->program_ready &= device->uniform_buffers[slot] == setting->resource;
        device->uniform_buffers[slot] = setting->resource;
        return true;
    }
    if (setting->is_set) mxi_device_put_texture(device, slot, (MxTexture){setting->resource});
    if (setting->has_sampler) return mx_device_set_sampler_state(device, slot, &setting->sampler);
    if (binding->sampler.count == 0) return true;
    MxSamplerState state = device->samplers[slot];
    change(&state, binding->sampler);
    return mx_device_set_sampler_state(device, slot, &state);
}

static void upload_if_changed(MxiGpu *gpu, const MxiCustomEffect *custom, const MxiPass *pass, int index,
                              const MxiBindingData *binding) {
    const MxiGpuUniform *uniform = &binding->uniform;
    const MxiNumber *wanted = custom->numbers + binding->first_number;
    MxiNumber *held = pass->uploaded + binding->first_number;
    size_t size = (size_t)mxi_shader_type_number_count(uniform->type, uniform->element_count) * sizeof *held;
    if (pass->has_uploaded && memcmp(held, (const void *)wanted, size) == 0) return;
    memcpy(held, wanted, size);
    mxi_gpu_set_uniform(gpu, FIRST_BINDING + index, wanted, uniform->element_count);
}

bool mxi_custom_effect_apply(MxiEffect *effect, int pass) {
    MxDevice *device = effect->resource.device;
    const MxiCustomEffect *custom = effect->custom;
    int index = custom->shaders->data.techniques[custom->technique].first_pass + pass;
    const MxiPassData *described = &custom->shaders->data.passes[index];
    MxiPass *applied = &custom->shaders->passes[index];
    mxi_custom_effect_sync_matrices(effect);
    if (described->derive) described->derive(described->context, custom->numbers);
    mxi_program_use(device, applied->program);
    for (int i = 0; i < applied->used_count; i++) {
        const MxiBindingData *binding = &described->bindings[applied->used_bindings[i]];
        if (mxi_shader_type_is_numeric(binding->uniform.type))
            upload_if_changed(device->gpu, custom, applied, applied->used_bindings[i], binding);
        else if (!apply_resource(device, custom, binding))
            return false;
    }
    applied->has_uploaded = true;
    return apply_states(device, described);
}
