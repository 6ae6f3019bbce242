#include "against_peer.h"
#include "audio/loopback.h"
#include "built.h"

static MxContentManager *content;
static MxAudioEngine *engine;
static MxWaveBank *waves;
static MxSoundBank *sounds;

static int close_all(void **state) {
    mx_audio_engine_destroy(engine);
    mx_content_destroy(content);
    engine = NULL;
    content = NULL;
    return 0;
}

static int close_group(void **state) {
    return close_all(state) || close_device(state);
}

static void open_content(MxAudioMode mode) {
    close_all(NULL);
    open_device(mode, 0);
    content = mx_content_create(&(MxContentDesc){test_temp_path("."), .get_service = get_audio, .user = audio});
}

static void open_banks(const char *folder, MxAudioMode mode, uint64_t seed) {
    open_content(mode);
    assert_ok(engine = mx_audio_engine_create(content, test_format("%s/Test.xgs", folder), seed));
    assert_ok(waves = mx_wave_bank_create(engine, test_format("%s/Waves.xwb", folder)));
    assert_ok(sounds = mx_sound_bank_create(engine, test_format("%s/Sounds.xsb", folder)));
}

static void open_built(int wave_bank_flags) {
    write_settings();
    write_sound_bank();
    write_wave_bank(wave_bank_flags, 0);
    open_banks("built", MX_AUDIO_MODE_LOOPBACK, 0);
}

static const char *project_text(void) {
    return test_read_text(test_source_path("fuzz/inputs/xact/good-project.xap"));
}

static void open_project(void) {
    for (int i = 0; i < 2; i++) {
        MxBytes file = tone_wav(i ? HIGH : LOW, WAVE_RATE, WAVE_FRAMES);
        test_write_bytes(i ? "søurce/waves/high.wav" : "søurce/waves/low.wav", file.data, file.size);
    }
    test_write_text("søurce/Another name.xap", project_text());
    open_banks("søurce", MX_AUDIO_MODE_LOOPBACK, 0);
}

// Plays on by hundredths of a second, and leaves the last tenth in `mix`.
static void run(int hundredths) {
    for (int left = hundredths; left > 0; left--) {
        float *place = mix + 2 * (RATE / 100) * (left > 10 ? 0 : 10 - left);
        if (mx_audio_device_mode(audio) == MX_AUDIO_MODE_LOOPBACK) mx_audio_device_render(audio, RATE / 100, place);
        mx_audio_device_update(audio, 0.01f);
        mx_audio_engine_update(engine, 0.01f);
    }
}

static MxCue play(const char *name) {
    MxCue cue = mx_sound_bank_get_cue(sounds, name);
    assert_ok(mx_cue_play(cue));
    return cue;
}

// Plays a cue to its end, and gives the hundredths of a second that that took.
static int time_left(MxCue cue) {
    int count = 0;
    for (; !mx_cue_is_stopped(cue) && count < 1000; count++) run(1);
    return count;
}

#define assert_lasts(cue, hundredths) assert_near(time_left(cue), hundredths, 1)
#define assert_heard(hundredths, frequency, amplitude) \
    (run(hundredths), assert_near(level(LEFT, frequency), amplitude, 0.005))

static void each_kind_of_wave_bank_plays_the_same(void **state) {
    for (int kind = 0; kind < 4; kind++) {
        open_built((kind & 1) | (kind & 2 ? 0x20000 : 0));
        MxCue cue = play("plain");
        assert_heard(15, LOW, 0.125);
        assert_lasts(cue, 5);
        run(5);
        play("engine");
        run(2);
        for (int i = 0; i < 5; i++) {
            assert_heard(10, LOW, 0.5);
            assert_near(worst_break(mix, TENTH, LOW), 0, 0.001);
        }
    }
}

static void built_cues_have_curves_filters_and_reverb(void **state) {
    open_built(0);
    MxCue cue = play("engine");
    assert_ok(mx_cue_set_variable(cue, "Speed", 99));
    assert_near(mx_cue_get_variable(cue, "Speed"), 10, 0);
    assert_heard(15, 2 * LOW, 0.5 * pow(10, -0.6));
    mx_cue_destroy(cue);
    cue = play("thin");
    assert_heard(15, LOW, 0.5 / 16);
    mx_cue_destroy(cue);
    assert_lasts(play("hall"), 20);
    run(20);
    assert_true(level(LEFT, LOW) > 0.001);
}

