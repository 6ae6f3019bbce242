// The quality of the mix: resampling, clicks, and the level in each speaker.
#include "loopback.h"

#include "audio/mixer/mixer.h"

static const double TONE_POWER = 0.125;

// Plays a tone of `sample_rate` in the left speaker alone, and takes a tenth of a second.
static void play_resampled(double frequency, int sample_rate, float speed) {
    mx_audio_device_stop_sounds(audio);
    int frames = sample_rate / 10;
    MxSoundEffect effect =
        mx_sound_effect_create(audio, &(MxSoundData){tone(frequency, sample_rate, frames), frames, sample_rate, 1});
    MxSoundEffectInstance instance = loop_of(effect);
    mx_sound_effect_instance_set_pan(instance, -1);
    mx_sound_effect_instance_set_speed(instance, speed);
    listen();
    mx_sound_effect_destroy(effect);
}

static const struct {
    int sample_rate;
    float speed;
} RESAMPLINGS[] = {{8000, 1},     {22050, 1},    {44100, 0.5f},  {44100, 1},     {48000, 1.0625f}, {44100, 1.25f},
                   {44100, 1.5f}, {48000, 1.5f}, {48000, 1.75f}, {44100, 2},     {96000, 1},       {48000, 2.25f},
                   {44100, 3},    {48000, 3},    {192000, 1},    {96000, 2.25f}, {96000, 3},       {384000, 1}};

static void resampling_keeps_a_tone_and_adds_nothing(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    for (int i = 0; i < MX_COUNT_OF(RESAMPLINGS); i++) {
        double speed = RESAMPLINGS[i].speed, lower_rate = fmin(RESAMPLINGS[i].sample_rate, RATE / speed);
        for (int percent = 2; percent <= 42; percent += 4) {
            double frequency = 160 * round(lower_rate * percent / 100 / 160); // whole cycles, before and after
            play_resampled(frequency, RESAMPLINGS[i].sample_rate, RESAMPLINGS[i].speed);
            double kept = pow(level(LEFT, frequency * speed), 2) / 2;
            if (percent <= 30) assert_near(decibels(kept / TONE_POWER), 0, 0.1);
            assert_near(fmax(decibels(fabs(power(LEFT, 0, TENTH) - kept) / TONE_POWER), -65), -65, 0);
        }
    }
}

static void what_is_too_high_for_the_mix_does_not_fold_back(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    int count = 0;
    for (int i = 0; i < MX_COUNT_OF(RESAMPLINGS); i++) {
        double speed = RESAMPLINGS[i].speed, highest = RESAMPLINGS[i].sample_rate * speed / 2;
        // From 28,000 Hz up, a tone would fold to below 20,000.
        for (int heard = 28000; heard < highest; heard += heard / 14, count++) {
            play_resampled(10 * round(heard / speed / 10), RESAMPLINGS[i].sample_rate, RESAMPLINGS[i].speed);
            assert_near(fmax(decibels(power(LEFT, 0, TENTH) / TONE_POWER), -65), -65, 0);
        }
    }
    assert_true(count > 100);
}

static void the_mix_does_not_depend_on_how_it_is_cut_up(void **state) {
    static float whole[2 * TENTH];
    MxRandom random = mx_random(1);
    for (int pass = 0; pass < 2; pass++) {
        open_device(MX_AUDIO_MODE_LOOPBACK, 0);
        mx_sound_effect_instance_set_pitch(loop_of(tone_effect(audio, 4800, 10)), 0.3f);
        mx_sound_effect_play_with(tone_effect(audio, 1000, TENTH), 1, -0.7f, 0.2f);
        for (int done = 0, count; done < TENTH; done += count) {
            count = pass == 0 ? TENTH : mx_random_int(&random, 1, 8);
            assert_ok(mx_audio_device_render(audio, count, (pass == 0 ? whole : mix) + 2 * done));
        }
    }
    for (int i = 0; i < MX_COUNT_OF(whole); i++) assert_near(mix[i], whole[i], 1e-6);
}

// Clicks

enum {
    HUM = 100, // hertz, at which a sample differs from the next by 0.0065 at most
    CHANGE_COUNT = 27,
};

typedef struct Scene {
    MxSoundEffect effect;
    MxSoundEffectInstance instance, stream;
    MxSong song;
    MxAudioBus bus;
} Scene;

