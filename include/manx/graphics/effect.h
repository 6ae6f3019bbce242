// Effects: shaders with their parameters. One handle type serves custom effects, in GLSL (docs/effects.md) or made for
// XNA (docs/xna-effects.md), and the stock ones in stock_effects.h.
#ifndef MANX_GRAPHICS_EFFECT_H
#define MANX_GRAPHICS_EFFECT_H

#include <manx/graphics/texture.h>
#include <manx/math/matrix.h>
#include <manx/math/quat.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

typedef struct MxEffect {
    uint64_t id;
} MxEffect;

typedef enum MxEffectKind {
    MX_EFFECT_KIND_CUSTOM,
    MX_EFFECT_KIND_BASIC,
    MX_EFFECT_KIND_ALPHA_TEST,
    MX_EFFECT_KIND_DUAL_TEXTURE,
    MX_EFFECT_KIND_ENVIRONMENT_MAP,
    MX_EFFECT_KIND_SKINNED,
} MxEffectKind;

typedef struct MxEffectDesc {
    const char *source;    // GLSL text, or HLSL for the hlsl kit, in UTF-8
    const char *file_name; // for errors; default "effect"
    // Reads a file that an #include names, by its path from the effect's own file. The text must last until the effect
    // has been created. On failure it sets mx_error(). NULL if the effect includes nothing.
    bool (*include)(const char *path, MxBytes *text, void *user);
    void *user;
} MxEffectDesc;

// Compiles a custom effect, which lasts until it or its device is destroyed. A null handle on failure, with
// "file:line: cause".
MX_API MxEffect mx_effect_create(MxDevice *device, const MxEffectDesc *desc);

// An effect with the same shaders and its own copy of the values. A null handle on failure.
MX_API MxEffect mx_effect_clone(MxEffect effect);

// Destroys an effect. A null or stale handle is allowed.
MX_API void mx_effect_destroy(MxEffect effect);

// Whether the handle refers to an effect that still exists.
MX_API bool mx_effect_is_valid(MxEffect effect);

// Puts a custom effect's shaders behind the handle `effect`, and ends the handle `replacement`. Values that were set,
// and the current technique, are kept wherever the name and type still exist. On failure neither changes.
MX_API bool mx_effect_replace(MxEffect effect, MxEffect replacement);

// An effect's device and kind; zero for an invalid handle.
MX_API MxDevice *mx_effect_device(MxEffect effect);
MX_API MxEffectKind mx_effect_kind(MxEffect effect);

// Makes the first pass of the current technique, with the values as they are now, the one that draws.
MX_API bool mx_effect_apply(MxEffect effect);

// As mx_effect_apply, for any pass of the current technique.
MX_API bool mx_effect_apply_pass(MxEffect effect, int pass);

// The techniques, and the passes of the current one. Names last as long as the effect's shaders; NULL if out of range.
MX_API int mx_effect_technique_count(MxEffect effect);
MX_API const char *mx_effect_technique_name(MxEffect effect, int technique);
MX_API int mx_effect_pass_count(MxEffect effect);
MX_API const char *mx_effect_pass_name(MxEffect effect, int pass);

// The name of the current technique, at first the first one. The setter fails if there is none of that name.
MX_API const char *mx_effect_current_technique(MxEffect effect);
MX_API bool mx_effect_set_current_technique(MxEffect effect, const char *name);

// XNA's IEffectMatrices; at first the identity, and zeroed for an invalid handle. A custom effect gets them in
// whichever it declares of the mat4 parameters World, View, Projection, WorldViewProjection, ViewProjection and
// WorldInverseTranspose. One made for XNA also has WorldView and WorldViewProj, and gets them by semantic or by name,
// in any letter case.
MX_API MxMatrix mx_effect_world(MxEffect effect);
MX_API MxMatrix mx_effect_view(MxEffect effect);
MX_API MxMatrix mx_effect_projection(MxEffect effect);
MX_API void mx_effect_set_world(MxEffect effect, MxMatrix world);
MX_API void mx_effect_set_view(MxEffect effect, MxMatrix view);
MX_API void mx_effect_set_projection(MxEffect effect, MxMatrix projection);

typedef enum MxEffectParameterClass {
    MX_EFFECT_PARAMETER_CLASS_SCALAR,
    MX_EFFECT_PARAMETER_CLASS_VECTOR,
    MX_EFFECT_PARAMETER_CLASS_MATRIX,
    MX_EFFECT_PARAMETER_CLASS_OBJECT,
} MxEffectParameterClass;

