// How mx_model_draw shows a glTF file. Each model is a square that fills the picture, seen from +Z.
#include "content/gltf_writer.h"
#include "content/image/image.h"

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF
#define BLACK 0x000000FF

#define SQUARE "'mode':6,'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1"
#define TEXTURES "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'map.png'}],'samplers':[{'magFilter':9728}]"

// Accessors 0 and 1; 2 and 3 are for a skin of one joint.
static void begin_square(void) {
    begin_gltf();
    ADD_FLOATS(3, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
    ADD_FLOATS(2, 0, 1, 1, 1, 1, 0, 0, 0);
    add_accessor("'type':'VEC4','componentType':5121,'count':4");
    ADD_FLOATS(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

// `attributes` are further ones, each after a comma.
static MxModel *load_square(const char *attributes, const char *material, const char *rest) {
    return load_gltf(test_format("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" SQUARE
                                 "%s}}]}],'materials':[{%s}],%s",
                                 attributes, material, rest));
}

static TestPicture draw_posed(const MxModel *model, const MxAnimationPlayer *player, MxMatrix world) {
    MxMatrix view = mx_matrix_create_translation(mx_vec3(0, 0, -5)),
             projection = mx_matrix_create_orthographic(2, 2, 1, 9);
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(player ? mx_animation_player_draw(player, world, view, projection)
                     : mx_model_draw(model, world, view, projection));
    return take_picture();
}

static TestPicture draw(const MxModel *model) {
    return draw_posed(model, NULL, MX_MATRIX_IDENTITY);
}

// The colours at the middles of four columns, as letters.
static const char *columns(TestPicture picture) {
    char letters[5] = "";
    for (int i = 0; i < 4; i++) {
        uint32_t pixel = test_pixel(picture, WIDTH * (2 * i + 1) / 8, HEIGHT / 4);
        letters[i] = pixel == RED ? 'R' : pixel == GREEN ? 'G' : pixel == BLUE ? 'B' : pixel == BLACK ? '.' : '?';
    }
    return test_format("%s", letters);
}

static void samplers_transforms_and_the_second_set_are_followed(void **state) {
    const char *const cases[][3] = {
        {"'scale':[2,1]", "", "RGRG"},
        {"'scale':[2,1]", ",'wrapS':33071", "RGGG"},
        {"'scale':[2,1]", ",'wrapS':33648", "RGGR"},
        {"'offset':[0.25,0]", "", "RGGR"},
        {"'rotation':1.5707963", "", "RRRR"},
        {"'rotation':-1.5707963", "", "GGGG"},
        {"'texCoord':1", "", "GGRR"},
    };
    begin_square();
    ADD_FLOATS(2, 1, 1, 0, 1, 0, 0, 1, 0);
    write_png("map.png", (MxColor[]){MX_COLOR_RED, MX_COLOR_LIME}, 2, 1);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const MxModel *model = load_square(
            ",'TEXCOORD_1':4",
            test_format(
                "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{%s}}}}",
                cases[i][0]),
            test_format(
                "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'map.png'}],'samplers':[{'magFilter':9728%s}]",
                cases[i][1]));
        assert_string_equal(columns(draw(model)), cases[i][2]);
    }
    assert_memory_equal(&(MxSamplerState[]){mx_device_sampler_state(device, 0)}, &MX_SAMPLER_STATE_LINEAR_CLAMP,
                        sizeof(MxSamplerState));
}

static void alpha_is_ignored_cut_or_blended(void **state) {
    const char *const cases[][2] = {
        {"'alphaMode':'OPAQUE'", "RRRR"},
        {"'alphaMode':'MASK'", "...R"},
        {"'alphaMode':'MASK','alphaCutoff':0.25", "..RR"},
        {"'alphaMode':'BLEND'", ".???"},
    };
    begin_square();
    write_png("map.png", (MxColor[]){{255, 0, 0, 0}, {255, 0, 0, 70}, {255, 0, 0, 150}, {255, 0, 0, 255}}, 4, 1);
    mx_device_set_blend_state(device, &MX_BLEND_STATE_ALPHA_BLEND);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const char *material = test_format(
            "%s,'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.8],'baseColorTexture':{'index':0}}", cases[i][0]);
        TestPicture picture = draw(load_square("", material, TEXTURES));
        assert_string_equal(columns(picture), cases[i][1]);
        if (i == 3) assert_int_equal(test_pixel(picture, 100, 20), 0x780000FF);
    }
    mx_device_set_blend_state(device, NULL);
}

static void unlit_and_emissive_surfaces_ignore_the_lights(void **state) {
    begin_square();
    write_png("map.png", (MxColor[]){MX_COLOR_YELLOW, MX_COLOR_BLUE}, 2, 1);
    MxModel *model = load_square(
        "", "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorFactor':[1,0.216,0,1]}",
        TEXTURES);
    mx_model_enable_default_lighting(model);
    assert_int_equal(test_pixel(draw(model), 80, 48), 0xFF8000FF);
    model = load_square(
        "",
        "'emissiveFactor':[0,1,1],'emissiveTexture':{'index':0},'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}",
        TEXTURES);
    assert_string_equal(columns(draw(model)), "GGBB");
    mx_model_enable_default_lighting(model);
    assert_string_equal(columns(draw(model)), "GGBB");
    model = load_square(
        "",
        "'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0},'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}",
        "'textures':[{'source':0}],'images':[{'uri':'lost.png'}]");
    assert_string_equal(columns(draw(model)), "....");
    assert_contains(test_log(), "lost.png");
}

static void each_side_is_lit_by_what_it_faces(void **state) {
    begin_square();
    const char *const nodes[] = {"", ",'rotation':[0,1,0,0]", ",'scale':[-1,1,1]", ",'scale':[1,1,-1]"};
    for (int i = 0; i < 2 * MX_COUNT_OF(nodes); i++) {
        const MxModel *model = load_gltf(test_format("'nodes':[{'mesh':0%s}],'meshes':[{'primitives':[{" SQUARE
                                                     "}}]}],'materials':[{'doubleSided':true}]",
                                                     nodes[i / 2]));
        MxEffect effect = model->meshes[0].parts[0].effect;
        mx_effect_set_lighting_enabled(effect, true);
        mx_effect_set_prefer_per_pixel_lighting(effect, i % 2);
        mx_effect_set_directional_light(effect, 0, (MxDirectionalLight){true, MX_VEC3_FORWARD, {0, 1, 0}});
        mx_effect_set_directional_light(effect, 1, (MxDirectionalLight){true, MX_VEC3_BACKWARD, {1, 0, 0}});
        assert_string_equal(columns(draw(model)), "GGGG");
    }
}

static void translucent_parts_are_drawn_from_the_back(void **state) {
    begin_square();
    const MxModel *model =
        load_gltf("'nodes':[{'mesh':0,'translation':[0,0,1]},{'mesh':1}],'meshes':[{'primitives':[{" SQUARE "}}]},"
                  "{'primitives':[{'mode':6,'material':1,'attributes':{'POSITION':0}}]}],"
                  "'materials':[{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0.2]}},"
                  "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1]}}]");
    assert_int_equal(test_pixel(draw(model), 80, 48), 0x3300CCFF);
}

static void instances_morphs_and_lines_are_drawn(void **state) {
    begin_square();
    ADD_FLOATS(3, 0.25f, 1, 1, -0.25f, 1, 1);
    ADD_FLOATS(3, -0.75f, 0, 0, 0.25f, 0, 0);
    ADD_FLOATS(3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0);
    ADD_FLOATS(3, -1, 0.5f, 0, 1, 0.5f, 0);
#define BLUE_PAINT "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1]}}]"
    MxModel *model = load_gltf(
        "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':4,'TRANSLATION':5}}}}],"
        "'meshes':[{'primitives':[{" SQUARE "}}]}]," BLUE_PAINT);
    assert_string_equal(columns(draw(model)), "B.B.");
    model = load_gltf("'nodes':[{'mesh':0}],'meshes':[{'weights':[1],'primitives':[{" SQUARE
                      "},'targets':[{'POSITION':6}]}]}]," BLUE_PAINT);
    assert_string_equal(columns(draw(model)), "..BB");
    uint64_t allocations = mx_memory_allocation_count();
    model->morph_weights[0] = 0.5f;
    assert_string_equal(columns(draw(model)), ".BBB");
    assert_true(mx_memory_allocation_count() == allocations);
    model = load_gltf("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':1,'material':0,'attributes':{'POSITION':7}"
                      "}]}]," BLUE_PAINT);
    mx_model_enable_default_lighting(model);
    assert_in_range(test_count_pixels(draw(model), BLUE, 0), WIDTH - 1, WIDTH);
}

// A green square, by its vertices' colours, whose joint the clip moves 1 to the right.
static MxModel *load_skinned_square(void) {
    begin_square();
    ADD_FLOATS(3, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    ADD_FLOATS(1, 0);
    ADD_FLOATS(3, 1, 0, 0);
    return load_gltf("'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}],'materials':[{'extensions':{'KHR_"
                     "materials_unlit':{}}}],"
                     "'meshes':[{'primitives':[{" SQUARE ",'JOINTS_0':2,'WEIGHTS_0':3,'COLOR_0':4}}]}],"
                     "'animations':[{'samplers':[{'input':5,'output':6}],'channels':[{'sampler':0,'target':{'node':1,'"
                     "path':'translation'}}]}]");
}

static MxEffect red_effect(const char *declarations, const char *position) {
    const char *source =
        test_format("uniform mat4 WorldViewProjection;\n"
                    "#ifdef VERTEX_SHADER\nin vec4 Position;\n%s\n"
                    "void main() { gl_Position = WorldViewProjection * %s; }\n#endif\n"
                    "#ifdef PIXEL_SHADER\nout vec4 pixel;\nvoid main() { pixel = vec4(1.0, 0.0, 0.0, 1.0); }\n#endif\n",
                    declarations, position);
    MxEffect effect = mx_effect_create(device, &(MxEffectDesc){.source = source});
    assert_ok(effect.id);
    return effect;
}

static void every_kind_of_effect_shows_the_pose(void **state) {
    MxModel *model = load_skinned_square();
    MxModelMeshPart *part = model->meshes[0].parts;
    MxAnimationPlayer *player = player_at(model, 0, 0);
    MxEffect own = part->effect, basic = mx_basic_effect_create(device);
    mx_effect_set_diffuse_color(basic, MX_VEC3_UNIT_X);
    const MxEffect effects[] = {
        basic, red_effect("", "Position"),
        red_effect("in vec4 BlendIndices;\nuniform mat4 Bones[72];", "Bones[int(BlendIndices.x)] * Position")};
    for (int i = 0; i < MX_COUNT_OF(effects); i++) {
        part->effect = effects[i];
        assert_string_equal(columns(draw_posed(model, player, MX_MATRIX_IDENTITY)), "..RR");
        mx_effect_destroy(effects[i]);
    }
    part->effect = own;
    assert_string_equal(columns(draw_posed(model, player, MX_MATRIX_IDENTITY)), "..GG");
    assert_string_equal(columns(draw(model)), "GGGG");
    mx_animation_player_destroy(player);
}

static void webp_textures_are_decoded_or_refused_by_name(void **state) {
    begin_square();
    // Two lossless pixels, red and green.
    save_gltf("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" SQUARE
              "}}]}],'extensionsRequired':['EXT_texture_webp'],"
              "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'samplers':[{'magFilter':9728}],"
              "'textures':[{'sampler':0,'extensions':{'EXT_texture_webp':{'source':0}}}],"
              "'images':[{'uri':'data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBEAAAAvAQAAAA+w//Mf8x8VMqL/AQA='}]");
    const MxModel *model = mx_content_load_model(content, "model");
    if (MXI_HAS_WEBP) {
        assert_ok(model);
        assert_string_equal(columns(draw(model)), "RRGG");
    } else {
        assert_error_contains("EXT_texture_webp, and Manx was built without libwebp");
    }
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(samplers_transforms_and_the_second_set_are_followed),
               cmocka_unit_test(alpha_is_ignored_cut_or_blended),
               cmocka_unit_test(unlit_and_emissive_surfaces_ignore_the_lights),
               cmocka_unit_test(each_side_is_lit_by_what_it_faces),
               cmocka_unit_test(translucent_parts_are_drawn_from_the_back),
               cmocka_unit_test(instances_morphs_and_lines_are_drawn),
               cmocka_unit_test(every_kind_of_effect_shows_the_pose),
               cmocka_unit_test(webp_textures_are_decoded_or_refused_by_name))
