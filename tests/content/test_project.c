// Content projects: what they say of each item, and what the manager then loads.
#include <manx/content.h>

#include "content/builder.h"
#include "content/screen.h"

static const MxColor PIXELS[] = {{255, 0, 255, 255}, {255, 0, 255, 128}, {0, 255, 0, 255}};
static Builder file;

static const MxContentProject *use(const char *name, const char *text) {
    assert_ok(mx_content_set_root_directory(content, test_temp_path("assets")));
    test_write_text(test_format("assets/%s", name), text);
    return mx_content_use_project(content, name);
}

static const char *sample(const char *parser) {
    return test_read_text(test_source_path(test_format("fuzz/inputs/%s/good-items", parser)));
}

static int unload(void **state) {
    mx_content_unload(content);
    return 0;
}

static void check_item(const MxContentItem *item, const char *name, const char *path, MxContentItemKind kind) {
    assert_string_equal(item->name, name);
    assert_string_equal(item->path, test_temp_path(path));
    assert_int_equal(item->kind, kind);
}

static void an_mgcb_file_gives_names_and_settings(void **state) {
    test_use_decimal_comma();
    test_write_text("assets/more.mgcb", "\xEF\xBB\xBF/processor:SongProcessor\r\n--build=Tune.v2.ogg\r\n/speed:9\r\n");
    const MxContentProject *project = use("Content.mgcb", sample("mgcb"));
    assert_ok(project);
    assert_int_equal(project->item_count, 6);
    const MxContentItem *items = project->items;
    check_item(&items[0], "Art/hero", "assets/Art/hero.png", MX_CONTENT_ITEM_KIND_TEXTURE);
    check_item(&items[1], "Sprites/twin", "assets/Art/hero.png", MX_CONTENT_ITEM_KIND_TEXTURE);
    assert_true(items[1].texture.mipmaps && items[1].texture.has_color_key && items[1].texture.color_key.g == 255);
    check_item(&items[2], "digits", "assets/digits.bmp", MX_CONTENT_ITEM_KIND_FONT_TEXTURE);
    assert_int_equal(items[2].font.first_character, '0');
    check_item(&items[3], "ship", "assets/ship.fbx", MX_CONTENT_ITEM_KIND_MODEL);
    assert_true(items[3].has_custom_processor && items[3].model.scale == 0.5f);
    assert_int_equal(items[3].model.default_effect, MX_EFFECT_KIND_SKINNED);
    assert_string_equal(items[3].parameters[1], "0.5");
    check_item(&items[4], "notes.txt", "assets/notes.txt", MX_CONTENT_ITEM_KIND_COPY);
    check_item(&items[5], "Tune.v2", "assets/Tune.v2.ogg", MX_CONTENT_ITEM_KIND_OTHER);
    assert_ptr_equal(mx_content_find_item(content, "sprites\\TWIN"), &items[1]);
    assert_contains(test_log(), "Content.mgcb:25: the custom processor ShipProcessor is not run, so \"ship\"");
    assert_contains(test_log(), "more.mgcb:3: the option /speed is ignored");
}

static void a_contentproj_file_gives_names_and_settings(void **state) {
    const MxContentProject *project = use("Game.contentproj", sample("contentproj"));
    assert_ok(project);
    assert_int_equal(project->item_count, 3);
    const MxContentItem *items = project->items;
    check_item(&items[0], "Art/Hero", "assets/Art/hero (old).png", MX_CONTENT_ITEM_KIND_TEXTURE);
    assert_true(items[0].texture.straight_alpha && !items[0].texture.mipmaps && items[0].texture.color_key.r == 0);
    check_item(&items[1], "Models/ship", "Shared/ship.x", MX_CONTENT_ITEM_KIND_MODEL);
    MxModelOptions model = items[1].model;
    assert_true(model.xna_pipeline && model.rotation.x == -90 && model.generate_tangents);
    assert_true(model.textures.mipmaps && model.textures.has_color_key && model.default_effect == MX_EFFECT_KIND_BASIC);
    assert_ptr_equal(MX_ASSET_MODEL.project_options(&items[1]), &items[1].model);
    check_item(&items[2], "Levels/1.txt", "assets/Levels/1.txt", MX_CONTENT_ITEM_KIND_COPY);
    assert_string_equal(test_log(), "");
}

static int alpha_at(MxTexture texture, int x) {
    MxColor pixels[3];
    assert_ok(mx_texture_get_data(texture, pixels, sizeof pixels));
    return pixels[x].a;
}

