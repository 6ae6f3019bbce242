// What a build with no optional sound library reads, and how it refuses the rest.
#include "damage.h"

static MxBytes read_sample(const char *path) {
    MxBytes file;
    assert_ok(mx_file_read(test_source_path(path), SIZE_MAX, &file));
    return file;
}

static void check_sample(const char *name, const int16_t *expected, int count, int loop_start, int loop_length) {
    MxBytes file = read_sample(test_format("fuzz/inputs/sound/%s", name));
    MxSoundData data;
    assert_ok(mx_sound_decode(file, name, &data));
    assert_true(data.sample_rate == 8000 && data.frame_count * (int)data.channels == count);
    assert_memory_equal(data.samples, expected, (size_t)count * sizeof *expected);
    assert_true(data.loop_start == loop_start && data.loop_length == loop_length);
    if (loop_length) assert_string_equal(mx_song_name(mx_song_from_stream(audio, file, name)), "Purr");
    mx_sound_data_free(&data);
    check_damage(file, 400);
    mx_bytes_free(&file);
}

static void wav_and_aiff_give_their_samples_loops_and_titles(void **state) {
    const int16_t ramp[] = {-4000, -3000, -2000, -1000, 0, 1000, 2000, 3000};
    check_sample("good-pcm.wav", ramp, 8, 2, 4);
    check_sample("good-loop.aiff", ramp, 8, 2, 4);
    check_sample("good-float.wav", ramp, 8, 0, 0);
    check_sample("good-ms-adpcm.wav", (const int16_t[]){100, 200, 316, 416, 628, 840}, 6, 0, 0);
    check_sample("good-ima-adpcm.wav", (const int16_t[]){100, 107, 123, 102, 104, 106, 108, 110, 112}, 9, 0, 0);
}

static void vorbis_is_always_read(void **state) {
    MxBytes file = read_sample("examples/content/audio/chime.ogg");
    assert_true(mx_sound_effect_duration(mx_sound_effect_from_stream(audio, file, "chime.ogg")) > 0.1);
    check_damage(file, 100);
    mx_bytes_free(&file);
}

static void check_refusal(const char *name, MxBytes file, const char *cause) {
    assert_true(mx_sound_is_recognized(file));
    assert_false(mx_sound_effect_from_stream(audio, file, name).id);
    assert_error_contains(test_format("%s: %s", name, cause));
}

static void a_file_that_needs_an_absent_library_names_it(void **state) {
    check_refusal("a.flac", mx_bytes((char[64]){"fLaC"}, 64), "it is FLAC, and this build of Manx lacks libFLAC");
    check_refusal("a.mp3", mx_bytes((char[64]){"\xFF\xFB"}, 64), "it is MP3, and this build of Manx lacks libmpg123");
    MxBytes file = read_sample("fuzz/inputs/sound/opus-headers.opus");
    check_refusal("a.opus", file, "it is Opus, and this build of Manx lacks opusfile");
    mx_bytes_free(&file);
    file = read_sample("fuzz/inputs/sound/good-pcm.wav");
    ((uint8_t *)file.data)[20] = 0x31; // GSM 6.10
    check_refusal("a.wav", file,
                  "the WAV encoding 0x0031 with 16 bits is not supported, and this build of Manx lacks libsndfile");
    mx_bytes_free(&file);
}

TEST_MAIN_WITH(open_content, close_content, cmocka_unit_test(wav_and_aiff_give_their_samples_loops_and_titles),
               cmocka_unit_test(vorbis_is_always_read), cmocka_unit_test(a_file_that_needs_an_absent_library_names_it))
