// The states of passes and samplers, with Direct3D 9's values.
#include "compiler.h"

static const char BLENDS[] =
    "Zero=1 One=2 SrcColor=3 InvSrcColor=4 SrcAlpha=5 InvSrcAlpha=6 DestAlpha=7 InvDestAlpha=8 "
    "DestColor=9 InvDestColor=10 SrcAlphaSat=11 BlendFactor=14 InvBlendFactor=15";
static const char FUNCTIONS[] = "Add=1 Subtract=2 RevSubtract=3 Min=4 Max=5";
static const char COMPARISONS[] = "Never=1 Less=2 Equal=3 LessEqual=4 Greater=5 NotEqual=6 GreaterEqual=7 Always=8";
static const char STENCILS[] = "Keep=1 Zero=2 Replace=3 IncrSat=4 DecrSat=5 Invert=6 Incr=7 Decr=8";
static const char CHANNELS[] = "Red=1 Green=2 Blue=4 Alpha=8 All=15 None=0 True=15";
static const char ADDRESSES[] = "Wrap=1 Mirror=2 Clamp=3 Border=4 MirrorOnce=5";
static const char FILTERS[] = "None=0 Point=1 Linear=2 Anisotropic=3 PyramidalQuad=6 GaussianQuad=7";

// Those of the fixed-function pipeline, which XNA 4.0 dropped, and those that it never had.
static const char IGNORED[] =
    "AlphaTestEnable AlphaFunc AlphaRef Ambient ClipPlaneEnable Clipping ColorVertex DitherEnable FogColor FogDensity "
    "FogEnable "
    "FogEnd FogStart FogTableMode FogVertexMode LastPixel Lighting LightEnable LocalViewer NormalizeNormals "
    "PointScaleEnable "
    "PointSize PointSize_Max PointSize_Min PointSpriteEnable RangeFogEnable ShadeMode SpecularEnable SRGBWriteEnable "
    "TextureFactor AlphaOp AlphaArg1 AlphaArg2 ColorOp ColorArg1 ColorArg2 TexCoordIndex TextureTransformFlags Wrap0 "
    "Wrap1 "
    "Wrap2 Wrap3 SRGBTexture ElementIndex ComparisonFunc MinLod";

static const char *enumerators_of(MxEffectStateKind kind) {
    static const struct {
        const char *states, *enumerators;
    } TABLE[] = {
        {"SrcBlend DestBlend SrcBlendAlpha DestBlendAlpha", BLENDS},
        {"BlendOp BlendOpAlpha", FUNCTIONS},
        {"ZFunc StencilFunc CCW_StencilFunc", COMPARISONS},
        {"StencilFail StencilZFail StencilPass CCW_StencilFail CCW_StencilZFail CCW_StencilPass", STENCILS},
        {"ColorWriteEnable ColorWriteEnable1 ColorWriteEnable2 ColorWriteEnable3", CHANNELS},
        {"CullMode", "None=1 CW=2 CCW=3"},
        {"FillMode", "Point=1 Wireframe=2 Solid=3"},
        {"AddressU AddressV AddressW", ADDRESSES},
        {"MinFilter MagFilter MipFilter", FILTERS},
    };
    for (int i = 0; i < MX_COUNT_OF(TABLE); i++)
        if (mxi_hlsl_is_among(mx_effect_state_name(kind), TABLE[i].states)) return TABLE[i].enumerators;
    return NULL;
}

bool mxi_hlsl_find_enumerator(const char *enumerators, const char *name, int *value) {
    for (MxText rest = mx_text(enumerators), entry, key, number; mx_text_next_word(&rest, &entry);)
        if (mx_text_split(entry, '=', &key, &number) && mx_text_equals_ignore_case(key, name))
            return mx_text_parse_int(number, value);
    return false;
}

