// Buses: routing, filters and the reverb.
#include "loopback.h"

static MxAudioBus open_with_bus(void) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    mx_audio_device_set_pan_law(audio, MX_AUDIO_PAN_LAW_XNA);
    return mx_audio_bus_create(mx_audio_device_sound_bus(audio));
}

static MxSoundEffectInstance hum_on(MxAudioBus bus, double frequency) {
    MxSoundEffectInstance instance = loop_of(tone_effect(audio, frequency, TENTH));
    mx_sound_effect_instance_set_bus(instance, bus);
    return instance;
}

static void assert_heard(double frequency, double gain) {
    listen();
    assert_near(level(LEFT, frequency), gain / 2, 0.001);
}

static void volumes_multiply_down_the_tree(void **state) {
    MxAudioBus world = open_with_bus(), steps = mx_audio_bus_create(world);
    MxSoundEffect step = tone_effect(audio, 400, RATE);
    mx_sound_effect_set_bus(step, steps);
    mx_sound_effect_play(step);
    hum_on(world, 600);
    mx_media_player_play(player, tone_song(audio, 800, RATE, RATE));
    mx_audio_bus_set_volume(steps, 3);
    mx_audio_bus_set_volume(world, 0.5f);
    mx_audio_bus_set_volume(mx_audio_device_music_bus(audio), 0.25f);
    mx_audio_bus_set_volume(mx_audio_device_master_bus(audio), 0.5f);
    assert_heard(400, 0.75);
    assert_heard(600, 0.25);
    assert_heard(800, 0.125);
    assert_true(mx_audio_bus_volume(steps) == 3 && mx_sound_effect_bus(step).id == steps.id);
    assert_true(mx_sound_effect_instance_bus(mx_sound_effect_create_instance(step)).id == steps.id);

    mx_audio_bus_destroy(world);
    assert_heard(400, 1.5);
    assert_heard(600, 0.5);
    assert_false(mx_audio_bus_is_valid(world));
    mx_audio_bus_destroy(steps);
    assert_true(mx_sound_effect_bus(step).id == mx_audio_device_sound_bus(audio).id);
}

static void a_send_adds_to_an_older_bus(void **state) {
    MxAudioBus shared = open_with_bus(), cue = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
    hum_on(cue, 400);
    mx_audio_bus_set_volume(cue, 0.5f);
    mx_audio_bus_set_volume(shared, 2);
    assert_ok(mx_audio_bus_set_send(cue, shared, 0.25f));
    assert_heard(400, 0.75);
    assert_false(mx_audio_bus_set_send(shared, cue, 1) || mx_audio_bus_set_send(cue, cue, 1));
    assert_error_contains("created before it");
    mx_audio_bus_destroy(shared);
    assert_heard(400, 0.5);
}

// Against the analogue filters' formulas, at the frequency that the bilinear transform maps to.
static void filters_have_their_textbook_responses(void **state) {
    MxAudioBus bus = open_with_bus();
    const int frequencies[] = {100, 500, 1000, 2000, 10000};
    for (int i = 0; i < MX_COUNT_OF(frequencies); i++)
        mx_sound_effect_instance_set_volume(hum_on(bus, frequencies[i]), 0.1f);
    for (int round = 0; round < 2 * MX_AUDIO_FILTER_TYPE_COUNT; round++) {
        MxAudioFilterType type = round / 2;
        mx_audio_bus_set_filter(bus, type, (MxAudioFilter){1000, round % 2 ? 4 : 0});
        assert_true(mx_audio_bus_filter(bus, type).frequency == 1000);
        listen();
        for (int i = 0; i < MX_COUNT_OF(frequencies); i++) {
            double q = round % 2 ? 4 : sqrt(0.5),
                   x = tan(TURN / 2 * frequencies[i] / RATE) / tan(TURN / 2 * 1000 / RATE);
            double numerators[] = {1, x * x, x / q};
            assert_near(level(RIGHT, frequencies[i]) * 20, numerators[type] / hypot(1 - x * x, x / q), 0.001);
        }
        mx_audio_bus_set_filter(bus, type, (MxAudioFilter){0});
    }
    assert_heard(100, 0.1);
    mx_audio_bus_set_filter(bus, MX_AUDIO_FILTER_TYPE_LOW_PASS, (MxAudioFilter){1e9f});
    assert_heard(1000, 0.1);
}

