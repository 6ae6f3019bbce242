#include "graphics/effects/custom_effect.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/effects/definition.h"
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
    while (shaders && --shaders->users == 0) {
        MxiShaders *successor = shaders->successor;
        for (int i = 0; shaders->passes && i < shaders->data.pass_count; i++)
            mxi_program_destroy(device, shaders->passes[i].program);
        mxi_defined_effect_unlink(device, shaders);
        mxi_effect_data_free(&shaders->data);
        mx_free(shaders);
        shaders = successor;
    }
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

static bool prepare_passes(MxDevice *device, MxiShaders *shaders) {
    shaders->passes = mx_arena_alloc(&shaders->data.arena, (size_t)shaders->data.pass_count, sizeof *shaders->passes);
    bool ready = shaders->passes != NULL;
    for (int i = 0; ready && i < shaders->data.pass_count; i++)
        ready = prepare_pass(device, &shaders->data, &shaders->data.passes[i], &shaders->passes[i]);
    return ready;
}

MxiCustomEffect *mxi_custom_effect_create(MxDevice *device, MxiEffectData *data) {
    MxiShaders *shaders = mx_alloc(1, sizeof *shaders);
    if (!shaders) return NULL;
    *shaders = (MxiShaders){.users = 1, .data = *data};
    *data = (MxiEffectData){0};
    MxiCustomEffect *custom = instantiate(device, shaders);
    if (custom && !(shaders->data.definition ? mxi_defined_effect_link(device, custom, false)
                                             : prepare_passes(device, shaders))) {
        mxi_custom_effect_destroy(device, custom);
        custom = NULL;
    }
    drop_shaders(device, shaders);
    return custom;
}

void mxi_custom_effect_inherit(MxiCustomEffect *custom, const MxiCustomEffect *old) {
    const MxiEffectData *data = &custom->shaders->data, *old_data = &old->shaders->data;
    for (int i = data->technique_count - 1; i >= 0; i--)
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

void mxi_custom_effect_follow(MxiEffect *effect) {
    MxiShaders *newest = effect->custom->shaders;
    while (newest->successor) newest = newest->successor;
    MxiCustomEffect *followed = instantiate(effect->resource.device, newest);
    if (!followed) return;
    mxi_custom_effect_inherit(followed, effect->custom);
    mxi_custom_effect_destroy(effect->resource.device, effect->custom);
    effect->custom = followed;
}

static MxMatrix inverse_transpose(MxMatrix matrix) {
    MxMatrix inverse = MX_MATRIX_IDENTITY;
    mx_matrix_try_invert(matrix, &inverse);
    return mx_matrix_transpose(inverse);
}

typedef struct Product {
    const char *name;
    unsigned factors;
    bool is_inverse_transpose;
    bool is_for_definitions; // and not for GLSL
} Product;

static void copy_product(MxiEffect *effect, const Product *wanted, int index) {
    MxiCustomEffect *custom = effect->custom;
    const MxiParameterData *parameter = &custom->shaders->data.parameters[index];
    // A parameter that has been set by name is its author's to look after.
    if (custom->settings[index].is_set) return;
    MxMatrix product = wanted->factors & MXI_SET_WORLD ? effect->world : MX_MATRIX_IDENTITY;
    if (wanted->factors & MXI_SET_VIEW) product = mx_matrix_multiply(product, effect->view);
    if (wanted->factors & MXI_SET_PROJECTION) product = mx_matrix_multiply(product, effect->projection);
    if (wanted->is_inverse_transpose) product = inverse_transpose(product);
    mxi_copy_matrix(custom->numbers + parameter->first_number, parameter->type, &product);
}

static bool takes_product(const MxiParameterData *parameter, const Product *product) {
    const MxEffectVariable *variable = parameter->variable;
    if (!variable)
        return parameter->type.rows == 4 && !product->is_for_definitions && strcmp(parameter->name, product->name) == 0;
    return variable->type == MX_EFFECT_PARAMETER_TYPE_SINGLE &&
           (mx_text_equals_ignore_case(mx_text(variable->name), product->name) ||
            mx_text_equals_ignore_case(mx_text(variable->semantic), product->name));
}

void mxi_custom_effect_sync_matrices(MxiEffect *effect) {
    static const Product PRODUCTS[] = {
        {"World", MXI_SET_WORLD, false, false},
        {"View", MXI_SET_VIEW, false, false},
        {"Projection", MXI_SET_PROJECTION, false, false},
        {"ViewProjection", MXI_SET_VIEW | MXI_SET_PROJECTION, false, false},
        {"WorldViewProjection", MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION, false, false},
        {"WorldInverseTranspose", MXI_SET_WORLD, true, false},
        {"WorldView", MXI_SET_WORLD | MXI_SET_VIEW, false, true},
        {"WorldViewProj", MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION, false, true},
    };
    MxiCustomEffect *custom = effect->custom;
    const MxiEffectData *data = &custom->shaders->data;
    // XNA's own parameters keep their defaults until the game gives the effect a matrix.
    unsigned changed = custom->changed_matrices & (data->definition ? effect->given_matrices : ~0u);
    for (int index = 0; changed && index < data->parameter_count; index++)
        for (int i = 0; data->parameters[index].type.rows > 2 && i < MX_COUNT_OF(PRODUCTS); i++)
            if (PRODUCTS[i].factors & changed && takes_product(&data->parameters[index], &PRODUCTS[i]))
                copy_product(effect, &PRODUCTS[i], index);
    custom->changed_matrices = 0;
}

static bool apply_resource(MxDevice *device, const MxiCustomEffect *custom, const MxiBindingData *binding) {
    const MxiSetting *setting = &custom->settings[binding->parameter];
    int slot = binding->uniform.slot;
    if (mxi_shader_type_is_block(binding->uniform.type)) {
        device->program_ready &= device->uniform_buffers[slot] == setting->resource;
        device->uniform_buffers[slot] = setting->resource;
        return true;
    }
    if (setting->is_set) mxi_device_put_texture(device, slot, (MxTexture){setting->resource});
    return !setting->has_sampler || mx_device_set_sampler_state(device, slot, &setting->sampler);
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
    mxi_custom_effect_sync_matrices(effect);
    if (described->defined) return mxi_defined_effect_apply(device, custom, described);
    MxiPass *applied = &custom->shaders->passes[index];
    mxi_program_use(device, applied->program);
    for (int i = 0; i < applied->used_count; i++) {
        const MxiBindingData *binding = &described->bindings[applied->used_bindings[i]];
        if (mxi_shader_type_is_numeric(binding->uniform.type))
            upload_if_changed(device->gpu, custom, applied, applied->used_bindings[i], binding);
        else if (!apply_resource(device, custom, binding))
            return false;
    }
    applied->has_uploaded = true;
    return true;
}