MxEffectState mxi_hlsl_read_state_value(MxiHlslCompiler *c, const char *enumerators, bool is_color) {
    bool is_bracketed = c->ends_at_angle = mxi_hlsl_accept(c, "<");
    c->enumerators = is_bracketed ? NULL : enumerators;
    c->calculation = (MxEffectCalculation){.register_count = 1};
    c->next_place = 1;
    MxiHlslValue value = mxi_hlsl_read_for(c, MXI_HLSL_FOR_CALCULATION);
    c->enumerators = NULL;
    c->ends_at_angle = false;
    if (is_bracketed) mxi_hlsl_expect(c, ">");
    if (is_color && value.type.columns == 4)
        value = mxi_hlsl_evaluate(c, "dot(round(saturate(a) * 255), float4(65536, 256, 1, 16777216))", &value, 1);
    MxiHlslNumber number = *mxi_hlsl_convert(c, value, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 1)).numbers;
    if (!number.place) return (MxEffectState){.value = number.value};
    *(MxEffectStep *)MXI_HLSL_APPEND(c, c->calculation.steps, c->calculation.step_count) =
        (MxEffectStep){.operation = MX_EFFECT_OPERATION_MOVE, .operands = {number.place}};
    return (MxEffectState){.calculation = c->calculation};
}

static void add_state(MxiHlslCompiler *c, MxEffectStates *states, MxEffectStateKind kind, int slot,
                      MxEffectState state) {
    state.kind = kind;
    state.slot = slot;
    *(MxEffectState *)MXI_HLSL_APPEND(c, states->items, states->count) = state;
}

// One value for all three filters: as Direct3D 10 names it, or as MonoGame's TextureFilter does.
static void read_filter(MxiHlslCompiler *c, int slot, MxEffectStates *states) {
    // The digits are the filters for minifying, magnifying and mipmaps.
    static const char ALL[] =
        "Linear=222 Point=111 Anisotropic=322 LinearMipPoint=221 PointMipLinear=112 "
        "MinLinearMagPointMipLinear=212 MinLinearMagPointMipPoint=211 MinPointMagLinearMipLinear=122 "
        "MinPointMagLinearMipPoint=121 MIN_MAG_MIP_LINEAR=222 MIN_MAG_MIP_POINT=111 "
        "MIN_MAG_LINEAR_MIP_POINT=221 MIN_MAG_POINT_MIP_LINEAR=112";
    int digits = 0;
    if (!mxi_hlsl_find_enumerator(ALL, c->token->text, &digits)) mxi_hlsl_fail_expecting(c, "a filter, such as Linear");
    c->token++;
    const MxEffectStateKind kinds[] = {MX_EFFECT_STATE_MIN_FILTER, MX_EFFECT_STATE_MAG_FILTER,
                                       MX_EFFECT_STATE_MIP_FILTER};
    const int values[] = {digits / 100, digits / 10 % 10, digits % 10};
    for (int i = 0; i < MX_COUNT_OF(kinds); i++)
        add_state(c, states, kinds[i], slot, (MxEffectState){.value = values[i]});
}

// MX_EFFECT_STATE_COUNT if there is none. MonoGame has two names of its own.
static MxEffectStateKind find_state(const char *name) {
    if (mxi_hlsl_equals_any_case(name, "MipLodBias")) return MX_EFFECT_STATE_MIP_MAP_LOD_BIAS;
    if (mxi_hlsl_equals_any_case(name, "MaxLod")) return MX_EFFECT_STATE_MAX_MIP_LEVEL;
    MxEffectStateKind kind = 0;
    while (kind < MX_EFFECT_STATE_COUNT &&
           !(mx_effect_state_name(kind) && mxi_hlsl_equals_any_case(name, mx_effect_state_name(kind))))
        kind++;
    return kind;
}

const MxShaderToken *mxi_hlsl_read_reference(MxiHlslCompiler *c) {
    const char *closing = mxi_hlsl_accept(c, "<") ? ">" : mxi_hlsl_accept(c, "(") ? ")" : NULL;
    const MxShaderToken *name = mxi_hlsl_take_name(c);
    if (closing) mxi_hlsl_expect(c, closing);
    return mxi_hlsl_equals_any_case(name->text, "NULL") ? NULL : name;
}

