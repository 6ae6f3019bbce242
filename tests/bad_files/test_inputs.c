// Runs every parser over its files in fuzz/inputs: those named good-* must load, and the rest must merely be survived.
#include "content/damage.h"

#include <manx/manx.h>
#include <manx/retro.h>
#include <manx/rpg.h>
#include <manx/tilemap.h>

#include <stdlib.h>
#include <string.h>

#include "parsers.h"

#define CUTS 24

typedef struct Visit {
    const Parser *parser;
    const char *path;
    void (*check)(const struct Visit *visit, MxBytes bytes);
    int good_count;
} Visit;

static bool parse_cleanly(const Visit *visit, MxBytes bytes) {
    int64_t live = mx_memory_live_count();
    mx_error_clear();
    bool parsed = visit->parser->parse(bytes);
    if (!parsed && !*mx_error()) fail_msg("%s was refused with no message", visit->path);
    if (mx_memory_live_count() != live) fail_msg("%s leaked, after \"%s\"", visit->path, mx_error());
    return parsed;
}

static bool is_good(const char *path) {
    return strncmp(mx_path_file_name(path), "good-", 5) == 0;
}

static bool visit_file(const char *name, void *user) {
    Visit *visit = user;
    visit->path = test_source_path(test_format("fuzz/inputs/%s/%s", visit->parser->name, name));
    visit->good_count += is_good(name);
    MxBytes bytes;
    assert_ok(mx_file_read(visit->path, SIZE_MAX, &bytes));
    visit->check(visit, bytes);
    mx_bytes_free(&bytes);
    return true;
}

static void check_all(void (*check)(const Visit *visit, MxBytes bytes)) {
    for (const Parser *parser = PARSERS; parser->name; parser++) {
        Visit visit = {parser, .check = check};
        assert_ok(mx_directory_list(test_source_path(test_format("fuzz/inputs/%s", parser->name)), visit_file, &visit));
        if (visit.good_count == 0) fail_msg("the parser %s has no good input", parser->name);
    }
}

static void check_whole(const Visit *visit, MxBytes bytes) {
    if (!parse_cleanly(visit, bytes) && is_good(visit->path)) fail_msg("%s: %s", visit->path, mx_error());
}

static void check_cuts(const Visit *visit, MxBytes bytes) {
    for (size_t cut = 0; cut < CUTS && is_good(visit->path); cut++) {
        size_t size = bytes.size * cut / CUTS;
        uint8_t *copy = malloc(size ? size : 1); // of the exact size, so that ASan notices a read beyond it
        assert_non_null(copy);
        memcpy(copy, bytes.data, size);
        parse_cleanly(visit, mx_bytes(copy, size));
        free(copy);
    }
}

static void check_each_allocation(const Visit *visit, MxBytes bytes) {
    uint64_t before = mx_memory_allocation_count();
    parse_cleanly(visit, bytes);
    int64_t count = (int64_t)(mx_memory_allocation_count() - before);
    for (int64_t successes = 0; successes < count; successes++) {
        mx_memory_fail_after(successes);
        bool parsed = parse_cleanly(visit, bytes);
        mx_memory_fail_after(-1);
        if (!parsed && is_good(visit->path) && !strstr(mx_error(), "out of memory")) {
            fail_msg("%s: failing allocation %d gave \"%s\"", visit->path, (int)successes, mx_error());
        }
    }
}

static void good_files_load_and_past_faults_stay_fixed(void **state) {
    check_all(check_whole);
}

static void files_cut_short_are_survived(void **state) {
    check_all(check_cuts);
}

static void any_failed_allocation_gives_an_error_and_leaks_nothing(void **state) {
    check_all(check_each_allocation);
}

static void *get_audio(const char *name, void *audio) {
    return strcmp(name, MX_AUDIO_DEVICE_SERVICE) == 0 ? audio : NULL;
}

// The loads from disk that tests/content does not try: sounds, and the kits' files.
static bool load_sounds_and_kit_files(MxBytes root) {
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    MxContentDesc desc = {(const char *)root.data, .get_service = get_audio, .user = audio};
    MxContentManager *content = audio ? mx_content_create(&desc) : NULL;
    MxRpgData *data =
        content ? mx_rpg_data_load(content, (const char *[]){"tests/kits/rpg/content/game.data", NULL}) : NULL;
    MxDialogue *dialogue = data ? mx_dialogue_load(content, "tests/kits/rpg/content/maps/yard", data) : NULL;
    MxWad *wad = dialogue ? mx_wad_load((const char *[]){test_source_path("fuzz/inputs/wad/good-art")}, 1) : NULL;
    bool loaded = wad && mx_content_load_tilemap(content, "tests/kits/rpg/content/maps/yard") &&
                  mx_content_load_sound_effect(content, "examples/content/audio/bee").id &&
                  mx_content_load_song(content, "examples/content/audio/chime").id;
    mx_wad_destroy(wad);
    mx_dialogue_destroy(dialogue);
    mx_rpg_data_destroy(data);
    mx_content_destroy(content);
    mx_audio_device_destroy(audio);
    return loaded;
}

static void so_does_one_while_loading_from_disk(void **state) {
    check_failed_allocations(load_sounds_and_kit_files, mx_bytes(test_source_path("."), 0));
}

static int set_up(void **state) {
    return fixtures_create() ? 0 : -1;
}

static int tear_down(void **state) {
    fixtures_destroy();
    return 0;
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(good_files_load_and_past_faults_stay_fixed),
               cmocka_unit_test(files_cut_short_are_survived),
               cmocka_unit_test(any_failed_allocation_gives_an_error_and_leaks_nothing),
               cmocka_unit_test(so_does_one_while_loading_from_disk))
