#include <manx/content/image_edit.h>
#include <manx/sprites.h>

#include "ase_writer.h"
#include "content/damage.h"

#define RED mx_color(255, 0, 0, 255)
#define GREEN mx_color(0, 255, 0, 255)
#define BLUE mx_color(0, 0, 255, 255)
#define CLEAR mx_color(0, 0, 0, 0)

static MxSpriteSheet *sheet;

static int release(void **state) {
    mx_sprite_sheet_destroy(sheet);
    sheet = NULL;
    return 0;
}

static void decode_with(MxBytes file, const MxSpriteSheetOptions *options) {
    release(NULL);
    assert_ok(sheet = mx_sprite_sheet_decode(file, "art/hero.json", options));
}

static void decode(MxBytes file) {
    decode_with(file, NULL);
}

// With ' for ".
static MxBytes json(const char *text) {
    char *copy = (char *)test_format("%s", text);
    for (char *c = copy; *c; c++) *c = *c == '\'' ? '"' : *c;
    return mx_bytes(copy, strlen(copy));
}

static void assert_refused(MxBytes file, const char *cause) {
    assert_null(mx_sprite_sheet_decode(file, "bad", NULL));
    assert_error_contains("bad:");
    assert_error_contains(cause);
}

static uint32_t pixel(int index, int x, int y) {
    const MxSpriteFrame *frame = &sheet->frames[index];
    MxPoint at = {frame->source.x + x - frame->offset.x, frame->source.y + y - frame->offset.y};
    if (!mx_rect_contains_point(frame->source, at)) return 0;
    const MxImage *page = mx_sprite_sheet_page_image(sheet, frame->page);
    return mx_color_packed_value(((const MxColor *)page->pixels)[at.y * page->width + at.x]);
}

#define assert_pixel(frame, x, color) assert_int_equal(pixel(frame, x, 0), mx_color_packed_value(color))

static const char *frames_of(const char *name) {
    const MxSpriteClip *clip = mx_sprite_sheet_find_clip(sheet, name);
    assert_ok(clip);
    const char *text = "";
    for (int i = 0; i < clip->frame_count; i++) text = test_format("%s%d", text, clip->frames[i]);
    return test_format("%s%s", text, clip->once ? "." : "");
}

// Three frames of 100, 200 and 50 ms; the last is linked to the first.
static MxBytes tagged_file(void) {
    begin_ase(4, 2, 32, 1);
    put_layer("ink", VISIBLE, IMAGE, 0, 0, 255);
    put_tag("Back", 0, 2, 1, 0), put_user_text("loud");
    put_tag("bounce", 0, 2, 2, 0), put_tag("thrice", 0, 2, 3, 3), put_tag("twice", 1, 9, 0, 2);
    begin_chunk(0x2022);
    PUT32(&ase, 2, 3, 0), put_name("hit"), PUT32(&ase, 0, 1, 0, 3, 2, 1, 0, 1, 1, 2, 1), PUT32(&ase, 2), put_zeros(40);
    put_user_text("sharp");
    put_dot(0, 1, RED, 0);
    begin_frame(200), put_dot(0, 2, GREEN, 0);
    begin_frame(50), begin_cel(0, 1, 1, 0), PUT16(&ase, 0);
    return ase_bytes();
}

