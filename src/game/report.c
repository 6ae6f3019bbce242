// What a game leaves for its player when it crashes or fails.
#include "game/game.h"

#include "core/posix.h"
#include "platform/crash.h"
#include "platform/host.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

// Nobody is there to close a message box in a headless or scripted run.
static bool has_player(const MxGame *game) {
    return !game->flags.headless && !game->flags.input;
}

void mxi_report_watch(MxGame *game) {
    // A replay of a crash must not replace the report that it came from.
    if (game->flags.input || game->exit_status != 0) return;
    MxStorageDevice *storage = mx_storage_device_create(&(MxStorageDeviceDesc){.name = game->desc.title});
    if (!storage) return;
    const char *folder = mx_storage_device_root(storage);
    bool records = game->desc.record_crashes && !game->flags.record;
    char *recording = records ? mx_string_format("%s/last-run.input", folder) : NULL;
    game->reports_crashes = mxi_crash_watch(&(MxiCrashPlan){game->desc.title, folder, recording, has_player(game)});
    if (game->reports_crashes && recording && mx_directory_create(folder)) {
        unlink(recording); // another copy of the game may still be writing to it
        game->crash_recording = recording;
    } else {
        mx_free(recording);
    }
    mx_storage_device_destroy(storage);
}

MxiFailureNotice mxi_report_failure(MxGame *game) {
    mx_log(MX_LOG_LEVEL_ERROR, "%s", game->failure);
    bool is_usage = game->exit_status == MXI_EXIT_USAGE;
    bool leaves_report = game->reports_crashes && game->has_begun && has_player(game) && !is_usage;
    const char *whereabouts = leaves_report ? mxi_crash_write_report(game->failure) : "";
    MxiFailureNotice notice = {
        .title = game->desc.title,
        .may_block = has_player(game) && !(is_usage && mxi_host_has_error_stream()),
    };
    snprintf(notice.message, sizeof notice.message, "%s%s%s", game->failure, *whereabouts ? "\n\n" : "", whereabouts);
    return notice;
}

void mxi_report_unwatch(MxGame *game) {
    if (game->reports_crashes) mxi_crash_unwatch();
    mx_free(game->crash_recording);
}