static void change(const Scene *scene, int number) {
    MxAudioReverb hall = mx_audio_reverb_default();
    switch (number) {
    case 0: mx_sound_effect_instance_set_volume(scene->instance, 0); break;
    case 1: mx_sound_effect_instance_set_pan(scene->instance, 1); break;
    case 2: mx_sound_effect_instance_set_pitch(scene->instance, -1); break;
    case 3: mx_sound_effect_instance_stop(scene->instance); break;
    case 4: mx_sound_effect_instance_destroy(scene->instance); break;
    case 5: mx_sound_effect_destroy(scene->effect); break;
    case 6: mx_sound_effect_instance_stop(scene->stream); break;
    case 7: mx_sound_effect_instance_destroy(scene->stream); break;
    case 8: mx_sound_effect_set_master_volume(audio, 0); break;
    case 9: mx_sound_effect_play_with(scene->effect, 0, 0, 0); break; // it takes the voice of another
    case 10: mx_audio_device_pause_sounds(audio); break;
    case 11: mx_audio_device_stop_sounds(audio); break;
    case 12: mx_audio_device_set_pan_law(audio, MX_AUDIO_PAN_LAW_XNA); break;
    case 13: mx_media_player_pause(player); break;
    case 14: mx_media_player_stop(player); break;
    case 15: mx_media_player_set_muted(player, true); break;
    case 16: mx_media_player_set_play_position(player, 0.2575f); break;
    case 17: mx_media_player_fade_out(player, 0.02f); break;
    case 18: mx_song_destroy(scene->song); break;
    case 19: mx_audio_bus_set_volume(scene->bus, 0); break;
    case 20: mx_audio_bus_set_filter(scene->bus, MX_AUDIO_FILTER_TYPE_HIGH_PASS, (MxAudioFilter){2000}); break;
    case 21: mx_audio_bus_set_reverb(scene->bus, (MxAudioReverb){.decay_time = 1, .wet = 1}); break;
    case 22: mx_audio_bus_set_send(scene->bus, mx_audio_device_master_bus(audio), 2); break;
    case 23: mx_sound_effect_instance_set_bus(scene->instance, (MxAudioBus){0}); break;
    case 24: mx_audio_bus_destroy(scene->bus); break;
    case 25: mx_audio_bus_set_reverb(mx_audio_device_music_bus(audio), (MxAudioReverb){0}); break;
    default:
        hall.room_size = 1;
        mx_audio_bus_set_reverb(mx_audio_device_music_bus(audio), hall);
        break;
    }
}

static Scene start_scene(void) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 2);
    Scene scene = {.effect = tone_effect(audio, HUM, RATE), .song = tone_song(audio, HUM, 44100, 44100)};
    scene.bus = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
    mx_audio_bus_set_volume(scene.bus, 0.5f);
    mx_audio_bus_set_reverb(mx_audio_device_music_bus(audio), mx_audio_reverb_default());
    mx_sound_effect_play(scene.effect);
    mx_sound_effect_set_bus(scene.effect, scene.bus);
    scene.instance = loop_of(scene.effect);
    scene.stream = mx_dynamic_sound_effect_instance_create(audio, NULL);
    assert_ok(mx_dynamic_sound_effect_instance_submit_buffer(scene.stream, tone(HUM, 44100, 44100), 44100));
    mx_sound_effect_instance_play(scene.stream);
    assert_ok(mx_media_player_play(player, scene.song));
    return scene;
}

// Each change comes at the crest of the wave, where a step would be 0.1 or more.
static void no_change_clicks(void **state) {
    for (int number = 0; number < CHANGE_COUNT; number++) {
        Scene scene = start_scene();
        int crest = TENTH + RATE / HUM / 4, pieces[] = {7, 100, 1333};
        render(crest);
        float *end = mix + 2 * crest;
        for (int turn = 0; turn < 2; turn++) {
            if (turn == 0) change(&scene, number);
            for (int i = 0; i < MX_COUNT_OF(pieces); end += 2 * pieces[i++])
                assert_ok(mx_audio_device_render(audio, pieces[i], end));
            mx_audio_device_resume_sounds(audio);
            mx_media_player_resume(player);
        }
        double worst = worst_break(mix + 2 * TENTH, (int)(end - mix) / 2 - TENTH, HUM);
        if (worst > 0.005) test_fail(__FILE__, __LINE__, "change %d makes a step of %g", number, worst);
    }
}

static void a_sound_keeps_its_attack(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    const int16_t click[] = {16384, -8192};
    mx_sound_effect_play_with(mx_sound_effect_create(audio, &(MxSoundData){click, 2, RATE, 1}), 1, 0, -1);
    render(3);
    assert_true(mix[0] == 0.5f && mix[2] == -0.25f && mix[4] == 0);
}

