// Devices that change, go and come back, in a PulseAudio server of the test's own with no real hardware.
#include "tones.h"

#include <manx/platform/clock.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MUSIC = 400,
    EFFECT = 1000,
    ALARM = 2000,
};

static pid_t server;
static MxAudioDevice *audio;

// SDL2 tells devices apart by their descriptions.
static const char *sink_module(const char *name, int rate, const char *channels) {
    return test_format("module-null-sink sink_name=%s sink_properties=device.description=%s rate=%d channel_map=%s "
                       "norewinds=1",
                       name, name, rate, channels);
}

static void start_server(void) {
    const char *socket =
        test_format("module-native-protocol-unix auth-anonymous=1 socket=%s", test_temp_path("socket"));
    server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl(PULSEAUDIO, "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
              "--realtime=no", "--high-priority=no", "--log-target=file:/dev/null", "-L",
              sink_module("speakers", RATE, "front-left,front-right"), "-L", sink_module("headset", 16000, "mono"),
              "-L", sink_module("cinema", RATE, "front-left,front-right,front-center,lfe,rear-left,rear-right"), "-L",
              socket, NULL);
        _exit(1);
    }
    for (double end = mx_clock_now() + PATIENCE; TEST_RUN(PACTL, "info").status != 0; mx_clock_sleep(0.02))
        assert_true(mx_clock_now() < end);
}

static void kill_server(void) {
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
}

static int prepare(void **state) {
    const char *const folders[] = {"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH"};
    for (int i = 0; i < MX_COUNT_OF(folders); i++) setenv(folders[i], test_temp_path("."), 1);
    setenv("PULSE_SERVER", test_format("unix:%s", test_temp_path("socket")), 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_AUDIODRIVER", "pulseaudio", 1);
    setenv("SDL_AUDIO_DRIVER", "pulseaudio", 1);
    start_server();
    return 0;
}

static int finish(void **state) {
    mx_audio_device_destroy(audio);
    kill_server();
    return 0;
}

static void pactl(const char *command, const char *first, const char *second) {
    assert_int_equal(TEST_RUN(PACTL, command, first, second).status, 0);
}

static void open_on(const char *sink) {
    mx_audio_device_destroy(audio);
    pactl("set-default-sink", sink, NULL);
    audio = mx_audio_device_create(NULL);
    MxMediaPlayer *player = mx_audio_device_media_player(audio);
    mx_media_player_set_repeating(player, true);
    assert_ok(mx_media_player_play(player, tone_song(audio, MUSIC, RATE, RATE)));
    assert_int_equal(mx_audio_device_mode(audio), MX_AUDIO_MODE_SOUND_CARD);
}

// Runs the game while recording one channel of a sink, until a tone has this level. The loudest that ALARM has been by
// then is the result.
static double wait_to_hear(const char *sink, const char *channel, double frequency, double level) {
    FILE *recorder = popen(test_format("'%s' --device=%s.monitor --format=float32ne --rate=%d --channels=2 "
                                       "--channel-map=%s,aux0 --no-remix --latency-msec=20 2>/dev/null",
                                       PAREC, sink, RATE, channel),
                           "r");
    double heard = -1, alarm = 0;
    for (double end = mx_clock_now() + PATIENCE; fabs(heard - level) > 0.01 && mx_clock_now() < end;) {
        static float samples[TENTH];
        mx_audio_device_update(audio, 0.05f);
        assert_int_equal(fread(samples, sizeof samples, 1, recorder), 1);
        heard = level_at(samples, TENTH / 2, LEFT, frequency);
        alarm = fmax(alarm, level_at(samples, TENTH / 2, LEFT, ALARM));
    }
    pclose(recorder);
    assert_near(heard, level, 0.01);
    return alarm;
}

static void wait_for_mode(MxAudioMode mode) {
    for (double end = mx_clock_now() + PATIENCE; mx_audio_device_mode(audio) != mode; mx_clock_sleep(0.01)) {
        assert_true(mx_clock_now() < end);
        mx_audio_device_update(audio, 0);
    }
}

static void music_is_heard_on_a_mono_output_and_follows_the_default(void **state) {
    open_on("headset");
    wait_to_hear("headset", "mono", MUSIC, 0.5);
    pactl("set-default-sink", "speakers", NULL);
    mx_sound_effect_instance_set_pan(loop_of(tone_effect(audio, EFFECT, TENTH)), 1);
    wait_to_hear("speakers", "front-right", EFFECT, 0.5); // in stereo, though it began in mono
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
}

static void a_surround_card_gets_six_channels(void **state) {
    open_on("cinema");
    assert_int_equal(mx_audio_device_speakers(audio), MX_AUDIO_SPEAKERS_5_1);
    MxVec3 back_left = {-sinf(MX_PI * 110 / 180), 0, -cosf(MX_PI * 110 / 180)};
    mx_sound_effect_instance_apply_3d(loop_of(tone_effect(audio, EFFECT, TENTH)), (MxAudioListener){0},
                                      mx_audio_emitter(back_left));
    wait_to_hear("cinema", "rear-left", EFFECT, 0.5);
}

static void unplugging_moves_the_sound_to_another_device(void **state) {
    open_on("headset");
    wait_to_hear("headset", "mono", MUSIC, 0.5);
    pactl("unload-module", "1", NULL);
    pactl("set-default-sink", "speakers", NULL);
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
}

static void everything_comes_back_after_the_server_dies(void **state) {
    open_on("speakers");
    MxAudioBus bus = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
    mx_audio_bus_set_volume(bus, 0.5f);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, EFFECT, TENTH));
    mx_sound_effect_instance_set_pan(hum, -1);
    mx_sound_effect_instance_set_bus(hum, bus);
    wait_to_hear("speakers", "front-left", EFFECT, 0.25);

    // SDL3 notices a death only while its thread is waiting for the server.
    kill(server, SIGSTOP);
    mx_clock_sleep(0.5);
    kill_server();
    wait_for_mode(MX_AUDIO_MODE_NONE);
    assert_contains(test_log(), "has gone");
    MxSoundEffectInstance beep = mx_sound_effect_create_instance(tone_effect(audio, ALARM, RATE));
    mx_sound_effect_instance_play(beep);
    mx_audio_device_update(audio, 1.5f);
    assert_int_equal(mx_sound_effect_instance_state(beep), MX_SOUND_STATE_STOPPED);
    assert_ok(mx_sound_effect_play(tone_effect(audio, ALARM, RATE)));

    start_server();
    pactl("set-default-sink", "speakers", NULL);
    wait_for_mode(MX_AUDIO_MODE_SOUND_CARD);
    assert_true(wait_to_hear("speakers", "front-left", EFFECT, 0.25) < 0.05);
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
}

