// A shader is compiled for each set of options that is really used, since a software renderer runs both sides of every
// branch.
#include "state.h"

#include <stdio.h>
#include <string.h>

static const unsigned char FLAT[] = {
#include "flat.glsl.inc"
};
static const unsigned char FRAME[] = {
#include "frame.glsl.inc"
};
static const unsigned char LIGHTING[] = {
#include "lighting.glsl.inc"
};
static const unsigned char POST[] = {
#include "post.glsl.inc"
};
static const unsigned char SKY[] = {
#include "sky.glsl.inc"
};
static const unsigned char SURFACE[] = {
#include "surface.glsl.inc"
};

// By SceneSource, and then what they include.
static const struct {
    const char *name;
    const unsigned char *text;
} FILES[] = {{"surface.glsl", SURFACE}, {"sky.glsl", SKY},     {"flat.glsl", FLAT},
             {"post.glsl", POST},       {"frame.glsl", FRAME}, {"lighting.glsl", LIGHTING}};

// By bit.
static const char *const OPTION_NAMES[] = {
    "BASE_MAP", "EMISSIVE_MAP", "METALLIC_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "LIGHT_MAP", "SKINNED",
    "MASKED",   "BLENDED",      "DOUBLE_SIDED", "CASTER",     "VERTEX_LIT",    "SKY_MAP",   "SUN_SHADOWS",
    "LAMPS",    "LAMP_SHADOWS", "BAKED",        "GLOWING",    "FADED"};

// The name by which surface.glsl includes a game's shader.
#define CUSTOM_FILE "custom"

static bool read_file(const char *path, MxBytes *bytes, void *user) {
    const MxSceneShader *shader = user;
    const char *text = strcmp(path, CUSTOM_FILE) != 0 ? NULL : shader ? shader->source : "\n";
    for (int i = 0; i < MX_COUNT_OF(FILES); i++)
        if (strcmp(path, FILES[i].name) == 0) text = (const char *)FILES[i].text;
    if (!text) return mx_error_set("a scene's shader cannot include other files");
    *bytes = mx_bytes(text, strlen(text));
    return true;
}

static MxEffect compile(MxScene *scene, SceneSource source, unsigned options, const MxSceneShader *shader) {
    char text[1024];
    size_t size = 0;
    for (int i = 0; i < MX_COUNT_OF(OPTION_NAMES); i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "#define %s %u\n", OPTION_NAMES[i], options >> i & 1);
    snprintf(text + size, sizeof text - size,
             "#define SHADING %u\n#define TONE_MAPPING %u\n#define QUALITY %d\n#define HDR %d\n"
             "#define HOOKS_VERTEX %d\n#define HOOKS_SURFACE %d\n#define HOOKS_PIXEL %d\n"
             "#include \"frame.glsl\"\n#include \"%s\"\n",
             options >> SCENE_SHADING_SHIFT & 3, options >> SCENE_TONE_MAPPING_SHIFT & 3, (int)scene->quality,
             scene->is_hdr, shader && shader->hooks_vertex, shader && shader->hooks_surface,
             shader && shader->hooks_pixel, FILES[source].name);
    MxEffect effect = mx_effect_create(
        scene->device, &(MxEffectDesc){text, "scene", .include = read_file, .user = (MxSceneShader *)shader});
    if (effect.id) mx_effect_parameter_set_uniform_buffer(effect, "Frame", scene->uniform_buffer);
    if (!effect.id && shader && strncmp(mx_error(), CUSTOM_FILE ":", sizeof CUSTOM_FILE) == 0)
        mx_error_set("%s:%s", shader->file_name, mx_error() + sizeof CUSTOM_FILE);
    else if (!effect.id && shader)
        mx_error_set_at(shader->file_name, 0, "%s", mx_error());
    return effect;
}

MxEffect mxi_scene_program(MxScene *scene, SceneSource source, unsigned options, const MxSceneShader *shader) {
    for (const SceneProgram *program = scene->programs.items;
         program && program < scene->programs.items + scene->programs.count; program++) {
        if (program->options == options && program->source == source && program->shader == shader)
            return program->effect;
    }
    if (!SCENE_RESERVE(scene->programs, 1)) return (MxEffect){0};
    // A failure is remembered too, so that it is reported once and costs no more frames.
    MxEffect effect = compile(scene, source, options, shader);
    if (!effect.id && !shader) mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
    scene->programs.items[scene->programs.count++] = (SceneProgram){source, options, shader, effect};
    scene->stats.shader_count++;
    return effect;
}

static unsigned tone_mapping_option(const MxScene *scene, const MxSceneEnvironment *environment) {
    return (unsigned)mxi_scene_tone_mapping(scene, environment) << SCENE_TONE_MAPPING_SHIFT;
}

