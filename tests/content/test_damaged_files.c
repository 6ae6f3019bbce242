// Real images and XNB files, cut short and with bytes changed. Sounds have a sweep of their own.
#include <manx/content/font_data.h>
#include <manx/content/model_asset.h>

#include "damage.h"

// Large files get fewer rounds, so that each takes about the same time.
enum {
    BYTES_PER_FILE = 3000000,
    FEWEST_ROUNDS = 12,
    MOST_ROUNDS = 100
};

static bool attempt_image(MxBytes file) {
    MxImage image;
    bool ok = mx_image_decode(file, "damaged", &image);
    mx_image_free(&image);
    return ok;
}

static bool attempt_model(MxBytes file) {
    MxModelData data;
    bool ok = mx_model_data_decode_xnb(file, "damaged", NULL, &data);
    mx_model_data_free(&data);
    return ok;
}

static bool attempt_xnb(MxBytes file) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, &MX_XNB_TEXTURE_CUBE, &MX_XNB_SPRITE_FONT,
                                                     NULL};
    MxXnb *xnb = mx_xnb_decode(file, &(MxXnbDesc){.name = "damaged", .readers = readers});
    bool ok = xnb != NULL;
    mx_xnb_destroy(xnb);
    return ok;
}

static void sweep_file(Attempt *attempt, const char *path) {
    MxBytes file;
    assert_ok(mx_file_read(path, SIZE_MAX, &file));
    if (mx_xnb_holds(file, &MX_XNB_MODEL)) attempt = attempt_model;
    check_damage(attempt, file, mx_clamp_int(BYTES_PER_FILE / (int)file.size, FEWEST_ROUNDS, MOST_ROUNDS));
    mx_bytes_free(&file);
}

static void sweep(Attempt *attempt, const char *folder) {
    json_t *expected = test_read_json(test_format("%s/expected.json", folder));
    assert_true(json_object_size(expected) > 0);
    const char *name;
    json_t *keys;
    json_object_foreach(expected, name, keys) sweep_file(attempt, test_format("%s/%s", folder, name));
}

static void images(void **state) {
    sweep(attempt_image, test_shared_path("conformance/images"));
}

static void xnb_files(void **state) {
    sweep(attempt_xnb, test_shared_path("conformance/xnb"));
}

static bool sweep_other(const char *name, void *folder) {
    sweep_file(attempt_xnb, test_format("%s/%s", (const char *)folder, name));
    return true;
}

static void other_xnb_files(void **state) {
    const char *folder = test_shared_path("conformance/xnb/other");
    assert_ok(mx_directory_list(folder, sweep_other, (void *)folder));
}

TEST_MAIN(cmocka_unit_test(images), cmocka_unit_test(xnb_files), cmocka_unit_test(other_xnb_files))