typedef enum MxEffectParameterType {
    MX_EFFECT_PARAMETER_TYPE_VOID = 0,
    MX_EFFECT_PARAMETER_TYPE_BOOL = 1,
    MX_EFFECT_PARAMETER_TYPE_INT32 = 2,
    MX_EFFECT_PARAMETER_TYPE_SINGLE = 3,
    MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D = 7,
    MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D = 8,
    MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE = 9,
    MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY = 10,
    MX_EFFECT_PARAMETER_TYPE_UNIFORM_BLOCK = 11, // see uniform_buffer.h
    MX_EFFECT_PARAMETER_TYPE_STRING = 4,
    MX_EFFECT_PARAMETER_TYPE_TEXTURE = 5,    // of any kind
    MX_EFFECT_PARAMETER_TYPE_TEXTURE_1D = 6, // a 2D texture, of which one row is sampled
} MxEffectParameterType;

// A custom effect's uniform. Each member of a struct is a parameter of its own, such as "Lights[1].color".
typedef struct MxEffectParameter {
    const char *name; // lasts as long as the effect's shaders
    MxEffectParameterClass parameter_class;
    MxEffectParameterType parameter_type;
    int row_count, column_count;
    int element_count;    // 1 unless it is an array
    int slot;             // a texture's slot on the device; otherwise -1
    const char *semantic; // NULL if it has none
} MxEffectParameter;

// A custom effect's parameters; a stock effect has properties instead. Zeroed if the handle is invalid or the index is
// out of range.
MX_API int mx_effect_parameter_count(MxEffect effect);
MX_API MxEffectParameter mx_effect_parameter(MxEffect effect, int index);

// The index of the parameter with this name, or -1, as for an invalid handle. Does not set mx_error().
MX_API int mx_effect_find_parameter(MxEffect effect, const char *name);

// As mx_effect_find_parameter, for the first with this semantic, in any letter case.
MX_API int mx_effect_find_parameter_by_semantic(MxEffect effect, const char *semantic);

// Set a parameter, for the next apply. They fail if there is none of that name, or if it has another shape. Numbers are
// converted among bool, int and float. A matrix is used in GLSL as `matrix * vector`; a smaller one, such as a mat3
// or a float4x3, takes its upper left.
MX_API bool mx_effect_parameter_set_bool(MxEffect effect, const char *name, bool value);
MX_API bool mx_effect_parameter_set_int(MxEffect effect, const char *name, int value);
MX_API bool mx_effect_parameter_set_float(MxEffect effect, const char *name, float value);
MX_API bool mx_effect_parameter_set_vec2(MxEffect effect, const char *name, MxVec2 value);
MX_API bool mx_effect_parameter_set_vec3(MxEffect effect, const char *name, MxVec3 value);
MX_API bool mx_effect_parameter_set_vec4(MxEffect effect, const char *name, MxVec4 value);
MX_API bool mx_effect_parameter_set_quat(MxEffect effect, const char *name, MxQuat value);
MX_API bool mx_effect_parameter_set_matrix(MxEffect effect, const char *name, MxMatrix value);
MX_API bool mx_effect_parameter_set_texture(MxEffect effect, const char *name, MxTexture value);

// The sampler state that each apply puts in a texture parameter's slot. NULL, as at first, leaves the device's.
MX_API bool mx_effect_parameter_set_sampler_state(MxEffect effect, const char *name, const MxSamplerState *state);

// Set the start of an array of any numeric type. `count` is of floats or ints, making whole elements (6 for two vec3),
// or of matrices.
MX_API bool mx_effect_parameter_set_floats(MxEffect effect, const char *name, const float *values, int count);
MX_API bool mx_effect_parameter_set_ints(MxEffect effect, const char *name, const int *values, int count);
MX_API bool mx_effect_parameter_set_matrices(MxEffect effect, const char *name, const MxMatrix *values, int count);

// Get what the setters set; at first, the uniform's initialiser or zero. Zeroed, or false, where the setter would fail.
MX_API bool mx_effect_parameter_get_bool(MxEffect effect, const char *name);
MX_API int mx_effect_parameter_get_int(MxEffect effect, const char *name);
MX_API float mx_effect_parameter_get_float(MxEffect effect, const char *name);
MX_API MxVec2 mx_effect_parameter_get_vec2(MxEffect effect, const char *name);
MX_API MxVec3 mx_effect_parameter_get_vec3(MxEffect effect, const char *name);
MX_API MxVec4 mx_effect_parameter_get_vec4(MxEffect effect, const char *name);
MX_API MxQuat mx_effect_parameter_get_quat(MxEffect effect, const char *name);
MX_API MxMatrix mx_effect_parameter_get_matrix(MxEffect effect, const char *name);
MX_API MxTexture mx_effect_parameter_get_texture(MxEffect effect, const char *name);
MX_API const char *mx_effect_parameter_get_string(MxEffect effect, const char *name); // lasts as the names do
MX_API bool mx_effect_parameter_get_floats(MxEffect effect, const char *name, float *values, int count);
MX_API bool mx_effect_parameter_get_ints(MxEffect effect, const char *name, int *values, int count);
MX_API bool mx_effect_parameter_get_matrices(MxEffect effect, const char *name, MxMatrix *values, int count);

MX_END_DECLS

#endif
