// Effects. Each is compiled on a device of its own, with no window, so that what the driver refuses is found too.
#include <manx/content/effect_asset.h>
#include <manx/core.h>
#include <manx/graphics/device.h>

#include "kind.h"

#include <stdio.h>
#include <string.h>

bool tool_is_whole_effect(MxBytes source) {
    char *text = mx_text_decode(source, "effect");
    bool found = !text; // so that the fault is reported
    for (const char *at = text; at && *at && !found; at++) {
        if (at[0] == '/' && at[1] == '/') at += strcspn(at, "\r\n") - 1;
        found = mx_text_equals_ignore_case((MxText){at, strnlen(at, strlen("technique"))}, "technique");
    }
    mx_free(text);
    return found;
}

static bool recognise(const ToolInput *input) {
    static const char *const EXTENSIONS[] = {".fx", ".fxh", ".fxb", ".fxo", ".mgfx", ".mgfxo", ".glsl", NULL};
    return tool_has_extension_among(input, EXTENSIONS) || mx_effect_is_compiled(input->bytes);
}

static const char *type_name(MxEffectParameterType type) {
    static const char *const NAMES[] = {"void",           "bool",      "int",       "float",     "string",
                                        "texture",        "texture1D", "texture2D", "texture3D", "textureCube",
                                        "texture2DArray", "block"};
    return NAMES[type];
}

static void write_annotations(MxJsonWriter *json, MxEffectVariables annotations) {
    if (annotations.count == 0) return;
    mx_json_begin_object(json, "annotations");
    for (const MxEffectVariable *item = annotations.items; item < annotations.items + annotations.count; item++) {
        if (item->number_count == 0) {
            mx_json_write_string(json, item->name, item->text);
            continue;
        }
        mx_json_begin_array(json, item->name);
        for (int i = 0; i < item->number_count; i++) mx_json_write_float(json, NULL, (float)item->numbers[i]);
        mx_json_end(json);
    }
    mx_json_end(json);
}

static void write_parameter(MxJsonWriter *json, MxEffect effect, int index) {
    MxEffectParameter parameter = mx_effect_parameter(effect, index);
    mx_json_begin_object(json, NULL);
    mx_json_write_string(json, "name", parameter.name);
    mx_json_write_string(json, "type", type_name(parameter.parameter_type));
    if (parameter.semantic) mx_json_write_string(json, "semantic", parameter.semantic);
    mx_json_write_int(json, "rows", parameter.row_count);
    mx_json_write_int(json, "columns", parameter.column_count);
    mx_json_write_int(json, "elements", parameter.element_count);
    if (parameter.slot >= 0) mx_json_write_int(json, "slot", parameter.slot);
    write_annotations(json, mx_effect_parameter_annotations(effect, index));
    mx_json_end(json);
}

static void write_effect(MxJsonWriter *json, MxEffect effect) {
    mx_json_write_string(json, "kind", "effect");
    mx_json_begin_array(json, "techniques");
    for (int i = 0; i < mx_effect_technique_count(effect); i++)
        mx_json_write_string(json, NULL, mx_effect_technique_name(effect, i));
    mx_json_end(json);
    mx_json_begin_array(json, "passes");
    for (int i = 0; i < mx_effect_technique_count(effect); i++) {
        mx_effect_set_current_technique(effect, mx_effect_technique_name(effect, i));
        mx_json_begin_array(json, NULL);
        for (int k = 0; k < mx_effect_pass_count(effect); k++)
            mx_json_write_string(json, NULL, mx_effect_pass_name(effect, k));
        mx_json_end(json);
    }
    mx_json_end(json);
    mx_json_begin_array(json, "parameters");
    for (int i = 0; i < mx_effect_parameter_count(effect); i++) write_parameter(json, effect, i);
    mx_json_end(json);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    MxEffectOptions options = {0};
    const char *defines = tool_option(input, "--defines");
    if (defines && snprintf(options.defines, sizeof options.defines, "%s", defines) >= (int)sizeof options.defines)
        return mx_error_set_at(input->path, 0, "--defines takes at most %zu bytes", sizeof options.defines - 1);
    MxDevice *device = mx_device_create(&(MxDeviceDesc){.width = 1, .height = 1});
    if (!device) return mx_error_set_at(input->path, 0, "%s", mx_error());
    ToolInput with_device = *input;
    with_device.content = mx_content_create(&(MxContentDesc){.device = device});
    MxEffect effect = {with_device.content ? tool_load(&with_device, &MX_ASSET_EFFECT, &options).id : 0};
    bool ok = effect.id && mx_effect_link_all(effect);
    if (ok) write_effect(json, effect);
    mx_content_destroy(with_device.content);
    mx_device_destroy(device);
    return ok;
}

// A GLSL file may be a part of an effect, or a shader for the scene kit, so it is not checked.
static bool is_asset(const ToolInput *input) {
    if (mx_effect_is_compiled(input->bytes)) return true;
    return tool_has_extension(input, ".fx") ? tool_is_whole_effect(input->bytes)
                                            : !tool_has_extension(input, ".glsl") && !tool_has_extension(input, ".fxh");
}

// A project may list a file that is only for including.
static bool check(const ToolInput *input) {
    if (!is_asset(input)) return true;
    MxEffect effect = {tool_load(input, &MX_ASSET_EFFECT, NULL).id};
    return effect.id && mx_effect_link_all(effect);
}

const ToolKind tool_kind_effect = {
    .formats = "Effects: HLSL (.fx), GLSL, and those that XNA or MonoGame has compiled",
    .recognise = recognise,
    .inspect = inspect,
    .check = check,
    .is_asset = is_asset,
    .options = (const ToolOption[]){{"--defines", "LIST", "macros for .fx source, as FOG;LIGHTS=3"}, {0}},
};
