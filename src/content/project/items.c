// From an item's processor and parameters to the options that load it as XNA would have built it.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "content/project/project.h"
#include "core/letter_case.h"

#include <string.h>

// The stock processors of XNA and MonoGame, and those that early MonoGame added to XNA's pipeline.
static const struct {
    const char *names;
    MxContentItemKind kind;
} PROCESSORS[] = {
    {"TextureProcessor SpriteTextureProcessor ModelTextureProcessor MGTextureProcessor", MX_CONTENT_ITEM_KIND_TEXTURE},
    {"FontTextureProcessor MGSpriteFontTextureProcessor", MX_CONTENT_ITEM_KIND_FONT_TEXTURE},
    {"ModelProcessor MGModelProcessor", MX_CONTENT_ITEM_KIND_MODEL},
    {"EffectProcessor MGEffectProcessor", MX_CONTENT_ITEM_KIND_EFFECT},
    {"FontDescriptionProcessor LocalizedFontProcessor MGSpriteFontDescriptionProcessor "
     "SoundEffectProcessor MGSoundEffectProcessor SongProcessor MGSongProcessor VideoProcessor "
     "XactProcessor PassThroughProcessor",
     MX_CONTENT_ITEM_KIND_OTHER},
};

typedef enum ParameterType {
    FLAG,
    OPPOSITE_FLAG,
    NUMBER,
    COLOR,
    CHARACTER,
    EFFECT,
    DEFINES,
} ParameterType;

// What a value of each type must be, for errors.
static const char *const EXPECTED[] = {
    [FLAG] = "True or False",
    [OPPOSITE_FLAG] = "True or False",
    [NUMBER] = "a number, such as 2 or 0.5",
    [COLOR] = "a colour, such as 255,0,255,255",
    [CHARACTER] = "one character",
    [EFFECT] = "the name of a stock effect, such as BasicEffect",
    [DEFINES] = "at most 255 bytes",
};

typedef struct Parameter {
    MxContentItemKind kind;
    const char *name;
    ParameterType type;
    size_t offset; // in an MxContentItem
} Parameter;

#define PARAMETER(kind, name, type, member) \
    { MX_CONTENT_ITEM_KIND_##kind, name, type, offsetof(MxContentItem, member) }

// The rest, such as TextureFormat and Quality, only trade quality for size, and the source is the best there is.
static const Parameter PARAMETERS[] = {
    PARAMETER(TEXTURE, "ColorKeyColor", COLOR, texture.color_key),
    PARAMETER(TEXTURE, "ColorKeyEnabled", FLAG, texture.has_color_key),
    PARAMETER(TEXTURE, "GenerateMipmaps", FLAG, texture.mipmaps),
    PARAMETER(TEXTURE, "PremultiplyAlpha", OPPOSITE_FLAG, texture.straight_alpha),
    PARAMETER(TEXTURE, "ResizeToPowerOfTwo", FLAG, texture.power_of_two),
    PARAMETER(TEXTURE, "MakeSquare", FLAG, texture.square),
    PARAMETER(FONT_TEXTURE, "FirstCharacter", CHARACTER, font.first_character),
    PARAMETER(FONT_TEXTURE, "PremultiplyAlpha", OPPOSITE_FLAG, font.straight_alpha),
    PARAMETER(MODEL, "ColorKeyColor", COLOR, model.textures.color_key),
    PARAMETER(MODEL, "ColorKeyEnabled", FLAG, model.textures.has_color_key),
    PARAMETER(MODEL, "GenerateMipmaps", FLAG, model.textures.mipmaps),
    PARAMETER(MODEL, "PremultiplyTextureAlpha", OPPOSITE_FLAG, model.textures.straight_alpha),
    PARAMETER(MODEL, "ResizeTexturesToPowerOfTwo", FLAG, model.textures.power_of_two),
    PARAMETER(MODEL, "DefaultEffect", EFFECT, model.default_effect),
    PARAMETER(MODEL, "GenerateTangentFrames", FLAG, model.generate_tangents),
    PARAMETER(MODEL, "PremultiplyVertexColors", FLAG, model.premultiply_vertex_colors),
    PARAMETER(MODEL, "RotationX", NUMBER, model.rotation.x),
    PARAMETER(MODEL, "RotationY", NUMBER, model.rotation.y),
    PARAMETER(MODEL, "RotationZ", NUMBER, model.rotation.z),
    PARAMETER(MODEL, "Scale", NUMBER, model.scale),
    PARAMETER(MODEL, "SwapWindingOrder", FLAG, model.swap_winding_order),
    PARAMETER(EFFECT, "Defines", DEFINES, effect),
};

MxText mxi_item_folder(MxText path) {
    while (path.size > 0 && !strchr("/\\", path.data[path.size - 1])) path.size--;
    return path;
}

MxText mxi_item_stem(MxText path) {
    for (size_t size = path.size, folder = mxi_item_folder(path).size; size > folder + 1; size--) {
        if (path.data[size - 1] == '.') return (MxText){path.data, size - 1};
    }
    return path;
}

bool mxi_item_set_parameter(MxiItemText *item, MxText name, MxText value) {
    int at = 0;
    while (at < item->parameter_count && mxi_compare_names(item->parameters[at][0], name) != 0) at++;
    if (at == MXI_MAX_PROCESSOR_PARAMETERS) {
        return mx_error_set_at(item->project, item->line, "a processor has more than %d parameters",
                               MXI_MAX_PROCESSOR_PARAMETERS);
    }
    item->parameter_count += at == item->parameter_count;
    item->parameters[at][0] = name;
    item->parameters[at][1] = value;
    return true;
}

// "255,0,255,255", with any list separator, or "{R:255 G:0 B:255 A:255}". Alpha may be left out.
static bool parse_color(MxText text, MxColor *color) {
    int channels[4] = {0, 0, 0, 255}, count = 0;
    for (size_t start = 0, end; start < text.size; start = end + 1) {
        for (end = start; end < text.size && !strchr(",; {}:RGBA", text.data[end]); end++) continue;
        if (end == start) continue;
        if (count == 4 || !mx_text_parse_int((MxText){text.data + start, end - start}, &channels[count])) return false;
        if (channels[count] < 0 || channels[count++] > 255) return false;
    }
    if (count < 3) return false;
    *color = (MxColor){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2], (uint8_t)channels[3]};
    return true;
}