static void aseprite_tags_become_clips_and_slices_move(void **state) {
    decode(tagged_file());
    assert_pixel(0, 1, RED), assert_pixel(1, 2, GREEN), assert_pixel(1, 1, CLEAR), assert_pixel(2, 1, RED);
    assert_true(mx_rect_equals(sheet->frames[0].source, sheet->frames[2].source));
    assert_string_equal(frames_of("back"), "210");
    assert_string_equal(frames_of("bounce"), "0121");
    assert_string_equal(frames_of("thrice"), "2101210.");
    assert_string_equal(frames_of("twice"), "1212.");
    assert_string_equal(frames_of(""), "012");
    assert_string_equal(sheet->clips[0].text, "loud");
    assert_near(mx_sprite_clip_duration(&sheet->clips[1]), 0.55, 1e-6);
    const MxSpriteSlice *hit = mx_sprite_sheet_slice_at(sheet, "hit", 1);
    assert_true(mx_rect_equals(hit->bounds, mx_rect(1, 0, 3, 2)) && mx_rect_equals(hit->center, mx_rect(1, 0, 1, 1)));
    assert_string_equal(hit->text, "sharp");
    assert_null(mx_sprite_sheet_slice_at(sheet, "hit", 2));
    assert_true(sheet->origin.x == 3 && sheet->origin.y == 1);
    assert_string_equal(test_log(), "");
}

static void an_animator_keeps_to_each_frames_duration(void **state) {
    decode(tagged_file());
    MxSpriteAnimator animator = {.sheet = sheet};
    int shown[3] = {0};
    for (int i = 0; i < 2 * 21; i++) {
        assert_ok(mx_sprite_animator_play_named(&animator, ""));
        shown[mx_sprite_animator_frame(&animator)]++;
        mx_sprite_animator_update(&animator, 1 / 60.0f);
    }
    assert_memory_equal(shown, ((int[]){12, 24, 6}), sizeof shown);
    assert_ok(mx_sprite_animator_play_named(&animator, "twice"));
    mx_sprite_animator_update(&animator, 0.49f);
    assert_false(mx_sprite_animator_is_finished(&animator));
    mx_sprite_animator_update(&animator, 60);
    assert_true(mx_sprite_animator_is_finished(&animator));
    assert_false(mx_sprite_animator_play_named(&animator, "fly"));
    assert_error_contains("no clip called \"fly\"");
    assert_int_equal(mx_sprite_animator_frame(&animator), 2);
}

static MxBytes layered_file(int flags) {
    begin_ase(4, 1, 32, flags);
    put_layer("ground", VISIBLE, IMAGE, 0, 0, 255);
    put_layer("shade", VISIBLE, IMAGE, 0, 1, 255);
    put_layer("secret", HIDDEN, GROUP, 0, 0, 255), put_layer("key", VISIBLE, IMAGE, 1, 0, 255);
    put_layer("faint", VISIBLE, GROUP, 0, 0, 128), put_layer("mist", VISIBLE, IMAGE, 1, 0, 255);
    put_dot(0, 0, mx_color(200, 100, 50, 255), 0), put_dot(1, 0, mx_color(128, 255, 0, 255), 0);
    put_dot(3, 1, GREEN, 0), put_dot(5, 2, BLUE, 0);
    begin_frame(100), put_dot(0, 0, RED, 1), put_dot(1, 0, BLUE, 0);
    return ase_bytes();
}

static void layers_are_flattened_as_aseprite_shows_them(void **state) {
    decode(layered_file(1));
    assert_pixel(0, 0, mx_color(100, 100, 0, 255)), assert_pixel(0, 1, CLEAR), assert_pixel(0, 2, BLUE);
    assert_pixel(1, 0, RED); // its z-index lifts it
    decode(layered_file(3));
    assert_pixel(0, 2, mx_color(0, 0, 255, 128));
    decode_with(layered_file(1), &(MxSpriteSheetOptions){"secret"});
    assert_pixel(0, 0, CLEAR), assert_pixel(0, 1, GREEN);
    assert_null(mx_sprite_sheet_decode(layered_file(1), "hero", &(MxSpriteSheetOptions){"hat"}));
    assert_error_contains("hero: there is no layer called \"hat\"");
}