static void built_cues_have_events_and_variations(void **state) {
    open_built(0);
    MxCue cue = play("relay");
    run(10);
    assert_true(level(LEFT, 2 * LOW) > 0.45);
    run(10);
    assert_true(level(LEFT, 2 * HIGH) > 0.4);
    assert_near(time_left(cue), 11, 2);
    cue = play("slide");
    assert_heard(35, 2 * LOW, 0.125);
    assert_lasts(cue, 15);
    for (int i = 0; i < 3; i++) assert_lasts(play("either"), i % 2 ? 14 : 20);
    for (int i = 0; i < 2; i++) {
        cue = play("waves");
        assert_heard(15, i ? LOW : HIGH, 0.5);
        time_left(cue);
    }
    play("mood");
    assert_heard(15, LOW, 0);
    assert_ok(mx_audio_engine_set_global_variable(engine, "Mood", 1.5f));
    assert_heard(15, LOW, 0.5);
}

static void built_cues_sound_as_in_faudio(void **state) {
#ifdef XACT_PEER
    const char *files[] = {write_settings(), write_sound_bank(), write_wave_bank(0, 0)};
    check_against_peer(files, "plain", 0, 1);
    check_against_peer(files, "high", 0, 1);
    check_against_peer(files, "engine", 6, 1);
#else
    skip();
#endif
}

static void a_project_plays_with_no_build(void **state) {
    test_use_decimal_comma();
    open_project();
    assert_near(mx_audio_engine_get_global_variable(engine, "Mood"), 0.5, 0);
    assert_lasts(play("once"), 20);
    assert_false(mx_sound_bank_play_cue(sounds, "streamed"));
    assert_error_contains("\"Long waves\", which is not loaded");
    assert_ok(mx_wave_bank_create(engine, "Streams.xwb"));
    for (int i = 0; i < 2; i++) {
        MxCue cue = play(i ? "streamed" : "thrice");
        assert_heard(58, LOW, 0.5);
        assert_lasts(cue, 2);
        assert_heard(12, LOW, 0);
    }
    MxCue cue = play("scripted");
    assert_heard(10, LOW, 0);
    assert_heard(15, LOW, 0.5);
    assert_heard(20, 2 * LOW, 0.5);
    assert_lasts(cue, 15);
    play("moody");
    assert_heard(15, LOW, 0.5);
    assert_ok(mx_audio_engine_set_global_variable(engine, "Mood", 2));
    assert_heard(15, HIGH, 0.25);
}

static void categories_set_volumes_and_pause(void **state) {
    open_project();
    MxAudioCategory *global = mx_audio_engine_get_category(engine, "Global");
    MxCue music = play("high music"), other = play("thrice");
    mx_audio_category_set_volume(global, 2);
    assert_heard(15, HIGH, 0.5);
    assert_near(level(RIGHT, LOW), 1, 0.005);
    mx_audio_category_pause(mx_audio_engine_get_category(engine, "Default"));
    assert_heard(100, LOW, 0);
    assert_true(mx_cue_is_paused(other) && mx_cue_is_playing(other) && !mx_cue_is_paused(music));
    mx_audio_category_resume(global);
    assert_heard(15, LOW, 1);
    assert_lasts(other, 30);
    mx_audio_category_stop(global, MX_AUDIO_STOP_OPTIONS_AS_AUTHORED);
    assert_true(mx_cue_is_stopped(music));
}

static void limits_refuse_queue_or_replace(void **state) {
    open_project();
    MxCue first = play("low music"), second = play("high music");
    assert_true(mx_cue_is_stopping(first));
    run(15);
    assert_near(level(LEFT, LOW), 0.25 * 0.75, 0.01);
    assert_near(level(LEFT, HIGH), 0.25 * 0.25, 0.01);
    assert_lasts(first, 25);
    mx_cue_destroy(second);

    first = play("single");
    assert_false(mx_sound_bank_play_cue(sounds, "single"));
    assert_error_contains("over a limit of 1");
    assert_near(mx_cue_get_variable(first, "NumCueInstances"), 1, 0);
    play("line");
    assert_near(time_left(play("line")), 41, 1);
    for (int i = 0; i < 2; i++) {
        first = play(i ? "major" : "loud");
        second = play(i ? "minor" : "soft");
        play(i ? "major" : "loud");
        assert_true(mx_cue_is_playing(first) && mx_cue_is_stopped(second));
    }
}

