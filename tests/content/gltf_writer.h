// Writes small glTF files: add arrays, which become accessors 0, 1 and so on, and then save the rest of the JSON.
#ifndef MANX_TESTS_CONTENT_GLTF_WRITER_H
#define MANX_TESTS_CONTENT_GLTF_WRITER_H

#include <manx/content/model_asset.h>
#include <manx/graphics/animation_player.h>
#include <manx/graphics/model_geometry.h>

#include "content/builder.h"
#include "content/screen.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_FLOAT = 5126,
};

static struct {
    Builder buffer;
    const char *views, *accessors;
    int view_count;
} gltf;

static inline void begin_gltf(void) {
    mx_content_unload(content);
    gltf.buffer.size = 0;
    gltf.views = gltf.accessors = "";
    gltf.view_count = 0;
}

// `more` is further members, each after a comma.
static inline int add_view(const void *data, size_t size, const char *more) {
    gltf.views = test_format("%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", gltf.views, *gltf.views ? "," : "",
                             gltf.buffer.size, size, more);
    put_bytes(&gltf.buffer, data, size);
    while (gltf.buffer.size % 4 != 0) PUT8(&gltf.buffer, 0);
    return gltf.view_count++;
}

static inline void add_accessor(const char *members) {
    gltf.accessors = test_format("%s%s{%s}", gltf.accessors, *gltf.accessors ? "," : "", members);
}

static inline void add_array(int width, int component, const void *data, size_t size, const char *more) {
    size_t component_size = component == GLTF_FLOAT ? 4 : component >= GLTF_SHORT ? 2 : 1;
    const char *type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : test_format("VEC%d", width);
    add_accessor(test_format("'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s", add_view(data, size, ""),
                             type, component, size / component_size / (size_t)width, more));
}

#define ADD_ARRAY(type, component, more, width, ...) \
    add_array(width, component, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}), more)
#define ADD_FLOATS(width, ...) ADD_ARRAY(float, GLTF_FLOAT, "", width, __VA_ARGS__)
#define ADD_BYTES(width, ...) ADD_ARRAY(uint8_t, GLTF_UNSIGNED_BYTE, "", width, __VA_ARGS__)

// The JSON, with single quotes made double. `buffer` is the members of the one buffer, each before a comma.
static inline const char *gltf_json(const char *buffer, const char *body) {
    char *text = (char *)test_format(
        "{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],'bufferViews':[%s],'accessors':[%s],%s}", buffer,
        gltf.buffer.size, gltf.views, gltf.accessors, body);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) *quote = '"';
    return text;
}

// As the asset "model".
static inline void save_gltf(const char *body) {
    write_asset("model data.bin", built(&gltf.buffer));
    test_write_text("assets/model.gltf", gltf_json("'uri':'model%20data.bin',", body));
}

static inline MxModel *load_gltf(const char *body) {
    mx_content_unload(content);
    save_gltf(body);
    MxModel *model = mx_content_load_model(content, "model");
    assert_ok(model);
    return model;
}

static inline MxAnimationPlayer *player_at(const MxModel *model, int clip, float time) {
    MxAnimationPlayer *player = mx_animation_player_create(model);
    assert_ok(player && mx_animation_player_play(player, &model->clips[clip], false, 0));
    mx_animation_player_set_time(player, time);
    return player;
}

#define assert_vec3(got, ...) assert_near(mx_vec3_distance(got, (MxVec3){__VA_ARGS__}), 0, 1e-4)

#endif
