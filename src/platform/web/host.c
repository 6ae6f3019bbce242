#include "platform/host.h"

#include "platform/crash.h"
#include "platform/web/script.h"

#include <manx/core/error.h>
#include <manx/platform/clock.h>

#include <stdlib.h>

// The longest that a headless run keeps the page from responding.
#define LONGEST_TURN_SECONDS 0.1

enum {
    CAUSE_CAPACITY = 256
};

EM_JS_DEPS(mxi_host, "$FS,$UTF8ToString,$stringToUTF8");

EM_JS(void, mxi_js_connect, (void), { manx.page.connect(); });
EM_ASYNC_JS(bool, mxi_js_next_frame, (void), { return await manx.page.nextFrame(); });
EM_ASYNC_JS(void, mxi_js_next_turn, (void), { await manx.page.nextTurn(); });
EM_JS(double, mxi_js_frame_time, (void), { return manx.page.frameTime; });
EM_JS(bool, mxi_js_is_context_lost, (void), { return manx.canvas.isLost; });
EM_JS(bool, mxi_js_is_closing, (void), { return manx.page.isClosing; });
EM_JS(void, mxi_js_claim_f11, (void), { manx.canvas.claimsF11 = true; });
EM_JS(void, mxi_js_announce_start, (const char *title, const char *description),
      { manx.page.announceStart(UTF8ToString(title), UTF8ToString(description)); });
EM_JS(void, mxi_js_set_failure, (const char *message), { manx.page.failure = UTF8ToString(message); });
EM_JS(void, mxi_js_restore, (const char *folder, const char *game),
      { manx.saves.open(UTF8ToString(folder), UTF8ToString(game)); });
EM_JS(void, mxi_js_commit, (const char *folder, char *cause, int capacity),
      { stringToUTF8(manx.saves.commit(UTF8ToString(folder)), cause, capacity); });

// page.js calls this with what main has returned, to flush the streams and run the exit handlers.
EMSCRIPTEN_KEEPALIVE void mxi_page_exit(int status) {
    exit(status);
}

bool mxi_host_drives_frames(void) {
    return true;
}

char **mxi_host_arguments(int argc, char **argv) {
    (void)argc;
    return argv;
}

void mxi_host_connect(void) {
    mxi_js_connect();
}

bool mxi_host_wait_for_display(void) {
    return mxi_js_next_frame();
}

void mxi_host_yield(void) {
    static double last_turn = -LONGEST_TURN_SECONDS;
    if (mx_clock_now() - last_turn < LONGEST_TURN_SECONDS) return;
    mxi_js_next_turn();
    last_turn = mx_clock_now();
}

double mxi_host_frame_time(void) {
    double time = mxi_js_frame_time();
    return time > 0 ? time : mx_clock_now();
}

bool mxi_host_check_graphics(void) {
    return !mxi_js_is_context_lost() ||
           mx_error_set("the browser has taken the graphics away from this page, as it does when the graphics card "
                        "restarts or runs out of memory. Reload the page to play on; saved games are kept");
}

bool mxi_host_is_closing(void) {
    return mxi_js_is_closing();
}

void mxi_host_claim_f11(void) {
    mxi_js_claim_f11();
}

void mxi_host_announce_first_frame(const char *title, const char *description) {
    mxi_js_announce_start(title, description ? description : "");
}

void mxi_host_report_failure(const char *title, const char *message, bool may_block) {
    (void)title;
    (void)may_block;
    mxi_js_set_failure(message);
}

bool mxi_host_has_error_stream(void) {
    return true;
}

bool mxi_host_has_process(long id) {
    (void)id;
    return true;
}

void mxi_host_restore_folder(const char *folder, const char *game) {
    mxi_js_restore(folder, game);
}

bool mxi_host_commit_folder(const char *folder) {
    char cause[CAUSE_CAPACITY];
    mxi_js_commit(folder, cause, sizeof cause);
    return !*cause || mx_error_set("%s", cause);
}

// A page has no folder that a player could open. It is told of a crash instead.
bool mxi_crash_watch(const MxiCrashPlan *plan) {
    (void)plan;
    return false;
}

void mxi_crash_unwatch(void) {}

const char *mxi_crash_write_report(const char *cause) {
    (void)cause;
    return "";
}