static void stopping_as_authored_fades_or_releases(void **state) {
    open_project();
    const char *names[] = {"single", "released", "tally", "thrice"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) {
        MxCue cue = play(names[i]);
        run(5);
        mx_cue_stop(cue, MX_AUDIO_STOP_OPTIONS_AS_AUTHORED);
        assert_lasts(cue, ((int[]){10, 30, 15, 0})[i]);
        assert_heard(12, LOW, 0);
    }
}

static void a_cue_is_placed_and_its_curves_do_the_rest(void **state) {
    open_project();
    MxCue cue = play("placed");
    MxAudioEmitter emitter = mx_audio_emitter(mx_vec3(0, 0, 20));
    emitter.velocity.z = -343.5f / 2;
    mx_cue_apply_3d(cue, mx_audio_listener(MX_VEC3_ZERO, MX_VEC3_RIGHT), emitter);
    assert_near(mx_cue_get_variable(cue, "Distance"), 20, 1e-4);
    assert_near(mx_cue_get_variable(cue, "OrientationAngle"), 0, 0.1);
    assert_heard(15, 2 * LOW, 0);
    assert_near(level(RIGHT, 2 * LOW), 0.05, 0.001);
    play("aside");
    assert_heard(15, LOW, 0.5);
    assert_near(level(RIGHT, LOW), 0, 0.001);
}

static void variations_follow_the_seed_with_or_without_sound(void **state) {
    open_project();
    int times[3][6];
    for (int i = 0; i < 3; i++) {
        open_banks("søurce", i == 1 ? MX_AUDIO_MODE_LOOPBACK : MX_AUDIO_MODE_NONE, i == 2);
        for (int k = 0; k < 6; k++) times[i][k] = time_left(play(k < 3 ? "shuffled" : "varied"));
        assert_near(times[i][0] + times[i][1] + times[i][2], 20 + 60 + 60, 3);
    }
    assert_memory_equal(times[0], times[1], sizeof times[0]);
    assert_memory_not_equal(times[0], times[2], sizeof times[0]);
}

static void banks_own_what_plays_from_them(void **state) {
    open_project();
    assert_ok(mx_sound_bank_play_cue(sounds, "once"));
    assert_true(mx_sound_bank_is_in_use(sounds) && mx_wave_bank_is_in_use(waves));
    run(80);
    assert_false(mx_sound_bank_is_in_use(sounds) || mx_wave_bank_is_in_use(waves));
    uint64_t allocations = mx_memory_allocation_count();
    assert_ok(mx_sound_bank_play_cue(sounds, "tally"));
    run(5);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    MxCue cue = play("loud");
    assert_false(mx_cue_play(cue));
    mx_wave_bank_destroy(waves);
    assert_true(mx_cue_is_stopped(cue));
    assert_heard(12, LOW, 0);
    mx_sound_bank_destroy(sounds);
    assert_false(mx_cue_is_valid(cue));
}

static void check_project_error(const char *text, const char *error) {
    test_write_text("bad.xap",
                    test_format("Signature = XACT3;\r\nGlobal Settings { Category { Name = A; } }\r\n%s", text));
    mx_audio_engine_destroy(engine);
    engine = mx_audio_engine_create(content, "bad.xgs", 0);
    assert_false(engine && mx_wave_bank_create(engine, "W.xwb") && mx_sound_bank_create(engine, "S.xsb"));
    assert_error_contains(error);
}

