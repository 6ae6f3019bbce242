#include "game/game.h"

#include "platform/host.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

static void print_help(const MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    printf("Usage: %s [run flags]%s%s\n\n", game->program_name, desc->usage ? " " : "", desc->usage ? desc->usage : "");
    if (desc->description) printf("%s\n\n", desc->description);
    printf("%s%s", MXI_FLAGS_HELP, mxi_game_has_snapshots(desc) ? MXI_SNAPSHOT_FLAGS_HELP : "");
}

MxGame *mx_game_start(const MxGameDesc *desc, int argc, char **argv, int *status) {
    int unwanted;
    if (!status) status = &unwanted;
    *status = 0;
    // A page can paint before the loading, and hears of a crash only once the program has been suspended.
    mxi_host_yield();
    MxGame *game = mxi_game_prepare(desc, argc, argv);
    if (!game) {
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        *status = MXI_EXIT_FAILURE;
        return NULL;
    }
    bool wants_help = game->flags.help && game->exit_status == 0;
    if (wants_help)
        print_help(game);
    else
        mxi_report_watch(game);
    if (wants_help || !mxi_game_start(game)) {
        *status = mx_game_end(game);
        return NULL;
    }
    if (mx_game_is_headless(game) && game->flags.screenshot && !game->flags.has_frames && !game->flags.input)
        mx_log(MX_LOG_LEVEL_WARNING, "the screenshot is saved only when the game ends; --frames N would end it");
    return game;
}

int mx_game_end(MxGame *game) {
    if (!MX_NOT_NULL(game)) return 0;
    MxiFailureNotice notice = {0};
    if (!mx_game_finish(game)) notice = mxi_report_failure(game);
    int status = game->exit_status;
    mx_game_destroy(game);
    // A message box would be hidden behind a full-screen window, and could not be clicked with the mouse captured.
    if (status != 0) mxi_host_report_failure(notice.title, notice.message, notice.may_block);
    return status;
}

int mx_game_run(const MxGameDesc *desc, int argc, char **argv) {
    int status;
    MxGame *game = mx_game_start(desc, argc, argv, &status);
    if (!game) return status;
    while (mx_game_tick(game)) continue;
    return mx_game_end(game);
}