MxEffect mxi_scene_fixed_program(MxScene *scene, SceneSource source, const MxSceneEnvironment *environment) {
    bool maps_tones = source == (scene->is_hdr ? SCENE_SOURCE_POST : SCENE_SOURCE_SKY);
    unsigned options = maps_tones ? tone_mapping_option(scene, environment) : 0;
    if (source == SCENE_SOURCE_SKY && environment->sky) {
        options |= SCENE_OPTION_SKY_MAP;
        if (environment->sky->is_srgb) options |= SCENE_OPTION_BASE_MAP;
    }
    return mxi_scene_program(scene, source, options, NULL);
}

static MxEffect caster_program(MxScene *scene, const SceneBatch *batch) {
    bool is_masked = batch->options & SCENE_OPTION_MASKED;
    unsigned kept = SCENE_OPTION_SKINNED | (is_masked ? SCENE_OPTION_MASKED | SCENE_OPTION_BASE_MAP : 0);
    return mxi_scene_program(scene, SCENE_SOURCE_SURFACE, (batch->options & kept) | SCENE_OPTION_CASTER, batch->shader);
}

MxEffect mxi_scene_lit_program(MxScene *scene, const SceneBatch *batch, const MxSceneEnvironment *environment,
                               unsigned lamps) {
    unsigned options = batch->options;
    bool is_vertex_lit = options & SCENE_OPTION_VERTEX_LIT;
    if (!scene->is_hdr && !is_vertex_lit) options |= tone_mapping_option(scene, environment);
    if ((options >> SCENE_SHADING_SHIFT & 3) != MX_SCENE_SHADING_UNLIT) {
        // A GPU skips what a frame does not use, so one shader serves them all. So does one for a baked level,
        // whose lamps are brief ones.
        if (!scene->is_software || (is_vertex_lit && (options & SCENE_OPTION_BAKED)))
            lamps = SCENE_OPTION_LAMPS | SCENE_OPTION_LAMP_SHADOWS;
        options |= lamps & (scene->lamp_shadows.id ? ~0u : SCENE_OPTION_LAMPS);
        if (environment->sky && !(options & SCENE_OPTION_BAKED)) options |= SCENE_OPTION_SKY_MAP;
        if (scene->sun_shadows.id) options |= SCENE_OPTION_SUN_SHADOWS;
    }
    return mxi_scene_program(scene, SCENE_SOURCE_SURFACE, options, batch->shader);
}

MxEffect mxi_scene_batch_program(MxScene *scene, const SceneBatch *batch, bool is_caster) {
    unsigned lamps =
        (scene->lamps.count ? SCENE_OPTION_LAMPS : 0u) | (scene->lamp_tile_count ? SCENE_OPTION_LAMP_SHADOWS : 0u);
    return is_caster ? caster_program(scene, batch) : mxi_scene_lit_program(scene, batch, &scene->shown, lamps);
}

// Whether the name is followed by a parenthesis, outside a line comment.
static bool defines(const char *source, const char *name) {
    for (const char *at = strstr(source, name); at; at = strstr(at + 1, name)) {
        const char *line = at, *after = at + strlen(name);
        while (line > source && line[-1] != '\n') line--;
        const char *comment = strstr(line, "//");
        if (after[strspn(after, " \t\r\n")] == '(' && !(comment && comment < at)) return true;
    }
    return false;
}

const MxSceneShader *mx_scene_shader_create(MxScene *scene, const char *source, const char *file_name) {
    if (!MX_NOT_NULL(scene) || !MX_NOT_NULL(source) || !MX_NOT_NULL(file_name)) return NULL;
    MxSceneShader *shader = mx_alloc(1, sizeof *shader);
    if (!shader) return NULL;
    *shader = (MxSceneShader){scene->shaders,
                              mx_string_copy(source),
                              mx_string_copy(file_name),
                              defines(source, "scene_vertex"),
                              defines(source, "scene_surface"),
                              defines(source, "scene_pixel")};
    scene->shaders = shader;
    if (!shader->source || !shader->file_name) return NULL;
    if (!shader->hooks_vertex && !shader->hooks_surface && !shader->hooks_pixel) {
        mx_error_set_at(file_name, 0, "it defines none of scene_vertex, scene_surface and scene_pixel");
        return NULL;
    }
    SceneBatch batch;
    mxi_scene_describe_batch(scene, &(SceneBatchKey){.vertex_buffer = scene->shapes[0][0].vertex_buffer},
                             &(SceneLook){.shader = shader}, &batch);
    return mxi_scene_lit_program(scene, &batch, &scene->environment, 0).id ? shader : NULL;
}

void mxi_scene_free_programs(MxScene *scene) {
    for (int i = 0; i < scene->programs.count; i++) mx_effect_destroy(scene->programs.items[i].effect);
    mx_free(scene->programs.items);
    while (scene->shaders) {
        MxSceneShader *shader = scene->shaders;
        scene->shaders = shader->next;
        mx_free(shader->source);
        mx_free(shader->file_name);
        mx_free(shader);
    }
}