static void the_sound_card_s_limiter_turns_down_and_does_not_clip(void **state) {
    Mixer *mixer = mxi_mixer_create(RATE, 2, 1, true);
    Track *track = mxi_mixer_track(mixer, 0);
    track->order = (TrackOrder){.serial = 1,
                                .clip = {tone(400, RATE, RATE), 1, RATE, RATE, 0, RATE},
                                .is_looped = true,
                                .speed = 1,
                                .gains.to[0][LEFT] = 8,
                                .submix = mxi_mixer_output(mixer)};
    mxi_track_post(track);
    for (int i = 0; i < 2; i++) mxi_mixer_render(mixer, mix, TENTH);
    for (int i = 0; i < 2 * TENTH; i++) assert_true(fabsf(mix[i]) <= 1.000001f);
    assert_near(level(LEFT, 400), 1, 0.01);
    assert_true(level(LEFT, 1200) < 0.005);
    track->order.gains.to[0][LEFT] = 1;
    mxi_track_post(track);
    for (int i = 0; i < 5; i++) mxi_mixer_render(mixer, mix, TENTH);
    assert_near(level(LEFT, 400), 0.5, 0.001);
    mxi_mixer_destroy(mixer);
}

// Levels

// A steady level of a half in the first channel, and of `second` in any other.
static MxSoundEffectInstance steady(MxAudioChannels channels, int16_t second) {
    mx_audio_device_stop_sounds(audio);
    return loop_of(mx_sound_effect_create(audio, &(MxSoundData){(int16_t[]){16384, second}, 1, RATE, channels}));
}

static void check_gains(const double *gains) {
    int speakers = (int)mx_audio_device_speakers(audio);
    render(1000);
    for (int i = 0; i < speakers; i++) assert_near(2 * mix[999 * speakers + i], gains[i], 0.001);
}

#define assert_gains(...) check_gains((const double[6]){__VA_ARGS__})

static void aim(MxSoundEffectInstance instance, float bearing, float elevation) {
    float x = mx_to_radians(bearing), y = mx_to_radians(elevation);
    MxVec3 position = {sinf(x) * cosf(y), sinf(y), -cosf(x) * cosf(y)};
    mx_sound_effect_instance_apply_3d(instance, (MxAudioListener){0}, mx_audio_emitter(position));
}

// The figures were measured from OpenAL Soft 1.19.1, which games made for Manx's first release were balanced with.
static void the_default_law_has_its_stated_levels(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    const double pans[][5] = {{0, 0.5957, 0.5957, 1, 0},
                              {0.25, 0.3970, 0.7797, 0.8060, 0.1873},
                              {0.5, 0.2141, 0.9212, 0.4467, 0.4467},
                              {0.875, 0.0283, 1, 0.0420, 0.5617},
                              {1, 0, 1, 0, 0.5}};
    for (int i = 0; i < MX_COUNT_OF(pans); i++) {
        for (int channels = 1; channels <= 2; channels++) {
            mx_sound_effect_instance_set_pan(steady(channels, 0), (float)pans[i][0]);
            check_gains(&pans[i][2 * channels - 1]);
        }
    }
    const double places[][4] = {{0, 0, 0.5957, 0.5957},   {-30, 0, 0.9212, 0.2141}, {75, 0, 0, 1},
                                {135, 0, 0.0788, 0.7859}, {180, 0, 0.4043, 0.4043}, {90, 60, 0.25, 0.75},
                                {0, 30, 0.5828, 0.5828},  {0, 90, 0.5, 0.5}};
    for (int i = 0; i < MX_COUNT_OF(places); i++) {
        for (int channels = 1; channels <= 2; channels++) { // in 3D a stereo sound is no louder than a mono one
            aim(steady(channels, 16384), (float)places[i][0], (float)places[i][1]);
            check_gains(&places[i][2]);
        }
    }
}

static void xna_s_law_is_an_option(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSoundEffectInstance mono = steady(1, 0);
    mx_audio_device_set_pan_law(audio, MX_AUDIO_PAN_LAW_XNA);
    assert_int_equal(mx_audio_device_pan_law(audio), MX_AUDIO_PAN_LAW_XNA);
    assert_gains(1, 1);
    mx_sound_effect_instance_set_pan(mono, -0.25f);
    assert_gains(1, 0.75);
    aim(mono, 45, 0);
    assert_gains(0.25, 0.75);
    aim(mono, -135, 0);
    assert_gains(0.75, 0.25);
    MxSoundEffectInstance left_only = steady(2, 0);
    mx_sound_effect_instance_set_pan(left_only, 0.5f);
    assert_gains(0.5, 0.25);
    mx_sound_effect_instance_set_pan(left_only, -0.5f);
    assert_gains(0.75, 0);
}

