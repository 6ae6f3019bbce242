#include "game/game.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

static void print_help(const MxGame *game) {
    const MxGameDesc *desc = &game->desc;
    printf("Usage: %s [run flags]%s%s\n\n", game->program_name, desc->usage ? " " : "", desc->usage ? desc->usage : "");
    if (desc->description) printf("%s\n\n", desc->description);
    printf("%s", MXI_FLAGS_HELP);
}

int mx_game_run(const MxGameDesc *desc, int argc, char **argv) {
    MxGame *game = mxi_game_prepare(desc, argc, argv);
    if (!game) {
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        return MXI_EXIT_FAILURE;
    }
    if (game->flags.help && game->exit_status == 0) {
        print_help(game);
    } else if (mxi_game_start(game)) {
        if (mx_game_is_headless(game) && game->flags.screenshot && !game->flags.has_frames && !game->flags.input)
            mx_log(MX_LOG_LEVEL_WARNING, "the screenshot is saved only when the game ends; --frames N would end it");
        while (mx_game_tick(game)) continue;
    }

    if (!mx_game_finish(game)) mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
    int status = game->exit_status;
    mx_game_destroy(game);
    return status;
}
