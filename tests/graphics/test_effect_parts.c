// An effect's includes and uniform blocks, and one that is described with no GLSL file.
#include "canvas.h"

#include <manx/content.h>

#include <string.h>

static const char *const FILES[][2] = {
    {"lib/tint.glsl", "\xEF\xBB\xBF#pragma once\r\n#include \"..\\gain.glsl\" // beside the effect\r\n"
                      "#include \"tint.glsl\"\r\nvec4 tint() { return vec4(Gain, 0, 0, 1); }"},
    {"gain.glsl", "#ifndef GAIN\n#define GAIN\nuniform float Gain = 0.2;\n#endif\n"},
    {"lib/broken.glsl", "#pragma once\n#include \"../gain.glsl\"\nfloat f() { return missing; }\n"},
    {"lib/lost.glsl", "\n#include \"absent.glsl\""},
};

static bool read_listed_file(const char *path, MxBytes *text, void *user) {
    for (int i = 0; i < MX_COUNT_OF(FILES); i++) {
        *text = mx_bytes(FILES[i][1], strlen(FILES[i][1]));
        if (strcmp(path, FILES[i][0]) == 0) return true;
    }
    return mx_error_set("there is no %s", path);
}

static MxEffect create_including(const char *source) {
    return mx_effect_create(device, &(MxEffectDesc){source, "fx/main.glsl", read_listed_file});
}

static const char INCLUDING[] = "#ifdef VERTEX_SHADER\n#include \"lib/tint.glsl\"\n#endif\n" PLAIN_VERTEX_SHADER
                                "  # include \"lib/tint.glsl\"\n#include \"./lib/tint.glsl\"\n"
                                "out vec4 o; void main() { o = tint(); }\n#endif";

static void includes_are_found_beside_their_includer_and_keep_their_lines(void **state) {
    assert_int_equal(result_of(create_including(INCLUDING)), 0x330000FF);
    const char *cases[][2] = {
        {"\n#include \"lib/broken.glsl\"\nvoid main() {}", "fx/lib/broken.glsl:3: "},
        {"#include \"lib/tint.glsl\"\n\nvoid main() { missing; }", "fx/main.glsl:3: "},
        {"#include \"lib/lost.glsl\"",
         "fx/lib/lost.glsl:2: cannot include \"absent.glsl\": there is no lib/absent.glsl"},
        {"#include <gain.glsl>", "fx/main.glsl:1: expected #include \"FILE\""},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) assert_refused(create_including(cases[i][0]).id, cases[i][1]);
    assert_refused(mx_effect_create(device, &(MxEffectDesc){INCLUDING}).id, "effect:2: cannot include");
}

static void a_failed_allocation_leaves_no_effect_behind(void **state) {
    mx_effect_destroy(create_including(INCLUDING));
    int64_t live = mx_memory_live_count();
    MxEffect effect = {0};
    for (int successes = 0; !effect.id; successes++) {
        assert_int_equal(mx_memory_live_count(), live);
        mx_memory_fail_after(successes);
        effect = create_including(INCLUDING);
        mx_memory_fail_after(-1);
    }
    assert_int_equal(result_of(effect), 0x330000FF);
}

static void the_content_manager_reads_includes_and_reloads_them(void **state) {
    test_write_text("fx/main.glsl", INCLUDING);
    for (int i = 0; i < 2; i++) test_write_text(test_format("fx/%s", FILES[i][0]), FILES[i][1]);
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){.device = device, .root_directory = test_temp_path("")});
    MxEffect effect = mx_content_load_effect(content, "fx/main");
    assert_int_equal(result_of(effect), 0x330000FF);
    test_write_text("fx/gain.glsl", "uniform float Gain = 0.4;");
    mx_content_reload_changed(content);
    assert_int_equal(result_of(effect), 0x660000FF);
    mx_content_destroy(content);
}

static void uniform_buffers_feed_blocks_and_are_shared(void **state) {
    struct {
        MxVec4 colors[2];
        float gain;
    } lights = {{{0}, {1, 0.5f, 0, 1}}, 0.4f};
    MxUniformBuffer buffer = mx_uniform_buffer_create(device, &(MxUniformBufferDesc){sizeof lights, &lights});
    MxUniformBuffer extra = mx_uniform_buffer_create(device, &(MxUniformBufferDesc){.size = sizeof(float)});
    MxEffect first = filler("uniform Lights { vec4 Colors[2]; float Gain; };", "Colors[1] * Gain * 2");
    MxEffect second = filler("uniform Extra { float blue; } extra; uniform float Plain = 1;"
                             "layout(std140) uniform Lights { vec4 colors[2]; float gain; } lights;",
                             "vec4(lights.gain, 0, extra.blue / 2, Plain)");
    assert_int_equal(mx_effect_parameter(first, 0).parameter_type, MX_EFFECT_PARAMETER_TYPE_UNIFORM_BLOCK);
    assert_refused(mx_effect_apply(first) && draw_quad(0), "the uniform block \"Lights\" has not been given a buffer");
    assert_ok(mx_effect_parameter_set_uniform_buffer(first, "Lights", extra));
    assert_refused(mx_effect_apply(first) && draw_quad(0), "takes 48 bytes, and its buffer has 4");
    assert_ok(mx_effect_parameter_set_uniform_buffer(first, "Lights", buffer) &&
              mx_effect_parameter_set_uniform_buffer(second, "Lights", buffer) &&
              mx_effect_parameter_set_uniform_buffer(second, "Extra", extra));
    assert_int_equal(result_of(first), 0xCC6600CC);
    assert_int_equal(result_of(mx_effect_clone(second)), 0x660000FF);
    assert_ok(mx_uniform_buffer_set_data(extra, 0, &(float){2}, sizeof(float), MX_SET_DATA_OPTIONS_DISCARD) &&
              mx_uniform_buffer_set_data(buffer, 2 * sizeof(MxVec4), &(float){0.2f}, sizeof(float), 0) && draw_quad(0));
    assert_pixel(3, 3, 0x3300FFFF);
    assert_int_equal(result_of(first), 0x66330066);

    assert_int_equal(mx_effect_parameter_get_uniform_buffer(first, "Lights").id, buffer.id);
    assert_int_equal(mx_uniform_buffer_size(buffer), sizeof lights);
    assert_refused(mx_uniform_buffer_set_data(buffer, 33, &lights, 4, 0), "must fit");
    assert_refused(mx_effect_parameter_set_uniform_buffer(second, "Plain", buffer), "does not fit");
    assert_refused(mx_effect_parameter_set_float(second, "Extra", 1), "does not fit");
    assert_refused(mx_uniform_buffer_create(device, &(MxUniformBufferDesc){.size = 16385}).id, "1 to 16384 bytes");
    mx_uniform_buffer_destroy(buffer);
    assert_false(mx_uniform_buffer_is_valid(buffer));
    assert_refused(draw_quad(0), "uniform buffer has been destroyed");
}

CANVAS_MAIN(CANVAS_TEST(includes_are_found_beside_their_includer_and_keep_their_lines),
            CANVAS_TEST(a_failed_allocation_leaves_no_effect_behind),
            CANVAS_TEST(the_content_manager_reads_includes_and_reloads_them),
            CANVAS_TEST(uniform_buffers_feed_blocks_and_are_shared))