static MxSoundEffect noise_on(MxAudioBus bus, int frames) {
    static int16_t samples[RATE];
    MxRandom random = mx_random(1);
    for (int i = 0; i < frames; i++) samples[i] = (int16_t)mx_random_int(&random, -8192, 8192);
    MxSoundEffect effect = mx_sound_effect_create(audio, &(MxSoundData){samples, frames, RATE, 1});
    mx_sound_effect_set_bus(effect, bus);
    return effect;
}

// The decibels that a burst's echoes lose in half a second.
static double measure_decay(MxAudioBus bus, MxAudioReverb reverb) {
    assert_ok(mx_audio_bus_set_reverb(bus, reverb));
    mx_sound_effect_play(noise_on(bus, TENTH));
    render(RATE);
    return decibels(power(LEFT, 3 * TENTH, 2 * TENTH) / power(LEFT, 8 * TENTH, 2 * TENTH));
}

static void echoes_die_away_in_the_decay_time(void **state) {
    for (int i = 0; i < 6; i++) {
        MxAudioReverb reverb = {.decay_time = (float)(1 << i % 3), .wet = 1, .room_size = i < 3 ? 0.2f : 0.8f};
        assert_near(measure_decay(open_with_bus(), reverb) * reverb.decay_time, 30, 3);
    }
    double both = 0; // the two sides have different echoes
    for (int i = 0; i < RATE; i++) both += mix[2 * i] * mix[2 * i + 1] / RATE;
    assert_true(fabs(both) < 0.2 * power(LEFT, 0, RATE) && power(RIGHT, 0, RATE) > 0.5 * power(LEFT, 0, RATE));

    double losses[2];
    for (int i = 0; i < 2; i++) {
        MxAudioBus bus = open_with_bus();
        mx_audio_bus_set_filter(mx_audio_device_master_bus(audio), MX_AUDIO_FILTER_TYPE_BAND_PASS,
                                (MxAudioFilter){i ? 8000 : 200, 10});
        losses[i] = measure_decay(bus, (MxAudioReverb){.decay_time = 4, .wet = 1, .damping = 0.8f, .room_size = 0.5f});
    }
    assert_true(losses[1] > losses[0] + 4);
}

static void the_reverb_has_its_levels_and_its_delay(void **state) {
    MxAudioBus bus = open_with_bus();
    loop_of(noise_on(bus, RATE));
    render(RATE);
    double dry = power(LEFT, 0, RATE);
    assert_ok(mx_audio_bus_set_reverb(bus, (MxAudioReverb){.decay_time = 1, .wet = 0.5f, .pre_delay = 0.3f}));
    render(RATE);
    assert_true(power(LEFT, TENTH / 10, 29 * TENTH / 10) < 1e-20 && power(LEFT, 32 * TENTH / 10, TENTH / 10) > 1e-5);
    render(RATE);
    assert_near(decibels(power(LEFT, 0, RATE) / dry), -6, 1.5);
    assert_ok(mx_audio_bus_set_reverb(bus, (MxAudioReverb){0}));
    listen();
    assert_near(decibels(power(LEFT, 0, TENTH) / dry), 0, 0.3);
}

static void a_destroyed_bus_rings_out_and_is_used_again(void **state) {
    MxAudioBus bus = open_with_bus();
    assert_ok(mx_audio_bus_set_reverb(bus, mx_audio_reverb_default()));
    assert_true(mx_audio_bus_reverb(bus).decay_time == mx_audio_reverb_default().decay_time);
    mx_sound_effect_play(noise_on(bus, TENTH));
    listen();
    mx_audio_bus_destroy(bus);
    listen();
    assert_true(power(LEFT, 0, TENTH) > 1e-6);
    for (int i = 0; i < 3; i++) render(RATE);
    assert_true(power(LEFT, RATE - TENTH, TENTH) == 0);

    MxSoundEffect noise = noise_on((MxAudioBus){0}, TENTH);
    uint64_t before = mx_memory_allocation_count();
    bus = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
    assert_int_equal(mx_memory_allocation_count(), before);
    mx_audio_bus_set_volume(bus, 0);
    mx_sound_effect_set_bus(noise, bus);
    mx_sound_effect_play(noise);
    render(TENTH);
    assert_true(power(LEFT, 0, TENTH) == 0);
}