// The second tile is a red pixel and a transparent one. The map has it as it is, and then mirrored.
static MxBytes indexed_tilemap_file(void) {
    begin_ase(4, 1, 8, 1);
    begin_chunk(0x2019), PUT32(&ase, 2, 0, 1, 0, 0);
    PUT8(&ase, 0, 0, 9, 9, 9, 255, 0, 0, 255, 0, 0, 255);
    begin_chunk(0x2023), PUT32(&ase, 0, 2, 2), PUT16(&ase, 2, 1), put_zeros(16), put_name("");
    size_t size_at = ase.size;
    PUT32(&ase, 0), put_deflated((uint8_t[]){0, 0, 1, 0}, 4), set32(&ase, size_at, (uint32_t)(ase.size - size_at - 4));
    put_layer("map", VISIBLE, TILEMAP, 0, 0, 255);
    begin_cel(0, 0, 3, 0), PUT16(&ase, 2, 1, 8), PUT32(&ase, 0x1F, 0x80, 0x40, 0x20), put_zeros(10);
    put_deflated((uint8_t[]){1, 0x81}, 2);
    return ase_bytes();
}

static void indexed_grey_and_tiled_files_are_read(void **state) {
    decode(indexed_tilemap_file());
    assert_pixel(0, 0, RED), assert_pixel(0, 1, CLEAR), assert_pixel(0, 2, CLEAR), assert_pixel(0, 3, RED);
    begin_ase(1, 1, 16, 1), put_layer("", VISIBLE, IMAGE, 0, 0, 255);
    begin_cel(0, -1, 0, 0), PUT16(&ase, 2, 1), PUT8(&ase, 1, 2, 70, 200), put_user_text("a cel's"), begin_chunk(0x7777);
    decode(ase_bytes());
    assert_pixel(0, 0, mx_color(70, 70, 70, 200));
    assert_contains(test_log(), "only the text of tags and slices");
    assert_contains(test_log(), "chunks of an unknown kind");
}

static Builder gif;

// One pixel, of palette entry 0 (transparent), 1 (red), 2 (green) or 3 (blue).
static void put_gif_frame(int x, int index, int disposal, int hundredths) {
    int codes = 4 | index << 3 | 5 << 6;
    PUT8(&gif, 0x21, 0xF9, 4, disposal << 2 | 1, hundredths, 0, 0, 0);
    PUT8(&gif, 0x2C), PUT16(&gif, x, 0, 1, 1), PUT8(&gif, 0, 2, 2, codes & 255, codes >> 8, 0);
}

static MxBytes gif_file(int repeats) {
    gif.size = 0;
    put_bytes(&gif, "GIF89a", 6), PUT16(&gif, 2, 1), PUT8(&gif, 0x81, 0, 0, 9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255);
    if (repeats >= 0) put_bytes(&gif, "\x21\xFF\x0BNETSCAPE2.0\3\1", 16), PUT16(&gif, repeats), PUT8(&gif, 0);
    put_gif_frame(0, 1, 1, 25), put_gif_frame(0, 2, 3, 0), put_gif_frame(1, 3, 2, 2), put_gif_frame(0, 0, 0, 1);
    PUT8(&gif, 0x3B);
    return built(&gif);
}

static void a_gif_plays_as_in_a_browser(void **state) {
    decode(gif_file(0));
    assert_pixel(0, 0, RED), assert_pixel(1, 0, GREEN), assert_pixel(2, 0, RED), assert_pixel(2, 1, BLUE);
    assert_pixel(3, 0, RED), assert_pixel(3, 1, CLEAR);
    assert_near(mx_sprite_clip_duration(sheet->clips), 0.25 + 0.1 + 0.02 + 0.1, 1e-6);
    assert_string_equal(frames_of(""), "0123");
    decode(gif_file(-1));
    assert_string_equal(frames_of(""), "0123.");
    decode(gif_file(1));
    assert_string_equal(frames_of(""), "01230123.");
}