static void a_mono_mix_has_music_and_both_sides(void **state) {
    open_described((MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK, .speakers = MX_AUDIO_SPEAKERS_MONO});
    mx_media_player_play(player, tone_song(audio, 400, RATE, RATE));
    render(TENTH);
    assert_near(power(0, 0, TENTH / 2), TONE_POWER, 0.001);
    mx_media_player_stop(player);
    mx_sound_effect_instance_set_pan(steady(1, 0), 1);
    assert_gains(0.5);
    steady(2, 8192);
    assert_gains(0.75);
}

static void a_surround_mix_places_3d_sounds_and_keeps_the_rest_in_front(void **state) {
    open_described((MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK, .speakers = MX_AUDIO_SPEAKERS_5_1});
    steady(2, 8192);
    assert_gains(1, 0.5);
    MxSoundEffectInstance mono = steady(1, 0);
    const double half = sqrt(0.5), fifth = sqrt(0.2);
    aim(mono, 0, 0);
    assert_gains(0, 0, 1);
    aim(mono, 70, 0);
    assert_gains(0, half, 0, 0, 0, half);
    aim(mono, 180, 0);
    assert_gains(0, 0, 0, 0, half, half);
    aim(mono, -15, 0);
    assert_gains(half, 0, half);
    aim(mono, 0, 90);
    assert_gains(fifth, fifth, fifth, 0, fifth, fifth);
    assert_null(mx_audio_device_create(&(MxAudioDeviceDesc){.speakers = 4}));
    assert_error_contains("1, 2 or 6 speakers, not 4");
}

static void a_dynamic_instance_stops_allocating(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSoundEffectInstance stream = mx_dynamic_sound_effect_instance_create(audio, NULL);
    mx_sound_effect_instance_play(stream);
    uint64_t before = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (frame == 5) before = mx_memory_allocation_count();
        while (mx_dynamic_sound_effect_instance_pending_buffer_count(stream) < 3)
            assert_ok(mx_dynamic_sound_effect_instance_submit_buffer(stream, tone(400, 44100, 882), 882));
        render(800);
        mx_audio_device_update(audio, 1 / 60.0f);
    }
    assert_int_equal(mx_memory_allocation_count(), before);
    assert_true(power(LEFT, 0, 800) > 0.01 && worst_break(mix, 800, 400) < 0.001);
}

static void extreme_rates_and_speeds_are_played(void **state) {
    const int mix_rates[] = {8000, 192000}, rates[] = {MX_SOUND_MIN_SAMPLE_RATE, MX_SOUND_MAX_SAMPLE_RATE};
    for (int i = 0; i < 8; i++) {
        open_described((MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK, .sample_rate = mix_rates[i % 2]});
        MxSoundEffectInstance instance =
            loop_of(mx_sound_effect_create(audio, &(MxSoundData){(int16_t[]){16384, 8192}, 1, rates[i / 2 % 2], 2}));
        mx_sound_effect_instance_set_pitch(instance, i < 4 ? -1 : 1);
        mx_sound_effect_instance_set_speed(instance, i < 4 ? 0.25f : 4);
        render(RATE / 2);
        assert_gains(1, 0.5);
        mx_sound_effect_instance_stop(instance);
        assert_gains(0, 0);
    }
}

TEST_MAIN_WITH(NULL, close_device, cmocka_unit_test(resampling_keeps_a_tone_and_adds_nothing),
               cmocka_unit_test(what_is_too_high_for_the_mix_does_not_fold_back),
               cmocka_unit_test(the_mix_does_not_depend_on_how_it_is_cut_up), cmocka_unit_test(no_change_clicks),
               cmocka_unit_test(a_sound_keeps_its_attack),
               cmocka_unit_test(the_sound_card_s_limiter_turns_down_and_does_not_clip),
               cmocka_unit_test(the_default_law_has_its_stated_levels), cmocka_unit_test(xna_s_law_is_an_option),
               cmocka_unit_test(a_mono_mix_has_music_and_both_sides),
               cmocka_unit_test(a_surround_mix_places_3d_sounds_and_keeps_the_rest_in_front),
               cmocka_unit_test(a_dynamic_instance_stops_allocating),
               cmocka_unit_test(extreme_rates_and_speeds_are_played))
