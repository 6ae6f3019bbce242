// The mixed samples, through the loopback device, and the states that go with them.
#include "loopback.h"

static void pitch_pan_and_volume_are_heard(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, 400, TENTH));
    listen();
    double centre = level(LEFT, 400);
    assert_true(centre > 0.25);
    assert_near(level(RIGHT, 400), centre, 0.001);
    for (int pitch = -1; pitch <= 1; pitch++) {
        mx_sound_effect_instance_set_pitch(hum, (float)pitch);
        listen();
        assert_near(level(LEFT, 400 * exp2(pitch)), centre, 0.005);
    }
    mx_sound_effect_instance_set_volume(hum, 0.5f);
    mx_sound_effect_set_master_volume(audio, 0.5f);
    listen();
    assert_near(level(LEFT, 800), centre / 4, 0.002);
    mx_sound_effect_instance_set_pan(hum, -1);
    listen();
    assert_near(level(LEFT, 800), 0.125, 0.005);
    assert_near(level(RIGHT, 800), 0, 0.001);
    mx_sound_effect_instance_set_pan(hum, 0.5f);
    listen();
    assert_true(level(RIGHT, 800) > 2 * level(LEFT, 800) && level(LEFT, 800) > 0.005);
}

static void stereo_keeps_its_sides_until_panned(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    static int16_t samples[2 * TENTH];
    for (int side = 0; side < 2; side++) {
        const int16_t *wave = tone(400 + 200 * side, RATE, TENTH);
        for (int i = 0; i < TENTH; i++) samples[2 * i + side] = wave[i];
    }
    MxSoundEffectInstance both = loop_of(mx_sound_effect_create(audio, &(MxSoundData){samples, TENTH, RATE, 2, 0, 0}));
    listen();
    assert_near(level(LEFT, 400), 0.5, 0.01);
    assert_near(level(LEFT, 600) + level(RIGHT, 400), 0, 0.002);
    mx_sound_effect_instance_set_pan(both, 1);
    listen();
    assert_near(level(RIGHT, 400), 0.25, 0.01);
    assert_near(level(RIGHT, 600), 0.25, 0.01);
    assert_near(level(LEFT, 400), 0, 0.002);
}

static void sound_in_3d_has_side_distance_and_doppler(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, 400, TENTH));
    MxAudioEmitter emitter = mx_audio_emitter((MxVec3){4, 0, 0});
    mx_sound_effect_instance_apply_3d(hum, (MxAudioListener){0}, emitter);
    listen();
    assert_near(level(RIGHT, 400), 0.125, 0.005);
    assert_near(level(LEFT, 400), 0, 0.002);
    mx_sound_effect_set_distance_scale(audio, 2);
    emitter.velocity.x = -343.5f / 5;
    mx_sound_effect_instance_apply_3d(hum, mx_audio_listener((MxVec3){0}, (MxVec3){0, 0, 1}), emitter);
    listen();
    assert_near(level(LEFT, 500), 0.25, 0.01);
}

static void loops_have_no_gap(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, 400, 1200));
    listen();
    assert_true(level(LEFT, 400) > 0.25 && worst_break(mix, TENTH, 400) < 0.001);
    mx_sound_effect_instance_stop_as_authored(hum);
    listen();
    assert_near(level(LEFT, 400), 0, 0.0001);

    assert_ok(mx_media_player_play(player, tone_song(audio, 400, RATE, 6000)));
    mx_media_player_set_repeating(player, true);
    render(TENTH);
    render(RATE);
    assert_near(level_at(mix, RATE, LEFT, 400), 0.5, 0.001);
    assert_true(worst_break(mix, RATE, 400) < 0.001);
    mx_media_player_set_repeating(player, false);
    listen();
    listen();
    assert_near(level(LEFT, 400), 0, 0.0001);
}

static void songs_cross_fade_at_their_own_volume(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    mx_sound_effect_set_master_volume(audio, 0);
    mx_media_player_set_volume(player, 0.5f);
    mx_media_player_set_repeating(player, true);
    MxSong first = tone_song(audio, 400, RATE, RATE), second = tone_song(audio, 750, 24000, 24000);
    mx_media_player_play(player, first);
    listen();
    MxVisualizationData picture;
    mx_media_player_cross_fade(player, second, 1);
    render(RATE * 45 / 100);
    render(TENTH);
    assert_near(level(LEFT, 400), 0.25 * sqrt(0.5), 0.01);
    assert_near(level(LEFT, 750), 0.25 * sqrt(0.5), 0.01);
    assert_near(mx_media_player_heard_position(player), 0.55, 0.001);
    mx_media_player_get_visualization_data(player, &picture);
    assert_near(picture.frequencies[16], 1 - 6.02 / 80, 0.005);
    assert_true(picture.frequencies[40] < 0.1);
    mx_song_destroy(first);
    mx_media_player_pause(player);
    listen();
    assert_near(level(LEFT, 750), 0, 0.0001);
    mx_media_player_resume(player);
    render(RATE / 2);
    listen();
    assert_near(level(LEFT, 750), 0.25, 0.005);
    mx_media_player_fade_out(player, 0.1f);
    listen();
    listen();
    assert_near(level(LEFT, 750), 0, 0.0001);
}

