#include "frame.h"

#include <string.h>

enum {
    CUBE_FACES = 6
};

// A texture from one list of colours for each face.
static MxTexture create_texture(Frame *frame, MxTextureDesc desc, const json_t *const *faces, size_t face_count) {
    size_t count = json_array_size(faces[0]);
    for (size_t face = 0; face < face_count; face++)
        if ((int64_t)json_array_size(faces[face]) != (int64_t)desc.width * desc.height)
            frame_fail(frame, "pixels", "must have a colour for each pixel");
    MxColor *pixels = frame->failed ? NULL : mx_alloc(count * face_count, sizeof *pixels);
    for (size_t i = 0; pixels && i < count * face_count; i++)
        pixels[i] = to_color(frame, json_array_get(faces[i / count], i % count), "pixels");
    desc.pixels = pixels;
    MxTexture texture = frame_check(frame, pixels) ? mx_texture_create(frame->device, &desc) : MX_NO_TEXTURE;
    mx_free(pixels);
    return texture;
}

static MxTexture load_texture(Frame *frame, const json_t *object) {
    if (is_given(object, "file")) return mx_content_load_texture(frame->content, read_string(frame, object, "file"));
    MxTextureDesc desc = {.width = read_int(frame, object, "width"), .height = read_int(frame, object, "height")};
    const json_t *pixels = read_array(frame, object, "pixels");
    return create_texture(frame, desc, &pixels, 1);
}

static MxTexture load_cube(Frame *frame, const json_t *object) {
    int size = read_int(frame, object, "size");
    const json_t *faces[CUBE_FACES];
    for (size_t i = 0; i < CUBE_FACES; i++) faces[i] = json_array_get(read_array(frame, object, "faces"), i);
    return create_texture(frame, (MxTextureDesc){.kind = MX_TEXTURE_KIND_CUBE, .width = size, .height = size}, faces,
                          CUBE_FACES);
}

static MxTexture load_target(Frame *frame, const json_t *object) {
    MxRenderTargetDesc desc = {.width = read_int(frame, object, "width"), .height = read_int(frame, object, "height")};
    return frame->failed ? MX_NO_TEXTURE : mx_render_target_create(frame->device, &desc);
}

static void load_resource(Frame *frame, const json_t *object, Resource *resource) {
    static MxTexture (*const LOADERS[])(Frame *, const json_t *) = {load_texture, load_cube, load_target};
    int type = read_choice(frame, object, "type", "Texture2D|TextureCube|RenderTarget2D|SpriteFont");
    if (frame->failed) return;
    if (type < MX_COUNT_OF(LOADERS))
        resource->texture = LOADERS[type](frame, object);
    else
        resource->font = mx_content_load_sprite_font(frame->content, read_string(frame, object, "file"));
    frame_check(frame, mx_texture_is_valid(resource->texture) || mx_sprite_font_is_valid(resource->font));
}

void load_resources(Frame *frame, json_t *resources) {
    frame->resources = mx_alloc(json_object_size(resources), sizeof *frame->resources);
    if (!frame_check(frame, frame->resources)) return;
    for (void *item = json_object_iter(resources); item && !frame->failed;
         item = json_object_iter_next(resources, item)) {
        Resource *resource = &frame->resources[frame->resource_count++];
        resource->name = json_object_iter_key(item);
        load_resource(frame, json_object_iter_value(item), resource);
        if (frame->failed) mx_error_set("resource \"%s\": %s", resource->name, mx_error());
    }
}

Resource read_resource(Frame *frame, const json_t *object, const char *key) {
    if (!is_given(object, key)) return (Resource){0};
    const char *name = read_string(frame, object, key);
    for (int i = 0; i < frame->resource_count; i++)
        if (strcmp(frame->resources[i].name, name) == 0) return frame->resources[i];
    frame_fail(frame, key, "does not name a resource");
    return (Resource){0};
}
