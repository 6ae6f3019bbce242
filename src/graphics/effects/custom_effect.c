#include "graphics/effects/custom_effect.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"

#include <stdio.h>
#include <string.h>

static bool same_type(MxiGpuType a, MxiGpuType b) {
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns;
}

static bool is_authors(const MxiGpuVariable *variable) {
    return strncmp(variable->name, "mx_", 3) != 0 && strncmp(variable->name, "gl_", 3) != 0;
}

// Adds what the compiler knows of a pass's uniforms to what the text showed.
static bool merge_uniforms(MxDevice *device, MxiEffectSource *source, const MxiProgram *program) {
    MxiGpuVariable variable;
    for (int i = 0; mxi_gpu_program_uniform(device->gpu, program->object, i, &variable); i++) {
        if (!is_authors(&variable)) continue;
        MxiUniform *uniform = mxi_effect_source_add(source, mx_text(variable.name));
        if (!uniform) return false;
        if (variable.type.base == MX_EFFECT_PARAMETER_TYPE_VOID || variable.location < 0)
            return mx_error_set_at(source->file_name, uniform->line,
                                   "the uniform \"%s\" must be a float, int, bool, vector, square matrix, sampler2D, "
                                   "sampler3D or samplerCube, outside any block",
                                   variable.name);
        if (uniform->is_used && !same_type(uniform->type, variable.type))
            return mx_error_set_at(source->file_name, uniform->line,
                                   "the uniform \"%s\" has another type in another pass", variable.name);
        uniform->type = variable.type;
        uniform->is_used = true;
        if (variable.element_count > uniform->element_count) uniform->element_count = variable.element_count;
    }
    return true;
}

static bool compile_passes(MxDevice *device, MxiShaders *shaders) {
    MxiEffectSource *source = &shaders->source;
    for (const MxiTechnique *technique = source->techniques; technique < source->techniques + source->technique_count;
         technique++) {
        for (int pass = technique->first_pass; pass < technique->first_pass + technique->pass_count; pass++) {
            char defines[3 * MXI_GPU_MAX_NAME];
            snprintf(defines, sizeof defines, "#define TECHNIQUE_%s 1\n#define PASS_%s 1\n", technique->name,
                     source->pass_names[pass]);
            MxiGpuProgramDesc desc = {source->has_vertex_shader ? source->text : NULL, source->text, defines,
                                      source->file_name};
            shaders->passes[pass].program = mxi_program_create(device, desc);
            if (!shaders->passes[pass].program || !merge_uniforms(device, source, shaders->passes[pass].program))
                return false;
        }
    }
    return true;
}

static bool lay_out_uniforms(MxiShaders *shaders) {
    MxiEffectSource *source = &shaders->source;
    int slot_count = 0;
    for (MxiUniform *uniform = source->uniforms; uniform != NULL && uniform < source->uniforms + source->uniform_count;
         uniform++) {
        uniform->offset = shaders->number_count;
        shaders->number_count += mxi_uniform_number_count(uniform);
        uniform->slot = mxi_uniform_is_texture(uniform) ? slot_count++ : -1;
        if (slot_count > MX_MAX_TEXTURE_SLOTS || (uniform->slot >= 0 && uniform->element_count > 1))
            return mx_error_set_at(source->file_name, uniform->line,
                                   "an effect has at most %d samplers, and no arrays of them", MX_MAX_TEXTURE_SLOTS);
        if (shaders->number_count > MXI_EFFECT_MAX_ELEMENTS * 16)
            return mx_error_set_at(source->file_name, uniform->line, "an effect's uniforms hold at most %d numbers",
                                   MXI_EFFECT_MAX_ELEMENTS * 16);
    }
    shaders->initial_numbers = mx_arena_alloc(&source->arena, (size_t)shaders->number_count, sizeof(MxiNumber));
    return shaders->initial_numbers != NULL;
}

static MxTextureKind texture_kind(const MxiUniform *uniform) {
    return (MxTextureKind)(uniform->type.base - MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D);
}

// Finds where a pass keeps each uniform, and reads the values of their initialisers.
static bool connect_pass(MxDevice *device, MxiShaders *shaders, MxiPass *pass) {
    MxiEffectSource *source = &shaders->source;
    pass->locations = mx_arena_alloc(&source->arena, (size_t)source->uniform_count, sizeof *pass->locations);
    pass->uploaded = mx_arena_alloc(&source->arena, (size_t)shaders->number_count, sizeof *pass->uploaded);
    if (!pass->locations || !pass->uploaded) return false;
    for (int i = 0; i < source->uniform_count; i++) pass->locations[i] = -1;
    MxiGpuVariable variable;
    for (int i = 0; mxi_gpu_program_uniform(device->gpu, pass->program->object, i, &variable); i++) {
        if (!is_authors(&variable)) continue;
        int index = mxi_effect_source_find(source, variable.name);
        const MxiUniform *uniform = &source->uniforms[index];
        pass->locations[index] = variable.location;
        if (mxi_uniform_is_texture(uniform)) {
            mxi_program_set_slot(device, pass->program, uniform->name, uniform->slot, texture_kind(uniform));
        } else {
            mxi_gpu_program_read(device->gpu, pass->program->object, &variable, pass->uploaded + uniform->offset);
            mxi_gpu_program_read(device->gpu, pass->program->object, &variable,
                                 shaders->initial_numbers + uniform->offset);
        }
    }
    return true;
}