// The usual value is a space, which editors strip from the end of a line.
static bool parse_character(MxText text, uint32_t *character) {
    uint32_t first = ' ';
    mx_text_next_codepoint(&text, &first);
    if (text.size == 0) *character = first;
    return text.size == 0;
}

static bool parse_effect(MxText text, MxEffectKind *kind) {
    static const char *const names[] = {[MX_EFFECT_KIND_BASIC] = "BasicEffect",
                                        [MX_EFFECT_KIND_ALPHA_TEST] = "AlphaTestEffect",
                                        [MX_EFFECT_KIND_DUAL_TEXTURE] = "DualTextureEffect",
                                        [MX_EFFECT_KIND_ENVIRONMENT_MAP] = "EnvironmentMapEffect",
                                        [MX_EFFECT_KIND_SKINNED] = "SkinnedEffect"};
    for (int i = MX_EFFECT_KIND_BASIC; i < MX_COUNT_OF(names); i++) {
        if (!mx_text_equals_ignore_case(text, names[i])) continue;
        *kind = (MxEffectKind)i;
        return true;
    }
    return false;
}

static bool parse_defines(MxText text, MxEffectOptions *options) {
    if (text.size >= sizeof options->defines) return false;
    memset(options->defines, 0, sizeof options->defines);
    if (text.size > 0) memcpy(options->defines, text.data, text.size);
    return true;
}

static bool parse_value(ParameterType type, MxText text, void *value) {
    switch (type) {
    case NUMBER: return mx_text_parse_float(text, value);
    case COLOR: return parse_color(text, value);
    case CHARACTER: return parse_character(text, value);
    case EFFECT: return parse_effect(text, value);
    case DEFINES: return parse_defines(text, value);
    case FLAG:
    case OPPOSITE_FLAG: break;
    }
    bool is_true = mx_text_equals_ignore_case(text, "True");
    if (!is_true && !mx_text_equals_ignore_case(text, "False")) return false;
    *(bool *)value = is_true == (type == FLAG);
    return true;
}

// A custom processor usually extends a stock one, but may give a name another meaning, so its values are only tried.
static bool apply_parameter(MxContentItem *item, const char *project, const char *name, const char *value) {
    for (const Parameter *known = PARAMETERS; known < PARAMETERS + MX_COUNT_OF(PARAMETERS); known++) {
        if (known->kind != item->kind || !mx_text_equals_ignore_case(mx_text(name), known->name)) continue;
        return parse_value(known->type, mx_text_trim(mx_text(value)), (char *)item + known->offset) ||
               item->has_custom_processor ||
               mx_error_set_at(project, item->line, "%s of \"%s\" must be %s, not \"%s\"", known->name, item->name,
                               EXPECTED[known->type], value);
    }
    return true;
}

