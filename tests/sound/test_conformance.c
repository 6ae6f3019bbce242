// Sounds made by other programs, against values worked out by other programs.
#include "damage.h"

static void check_file(const char *path, const json_t *expected) {
    MxBytes file;
    assert_ok(mx_file_read(path, SIZE_MAX, &file));
    MxXnb *xnb = mx_xnb_is_recognized(file)
                     ? mx_xnb_decode(file, &(MxXnbDesc){.name = path, .expected = &MX_XNB_SOUND_EFFECT})
                     : NULL;
    MxBytes sound = xnb ? ((MxXnbSoundEffect *)mx_xnb_root(xnb).value)->wav : file;
    MxSoundInfo info;
    assert_ok(mx_sound_identify(sound, path, &info));
    assert_int_equal(info.channels, test_json_number(expected, "channels"));
    assert_int_equal(info.sample_rate, test_json_number(expected, "sample_rate"));
    if (json_object_get(expected, "frames")) assert_int_equal(info.frame_count, test_json_number(expected, "frames"));
    MxSoundEffect effect = {mx_content_load_memory(content, &MX_ASSET_SOUND_EFFECT, path, file, NULL).id};
    assert_near(mx_sound_effect_duration(effect), (double)info.frame_count / info.sample_rate, 1e-6);
    check_damage(file, 24);
    mx_xnb_destroy(xnb);
    mx_bytes_free(&file);
}

static void check_folder(const char *folder) {
    json_t *all = test_read_json(test_format("%s/expected.json", folder)), *expected;
    const char *name;
    int count = 0;
    json_object_foreach(all, name, expected) {
        if (strcmp(test_json_string(expected, "kind"), "sound") != 0) continue;
        check_file(test_format("%s/%s", folder, name), expected);
        count++;
    }
    assert_true(count > 0);
}

static void sound_files(void **state) {
    check_folder(test_shared_path("conformance/sounds"));
}

static void xnb_files(void **state) {
    check_folder(test_shared_path("conformance/xnb"));
}

TEST_MAIN_WITH(open_content, close_content, cmocka_unit_test(sound_files), cmocka_unit_test(xnb_files))