static void drop_shaders(MxDevice *device, MxiShaders *shaders) {
    if (--shaders->users > 0) return;
    for (int i = 0; i < shaders->source.pass_count; i++) mxi_program_destroy(device, shaders->passes[i].program);
    mxi_effect_source_free(&shaders->source);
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
    custom->numbers = mx_alloc((size_t)shaders->number_count, sizeof *custom->numbers);
    custom->settings = mx_alloc((size_t)shaders->source.uniform_count, sizeof *custom->settings);
    if (!custom->numbers || !custom->settings) {
        mxi_custom_effect_destroy(device, custom);
        return NULL;
    }
    memcpy(custom->numbers, shaders->initial_numbers, (size_t)shaders->number_count * sizeof *custom->numbers);
    custom->changed_matrices = MXI_SET_WORLD | MXI_SET_VIEW | MXI_SET_PROJECTION;
    return custom;
}

MxiCustomEffect *mxi_custom_effect_create(MxDevice *device, const char *text, const char *file_name) {
    MxiShaders *shaders = mx_alloc(1, sizeof *shaders);
    if (!shaders) return NULL;
    shaders->users = 1;
    bool ready = mxi_effect_source_read(&shaders->source, text, file_name) && compile_passes(device, shaders) &&
                 lay_out_uniforms(shaders);
    for (int i = 0; ready && i < shaders->source.pass_count; i++)
        ready = connect_pass(device, shaders, &shaders->passes[i]);
    MxiCustomEffect *custom = ready ? instantiate(device, shaders) : NULL;
    drop_shaders(device, shaders);
    return custom;
}

void mxi_custom_effect_inherit(MxiCustomEffect *custom, const MxiCustomEffect *old) {
    const MxiEffectSource *source = &custom->shaders->source, *old_source = &old->shaders->source;
    for (int i = 0; i < source->technique_count; i++)
        if (strcmp(source->techniques[i].name, old_source->techniques[old->technique].name) == 0) custom->technique = i;
    for (int i = 0; i < source->uniform_count; i++) {
        const MxiUniform *uniform = &source->uniforms[i];
        int old_index = mxi_effect_source_find(old_source, uniform->name);
        if (old_index < 0 || !same_type(uniform->type, old_source->uniforms[old_index].type)) continue;
        custom->settings[i] = old->settings[old_index];
        if (!custom->settings[i].is_set) continue;
        const MxiUniform *old_uniform = &old_source->uniforms[old_index];
        int count = mx_clamp_int(mxi_uniform_number_count(uniform), 0, mxi_uniform_number_count(old_uniform));
        memcpy(custom->numbers + uniform->offset, old->numbers + old_uniform->offset,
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
    const MxiEffectSource *source = &custom->shaders->source;
    for (int i = 0; i < MX_COUNT_OF(PRODUCTS); i++) {
        unsigned factors = PRODUCTS[i].factors;
        int index = factors & custom->changed_matrices ? mxi_effect_source_find(source, PRODUCTS[i].name) : -1;
        // A parameter that has been set by name is its author's to look after.
        if (index < 0 || source->uniforms[index].type.rows != 4 || custom->settings[index].is_set) continue;
        MxMatrix product = factors & MXI_SET_WORLD ? effect->world : MX_MATRIX_IDENTITY;
        if (factors & MXI_SET_VIEW) product = mx_matrix_multiply(product, effect->view);
        if (factors & MXI_SET_PROJECTION) product = mx_matrix_multiply(product, effect->projection);
        if (PRODUCTS[i].is_inverse_transpose) product = inverse_transpose(product);
        memcpy(custom->numbers + source->uniforms[index].offset, &product, sizeof product);
    }
    custom->changed_matrices = 0;
}

bool mxi_custom_effect_apply(MxiEffect *effect, int pass) {
    MxDevice *device = effect->resource.device;
    const MxiCustomEffect *custom = effect->custom;
    const MxiEffectSource *source = &custom->shaders->source;
    const MxiPass *applied = &custom->shaders->passes[source->techniques[custom->technique].first_pass + pass];
    mxi_custom_effect_sync_matrices(effect);
    mxi_program_use(device, applied->program);
    for (int i = 0; i < source->uniform_count; i++) {
        const MxiUniform *uniform = &source->uniforms[i];
        const MxiSetting *setting = &custom->settings[i];
        if (applied->locations[i] < 0) continue;
        if (mxi_uniform_is_texture(uniform)) {
            if (setting->is_set) mxi_device_put_texture(device, uniform->slot, setting->texture);
            if (setting->has_sampler && !mx_device_set_sampler_state(device, uniform->slot, &setting->sampler))
                return false;
            continue;
        }
        const void *wanted = custom->numbers + uniform->offset;
        void *held = applied->uploaded + uniform->offset;
        size_t size = (size_t)mxi_uniform_number_count(uniform) * sizeof(MxiNumber);
        if (memcmp(held, wanted, size) == 0) continue;
        memcpy(held, wanted, size);
        mxi_gpu_set_uniform(device->gpu, applied->locations[i], uniform->type, wanted, uniform->element_count);
    }
    return true;
}
