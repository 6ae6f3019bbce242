manx_add_kit(xact SOURCES binary.c category.c cue.c decode_settings.c decode_sound_bank.c decode_wave_bank.c engine.c info.c
    levels.c lifetime.c project_settings.c project_sound_bank.c project_text.c sound_bank.c tracks.c voice.c wave_bank.c)
