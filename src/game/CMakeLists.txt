target_sources(manx PRIVATE
    components.c flags.c frame_stats.c full_screen_keys.c game.c history.c json_difference.c lifetime.c loop.c recorder.c
    report.c run.c script.c services.c snapshots.c step_timer.c sync_test.c time_travel.c)