// A browser holds the callback back in the same way until the first click.
static void sounds_do_not_pile_up_while_the_card_is_stalled(void **state) {
    open_on("speakers");
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
    kill(server, SIGSTOP);
    for (int i = 0; i < 150; i++, mx_clock_sleep(0.01)) mx_audio_device_update(audio, 0.01f);
    assert_ok(mx_sound_effect_play(tone_effect(audio, ALARM, RATE)));
    mx_sound_effect_instance_set_pan(loop_of(tone_effect(audio, EFFECT, TENTH)), -1);
    kill(server, SIGCONT);
    assert_true(wait_to_hear("speakers", "front-left", EFFECT, 0.5) < 0.05);
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
}

// As on a desktop, the server puts a dummy in the place of its last device. SDL itself crashes if there is none at all.
static void the_only_device_may_be_unplugged_and_plugged_in_again(void **state) {
    open_on("speakers");
    wait_to_hear("speakers", "front-left", MUSIC, 0.5);
    pactl("load-module", "module-always-sink", NULL);
    const char *const sink_modules[] = {"1", "2", "0"};
    for (int i = 0; i < MX_COUNT_OF(sink_modules); i++) pactl("unload-module", sink_modules[i], NULL);
    for (int i = 0; i < 70; i++, mx_clock_sleep(0.01)) mx_audio_device_update(audio, 0.01f);
    pactl("load-module", "module-null-sink", "sink_name=headphones norewinds=1");
    wait_to_hear("headphones", "front-left", MUSIC, 0.5);
}

TEST_MAIN_WITH(prepare, finish, cmocka_unit_test(music_is_heard_on_a_mono_output_and_follows_the_default),
               cmocka_unit_test(a_surround_card_gets_six_channels),
               cmocka_unit_test(unplugging_moves_the_sound_to_another_device),
               cmocka_unit_test(everything_comes_back_after_the_server_dies),
               cmocka_unit_test(sounds_do_not_pile_up_while_the_card_is_stalled),
               cmocka_unit_test(the_only_device_may_be_unplugged_and_plugged_in_again))
