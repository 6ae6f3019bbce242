// Each material becomes a BasicEffect or a SkinnedEffect, once for each kind of mesh that uses it.
#include <manx/math/math_helper.h>

#include "content/model/readers.h"
#include "content/model/source/source.h"

#include <math.h>

MxiSourceMaterial mxi_source_default_material(void) {
    MxModelMaterial basic = mx_model_material_default(MX_EFFECT_KIND_BASIC);
    return (MxiSourceMaterial){.name = "",
                               .diffuse = basic.diffuse_color,
                               .specular = basic.specular_color,
                               .power = basic.specular_power,
                               .alpha = 1,
                               .coordinate_scale = {1, 1}};
}

MxModelParameterSource mxi_source_texture(MxiSource *source, const char *name, MxText path, MxBytes file) {
    // XNA's pipeline leaves these choices to the options. Otherwise only a colour is premultiplied, since the alpha of
    // other maps holds such things as height.
    bool is_own = !source->options.xna_pipeline;
    return (MxModelParameterSource){
        .name = name,
        .texture = {.name = mxi_source_copy_name(source, path),
                    .file = file,
                    .options = {.mipmaps = is_own, .straight_alpha = is_own && !mxi_model_is_color_map(name)},
                    .is_optional = true},
    };
}

int mxi_source_use_material(MxiSource *source, int material, unsigned traits) {
    MxiSourceMaterial *used = material >= 0 ? &source->materials[material] : &source->plain_material;
    if (used->places[traits] == 0 &&
        MXI_SOURCE_RESERVE(source, source->forms, source->form_capacity, source->form_count + 1)) {
        source->forms[source->form_count++] = (struct MxiSourceForm){used, traits};
        used->places[traits] = source->form_count;
    }
    return used->places[traits] - 1;
}

// XNA takes a file's numbers as they are. These are the ways in which exporters mean something else by them.
static void forgive(MxModelMaterial *material, const MxModelMaterialSource *more, bool is_textured) {
    if (is_textured && mx_vec3_equals(material->diffuse_color, MX_VEC3_ZERO)) material->diffuse_color = MX_VEC3_ONE;
    if (mxi_model_find_map(more, "Emissive")) material->emissive_color = MX_VEC3_ZERO;
    if (material->alpha == 0) material->alpha = 1;
    material->is_translucent = material->alpha < 1 || mxi_model_find_map(more, "Transparency");
    material->specular_power = fmaxf(material->specular_power, 1);
}

static void make_material(MxiSource *source, struct MxiSourceForm form, size_t place, MxModelMaterial *material) {
    const MxiSourceMaterial *from = form.material;
    MxModelData *data = source->data;
    *material =
        mx_model_material_default(form.traits & MXI_SOURCE_IS_SKINNED ? MX_EFFECT_KIND_SKINNED : MX_EFFECT_KIND_BASIC);
    material->surface.name = from->name;
    material->vertex_color_enabled = form.traits & MXI_SOURCE_HAS_COLORS;
    material->diffuse_color = from->diffuse;
    material->emissive_color = from->emissive;
    material->specular_color = from->power > 0 || source->options.xna_pipeline ? from->specular : MX_VEC3_ZERO;
    if (from->power > 0) material->specular_power = from->power;
    material->alpha = mx_clamp(from->alpha, 0, 1);

    data->material_sources[place] = from->more;
    if (form.traits & MXI_SOURCE_HAS_COORDINATES) mxi_model_data_choose_maps(data, (int)place);
    if (!source->options.xna_pipeline) forgive(material, &from->more, data->textures[2 * place].name != NULL);
}

void mxi_source_make_materials(MxiSource *source) {
    MxModelData *data = source->data;
    size_t count = (size_t)source->form_count;
    MxModelMaterial *materials = mxi_source_alloc(source, count, sizeof *materials);
    data->textures = mxi_source_alloc(source, count, 2 * sizeof *data->textures);
    data->map_textures = mxi_source_alloc(source, count, MX_MODEL_MAP_KIND_COUNT * sizeof *data->map_textures);
    data->material_sources = mxi_source_alloc(source, count, sizeof *data->material_sources);
    for (size_t i = 0; !source->failed && i < count; i++) make_material(source, source->forms[i], i, &materials[i]);
    if (source->failed) return;
    data->desc.materials = materials;
    data->desc.material_count = source->form_count;
}
