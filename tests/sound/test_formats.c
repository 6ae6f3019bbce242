#include "damage.h"

#include <manx/audio.h>

#include <math.h>
#include <sndfile.h>

enum {
    RATE = 48000,
    FRAMES = 9600
};

static float wave(int frame) {
    return 0.5f * sinf((float)frame * 0.05f);
}

// The wave is in the first channel alone.
static MxBytes encode(int format, int channels, float gain) {
    const char *path = test_temp_path("encoded");
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = RATE, .channels = channels, .format = format});
    assert_non_null(file);
    if ((format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG) { // those are tagged by hand
        sf_set_string(file, SF_STR_TITLE, "Mïaow");
        sf_set_string(file, SF_STR_TRACKNUMBER, "7/9");
    }
    static float samples[FRAMES * 6];
    for (int i = 0; i < FRAMES * channels; i++) samples[i] = i % channels ? 0 : gain * wave(i / channels);
    sf_writef_float(file, samples, FRAMES);
    sf_close(file);
    MxBytes bytes;
    assert_ok(mx_file_read(path, SIZE_MAX, &bytes));
    return bytes;
}

static void every_format_gives_its_wave_and_survives_damage(void **state) {
    const int formats[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_U8,         SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                           SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,       SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                           SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,       SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_16,        SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                           SF_FORMAT_OGG | SF_FORMAT_VORBIS,         SF_FORMAT_OGG | SF_FORMAT_OPUS,
                           SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    for (int i = 0; i < MX_COUNT_OF(formats); i++) {
        MxBytes file = encode(formats[i], 2, 1);
        MxSoundData data;
        assert_ok(mx_sound_decode(file, "sound", &data));
        assert_true(data.channels == 2 && data.sample_rate == RATE && data.frame_count >= FRAMES);
        for (int frame = 2000; frame < 8000; frame++) assert_near(data.samples[2 * frame] / 32768.0, wave(frame), 0.05);
        assert_near(mx_song_duration(mx_song_from_stream(audio, file, "song")), (double)data.frame_count / RATE, 1e-6);
        mx_sound_data_free(&data);
        check_damage(file, 24);
        mx_bytes_free(&file);
    }
}

// Compares the file that was last encoded with what libsndfile reads from it, whole and after a seek.
static void check_against_sndfile(MxBytes file) {
    static float expected[2 * FRAMES * 2];
    SF_INFO info = {0};
    SNDFILE *peer = sf_open(test_temp_path("encoded"), SFM_READ, &info);
    sf_count_t count = sf_readf_float(peer, expected, 2 * FRAMES);
    sf_close(peer);
    MxSoundData data;
    assert_ok(mx_sound_decode(file, "sound", &data));
    assert_true(data.frame_count == count && (int)data.channels == info.channels);
    for (int i = 0; i < count * info.channels; i++) assert_near(data.samples[i], expected[i] * 32768, 0.5);

    MxAudioDevice *heard = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK});
    MxMediaPlayer *player = mx_audio_device_media_player(heard);
    MxSong song = mx_song_from_file(heard, test_temp_path("encoded"));
    assert_string_equal(mx_song_name(song), "Mïaow");
    assert_ok(mx_media_player_play(player, song));
    mx_media_player_set_play_position(player, 0.125f);
    const int16_t *sought = data.samples + RATE / 8 * info.channels;
    float mix[2 * 1000];
    assert_ok(mx_audio_device_render(heard, 1000, mix));
    for (int i = 500; info.seekable && i < 1000; i++) assert_near(mix[2 * i] * 32768, sought[i * info.channels], 1);
    mx_audio_device_destroy(heard);
    mx_sound_data_free(&data);
}