static void count(MxMediaPlayer *changed, void *user) {
    ++*(int *)user;
}

static void states_follow_game_time_with_or_without_sound(void **state) {
    for (MxAudioMode mode = MX_AUDIO_MODE_SOUND_CARD; mode <= MX_AUDIO_MODE_LOOPBACK; mode++) {
        open_device(mode, 0);
        MxSoundEffectInstance beep = mx_sound_effect_create_instance(tone_effect(audio, 400, RATE));
        MxSong songs[] = {tone_song(audio, 400, RATE, RATE / 4), tone_song(audio, 600, 24000, 24000)};
        int changes = 0;
        mx_media_player_on_active_song_changed(player, count, &changes);
        mx_media_player_play_songs(player, songs, 2, 0);
        mx_sound_effect_instance_set_pitch(beep, 1);
        mx_sound_effect_instance_play(beep);
        mx_audio_device_update(audio, 0.2f);
        mx_audio_device_pause_sounds(audio);
        mx_audio_device_update(audio, 0.55f);
        assert_int_equal(mx_sound_effect_instance_state(beep), MX_SOUND_STATE_PAUSED);
        assert_true(mx_media_queue_active_song(player).id == songs[1].id && changes == 2);
        assert_near(mx_media_player_play_position(player), 0.5, 1e-5);
        mx_audio_device_resume_sounds(audio);
        mx_audio_device_update(audio, 0.29f);
        assert_int_equal(mx_sound_effect_instance_state(beep), MX_SOUND_STATE_PLAYING);
        mx_audio_device_update(audio, 0.22f);
        assert_int_equal(mx_sound_effect_instance_state(beep), MX_SOUND_STATE_STOPPED);
        assert_int_equal(mx_media_player_state(player), MX_MEDIA_STATE_STOPPED);
    }
    listen(); // the loopback device still has the whole queue to give, across a change of rate
    assert_near(level(LEFT, 400), 0.5, 0.01);
}

static void a_shuffled_queue_plays_each_song_once(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSong songs[6];
    for (int i = 0; i < 6; i++) songs[i] = tone_song(audio, 400 + 100 * i, i % 2 ? RATE : 24000, i % 2 ? 9600 : 4800);
    mx_media_player_set_shuffled(player, true);
    mx_media_player_play_songs(player, songs, 6, 0);
    int in_place = 0;
    for (int i = 0; i < 6; i++) {
        int index = mx_media_queue_active_song_index(player);
        in_place += index == i;
        listen();
        assert_near(level(LEFT, 400 + 100 * index), 0.5, 0.02);
        render(TENTH / 2);
        mx_audio_device_update(audio, 0.2001f);
    }
    assert_true(in_place < 6);
    for (int i = 0; i < 6; i++) assert_int_equal(mx_song_play_count(songs[i]), 1);
}

static void submit_more(MxSoundEffectInstance instance, void *user) {
    ++*(int *)user;
    assert_ok(mx_dynamic_sound_effect_instance_submit_buffer(instance, tone(400, RATE, 1200), 1200));
}

static void a_dynamic_instance_asks_for_what_it_plays(void **state) {
    for (MxAudioMode mode = MX_AUDIO_MODE_NONE; mode <= MX_AUDIO_MODE_LOOPBACK; mode++) {
        open_device(mode, 0);
        int calls = 0;
        mx_sound_effect_instance_play(mx_dynamic_sound_effect_instance_create(
            audio, &(MxDynamicSoundEffectInstanceDesc){RATE, 1, submit_more, &calls}));
        for (int frame = 0; frame < 60; frame++) {
            mx_audio_device_update(audio, 1 / 60.0f);
            if (mode == MX_AUDIO_MODE_LOOPBACK) mx_audio_device_render(audio, 800, mix + 2 * 800 * frame);
        }
        assert_int_equal(calls, 42);
    }
    assert_true(level(LEFT, 400) > 0.25 && worst_break(mix + 2 * TENTH, RATE - TENTH, 400) < 0.001);
}

