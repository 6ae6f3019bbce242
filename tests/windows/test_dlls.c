// The framework and the kits as DLLs.
#include "support/system_windows.h"
#include "support/test.h"

static HMODULE load(const char *name) {
    HMODULE module = LoadLibraryExA(test_program_path(name), NULL, DONT_RESOLVE_DLL_REFERENCES);
    assert_non_null(module);
    return module;
}

static void public_functions_and_data_are_exported_and_nothing_else(void **state) {
    HMODULE framework = load("libmanx.dll"), kit = load("libmanx_tilemap.dll");
    assert_non_null(GetProcAddress(framework, "mx_game_run"));
    assert_non_null(GetProcAddress(framework, "MX_BLEND_STATE_OPAQUE"));
    assert_non_null(GetProcAddress(kit, "MX_ASSET_TILEMAP"));
    assert_null(GetProcAddress(kit, "mx_game_run"));
    const char *hidden[] = {"mxi_open", "SDL_Init", "png_create_read_struct", "FT_Init_FreeType", "json_loads"};
    for (int i = 0; i < MX_COUNT_OF(hidden); i++) assert_null(GetProcAddress(framework, hidden[i]));
}

static void a_static_program_exports_nothing(void **state) {
    assert_null(GetProcAddress(GetModuleHandleA(NULL), "mx_error"));
}

static void a_game_plays_the_same_on_the_dlls(void **state) {
    const char *script = "0 key D down\n20 key S down\n60 end\n";
    TestPlay linked = TEST_PLAY(script, "example-first-person"),
             loaded = TEST_PLAY(script, "test-windows-first-person");
    assert_string_equal(loaded.run.errors, "");
    assert_true(json_equal(linked.state, loaded.state));
    assert_int_equal(test_count_differences(linked.picture, loaded.picture, 0), 0);
}

TEST_MAIN(cmocka_unit_test(public_functions_and_data_are_exported_and_nothing_else),
          cmocka_unit_test(a_static_program_exports_nothing), cmocka_unit_test(a_game_plays_the_same_on_the_dlls))