static void every_encoding_reads_as_libsndfile_reads_it(void **state) {
    const int containers[] = {SF_FORMAT_WAV,  SF_FORMAT_WAV | SF_ENDIAN_BIG,     SF_FORMAT_WAVEX, SF_FORMAT_RF64,
                              SF_FORMAT_AIFF, SF_FORMAT_AIFF | SF_ENDIAN_LITTLE, SF_FORMAT_FLAC,  SF_FORMAT_OGG};
    const int encodings[] = {SF_FORMAT_PCM_S8,  SF_FORMAT_PCM_U8,    SF_FORMAT_PCM_16,   SF_FORMAT_PCM_24,
                             SF_FORMAT_PCM_32,  SF_FORMAT_FLOAT,     SF_FORMAT_DOUBLE,   SF_FORMAT_ULAW,
                             SF_FORMAT_ALAW,    SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM, SF_FORMAT_GSM610,
                             SF_FORMAT_G721_32, SF_FORMAT_VORBIS};
    int count = 0;
    for (int i = 0; i < MX_COUNT_OF(containers) * MX_COUNT_OF(encodings) * 2; i++) {
        int format = containers[i / 2 / MX_COUNT_OF(encodings)] | encodings[i / 2 % MX_COUNT_OF(encodings)];
        SF_INFO info = {.samplerate = RATE, .channels = 1 + i % 2, .format = format};
        if (!sf_format_check(&info)) continue;
        MxBytes file = encode(format, info.channels, 1);
        check_against_sndfile(file);
        mx_bytes_free(&file);
        count++;
    }
    assert_true(count > 100);
}

static void surround_is_mixed_down_and_loud_floats_clip(void **state) {
    MxBytes file = encode(SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 6, 8);
    MxSoundData data;
    assert_ok(mx_sound_decode(file, "sound", &data));
    assert_true(data.channels == 2 && data.samples[2 * 31] == INT16_MAX && data.samples[2 * 31 + 1] == 0);
    mx_sound_data_free(&data);
    mx_bytes_free(&file);
}

// An ID3v2.3 tag with a title and a track number, then a file.
static const char *write_tagged(const char *name, MxBytes file) {
    static const char tag[] = "ID3\3\0\0\0\0\0\x1E"
                              "TIT2\0\0\0\5\0\0\0Purr"
                              "TRCK\0\0\0\5\0\0\0"
                              "3/12";
    uint8_t *tagged = mx_alloc(sizeof tag + file.size, 1);
    memcpy(tagged, tag, sizeof tag);
    memcpy(tagged + sizeof tag - 1, file.data, file.size);
    const char *path = test_write_bytes(name, tagged, sizeof tag - 1 + file.size);
    mx_free(tagged);
    return path;
}

static void tagged_files_are_read_and_damage_prints_nothing(void **state) {
    MxBytes mp3 = encode(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 2, 1);
    MxBytes flac = encode(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2, 1);
    MxSong song = mx_song_from_file(audio, write_tagged("tagged.mp3", mp3));
    assert_string_equal(mx_song_name(song), "Purr");
    assert_int_equal(mx_song_track_number(song), 3);
    assert_near(mx_song_duration(song), (double)FRAMES / RATE, 1e-6);
    assert_contains(TEST_RUN("manx", "inspect", write_tagged("tagged.flac", flac)).output, "PCM16");

    memset((uint8_t *)mp3.data + mp3.size / 3, 0x55, mp3.size / 4);
    TestRun run = TEST_RUN("manx", "inspect", test_write_bytes("damaged.mp3", mp3.data, mp3.size * 3 / 4));
    assert_int_equal(run.status, 0);
    assert_string_equal(run.errors, "");
    mx_bytes_free(&mp3);
    mx_bytes_free(&flac);
}

static void padding_and_tags_before_a_file_are_skipped(void **state) {
    const int formats[] = {SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    const size_t paddings[] = {0, 1, 417, 100000};
    for (int i = 0; i < MX_COUNT_OF(formats) * MX_COUNT_OF(paddings); i++) {
        MxBytes file = encode(formats[i / MX_COUNT_OF(paddings)], 2, 1);
        size_t padding = paddings[i % MX_COUNT_OF(paddings)];
        MxBytes padded = mx_bytes(mx_alloc(padding + file.size, 1), padding + file.size);
        memcpy((uint8_t *)padded.data + padding, file.data, file.size);
        assert_true(mx_sound_is_recognized(padded));
        assert_near(mx_sound_effect_duration(mx_sound_effect_from_stream(audio, padded, "padded")), 0.2, 1e-6);
        if (padding < 1000)
            assert_near(mx_song_duration(mx_song_from_file(audio, write_tagged("tagged", padded))), 0.2, 1e-6);
        mx_bytes_free(&padded);
        mx_bytes_free(&file);
    }
    assert_false(mx_sound_is_recognized(mx_bytes((uint8_t[64]){0}, 64)));
}

static void a_chained_ogg_plays_its_first_stream_with_a_warning(void **state) {
    MxBytes first = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1, 1),
            second = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2, 1);
    uint8_t *both = memcpy(mx_alloc(first.size + second.size, 1), first.data, first.size);
    memcpy(both + first.size, second.data, second.size);
    MxSong song = mx_song_from_stream(audio, mx_bytes(both, first.size + second.size), "both.ogg");
    assert_near(mx_song_duration(song), 0.2, 1e-6);
    assert_int_equal(mx_song_track_number(song), 7);
    assert_contains(test_log(), "both.ogg: only the first");
    mx_free(both);
    mx_bytes_free(&first);
    mx_bytes_free(&second);
}