static void playing_takes_the_oldest_voice_and_no_memory(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 2);
    MxSoundEffect low = tone_effect(audio, 400, RATE), high = tone_effect(audio, 600, RATE);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, 1000, TENTH));
    MxSong song = tone_song(audio, 2000, RATE, TENTH);
    uint64_t before = mx_memory_allocation_count();
    mx_media_player_play(player, song);
    for (int i = 0; i < 100; i++) {
        assert_ok(mx_sound_effect_play_3d(low, (MxAudioListener){0}, mx_audio_emitter((MxVec3){0}), 1, 0));
        mx_sound_effect_instance_destroy(mx_sound_effect_create_instance(low));
        assert_ok(mx_sound_effect_play(high));
        mx_audio_device_update(audio, 0.001f);
    }
    listen();
    assert_int_equal(mx_memory_allocation_count(), before);
    assert_true(level(LEFT, 400) < 0.01 && level(LEFT, 600) > 0.25 && level(LEFT, 1000) > 0.25);
    mx_sound_effect_destroy(high);
    assert_false(mx_sound_effect_play(high));
    assert_error_contains("destroyed");
    mx_sound_effect_instance_set_volume(hum, 3);
    assert_error_contains("from 0 to 1, not 3");
    mx_audio_device_stop_sounds(audio);
    listen();
    assert_near(level(LEFT, 600) + level(LEFT, 1000), 0, 0.0001);
}

static void failed_allocations_leak_nothing(void **state) {
    mx_audio_device_destroy(audio);
    audio = NULL;
    bool ok = false;
    for (int successes = 0; !ok; successes++) {
        mx_memory_fail_after(successes);
        MxAudioDevice *device = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK});
        MxBytes wav = tone_wav(400, RATE, 100);
        ok = device && mx_song_from_stream(device, wav, "a").id &&
             mx_dynamic_sound_effect_instance_create(device, NULL).id &&
             mx_sound_effect_from_stream(device, wav, "b").id;
        mx_memory_fail_after(-1);
        if (!ok) assert_error_contains("out of memory");
        mx_audio_device_destroy(device);
        assert_int_equal(mx_memory_live_count(), 0);
    }
}

static void an_instance_pauses_resumes_and_stops(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    static int16_t samples[4 * TENTH]; // two tenths of a second at 400 hertz, then two at 600
    memcpy(samples, tone(400, RATE, 2 * TENTH), sizeof samples / 2);
    memcpy(samples + 2 * TENTH, tone(600, RATE, 2 * TENTH), sizeof samples / 2);
    MxSoundEffectInstance call = mx_sound_effect_create_instance(
        mx_sound_effect_create(audio, &(MxSoundData){samples, 4 * TENTH, RATE, 1, 0, 0}));
    mx_sound_effect_instance_play(call);
    listen();
    mx_sound_effect_instance_pause(call);
    listen();
    assert_int_equal(mx_sound_effect_instance_state(call), MX_SOUND_STATE_PAUSED);
    assert_near(level(LEFT, 400) + level(LEFT, 600), 0, 0.001);
    mx_sound_effect_instance_resume(call);
    listen();
    assert_true(level(LEFT, 600) > 0.25 && level(LEFT, 400) < 0.02);
    mx_sound_effect_instance_stop(call);
    listen();
    assert_int_equal(mx_sound_effect_instance_state(call), MX_SOUND_STATE_STOPPED);
    assert_near(level(LEFT, 400) + level(LEFT, 600), 0, 0.001);
    mx_sound_effect_instance_play(call);
    listen();
    assert_true(level(LEFT, 400) > 0.25);

    mx_sound_effect_instance_set_volume(call, 0.25f);
    mx_sound_effect_instance_set_pitch(call, -0.5f);
    mx_sound_effect_instance_set_pan(call, 0.75f);
    assert_true(mx_sound_effect_instance_volume(call) == 0.25f && mx_sound_effect_instance_pitch(call) == -0.5f &&
                mx_sound_effect_instance_pan(call) == 0.75f && !mx_sound_effect_instance_is_looped(call));
}

static void the_doppler_settings_scale_the_shift(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    assert_true(mx_sound_effect_distance_scale(audio) == 1 && mx_sound_effect_doppler_scale(audio) == 1 &&
                mx_sound_effect_speed_of_sound(audio) == 343.5f);
    MxSoundEffectInstance hum = loop_of(tone_effect(audio, 400, TENTH));
    MxAudioEmitter emitter = mx_audio_emitter((MxVec3){1, 0, 0});
    emitter.velocity.x = -20;
    mx_sound_effect_set_speed_of_sound(audio, 100);
    const int heard[] = {400, 500}; // 400 * 100 / (100 - 20 * scale)
    for (int scale = 0; scale < 2; scale++) {
        mx_sound_effect_set_doppler_scale(audio, (float)scale);
        mx_sound_effect_instance_apply_3d(hum, (MxAudioListener){0}, emitter);
        listen();
        assert_near(level(RIGHT, heard[scale]), 0.5, 0.02);
    }
}