static void limits_and_misuse_are_reported(void **state) {
    MxAudioBus bus = open_with_bus();
    for (int i = 4; i < MX_AUDIO_MAX_BUSES; i++) bus = mx_audio_bus_create(bus);
    assert_false(mx_audio_bus_create(bus).id);
    assert_error_contains("only 256 buses");
    MxSoundEffectInstance hum = hum_on(bus, 400);
    assert_heard(400, 1);
    mx_audio_bus_destroy(bus);
    mx_sound_effect_instance_set_bus(hum, mx_audio_bus_create(mx_audio_device_master_bus(audio)));
    assert_heard(400, 1);

    mx_sound_effect_instance_set_bus(hum, bus);
    assert_error_contains("has been destroyed");
    mx_audio_bus_destroy(mx_audio_device_music_bus(audio));
    assert_error_contains("own buses");
    mx_audio_bus_set_volume(mx_audio_device_music_bus(audio), NAN);
    assert_error_contains("bus volume must be from 0 to 16");
    MxAudioDevice *other = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    assert_ok(mx_audio_bus_set_reverb(mx_audio_device_sound_bus(other), mx_audio_reverb_default()));
    mx_sound_effect_instance_set_bus(hum, mx_audio_device_sound_bus(other));
    assert_error_contains("another device");
    mx_audio_device_destroy(other);
}

static void failed_allocations_leak_nothing(void **state) {
    mx_audio_device_destroy(audio);
    audio = NULL;
    bool ok = false;
    for (int successes = 0; !ok; successes++) {
        mx_memory_fail_after(successes);
        MxAudioDevice *device = mx_audio_device_create(NULL);
        MxAudioBus bus = device ? mx_audio_bus_create(mx_audio_device_sound_bus(device)) : (MxAudioBus){0};
        MxSoundEffectInstance stream = {0};
        if (bus.id && mx_audio_bus_set_reverb(bus, mx_audio_reverb_default()))
            stream = mx_dynamic_sound_effect_instance_create(device, NULL);
        ok = stream.id && mx_dynamic_sound_effect_instance_submit_buffer(stream, tone(400, RATE, 100), 100);
        mx_memory_fail_after(-1);
        if (!ok) assert_error_contains("out of memory");
        mx_audio_device_destroy(device);
        assert_int_equal(mx_memory_live_count(), 0);
    }
}

static void spoil_left_and_halve_right(MxAudioBlock block, void *user) {
    assert_true(block.speaker_count == 2 && block.sample_rate == RATE);
    *(int *)user += block.frame_count;
    for (int i = 0; i < block.frame_count; i++) {
        block.speakers[LEFT][i] = NAN;
        block.speakers[RIGHT][i] /= 2;
    }
}

static void a_processor_changes_the_sound_until_it_is_removed(void **state) {
    MxAudioBus bus = open_with_bus();
    int frames = 0;
    mx_audio_bus_set_processor(bus, spoil_left_and_halve_right, &frames);
    render(1000);
    assert_int_equal(frames, 1000);
    hum_on(bus, 400);
    hum_on(mx_audio_device_sound_bus(audio), 600);
    assert_heard(400, 0);
    assert_near(level(RIGHT, 400), 0.25, 0.001);
    assert_heard(600, 1);

    frames = 0;
    mx_audio_bus_set_processor(bus, NULL, NULL);
    assert_heard(400, 1);
    mx_audio_bus_set_processor(bus, spoil_left_and_halve_right, &frames);
    mx_audio_bus_destroy(bus);
    assert_heard(400, 1);
    assert_int_equal(frames, 0);
}

TEST_MAIN_WITH(NULL, close_device, cmocka_unit_test(a_processor_changes_the_sound_until_it_is_removed),
               cmocka_unit_test(volumes_multiply_down_the_tree), cmocka_unit_test(a_send_adds_to_an_older_bus),
               cmocka_unit_test(filters_have_their_textbook_responses),
               cmocka_unit_test(echoes_die_away_in_the_decay_time),
               cmocka_unit_test(the_reverb_has_its_levels_and_its_delay),
               cmocka_unit_test(a_destroyed_bus_rings_out_and_is_used_again),
               cmocka_unit_test(limits_and_misuse_are_reported), cmocka_unit_test(failed_allocations_leak_nothing))