static void choose_kind(MxContentItem *item, MxText importer) {
    for (int i = 0; i < MX_COUNT_OF(PROCESSORS); i++) {
        if (!mxi_is_extension_among(item->processor, PROCESSORS[i].names)) continue;
        item->kind = PROCESSORS[i].kind;
        return;
    }
    item->has_custom_processor = item->processor[0] != '\0';
    const char *extension = mx_path_extension(item->path);
    if (mx_text_equals(importer, "TextureImporter") ||
        mxi_is_extension_among(extension, ".png .jpg .jpeg .bmp .tga .dds .gif")) {
        item->kind = MX_CONTENT_ITEM_KIND_TEXTURE;
    } else if (mxi_is_extension_among(extension, ".x .fbx .obj .gltf .glb")) {
        item->kind = MX_CONTENT_ITEM_KIND_MODEL;
    } else if (mxi_is_extension_among(extension, ".fx")) {
        item->kind = MX_CONTENT_ITEM_KIND_EFFECT;
    }
}

static void set_defaults(MxContentItem *item) {
    MxTextureOptions texture = {.has_color_key = true, .color_key = MX_COLOR_MAGENTA, .color_key_has_alpha = true};
    texture.mipmaps = item->kind == MX_CONTENT_ITEM_KIND_MODEL || strcmp(item->processor, "ModelTextureProcessor") == 0;
    if (item->kind == MX_CONTENT_ITEM_KIND_TEXTURE) item->texture = texture;
    if (item->kind != MX_CONTENT_ITEM_KIND_MODEL) return;
    item->model = (MxModelOptions){.xna_pipeline = true, .premultiply_vertex_colors = true, .textures = texture};
    // Custom processors often switch to SkinnedEffect, so for them the file's reader chooses.
    if (!item->has_custom_processor) item->model.default_effect = MX_EFFECT_KIND_BASIC;
}

// Takes `path`, which may be NULL after a failure.
static const char *keep(MxiProject *project, char *path) {
    const char *kept = path ? mx_arena_copy_text(&project->arena, mx_text(path)) : NULL;
    mx_free(path);
    return kept;
}

static const char *const *keep_parameters(MxiProject *project, const MxiItemText *text) {
    const char **kept = mx_arena_alloc(&project->arena, 2 * (size_t)text->parameter_count + 1, sizeof *kept);
    for (int i = 0; kept && i < 2 * text->parameter_count; i++) {
        kept[i] = mx_arena_copy_text(&project->arena, text->parameters[i / 2][i % 2]);
        if (!kept[i]) return NULL;
    }
    return kept;
}

// An .mgcb file's parameters carry over from item to item, so a small file could ask for many copies of large ones.
static bool check_size(MxiProject *project, const MxiItemText *text) {
    project->text_size += text->file.size + text->name.size + text->processor.size + strlen(text->project);
    for (int i = 0; i < 2 * text->parameter_count; i++)
        project->text_size += text->parameters[i / 2][i % 2].size + 2 * sizeof(char *);
    if (project->view.item_count < MX_CONTENT_PROJECT_MAX_ITEMS && project->text_size <= MXI_MAX_PROJECT_TEXT)
        return true;
    return mx_error_set_at(text->project, text->line, "there are more than %d items, or %d bytes in them",
                           MX_CONTENT_PROJECT_MAX_ITEMS, MXI_MAX_PROJECT_TEXT);
}

bool mxi_project_add_item(MxiProject *project, const MxiItemText *text) {
    if (text->file.size == 0) return mx_error_set_at(text->project, text->line, "an item has no file");
    if (!check_size(project, text)) return false;
    if (!MX_ARRAY_RESERVE(project->items, project->item_capacity, project->view.item_count + 1)) return false;
    MxContentItem *item = &project->items[project->view.item_count++];
    item->name = keep(project, mxi_join_texts(mx_text(""), text->name));
    item->path = keep(project, mxi_join_texts(mxi_directory_of(text->project), text->file));
    item->line = text->line;
    item->processor = mx_arena_copy_text(&project->arena, text->processor);
    item->parameters = keep_parameters(project, text);
    if (!item->name || !item->path || !item->processor || !item->parameters) return false;
    if (text->is_copied) {
        item->kind = MX_CONTENT_ITEM_KIND_COPY;
        return true;
    }
    choose_kind(item, text->importer);
    set_defaults(item);
    for (const char *const *parameter = item->parameters; *parameter; parameter += 2) {
        if (!apply_parameter(item, text->project, parameter[0], parameter[1])) return false;
    }
    return true;
}