static void mistakes_are_named(void **state) {
    open_project();
    assert_false(mx_sound_bank_play_cue(sounds, "Once"));
    assert_error_contains("no cue \"Once\"");
    assert_false(mx_audio_engine_set_global_variable(engine, "Secret", 1));
    assert_false(mx_audio_engine_set_global_variable(engine, "Distance", 1));
    assert_false(mx_cue_set_variable(play("once"), "NumCueInstances", 1));
    assert_error_contains("read-only");
    assert_null(mx_audio_engine_create(content, "søurce/Missing.xgs", 0));
    assert_error_contains("Missing.xgs");
    open_built(0);
    write_wave_bank(0, 1);
    assert_null(mx_wave_bank_create(engine, "built/Waves.xwb"));
    assert_error_contains("wave 0 is Xbox 360 XMA");
    assert_null(mx_sound_bank_create(engine, "built/Waves.xwb"));
    assert_error_contains("not an XACT sound bank");
    check_project_error("Wave Bank {", "bad.xap:3: the project is cut short");
    check_project_error("Wave Bank { Name = W; Wave { File = gone.wav; } }", "gone.wav");
    check_project_error("Wave Bank { Name = W; }\nSound Bank { Name = S; Sound { Volume = 1,5; } }",
                        "bad.xap:4: Volume");
    check_project_error("Wave Bank { Name = W; } Sound Bank { Name = S; Cue { Sound Entry { Name = X; } } }",
                        "no Sound \"X\"");
}

static void what_is_left_out_is_named(void **state) {
    open_content(MX_AUDIO_MODE_NONE);
    test_write_text("odd.xap", "Signature = XACT3; Global Settings { Category { Name = A; } } Sound Bank { Name = S;\n"
                               "Sound { Track { Play Wave Event { Wobble { Depth = 1; } } } }\n"
                               "Cue { Transition Entry { Transition Type = 1; } } }");
    assert_ok(engine = mx_audio_engine_create(content, "odd.xap", 0));
    assert_ok(mx_sound_bank_create(engine, "S.xsb"));
    assert_contains(test_log(), "odd.xap:2: Wobble is not supported");
    assert_contains(test_log(), "odd.xap:3: Transition Entry is not supported");
}

// With a byte-order mark and CRLF, and as UTF-16.
static void a_project_reads_the_same_however_it_is_saved(void **state) {
    for (size_t width = 1; width <= 2; width++) {
        const char *text = project_text();
        uint8_t *file = mx_alloc(strlen(text) + 2, 2 * width);
        size_t size = 4 - width;
        memcpy(file, width == 1 ? "\xEF\xBB\xBF" : "\xFF\xFE", size);
        for (; *text; text++, size += width) {
            if (*text == '\n') file[(size += width) - width] = '\r';
            file[size] = (uint8_t)*text;
        }
        open_project();
        test_write_bytes("søurce/Another name.xap", file, size);
        mx_free(file);
        open_banks("søurce", MX_AUDIO_MODE_NONE, 0);
        assert_lasts(play("scripted"), 60);
    }
}

static void the_tool_checks_banks_and_projects(void **state) {
    open_built(0);
    assert_contains(TEST_RUN("manx", "check", "built").output, "3 assets: 0 failed, 0 warnings");
    const char *project = test_write_text("bare/Test.xap", project_text());
    assert_contains(TEST_RUN("manx", "inspect", project).output, "\"wave_banks\": [\"Waves\", \"Long waves\"]");
    write_wave_bank(0, 1);
    assert_contains(TEST_RUN("manx", "check", "built").output, "error: Waves.xwb: wave 0 is Xbox 360 XMA");
    assert_contains(TEST_RUN("manx", "check", "bare").output, "low.wav\" not found");
}

TEST_MAIN_WITH(NULL, close_group, cmocka_unit_test(the_tool_checks_banks_and_projects),
               cmocka_unit_test(what_is_left_out_is_named),
               cmocka_unit_test(a_project_reads_the_same_however_it_is_saved),
               cmocka_unit_test(each_kind_of_wave_bank_plays_the_same),
               cmocka_unit_test(built_cues_have_curves_filters_and_reverb),
               cmocka_unit_test(built_cues_have_events_and_variations), cmocka_unit_test(built_cues_sound_as_in_faudio),
               cmocka_unit_test(a_project_plays_with_no_build), cmocka_unit_test(categories_set_volumes_and_pause),
               cmocka_unit_test(limits_refuse_queue_or_replace),
               cmocka_unit_test(stopping_as_authored_fades_or_releases),
               cmocka_unit_test(a_cue_is_placed_and_its_curves_do_the_rest),
               cmocka_unit_test(variations_follow_the_seed_with_or_without_sound),
               cmocka_unit_test(banks_own_what_plays_from_them), cmocka_unit_test(mistakes_are_named))
