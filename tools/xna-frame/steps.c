#include "frame.h"

#include <string.h>

enum {
    MAX_REPEATS = 10000000
};

static const MxBlendState *read_blend(Frame *frame, const json_t *step) {
    const MxBlendState *presets[] = {&MX_BLEND_STATE_OPAQUE, &MX_BLEND_STATE_ALPHA_BLEND, &MX_BLEND_STATE_ADDITIVE,
                                     &MX_BLEND_STATE_NON_PREMULTIPLIED};
    return presets[read_choice(frame, step, "blendState", "Opaque|AlphaBlend|Additive|NonPremultiplied")];
}

static const MxDepthStencilState *read_depth_stencil(Frame *frame, const json_t *step) {
    const MxDepthStencilState *presets[] = {&MX_DEPTH_STENCIL_STATE_NONE, &MX_DEPTH_STENCIL_STATE_DEFAULT,
                                            &MX_DEPTH_STENCIL_STATE_DEPTH_READ};
    return presets[read_choice(frame, step, "depthStencilState", "None|Default|DepthRead")];
}

static MxRasterizerState read_rasterizer(Frame *frame, const json_t *step) {
    const json_t *object = json_object_get(step, "rasterizerState");
    MxRasterizerState state = MX_RASTERIZER_STATE_CULL_NONE;
    state.cull_mode =
        (MxCullMode)read_choice(frame, object, "CullMode", "None|CullClockwiseFace|CullCounterClockwiseFace");
    state.scissor_test_enable = read_bool(frame, object, "ScissorTestEnable");
    return state;
}

static MxSamplerState to_sampler(Frame *frame, const json_t *object) {
    MxSamplerState state = MX_SAMPLER_STATE_LINEAR_WRAP;
    state.filter = (MxTextureFilter)read_choice(frame, object, "Filter", "Linear|Point|Anisotropic");
    state.address_u = (MxTextureAddressMode)read_choice(frame, object, "AddressU", "Wrap|Clamp|Mirror");
    state.address_v = (MxTextureAddressMode)read_choice(frame, object, "AddressV", "Wrap|Clamp|Mirror");
    return state;
}

static bool clear(Frame *frame, const json_t *step) {
    mx_device_clear(frame->device, read_color(frame, step, "color"));
    return true;
}

static bool set_viewport(Frame *frame, const json_t *step) {
    MxRect bounds = read_rect(frame, step, "rectangle");
    return !frame->failed && mx_device_set_viewport(frame->device, mx_viewport_from_rect(bounds));
}

static bool set_scissor(Frame *frame, const json_t *step) {
    return mx_device_set_scissor_rectangle(frame->device, read_rect(frame, step, "rectangle"));
}

static bool set_rasterizer(Frame *frame, const json_t *step) {
    MxRasterizerState state = read_rasterizer(frame, step);
    return mx_device_set_rasterizer_state(frame->device, &state);
}

static bool set_target(Frame *frame, const json_t *step) {
    return mx_device_set_render_target(frame->device, read_resource(frame, step, "renderTarget").texture);
}

static bool begin(Frame *frame, const json_t *step) {
    MxSamplerState sampler = to_sampler(frame, json_object_get(step, "samplerState"));
    MxRasterizerState rasterizer = read_rasterizer(frame, step);
    MxMatrix transform = read_matrix(frame, step, "transformMatrix");
    MxSpriteBatchDesc desc = {
        .sort_mode = (MxSpriteSortMode)read_choice(frame, step, "sortMode",
                                                   "Deferred|Immediate|Texture|BackToFront|FrontToBack"),
        .blend_state = read_blend(frame, step),
        .sampler_state = &sampler,
        .depth_stencil_state = read_depth_stencil(frame, step),
        .rasterizer_state = &rasterizer,
        .transform_matrix = &transform,
    };
    return !frame->failed && mx_sprite_batch_begin(frame->batch, &desc);
}