static void a_load_takes_the_items_file_and_settings(void **state) {
    write_png("Art/raw.png", PIXELS, 3, 1);
    write_png("loose.png", PIXELS, 3, 1);
    assert_ok(
        use("A.mgcb", "/build:art\\RAW.png;hero\n/processorParam:ColorKeyColor=0,255,0\n/build:Art/raw.png;green"));
    MxTexture hero = mx_content_load_texture(content, "Hero");
    assert_true(alpha_at(hero, 0) == 0 && alpha_at(hero, 1) == 128 && alpha_at(hero, 2) == 255);
    uint64_t allocations = mx_memory_allocation_count();
    assert_true(mx_content_load_texture(content, "Hero").id == hero.id);
    assert_int_equal(mx_memory_allocation_count(), allocations);

    MxContentManager *child = mx_content_create_child(content);
    assert_ok(mx_content_queue(child, &MX_ASSET_TEXTURE, "green", NULL));
    MxTexture green = mx_content_load_texture(child, "green");
    assert_true(alpha_at(green, 0) == 255 && alpha_at(green, 2) == 0);
    mx_content_destroy(child);

    assert_int_equal(alpha_at(mx_content_load_texture_with(content, "hero", &(MxTextureOptions){0}), 0), 255);
    assert_true(mx_content_load_texture(content, "hero").id == hero.id);
    assert_int_equal(alpha_at(mx_content_load_texture(content, "loose"), 0), 255);
}

static void textures_are_resized_and_given_mipmaps(void **state) {
    const MxColor ramp[] = {{0, 0, 0, 255}, {120, 0, 0, 255}, {240, 0, 0, 255}};
    write_png("ramp.png", ramp, 3, 1);
    assert_ok(use("A.mgcb",
                  "/processorParam:ResizeToPowerOfTwo=True\n/build:ramp.png\n"
                  "/processorParam:MakeSquare=True\n/processorParam:GenerateMipmaps=true\n/b:ramp.png;square"));
    MxColor pixels[4];
    assert_ok(mx_texture_get_data(mx_content_load_texture(content, "ramp"), pixels, sizeof pixels));
    assert_true(pixels[0].r == 0 && pixels[1].r == 75 && pixels[2].r == 165 && pixels[3].r == 240);
    MxTexture square = mx_content_load_texture(content, "square");
    assert_true(mx_texture_width(square) == 4 && mx_texture_height(square) == 4 && mx_texture_level_count(square) == 3);
}

static void a_built_file_or_a_mod_stands_in_for_the_source(void **state) {
    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, 0, 3, 1, 1, sizeof PIXELS), put_bytes(&file, PIXELS, sizeof PIXELS);
    write_asset("built.xnb", end_xnb(&file));
    write_png("plain.png", PIXELS, 1, 1);
    assert_ok(use("A.mgcb", "/build:built.png\n/build:gone.png;lost\n/build:plain.png;modded\n"));
    assert_int_equal(alpha_at(mx_content_load_texture(content, "built"), 0), 255);
    assert_false(mx_texture_is_valid(mx_content_load_texture(content, "lost")));
    assert_error_contains("texture \"lost\" of the content project: ");
    assert_error_contains("gone.png");
    write_png("mod/modded.png", PIXELS, 3, 1);
    assert_ok(mx_content_mount(content, test_temp_path("assets/mod")));
    assert_int_equal(alpha_at(mx_content_load_texture(content, "modded"), 0), 0);
}

static void refuse(const char *name, const char *text, const char *cause) {
    assert_null(use(name, text));
    assert_error_contains(cause);
}

static void a_bad_project_gives_its_line_and_cause(void **state) {
    refuse("A.mgcb", "/processorParam:Scale=0,5\n/build:a.x", "A.mgcb:2: Scale of \"a\" must be a number");
    refuse("A.mgcb", "/processorParam:ColorKeyColor=1,2,300\n/build:a.png", "must be a colour");
    refuse("A.mgcb", "\n/build:", "A.mgcb:2: an item has no file");
    refuse("A.mgcb", "hero.png", "A.mgcb:1: expected an option");
    refuse("A.mgcb", "$endif", "A.mgcb:1: unexpected $endif");
    refuse("A.mgcb", "$if X", "an $if has no $endif");
    refuse("A.mgcb", "/@:A.mgcb", "more than 16 files are included");
    refuse("A.contentproj", "<Solution/>", "A.contentproj:1: <Solution> is not how a content project begins");
    refuse("A.csproj", "<Project/>", "a content project is a .contentproj or an .mgcb file");
    assert_ok(use("A.contentproj", "<Project><ItemGroup>\n<Compile Include='*.png'/></ItemGroup></Project>"));
    assert_contains(test_log(), "A.contentproj:2: \"*.png\" is left out");

    // Every item would get its own copy of the parameter.
    file.size = 0;
    put_bytes(&file, "/P:A=", 5);
    for (int i = 0; i < 100000; i++) PUT8(&file, 'x');
    for (int i = 0; i < 1000; i++) put_bytes(&file, "\n/b:a", 5);
    PUT8(&file, 0);
    refuse("A.mgcb", (const char *)file.data, "bytes in them");
}

#define PROJECT_TEST(name) cmocka_unit_test_teardown(name, unload)

TEST_MAIN_WITH(open_screen, close_screen, PROJECT_TEST(an_mgcb_file_gives_names_and_settings),
               PROJECT_TEST(a_contentproj_file_gives_names_and_settings),
               PROJECT_TEST(a_load_takes_the_items_file_and_settings),
               PROJECT_TEST(textures_are_resized_and_given_mipmaps),
               PROJECT_TEST(a_bad_project_gives_its_line_and_cause),
               PROJECT_TEST(a_built_file_or_a_mod_stands_in_for_the_source))
