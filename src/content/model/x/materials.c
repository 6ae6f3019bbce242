// An X file's materials, with the effect and parameters of an EffectInstance.
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "content/model/x/x.h"

typedef struct Parameters {
    MxiSource *source;
    MxModelParameterSource *items;
    int count, capacity;
} Parameters;

static void add(Parameters *parameters, MxModelParameterSource parameter) {
    if (MXI_SOURCE_RESERVE(parameters->source, parameters->items, parameters->capacity, parameters->count + 1)) {
        parameters->items[parameters->count++] = parameter;
    }
}

static void add_texture(Parameters *parameters, const char *name, MxText path) {
    if (path.size > 0) add(parameters, mxi_source_texture(parameters->source, name, path, (MxBytes){0}));
}

static void add_numbers(Parameters *parameters, const char *name, const double *numbers, int count) {
    const double *copy = numbers ? mxi_source_copy(parameters->source, numbers, count, sizeof *numbers) : NULL;
    if (copy) add(parameters, (MxModelParameterSource){.name = name, .numbers = copy, .number_count = count});
}

// A string parameter is a texture if it is an image's name. No other string can reach a shader.
static void read_effect(Parameters *parameters, const MxiSourceRecord *instance) {
    MxiSource *source = parameters->source;
    for (const MxiSourceRecord *child = instance->children; child && !source->failed; child = child->next) {
        const char *name = mxi_source_copy_name(source, mxi_record_string(child, 0));
        MxiXNumbers numbers = {source, child, 0};
        if (mxi_record_is(child, "EffectParamDWord")) add_numbers(parameters, name, mxi_x_take(&numbers, 1, 1), 1);
        if (mxi_record_is(child, "EffectParamFloats")) {
            int count = mxi_x_take_count(&numbers, 1);
            add_numbers(parameters, name, mxi_x_take(&numbers, count, 1), count);
        }
        if (!mxi_record_is(child, "EffectParamString")) continue;
        const char *path = mxi_source_copy_name(source, mxi_record_string(child, 1));
        if (mxi_is_extension_among(mx_path_extension(path),
                                   ".bmp .dds .dib .gif .hdr .jpeg .jpg .pfm .png .ppm .tga .webp")) {
            add_texture(parameters, name, mx_text(path));
        }
    }
}

static int add_material(MxiSource *source, const MxiSourceRecord *record) {
    enum {
        ALPHA = 3,
        POWER,
        SPECULAR,
        EMISSIVE = SPECULAR + 3,
        NUMBER_COUNT = EMISSIVE + 3
    };
    const double *numbers = mxi_x_take(&(MxiXNumbers){source, record, 0}, NUMBER_COUNT, 1);
    if (!numbers) return MXI_SOURCE_NO_MATERIAL;
    MxiSourceMaterial material = mxi_source_default_material();
    material.name = mxi_source_copy_name(source, record->name);
    material.diffuse = mxi_numbers_to_vec3(numbers);
    material.alpha = mxi_number_to_float(numbers[ALPHA]);
    material.power = mxi_number_to_float(numbers[POWER]);
    material.specular = mxi_numbers_to_vec3(numbers + SPECULAR);
    material.emissive = mxi_numbers_to_vec3(numbers + EMISSIVE);

    Parameters parameters = {.source = source};
    const MxiSourceRecord *texture = mxi_record_child(source, record, "TextureFilename");
    add_texture(&parameters, "Texture", mxi_record_string(texture, 0));
    if (texture)
        add_texture(&parameters, "Texture2",
                    mxi_record_string(mxi_record_next(source, texture->next, "TextureFilename"), 0));
    add_texture(&parameters, "NormalMap", mxi_record_string(mxi_record_child(source, record, "NormalmapFilename"), 0));
    const MxiSourceRecord *instance = mxi_record_child(source, record, "EffectInstance");
    if (instance) read_effect(&parameters, instance);
    MxText effect = mxi_record_string(instance, 0);
    material.more = (MxModelMaterialSource){
        .effect = source->options.xna_pipeline && effect.size > 0 ? mxi_source_copy_name(source, effect) : NULL,
        .is_effect_optional = true,
        .parameters = mxi_source_copy(source, parameters.items, parameters.count, sizeof *parameters.items),
        .parameter_count = parameters.count,
    };
    mx_free(parameters.items);
    return mxi_source_add_material(source, &material);
}

static int find_material(const MxiX *x, const MxiSourceRecord *record) {
    MxiXNamed *named = mxi_x_resolve(x, record, "Material");
    if (named) {
        if (named->place == 0) named->place = add_material(x->source, named->record) + 1;
        return named->place - 1;
    }
    if (record->type.size > 0) return add_material(x->source, record);
    if (!x->source->failed) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: a mesh refers to the material \"%.*s\", which the file lacks",
               x->source->path, MX_TEXT_ARGS(record->name));
    }
    return MXI_SOURCE_NO_MATERIAL;
}

void mxi_x_read_materials(const MxiX *x, const MxiSourceRecord *list, MxiSourceMesh *mesh) {
    MxiSource *source = x->source;
    MxiXNumbers numbers = {source, list, 0};
    mxi_x_take(&numbers, 1, 1); // the number of materials, which the records themselves tell
    int index_count = mxi_x_take_count(&numbers, 1), count = 0, capacity = 0, *materials = NULL;
    const double *indices = mxi_x_take(&numbers, index_count, 1);
    for (const MxiSourceRecord *child = list->children; child; child = child->next) {
        if (child->type.size > 0 && !mxi_record_is(child, "Material")) continue;
        if (MXI_SOURCE_RESERVE(source, materials, capacity, count + 1)) materials[count++] = find_material(x, child);
    }
    // The last index stands for all of the faces that follow it.
    for (int i = 0; !source->failed && count > 0 && i < mesh->face_count; i++) {
        double number = index_count > 0 ? indices[i < index_count ? i : index_count - 1] : 0;
        int index = mxi_number_to_index(number, count);
        if (index < 0) {
            mxi_source_fail(source, list->place, "a face has material %s of %d", mx_format_double(number).string,
                            count);
        } else {
            mesh->faces[i].material = materials[index];
            mesh->faces[i].order = index;
        }
    }
    mx_free(materials);
}