// What Draw and DrawString have in common.
typedef struct Pose {
    MxColor color;
    float rotation, depth;
    MxVec2 origin;
    unsigned effects;
} Pose;

static Pose read_pose(Frame *frame, const json_t *step) {
    return (Pose){read_color(frame, step, "color"), read_float(frame, step, "rotation"),
                  read_float(frame, step, "layerDepth"), read_vec2(frame, step, "origin"),
                  (unsigned)read_choice(frame, step, "effects",
                                        "None|FlipHorizontally|FlipVertically|FlipHorizontally, FlipVertically")};
}

static bool draw(Frame *frame, const json_t *step) {
    MxTexture texture = read_resource(frame, step, "texture").texture;
    Pose pose = read_pose(frame, step);
    MxRect source =
        is_given(step, "sourceRectangle") ? read_rect(frame, step, "sourceRectangle") : mx_texture_bounds(texture);
    bool to_rectangle = is_given(step, "destinationRectangle");
    MxRect rectangle = to_rectangle ? read_rect(frame, step, "destinationRectangle") : MX_RECT_EMPTY;
    MxVec2 position =
        to_rectangle ? mx_vec2((float)rectangle.x, (float)rectangle.y) : read_vec2(frame, step, "position");
    MxVec2 scale = to_rectangle ? MX_VEC2_ONE : read_vec2(frame, step, "scale");
    const json_t *repeat = is_given(step, "repeat") ? json_object_get(step, "repeat") : NULL;
    MxVec2 count = repeat ? read_vec2(frame, repeat, "count") : MX_VEC2_ONE,
           stride = repeat ? read_vec2(frame, repeat, "step") : MX_VEC2_ZERO;
    if (count.x < 1 || count.y < 1 || count.x * count.y > MAX_REPEATS ||
        mx_vec2_length(mx_vec2_multiply(count, stride)) > MAX_REPEATS)
        return frame_fail(frame, "repeat", "must make 1 to 10,000,000 sprites, within as many pixels");
    if (!mx_texture_is_valid(texture)) return frame_fail(frame, "texture", "must name a texture");
    for (int i = 0; i < (int)count.x; i++) {
        for (int j = 0; j < (int)count.y; j++) {
            MxVec2 at = mx_vec2_add(position, mx_vec2((float)i * stride.x, (float)j * stride.y));
            if (to_rectangle)
                mx_sprite_batch_draw_rect_transformed(
                    frame->batch, texture, mx_rect((int)at.x, (int)at.y, rectangle.width, rectangle.height), &source,
                    pose.color, pose.rotation, pose.origin, pose.effects, pose.depth);
            else
                mx_sprite_batch_draw_transformed(frame->batch, texture, at, &source, pose.color, pose.rotation,
                                                 pose.origin, scale, pose.effects, pose.depth);
        }
    }
    return true;
}

static bool draw_string(Frame *frame, const json_t *step) {
    MxSpriteFont font = read_resource(frame, step, "spriteFont").font;
    const char *text = read_string(frame, step, "text");
    MxVec2 position = read_vec2(frame, step, "position"), scale = read_vec2(frame, step, "scale");
    Pose pose = read_pose(frame, step);
    if (frame->failed || !mx_sprite_font_is_valid(font)) return frame_fail(frame, "spriteFont", "must name a font");
    mx_sprite_batch_draw_string_transformed(frame->batch, font, text, position, pose.color, pose.rotation, pose.origin,
                                            scale, pose.effects, pose.depth);
    return true;
}

static bool end(Frame *frame, const json_t *step) {
    return mx_sprite_batch_end(frame->batch);
}

