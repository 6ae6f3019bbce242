// SDL's disk driver stands in for the microphone, and reads it from a file.
#include "tones.h"

#include <manx/platform/clock.h>

#include <stdlib.h>

enum {
    LEVEL = 0x1111
};

static int16_t heard[RATE];
static int heard_count;

static void take(MxMicrophone *microphone, void *user) {
    heard_count += mx_microphone_get_data(microphone, RATE - heard_count, heard + heard_count);
}

static void a_device_with_no_card_has_none(void **state) {
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    assert_int_equal(mx_microphone_count(audio), 0);
    assert_null(mx_microphone_default(audio));
    assert_error_contains("no microphone is connected");
    mx_audio_device_destroy(audio);
}

static void use_disk_driver(void) {
    static int16_t spoken[4 * RATE];
    for (int i = 0; i < MX_COUNT_OF(spoken); i++) spoken[i] = LEVEL;
    const char *input = test_write_bytes("in.raw", spoken, sizeof spoken), *output = test_temp_path("out.raw");
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILEIN", input, 1);
    setenv("SDL_DISKAUDIOFILE", output, 1);
    setenv("SDL_AUDIO_DISK_INPUT_FILE", input, 1);
    setenv("SDL_AUDIO_DISK_OUTPUT_FILE", output, 1);
}

static void what_is_spoken_reaches_the_callback(void **state) {
    use_disk_driver();
    MxAudioDevice *audio = mx_audio_device_create(NULL);
    assert_int_equal(mx_microphone_count(audio), 2);
    assert_int_equal(mx_microphone_count(audio), 2);
    assert_string_equal(mx_microphone_name(mx_microphone_default(audio)), "Default");
    assert_null(mx_microphone_at(audio, 2));
    MxMicrophone *microphone = mx_microphone_at(audio, 1);
    assert_int_equal(mx_microphone_get_sample_size_in_bytes(microphone, 0.5f), 44100);
    assert_near(mx_microphone_get_sample_duration(microphone, 8820), 0.1, 1e-6);
    assert_int_equal(mx_microphone_get_data(microphone, RATE, heard), 0);

    mx_microphone_set_buffer_duration(microphone, 0.1f);
    mx_microphone_on_buffer_ready(microphone, take, NULL);
    assert_ok(mx_microphone_start(microphone));
    assert_int_equal(mx_microphone_state(microphone), MX_MICROPHONE_STATE_STARTED);
    for (int i = 0; heard_count == 0 && i < PATIENCE * 100; i++) {
        mx_clock_sleep(0.01);
        mx_audio_device_update(audio, 0.01f);
    }
    assert_true(heard_count >= 4410);
    assert_near(heard[4000], LEVEL, 2);

    mx_microphone_stop(microphone);
    assert_int_equal(mx_microphone_state(microphone), MX_MICROPHONE_STATE_STOPPED);
    assert_int_equal(mx_microphone_get_data(microphone, RATE, heard), 0);
    assert_ok(mx_microphone_start(microphone));
    mx_audio_device_destroy(audio);
}

TEST_MAIN(cmocka_unit_test(a_device_with_no_card_has_none), cmocka_unit_test(what_is_spoken_reaches_the_callback))