#define FRAME "'frame':{'x':0,'y':0,'w':2,'h':2}"
static const char ASEPRITE_JSON[] =
    "\xEF\xBB\xBF{'frames':[{'filename':'a 0.aseprite'," FRAME ",'duration':40},\r\n{" FRAME ",'duration':60}],"
    "'meta':{'image':'C:\\\\art\\\\a.png','frameTags':[{'name':'go','from':0,'to':1,'direction':'reverse',"
    "'repeat':'2'}],'slices':[{'name':'s','keys':[{'frame':0,'bounds':{'x':1,'y':0,'w':1,'h':2},"
    "'pivot':{'x':0,'y':2}}]}]}}";
static const char PACKER_JSON[] =
    "{'frames':{'run_10.png':{" FRAME ",'borders':{'left':1,'top':0,'right':0,'bottom':1}},'run_2.png':{"
    "'frame':{'x':4,'y':5,'w':3,'h':7},'rotated':true,'trimmed':true,'spriteSourceSize':{'x':1,'y':2,'w':3,'h':7},"
    "'sourceSize':{'w':10,'h':20},'pivot':{'x':0.5,'y':1}}}}";

static void json_from_each_exporter_is_read(void **state) {
    test_use_decimal_comma();
    decode(json(ASEPRITE_JSON));
    assert_string_equal(frames_of("go"), "1010.");
    assert_near(mx_sprite_clip_duration(sheet->clips), 0.2, 1e-6);
    assert_true(sheet->origin.x == 1 && sheet->origin.y == 2);

    decode(json(PACKER_JSON));
    const MxSpriteFrame *frame = mx_sprite_sheet_find_frame(sheet, "RUN_2.png");
    assert_true(frame->is_rotated && mx_rect_equals(frame->source, mx_rect(4, 5, 7, 3)));
    assert_true(frame->offset.y == 2 && frame->width == 10 && frame->origin.x == 5 && frame->origin.y == 20);
    assert_string_equal(frames_of("run"), "10");
    assert_string_equal(mx_sprite_sheet_page_file(sheet, 0), "hero.png");
    assert_true(mx_rect_equals(mx_sprite_sheet_find_slice(sheet, "run_10")->center, mx_rect(1, 0, 1, 1)));

    decode(json("{'textures':[{'image':'0.png','frames':[{'filename':'a'," FRAME "}]},{'image':'1.png','frames':"
                "[{'filename':'b'," FRAME "}]}],'animations':{'nod':['b','a','b']}}"));
    assert_string_equal(mx_sprite_sheet_page_file(sheet, sheet->frames[1].page), "1.png");
    assert_string_equal(frames_of("nod"), "101");
}

static void packing_keeps_every_pixel_and_spills_onto_more_pages(void **state) {
    enum {
        COUNT = 40
    };
    MxImage images[COUNT];
    const char *names[COUNT];
    MxRandom random = mx_random(1);
    for (int i = 0; i < COUNT; i++) {
        int least = i < 2 ? 1030 : 1, width = mx_random_int(&random, least, least + 60);
        assert_ok(
            mx_image_create(width, mx_random_int(&random, least, least + 60), mx_color(i, 9, 9, 255), &images[i]));
        assert_ok(mx_image_crop(&images[i], mx_rect(-2, 0, width + 2, images[i].height)));
        names[i] = test_format("walk_%d.png", COUNT - i);
    }
    assert_ok(sheet = mx_sprite_sheet_pack(images, names, COUNT));
    assert_int_equal(mx_sprite_sheet_page_count(sheet), 2);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(sheet->frames[i].source.width, images[i].width - 2);
        for (int at = 0; at < images[i].width * images[i].height; at += i < 2 ? 101 : 1) {
            assert_int_equal(pixel(i, at % images[i].width, at / images[i].width),
                             mx_color_packed_value(((MxColor *)images[i].pixels)[at]));
        }
        assert_int_equal(mx_sprite_sheet_find_clip(sheet, "walk")->frames[i], COUNT - 1 - i);
        mx_image_free(&images[i]);
    }
}

