// manx check, and the manual's port of an XNA project.
#include <manx/graphics/image_encoder.h>

#include "content/builder.h"

static Builder file;

static const char *port_path(const char *name) {
    return test_source_path(test_format("docs/samples/content/star-catcher/%s", name));
}

static void a_sound_project_prints_only_its_count(void **state) {
    TestRun run = TEST_RUN("manx", "check", port_path("Content.contentproj"));
    assert_string_equal(run.output, "5 assets: 0 failed, 0 warnings\n");
    assert_int_equal(run.status, 0);
}

static void write_faulty_folder(void) {
    test_write_text("game/Content.mgcb", "/build:good.png\n/build:gone.png\n/copy:notes.txt\n"
                                         "/processor:FontTextureProcessor\n/build:Art/no-font.png\n"
                                         "/processor:MapProcessor\n/build:town.map\n");
    test_write_text("game/notes.txt", "words");
    test_write_text("game/town.map", "words");
    test_write_text("game/settings.json", "{}");
    test_write_bytes("game/save.bin", "\0\1\0\0 begins as a font does", 26);
    test_write_text("game/obj/stale.png", "words");
    test_write_text("game/Art/bad.png", "words");
    test_write_text("game/Art/level.xml", "<XnaContent><Asset/>\n<ExternalReferences><ExternalReference ID='a'>sky.tga"
                                          "</ExternalReference></ExternalReferences></XnaContent>");
    assert_ok(mx_png_save(test_temp_path("game/good.png"), "RGBA", 1, 1));
    assert_ok(mx_png_save(test_temp_path("game/Art/no-font.png"), "RGBA", 1, 1));
    BEGIN_XNB(&file, 0, XNA "ReflectiveReader`1[[Game.Map]]");
    test_write_bytes("game/map.xnb", file.data, end_xnb(&file).size);
}

static void a_folder_gets_a_line_for_each_failure_and_loss(void **state) {
    write_faulty_folder();
    TestRun run = TEST_RUN("manx", "check", "game");
    assert_contains(run.output, "warning: Content.mgcb:7: the custom processor MapProcessor");
    assert_contains(run.output, "\nwarning: Content.mgcb:2: gone.png is missing\n");
    assert_contains(run.output, "\nerror: Art/bad.png: not a PNG");
    assert_contains(run.output, "\nerror: Art/level.xml:2: file \"Art/sky.tga\" not found");
    assert_contains(run.output, "\nerror: Art/no-font.png: not a bitmap font");
    assert_contains(run.output, "\nnote: map.xnb: not loaded: it needs the game's own Game.Map\n");
    assert_contains(run.output,
                    "\n5 assets: 3 failed, 2 warnings, 1 of the game's own types not loaded; 4 other files\n");
    assert_contains(run.errors, "game: 3 failed to load\n");
    assert_int_equal(run.status, 1);
}

static void a_folder_includes_what_its_project_takes_from_elsewhere(void **state) {
    test_write_text("linking/Content.mgcb", "/build:../common/logo.png;logo.png\n");
    test_write_text("common/logo.png", "words");
    TestRun run = TEST_RUN("manx", "check", "linking");
    assert_contains(run.output, "common/logo.png: not a PNG");
    assert_contains(run.output, "\n1 asset: 1 failed, 0 warnings\n");
}

static void a_project_needs_all_of_its_items(void **state) {
    write_faulty_folder();
    TestRun run = TEST_RUN("manx", "check", "game/Content.mgcb");
    assert_contains(run.output, "\nerror: Content.mgcb:2: gone.png is missing\n");
    assert_contains(run.output, "\nerror: town.map: not a kind of file that Manx reads\n");
    assert_contains(run.output, "\n4 assets: 3 failed, 1 warning; 1 other file\n");
    assert_int_equal(run.status, 1);
    assert_int_equal(TEST_RUN("manx", "check", "nowhere").status, 1);
    assert_int_equal(TEST_RUN("manx", "check").status, 2);
}

static void an_image_is_a_font_when_asked(void **state) {
    json_t *font = test_parse_json(TEST_RUN("manx", "inspect", port_path("Art/digits.png"), "--as", "font").output);
    assert_near(test_json_number(font, "glyphs"), 10, 0);
    assert_int_equal(TEST_RUN("manx", "render", port_path("Art/digits.png"), "out.png", "--as=font").status, 0);
    TestPicture picture = test_read_png(test_temp_path("out.png"));
    assert_true(test_count_pixels(picture, 0xFFFFFFFF, 0) > 500 && test_count_pixels(picture, 0xFF00FFFF, 60) == 0);
    assert_int_equal(TEST_RUN("manx", "inspect", port_path("Art/digits.png"), "--as", "song").status, 2);
}

static void the_ported_game_plays_with_its_projects_content(void **state) {
    TestPlay play = TEST_PLAY("100 key Left down\n130 key Left up\n200 end\n", "sample-star-catcher");
    assert_near(test_json_number(play.state, "score"), 15, 0);
    assert_int_equal(test_count_pixels(play.picture, 0xFF00FFFF, 60), 0);
    assert_true(test_count_pixels(play.picture, 0xFFFFFFFF, 0) > 100);
    assert_true(test_count_pixels(play.picture, 0x80D0FFFF, 0) > 100);
}

TEST_MAIN(cmocka_unit_test(a_sound_project_prints_only_its_count),
          cmocka_unit_test(a_folder_gets_a_line_for_each_failure_and_loss),
          cmocka_unit_test(a_folder_includes_what_its_project_takes_from_elsewhere),
          cmocka_unit_test(a_project_needs_all_of_its_items), cmocka_unit_test(an_image_is_a_font_when_asked),
          cmocka_unit_test(the_ported_game_plays_with_its_projects_content))