static MxVertexDeclaration read_declaration(Frame *frame, const json_t *step) {
    MxVertexDeclaration declaration = {0};
    const json_t *elements = read_array(frame, step, "vertexElements");
    for (size_t i = 0; i < json_array_size(elements) && !frame->failed; i++) {
        const json_t *element = json_array_get(elements, i);
        int format = read_choice(frame, element, "format", "Single|Vector2|Vector3|Vector4|Color|Byte4");
        int usage = read_choice(frame, element, "usage",
                                "Position|Color|TextureCoordinate|Normal|Binormal|Tangent|BlendIndices|BlendWeight");
        frame_check(frame,
                    mx_vertex_declaration_add(&declaration, (MxVertexElementFormat)format, (MxVertexElementUsage)usage,
                                              read_int(frame, element, "usageIndex")));
    }
    return declaration;
}

static void pack_vertex(Frame *frame, const json_t *vertex, const MxVertexDeclaration *declaration, uint8_t *bytes) {
    float numbers[4 * MX_MAX_VERTEX_ELEMENTS] = {0};
    size_t count = 0;
    for (int i = 0; i < declaration->element_count; i++)
        count += (size_t)mx_clamp_int((int)declaration->elements[i].format + 1, 1, 4);
    to_floats(frame, vertex, "vertices", numbers, count);
    const float *next = numbers;
    for (const MxVertexElement *element = declaration->elements;
         element < declaration->elements + declaration->element_count; element++) {
        size_t size = (size_t)mx_vertex_element_format_size(element->format);
        if (element->format >= MX_VERTEX_ELEMENT_FORMAT_COLOR) {
            for (size_t i = 0; i < size; i++) bytes[(size_t)element->offset + i] = (uint8_t)mx_clamp(*next++, 0, 255);
        } else {
            memcpy(bytes + element->offset, next, size);
            next += size / sizeof *next;
        }
    }
}

static bool set_states(Frame *frame, const json_t *step) {
    const json_t *samplers = read_array(frame, step, "samplerStates");
    for (size_t slot = 0; slot < json_array_size(samplers); slot++) {
        MxSamplerState sampler = to_sampler(frame, json_array_get(samplers, slot));
        if (!mx_device_set_sampler_state(frame->device, (int)slot, &sampler)) return false;
    }
    return mx_device_set_blend_state(frame->device, read_blend(frame, step)) &&
           mx_device_set_depth_stencil_state(frame->device, read_depth_stencil(frame, step)) &&
           set_rasterizer(frame, step);
}

static bool draw_user_primitives(Frame *frame, const json_t *step) {
    MxPrimitiveType type =
        (MxPrimitiveType)read_choice(frame, step, "primitiveType", "TriangleList|TriangleStrip|LineList|LineStrip");
    int count = read_int(frame, step, "primitiveCount");
    const int needed[] = {3 * count, count + 2, 2 * count, count + 1};
    MxVertexDeclaration declaration = read_declaration(frame, step);
    const json_t *list = read_array(frame, step, "vertices");
    if (needed[type] > (int64_t)json_array_size(list))
        return frame_fail(frame, "vertices", "are too few for the primitives");
    size_t stride = (size_t)declaration.vertex_stride;
    uint8_t *vertices = mx_alloc(json_array_size(list), stride);
    if (!vertices) return false;
    for (size_t i = 0; i < json_array_size(list); i++)
        pack_vertex(frame, json_array_get(list, i), &declaration, vertices + i * stride);
    MxEffect effect = read_effect(frame, json_object_get(step, "effect"));
    bool drawn = set_states(frame, step) && !frame->failed && mx_effect_apply(effect) &&
                 mx_device_draw_user_primitives(frame->device, type, vertices, count, &declaration);
    mx_effect_destroy(effect);
    mx_free(vertices);
    return drawn;
}

void run_step(Frame *frame, const json_t *step) {
    static bool (*const CALLS[])(Frame *, const json_t *) = {
        clear, set_viewport, set_scissor, set_rasterizer,      set_target, begin,
        draw,  draw_string,  end,         draw_user_primitives};
    int call = read_choice(
        frame, step, "call",
        "Clear|Viewport|ScissorRectangle|RasterizerState|SetRenderTarget|Begin|Draw|DrawString|End|DrawUserPrimitives");
    if (!frame->failed) frame_check(frame, CALLS[call](frame, step));
}
