#include "audio/tones.h"
#include "damage.h"

enum {
    PATTERN = 1084,
    SAMPLE = PATTERN + 1024,
    CYCLE = 32,
    FRAMES = 8 * 6 * 882, // eight rows of six ticks, at fifty ticks a second
};

// A ProTracker module that holds one looped sine for eight rows. At the period 428, a cycle of 32 bytes is 259 Hz.
static MxBytes module(void) {
    static uint8_t file[SAMPLE + CYCLE] = "Humming";
    file[43] = file[49] = CYCLE / 2; // the sample's length and its loop's, in pairs of bytes
    file[45] = 64;                   // its volume
    file[950] = 1;                   // the number of patterns to play
    memcpy(file + 1080, (uint8_t[]){'M', '.', 'K', '.', 428 >> 8, 428 & 0xFF, 0x10}, 7);
    file[PATTERN + 7 * 16 + 2] = 0xD; // a pattern break
    for (int i = 0; i < CYCLE; i++) file[SAMPLE + i] = (uint8_t)lrint(120 * sin(TURN * i / CYCLE));
    return mx_bytes(file, sizeof file);
}

static void a_module_has_its_length_and_pitch(void **state) {
    MxSoundData data;
    assert_ok(mx_sound_decode(module(), "hum.mod", &data));
    assert_int_equal(data.frame_count, FRAMES);
    int cycles = 0;
    for (int i = 1; i < FRAMES; i++) cycles += data.samples[2 * i - 2] < 0 && data.samples[2 * i] >= 0;
    assert_near(cycles / 0.96, 259, 3);

    MxSoundReader *reader = mx_sound_reader_create(module(), NULL);
    int16_t samples[2 * 100];
    for (int frame = 30001; frame > 0; frame -= 20000) {
        assert_ok(mx_sound_reader_seek(reader, frame));
        assert_int_equal(mx_sound_reader_read(reader, 100, samples), 100);
        assert_memory_equal(samples, data.samples + 2 * frame, sizeof samples);
    }
    mx_sound_reader_destroy(reader);
    mx_sound_data_free(&data);
}

static void it_loads_as_a_song(void **state) {
    const char *path = test_write_bytes("hum.mod", module().data, module().size);
    assert_string_equal(mx_song_name(mx_content_load_song(content, "hum")), "Humming");
    assert_near(mx_song_duration(mx_song_from_file(audio, path)), 0.96, 1e-6);
    check_damage(module(), 12);
}

TEST_MAIN_WITH(open_content, close_content, cmocka_unit_test(a_module_has_its_length_and_pitch),
               cmocka_unit_test(it_loads_as_a_song))