static void bad_files_get_their_cause(void **state) {
    begin_ase(9000, 1, 32, 1);
    assert_refused(ase_bytes(), "the limit is 1 to 8192");
    begin_ase(8192, 8192, 32, 1), begin_frame(1), begin_frame(1);
    assert_refused(ase_bytes(), "pixels in all");
    begin_ase(1, 1, 32, 1), put_layer("", VISIBLE, IMAGE, 0, 0, 255);
    begin_cel(0, 0, 2, 0), PUT16(&ase, 8000, 8000), put_deflated("four", 4);
    assert_refused(ase_bytes(), "not as many as declared");
    begin_ase(1, 1, 32, 1), put_layer("", VISIBLE, IMAGE, 0, 0, 255), begin_cel(0, 0, 1, 0), PUT16(&ase, 0);
    assert_refused(ase_bytes(), "linked to frame 0");
    assert_refused(json("{'layers':[]}"), "it has no \"frames\"");
    assert_refused(json("{'frames':{'a':{'frame':{'x':-1}}}}"),
                   "the frame \"a\": \"frame\" is missing or out of range");
    assert_refused(json("{'frames':[{" FRAME "}],'meta':{'frameTags':[{'name':'t','from':0,'to':1}]}}"),
                   "the last is 0");
    assert_refused(json("{'frames':[{" FRAME "}],'animations':{'a':['gone']}}"), "\"gone\"");
}

static bool attempt(MxBytes file) {
    MxSpriteSheet *result = mx_sprite_sheet_decode(file, "damaged", NULL);
    mx_sprite_sheet_destroy(result);
    return result != NULL;
}

static void survive(MxBytes file) {
    check_damage(attempt, file, 100);
    check_failed_allocations(attempt, file);
}

static void damage_and_failed_allocations_are_survived(void **state) {
    survive(tagged_file());
    survive(layered_file(3));
    survive(indexed_tilemap_file());
    survive(json(ASEPRITE_JSON));
    survive(json(PACKER_JSON));
}

static void the_tool_inspects_and_renders_sheets(void **state) {
    MxBytes file = tagged_file();
    const char *path = test_write_bytes("h\xC3\xA9ro.ASE", file.data, file.size), *out = test_temp_path("out.png");
    json_t *report = test_parse_json(TEST_RUN("manx", "inspect", path).output);
    assert_string_equal(test_json_string(report, "kind"), "sprite_sheet");
    assert_string_equal(test_json_string(json_array_get(json_object_get(report, "clips"), 1), "name"), "bounce");
    assert_int_equal(TEST_RUN("manx", "render", path, out, "--clip", "bounce", "--frame", "3").status, 0);
    assert_int_equal(test_pixel(test_read_png(out), 2, 0), 0x00FF00FF);

    file = gif_file(0);
    path = test_write_bytes("a.gif", file.data, file.size);
    assert_int_equal(test_json_number(test_parse_json(TEST_RUN("manx", "inspect", path, "--frames").output), "frames"),
                     4);
    file = json(PACKER_JSON);
    TestRun run = TEST_RUN("manx", "inspect", test_write_bytes("atlas.json", file.data, file.size));
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "atlas.png");
    test_write_text("data/own.json", "{\"frames\": [{\"frame\": 3}]}");
    assert_int_equal(TEST_RUN("manx", "check", test_temp_path("data")).status, 0);
}

#define TEST(function) cmocka_unit_test_teardown(function, release)
TEST_MAIN(TEST(aseprite_tags_become_clips_and_slices_move), TEST(an_animator_keeps_to_each_frames_duration),
          TEST(layers_are_flattened_as_aseprite_shows_them), TEST(indexed_grey_and_tiled_files_are_read),
          TEST(a_gif_plays_as_in_a_browser), TEST(json_from_each_exporter_is_read),
          TEST(packing_keeps_every_pixel_and_spills_onto_more_pages), TEST(bad_files_get_their_cause),
          TEST(damage_and_failed_allocations_are_survived), TEST(the_tool_inspects_and_renders_sheets))
