// Banks that Microsoft's builder made.
#include "against_peer.h"

static void cues_sound_as_in_faudio(void **state) {
    const char *files[] = {test_shared_path("conformance/xact/monogame/Tests.xgs"),
                           test_shared_path("conformance/xact/monogame/Tests.xsb"),
                           test_shared_path("conformance/xact/monogame/Tests.xwb")};
    assert_true(measure_own(files, "bark_mono", 0, PEER_RATE).swings > 20);
#ifdef XACT_PEER
    check_against_peer(files, "bark_mono", 0, 2);
    check_against_peer(files, "blast_mono", 0, 8);
    check_against_peer(files, "rock_loop_stereo", 0, 9);
#endif
}

static MxXactInfo *read_info(const char *name) {
    MxBytes file;
    assert_ok(mx_file_read(test_shared_path(test_format("conformance/xact/%s", name)), SIZE_MAX, &file));
    MxXactInfo *info = mx_xact_info_decode(file, name);
    mx_bytes_free(&file);
    assert_ok(info);
    return info;
}

static void a_project_agrees_with_what_was_built_from_it(void **state) {
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    MxContentDesc desc = {test_shared_path("conformance/xact"), .get_service = get_audio, .user = audio};
    MxContentManager *content = mx_content_create(&desc);
    MxXactInfo *project = read_info("monogame/Tests.xap");
    for (int i = 0; i < 2; i++) {
        MxAudioEngine *engine = mx_audio_engine_create(content, i ? "monogame/Tests.xap" : "monogame/Tests.xgs", 0);
        MxSoundBank *bank = mx_sound_bank_create(engine, "monogame/Tests.xsb");
        assert_near(mx_audio_engine_get_global_variable(engine, "Global Public"), 12.34, 1e-5);
        assert_non_null(mx_audio_engine_get_category(engine, "Subcat"));
        assert_int_equal(project->cues.count, 3);
        for (int k = 0; k < project->cues.count; k++)
            assert_near(mx_cue_get_variable(mx_sound_bank_get_cue(bank, project->cues.items[k]), "Cue Public"), 45.67,
                        1e-5);
        mx_audio_engine_destroy(engine);
    }
    MxAudioEngine *engine = mx_audio_engine_create(content, "racing/RacingGameManager.xgs", 0);
    assert_ok(mx_sound_bank_create(engine, "racing/Sound Bank.xsb"));
    assert_ok(mx_wave_bank_create(engine, "directxtk/WaveBankADPCM.xwb"));
    mx_audio_engine_destroy(engine);
    mx_xact_info_destroy(project);
    mx_content_destroy(content);
    mx_audio_device_destroy(audio);
}

TEST_MAIN(cmocka_unit_test(cues_sound_as_in_faudio), cmocka_unit_test(a_project_agrees_with_what_was_built_from_it))
