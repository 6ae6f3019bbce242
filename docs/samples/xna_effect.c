// An effect that was written for XNA, from its source, on a sprite.
#include <manx/hlsl.h>
#include <manx/manx.h>

#include <stdio.h>

static const char FADE[] =
    "float Amount <string UIName = \"Fade to grey\";> = 0.5;\n"
    "sampler Sprite : register(s0);\n"
    "float4 Fade(float2 uv : TEXCOORD0, float4 tint : COLOR0) : COLOR0 {\n"
    "    float4 color = tex2D(Sprite, uv) * tint;\n"
    "    return float4(lerp(color.rgb, dot(color.rgb, float3(0.3, 0.59, 0.11)), Amount), color.a);\n"
    "}\n"
    "technique Main { pass { PixelShader = compile ps_2_0 Fade(); } }\n";

static bool draw(MxDevice *device, MxContentManager *content, MxSpriteBatch *batch) {
    mx_hlsl_register(content);
    MxEffect fade = mx_content_load_effect(content, "Shaders/Fade");
    mx_effect_parameter_set_float(fade, "Amount", 0.8f);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = fade});
    mx_sprite_batch_draw(batch, mx_device_white_texture(device), MX_VEC2_ZERO, MX_COLOR_RED);
    mx_sprite_batch_end(batch);

    MxEffectVariables notes = mx_effect_parameter_annotations(fade, mx_effect_find_parameter(fade, "Amount"));
    const MxEffectVariable *label = mx_effect_variables_find(notes, "UIName");
    return label && puts(label->text) >= 0;
}

int main(void) {
    MxDevice *device = mx_device_create(NULL);
    MxContentManager *content = mx_content_create(&(MxContentDesc){.device = device});
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    bool ok = batch && mx_content_add_file(content, "Shaders/Fade.fx", mx_bytes(FADE, sizeof FADE - 1)) &&
              draw(device, content, batch);
    if (!ok) fprintf(stderr, "%s\n", mx_error());
    mx_sprite_batch_destroy(batch);
    mx_content_destroy(content);
    mx_device_destroy(device);
    return ok ? 0 : 1;
}