static void the_player_skips_seeks_and_mutes(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    MxSong songs[3];
    for (int i = 0; i < 3; i++) songs[i] = tone_song(audio, 400 + 200 * i, RATE, RATE);
    int changes = 0;
    mx_media_player_on_media_state_changed(player, count, &changes);
    assert_ok(mx_media_player_play_songs(player, songs, 3, 0));
    mx_audio_device_update(audio, 0);
    assert_true(changes == 1 && !mx_media_player_is_repeating(player) && !mx_media_player_is_shuffled(player));
    mx_media_player_move_previous(player);
    listen();
    assert_near(level(LEFT, 800), 0.5, 0.01);
    mx_media_player_move_next(player);
    listen();
    assert_near(level(LEFT, 400), 0.5, 0.01);
    assert_false(mx_media_queue_set_active_song_index(player, 3));
    assert_ok(mx_media_queue_set_active_song_index(player, 1));
    listen();
    assert_near(level(LEFT, 600), 0.5, 0.01);

    mx_media_player_set_play_position(player, 0.97f);
    assert_near(mx_media_player_play_position(player), 0.97, 1e-4);
    listen();
    assert_near(level(LEFT, 800), 0.5, 0.01);
    mx_media_player_set_muted(player, true);
    listen();
    assert_true(mx_media_player_is_muted(player) && mx_media_player_volume(player) == 1);
    assert_near(level(LEFT, 800), 0, 0.0001);
}

static void sizes_and_durations_convert(void **state) {
    open_device(MX_AUDIO_MODE_LOOPBACK, 0);
    assert_int_equal(mx_audio_device_sample_rate(audio), RATE);
    assert_int_equal(mx_sound_effect_get_sample_size_in_bytes(0.5f, 44100, MX_AUDIO_CHANNELS_STEREO), 88200);
    assert_near(mx_sound_effect_get_sample_duration(88200, 44100, MX_AUDIO_CHANNELS_MONO), 1, 1e-6);
    assert_int_equal(mx_sound_effect_get_sample_size_in_bytes(1, 0, MX_AUDIO_CHANNELS_MONO), 0);
    MxSoundEffectInstance stream = mx_dynamic_sound_effect_instance_create(
        audio, &(MxDynamicSoundEffectInstanceDesc){.sample_rate = 8000, .channels = MX_AUDIO_CHANNELS_STEREO});
    assert_int_equal(mx_dynamic_sound_effect_instance_get_sample_size_in_bytes(stream, 0.25f), 8000);
    assert_near(mx_dynamic_sound_effect_instance_get_sample_duration(stream, 8000), 0.25, 1e-6);
    for (int i = 0; i < 2; i++)
        assert_ok(mx_dynamic_sound_effect_instance_submit_buffer(stream, tone(400, 8000, 200), 100));
    mx_sound_effect_instance_play(stream);
    assert_int_equal(mx_dynamic_sound_effect_instance_pending_buffer_count(stream), 2);
    mx_sound_effect_instance_stop(stream);
    assert_int_equal(mx_dynamic_sound_effect_instance_pending_buffer_count(stream), 0);
    mx_sound_effect_instance_destroy(stream);
    assert_string_equal(mx_sound_effect_name(mx_sound_effect_from_stream(audio, tone_wav(400, RATE, 100), "beep")),
                        "beep");
}

TEST_MAIN_WITH(NULL, close_device, cmocka_unit_test(pitch_pan_and_volume_are_heard),
               cmocka_unit_test(stereo_keeps_its_sides_until_panned),
               cmocka_unit_test(sound_in_3d_has_side_distance_and_doppler), cmocka_unit_test(loops_have_no_gap),
               cmocka_unit_test(songs_cross_fade_at_their_own_volume),
               cmocka_unit_test(states_follow_game_time_with_or_without_sound),
               cmocka_unit_test(a_shuffled_queue_plays_each_song_once),
               cmocka_unit_test(a_dynamic_instance_asks_for_what_it_plays),
               cmocka_unit_test(playing_takes_the_oldest_voice_and_no_memory),
               cmocka_unit_test(failed_allocations_leak_nothing),
               cmocka_unit_test(an_instance_pauses_resumes_and_stops),
               cmocka_unit_test(the_doppler_settings_scale_the_shift),
               cmocka_unit_test(the_player_skips_seeks_and_mutes), cmocka_unit_test(sizes_and_durations_convert))
