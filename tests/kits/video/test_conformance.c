// Real videos and WMA files against what ffprobe says of them, and xWMA against the same music in ADPCM.
#include "kits/xact/against_peer.h"
#include "kits/xact/built.h"
#include "support/conformance.h"

#include <manx/video.h>

#include <string.h>

static void check_folder(const char *name) {
    const char *folder = test_shared_path(test_format("conformance/%s", name)), *file, *key;
    json_t *files = test_read_json(test_format("%s/expected.json", folder)), *expected, *value;
    int count = 0;
    json_object_foreach(files, file, expected) {
        TestRun run = TEST_RUN("manx", "inspect", test_format("%s/%s", folder, file));
        if (run.status != 0) fail_msg("%s", run.errors);
        json_t *printed = test_parse_json(run.output);
        json_object_foreach(expected, key, value) {
            bool is_right = strcmp(key, "duration") == 0
                                ? fabs(json_number_value(value) - test_json_number(printed, key)) <= 0.1
                                : json_equal(value, json_object_get(printed, key));
            if (!is_right) fail_msg("%s: wrong %s in %s", file, key, run.output);
        }
        count++;
    }
    test_report_cases(name, count);
}

static void videos_give_their_expected_values(void **state) {
    check_folder("video");
}

static void wma_files_give_their_expected_values(void **state) {
    check_folder("wma");
}

// Gives the bank the name that the tests' own sound bank asks for, and plays its first wave.
static Measures measure_first_wave(const char *name) {
    enum {
        BANK_NAME = 60
    };
    MxBytes file;
    assert_ok(mx_file_read(test_shared_path(test_format("conformance/xact/directxtk/%s", name)), SIZE_MAX, &file));
    memcpy((char *)file.data + BANK_NAME, "Waves", sizeof "Waves");
    const char *files[] = {write_settings(), write_sound_bank(), test_write_bytes(name, file.data, file.size)};
    mx_bytes_free(&file);
    return measure_own(files, "plain", 0, 8 * PEER_RATE);
}

static void xwma_sounds_as_its_adpcm_twin_does(void **state) {
    assert_ok(mx_wma_enable());
    Measures xwma = measure_first_wave("WaveBankxWMA.xwb"), adpcm = measure_first_wave("WaveBankADPCM.xwb");
    printf("xWMA %.2f dB, %.0f swings; ADPCM %.2f dB, %.0f swings\n", xwma.decibels[0], xwma.swings, adpcm.decibels[0],
           adpcm.swings);
    assert_near(xwma.decibels[0], adpcm.decibels[0], 0.5);
    assert_near(xwma.swings, adpcm.swings, adpcm.swings / 10);
    assert_true(measure_first_wave("xwmadroid.xwb").swings > 20);
    assert_string_equal(test_log(), "");
}

TEST_MAIN(cmocka_unit_test(videos_give_their_expected_values), cmocka_unit_test(wma_files_give_their_expected_values),
          cmocka_unit_test(xwma_sounds_as_its_adpcm_twin_does))
