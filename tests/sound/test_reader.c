// MxSoundReader, and added codecs.
#include "audio/tones.h"

static void a_file_is_read_in_pieces(void **state) {
    MxSoundReader *reader = mx_sound_reader_create(tone_wav(440, RATE, 1000), "tone");
    assert_int_equal(mx_sound_reader_format(reader).frame_count, 1000);
    int16_t samples[600];
    assert_int_equal(mx_sound_reader_read(reader, 600, samples), 600);
    assert_int_equal(mx_sound_reader_read(reader, 600, samples), 400);
    assert_ok(mx_sound_reader_seek(reader, 7));
    assert_int_equal(mx_sound_reader_read(reader, 600, samples), 600);
    assert_memory_equal(samples, tone(440, RATE, 1000) + 7, sizeof samples);
    assert_false(mx_sound_reader_seek(reader, 1001));
    mx_sound_reader_destroy(reader);
    assert_null(mx_sound_reader_create(mx_bytes("RIFF....XWMAfmt ", 16), "voice"));
    assert_error_contains("voice: it is WMA: link the video kit");
}

// A format in which each byte is a sample.
static bool recognize(MxBytes start) {
    return start.size >= 4 && memcmp(start.data, "@@@@", 4) == 0;
}

static void *open_bytes(MxBytes file, const char *name, MxSoundInfo *info) {
    MxByteReader *bytes = mx_alloc(1, sizeof *bytes);
    *bytes = mx_byte_reader(file, name);
    *info = (MxSoundInfo){"Bytes", "Bytes", 1, 1000, INT64_MAX};
    return bytes;
}

static int read_bytes(void *state, int frame_count, float *samples) {
    if (mx_byte_reader_remaining(state) == 0) return 0;
    *samples = (float)mx_byte_reader_u8(state) / 128;
    return 1;
}

static bool seek_bytes(void *state, int64_t frame) {
    return mx_byte_reader_seek(state, (size_t)frame);
}

static void an_added_codec_serves_effects_and_songs(void **state) {
    static const MxSoundCodec codec = {recognize, open_bytes, read_bytes, seek_bytes, mx_free};
    MxBytes file = mx_bytes("@@@@ ", 5);
    assert_false(mx_sound_is_recognized(file));
    for (int i = 0; i <= MX_SOUND_MAX_CODECS; i++) assert_ok(mx_sound_add_codec(&codec));
    MxSoundData data;
    assert_ok(mx_sound_decode(file, NULL, &data));
    assert_int_equal(data.frame_count, 5);
    assert_int_equal(data.samples[4], 8192);
    mx_sound_data_free(&data);
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    assert_near(mx_song_duration(mx_song_from_file(audio, test_write_text("song", "@@@@@@@@"))), 0.008, 1e-6);
    mx_audio_device_destroy(audio);
}

TEST_MAIN(cmocka_unit_test(a_file_is_read_in_pieces), cmocka_unit_test(an_added_codec_serves_effects_and_songs))
