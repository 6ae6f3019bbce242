// A system with no sound. It is a program of its own because SDL3 reads the environment only once.
#include "tones.h"

#include <stdlib.h>

static void with_no_card_the_game_goes_on(void **state) {
    setenv("SDL_AUDIODRIVER", "absent", 1);
    setenv("SDL_AUDIO_DRIVER", "absent", 1);
    MxAudioDevice *audio = mx_audio_device_create(NULL);
    assert_ok(audio);
    assert_int_equal(mx_audio_device_mode(audio), MX_AUDIO_MODE_NONE);
    assert_contains(test_log(), "without sound");
    assert_ok(mx_sound_effect_play(tone_effect(audio, 400, TENTH)));
    mx_audio_device_destroy(audio);
}

TEST_MAIN(cmocka_unit_test(with_no_card_the_game_goes_on))
