// Which of a material's named textures the stock effects and the surface use.
#include "content/model/readers.h"

#include <string.h>

static bool contains_ignoring_case(const char *name, const char *word) {
    for (size_t size = strlen(word), left = strlen(name); left >= size; name++, left--) {
        if (mx_text_equals_ignore_case((MxText){name, size}, word)) return true;
    }
    return false;
}

// Beyond XNA's own names, these are what the authors of shaders call their parameters.
bool mxi_model_is_color_map(const char *name) {
    static const char *const NAMES[] = {"Texture",      "BaseTexture", "BasicTexture",
                                        "ModelTexture", "MeshTexture", "Tex0"};
    static const char *const WORDS[] = {"diffuse",  "albedo",    "basecolor", "base_color",
                                        "colormap", "color_map", "colortex"};
    bool found = false;
    for (int i = 0; i < MX_COUNT_OF(NAMES); i++) found |= mx_text_equals_ignore_case(mx_text(name), NAMES[i]);
    for (int i = 0; i < MX_COUNT_OF(WORDS); i++) found |= contains_ignoring_case(name, WORDS[i]);
    return found && !contains_ignoring_case(name, "cube");
}

static bool is_normal_map(const char *name) {
    return contains_ignoring_case(name, "normal") && !contains_ignoring_case(name, "cube");
}

static bool is_emissive_map(const char *name) {
    return contains_ignoring_case(name, "emissive");
}

const MxModelTextureSource *mxi_model_find_map(const MxModelMaterialSource *material, const char *name) {
    for (int i = 0; i < material->parameter_count; i++) {
        const MxModelParameterSource *parameter = &material->parameters[i];
        if (parameter->texture.name && strcmp(parameter->name, name) == 0) return &parameter->texture;
    }
    return NULL;
}

// The choice is a guess from a name, so a texture that turns out not to be 2D is no error.
static void choose(const MxModelMaterialSource *material, bool (*fits)(const char *name),
                   MxModelTextureSource *chosen) {
    for (int i = 0; i < material->parameter_count && !chosen->name; i++) {
        const MxModelParameterSource *parameter = &material->parameters[i];
        if (!parameter->texture.name || !fits(parameter->name)) continue;
        *chosen = parameter->texture;
        chosen->is_optional = true;
    }
}

void mxi_model_data_choose_maps(MxModelData *data, int place) {
    const MxModelMaterialSource *material = &data->material_sources[place];
    MxModelTextureSource *maps = &data->map_textures[MX_MODEL_MAP_KIND_COUNT * (size_t)place];
    choose(material, mxi_model_is_color_map, &data->textures[2 * (size_t)place]);
    choose(material, is_normal_map, &maps[MX_MODEL_MAP_KIND_NORMAL]);
    choose(material, is_emissive_map, &maps[MX_MODEL_MAP_KIND_EMISSIVE]);
}