static void a_huge_claim_is_refused_before_allocating(void **state) {
    MxBytes file = encode(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1, 1);
    ((uint8_t *)file.data)[22] = 0xFF; // the top of the frame count
    uint64_t before = mx_memory_allocation_count();
    assert_false(mx_sound_decode(file, "huge.flac", &(MxSoundData){0}));
    assert_error_contains("huge.flac: longer than");
    assert_int_equal(mx_memory_allocation_count(), before);
    mx_bytes_free(&file);
}

static void xnb_effects_and_songs_load(void **state) {
    static const char effect[] = "XNBx\5\0\x73\0\0\0\1\x31Microsoft.Xna.Framework.Content.SoundEffectReader\0\0\0\0\0\1"
                                 "\x12\0\0\0\0\1\0\1\0\0\x1F\x40\0\0\x3E\x80\0\2\0\x10\0\0"
                                 "\x0A\0\0\0\0\1\0\2\0\3\0\4\1\0\1\0\0\0\3\0\0\0\0\0\0\0";
    MxXnb *xnb = mx_xnb_decode(mx_bytes(effect, sizeof effect - 1),
                               &(MxXnbDesc){.name = "beep", .expected = &MX_XNB_SOUND_EFFECT});
    assert_ok(xnb);
    MxSoundData data;
    assert_ok(mx_sound_decode(((MxXnbSoundEffect *)mx_xnb_root(xnb).value)->wav, "beep", &data));
    assert_true(data.sample_rate == 8000 && data.samples[4] == 256 && data.loop_start == 1 && data.loop_length == 3);
    mx_sound_data_free(&data);
    mx_xnb_destroy(xnb);
    check_damage(mx_bytes(effect, sizeof effect - 1), 300);

    static const char song[] = "XNBw\5\0\x77\0\0\0\2\x2AMicrosoft.Xna.Framework.Content.SongReader\0\0\0\0"
                               "\x2BMicrosoft.Xna.Framework.Content.Int32Reader\0\0\0\0\0\1\5a.wma\2\xC8\0\0\0";
    test_write_bytes("theme.xnb", song, sizeof song - 1);
    assert_false(mx_content_load_song(content, "theme").id);
    assert_error_contains("\"a.wma\" is missing");
    MxBytes music = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1, 1);
    test_write_bytes("a.ogg", music.data, music.size);
    mx_bytes_free(&music);
    assert_near(mx_song_duration(mx_content_load_song(content, "theme")), 0.2, 1e-6);
}

static void a_streamed_ogg_has_its_headers_checked(void **state) {
    MxBytes ogg = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1, 1);
    assert_ok(mx_song_from_file(audio, test_write_bytes("whole.ogg", ogg.data, ogg.size)).id);
    assert_false(mx_song_from_file(audio, test_write_bytes("short.ogg", ogg.data, 500)).id);
    assert_error_contains("short.ogg: byte 58: this Ogg header page is truncated");
    ((uint8_t *)ogg.data)[500] ^= 1;
    assert_false(mx_song_from_file(audio, test_write_bytes("changed.ogg", ogg.data, ogg.size)).id);
    assert_error_contains("changed.ogg: byte 58: this Ogg header page is damaged");
    mx_bytes_free(&ogg);
}

TEST_MAIN_WITH(open_content, close_content, cmocka_unit_test(every_format_gives_its_wave_and_survives_damage),
               cmocka_unit_test(every_encoding_reads_as_libsndfile_reads_it),
               cmocka_unit_test(padding_and_tags_before_a_file_are_skipped),
               cmocka_unit_test(a_chained_ogg_plays_its_first_stream_with_a_warning),
               cmocka_unit_test(surround_is_mixed_down_and_loud_floats_clip),
               cmocka_unit_test(tagged_files_are_read_and_damage_prints_nothing),
               cmocka_unit_test(a_huge_claim_is_refused_before_allocating),
               cmocka_unit_test(xnb_effects_and_songs_load), cmocka_unit_test(a_streamed_ogg_has_its_headers_checked))