// As in MonoGame, naming a texture is enough to make it a parameter.
static const MxiHlslSymbol *declare_texture(MxiHlslCompiler *c, const MxShaderToken *name) {
    MxiHlslType type = {.base = MXI_HLSL_TEXTURE, .rows = 1, .columns = 1, .kind = MX_EFFECT_PARAMETER_TYPE_TEXTURE};
    MxiHlslObject *object = mxi_hlsl_new_object(c, type, true);
    object->texture = name;
    MxiHlslSymbol *symbol = mxi_hlsl_declare(c, name->text, MXI_HLSL_SYMBOL_VARIABLE,
                                             (MxiHlslValue){.type = type, .text = object->name, .object = object});
    mxi_hlsl_add_parameter(c, symbol);
    return symbol;
}

static void add_texture_state(MxiHlslCompiler *c, const MxShaderToken *name, int slot, MxEffectStates *states) {
    if (!name) return;
    const MxiHlslSymbol *symbol = mxi_hlsl_find(c, name->text);
    if (!symbol) symbol = declare_texture(c, name);
    if (!symbol->value.object || symbol->parameter_count == 0)
        mxi_hlsl_fail_at(c, name, "\"%s\" is not a texture", name->text);
    add_state(c, states, MX_EFFECT_STATE_TEXTURE, slot, (MxEffectState){.value = symbol->first_parameter});
}

// What follows the '=', up to the semicolon. A border's colour matters only to an address mode that is warned of.
void mxi_hlsl_read_state(MxiHlslCompiler *c, const MxShaderToken *name, int slot, MxEffectStates *states) {
    MxEffectStateKind kind = find_state(name->text);
    if (mxi_hlsl_equals_any_case(name->text, "Filter")) {
        read_filter(c, slot, states);
    } else if (kind == MX_EFFECT_STATE_TEXTURE) {
        add_texture_state(c, mxi_hlsl_read_reference(c), slot, states);
    } else if (kind < MX_EFFECT_STATE_COUNT) {
        MxEffectState state = mxi_hlsl_read_state_value(c, enumerators_of(kind), kind == MX_EFFECT_STATE_BLEND_FACTOR);
        add_state(c, states, kind, kind > MX_EFFECT_STATE_TEXTURE ? slot : 0, state);
    } else {
        bool is_border = mxi_hlsl_equals_any_case(name->text, "BorderColor");
        if (!is_border && !mxi_hlsl_is_among(name->text, IGNORED))
            mxi_hlsl_fail_at(c, name, "there is no state \"%s\"", name->text);
        if (!is_border && !mxi_hlsl_is_among(c->token->text, "false 0"))
            mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: XNA 4.0 has no use for %s, which is ignored", name->file_name,
                   name->line, name->text);
        while (!mxi_hlsl_is(c->token, ";")) mxi_hlsl_take(c);
    }
}

// The texture may be declared later, so only its name is kept.
void mxi_hlsl_read_sampler_states(MxiHlslCompiler *c, MxiHlslObject *sampler) {
    mxi_hlsl_expect(c, "{");
    while (!mxi_hlsl_accept(c, "}")) {
        if (mxi_hlsl_accept(c, ";")) continue;
        const MxShaderToken *name = mxi_hlsl_take_name(c);
        mxi_hlsl_expect(c, "=");
        if (find_state(name->text) < MX_EFFECT_STATE_TEXTURE)
            mxi_hlsl_fail_at(c, name, "%s is a state of a pass, not of a sampler", name->text);
        if (mxi_hlsl_equals_any_case(name->text, "Texture"))
            sampler->texture = mxi_hlsl_read_reference(c);
        else
            mxi_hlsl_read_state(c, name, 0, &sampler->states);
        if (!mxi_hlsl_is(c->token, "}")) mxi_hlsl_expect(c, ";");
    }
}

void mxi_hlsl_add_sampler_states(MxiHlslCompiler *c, const MxiHlslObject *sampler, int slot, MxEffectStates *states) {
    add_texture_state(c, sampler->texture, slot, states);
    for (int i = 0; i < sampler->states.count; i++)
        add_state(c, states, sampler->states.items[i].kind, slot, sampler->states.items[i]);
}
