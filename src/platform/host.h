// What a program runs inside: a desktop, or a page in a browser.
#ifndef MANX_SRC_PLATFORM_HOST_H
#define MANX_SRC_PLATFORM_HOST_H

#include <manx/core/api.h>

// Whether the program may not sleep, and must instead give way to its host between frames, as in a browser.
bool mxi_host_drives_frames(void);

// Call it first. On Windows it sends standard output to the console that started the program, if there is one.
void mxi_host_connect(void);

// The arguments in UTF-8. On Windows, those of a program without a manifest arrive in the system's code page.
char **mxi_host_arguments(int argc, char **argv);

// In a browser, the next two suspend the whole program, and resume it later. Emscripten's Asyncify does that, and
// follows only direct calls, so they must never be reached from a game's callback.

// Waits for the display's next frame. False if the page has been hidden meanwhile, which is time not to catch up.
bool mxi_host_wait_for_display(void);

// Lets the host have a turn if it has had none for a while, for a program that runs as fast as it can.
void mxi_host_yield(void);

// As mx_clock_now. In a browser it is the moment of the display's frame, which is steadier than that of the call.
double mxi_host_frame_time(void);

// False, with mx_error() set, if the host has taken the graphics context away.
bool mxi_host_check_graphics(void);

// Whether the host has asked the program to end.
bool mxi_host_is_closing(void);

// Keeps F11 from acting on the host, as it otherwise does on a browser.
void mxi_host_claim_f11(void);

// `description` may be NULL.
void mxi_host_announce_first_frame(const char *title, const char *description);

// Tells a player, who cannot see the log, why the program is ending. `may_block` allows a message box.
void mxi_host_report_failure(const char *title, const char *message, bool may_block);

// Whether anything that is written to standard error can be seen.
bool mxi_host_has_error_stream(void);

// Whether a process of this id exists. True where that is not known.
bool mxi_host_has_process(long id);

// A browser keeps files only in memory. There, the first of these fills `folder` with what was committed for this
// `game`, and the second stores what has changed since. If it cannot, it undoes the changes and returns false.
void mxi_host_restore_folder(const char *folder, const char *game);
bool mxi_host_commit_folder(const char *folder);

#endif
