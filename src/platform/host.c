#include "platform/host.h"

#include "platform/sdl.h"

#include <manx/platform/clock.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <signal.h>
#endif

bool mxi_host_drives_frames(void) {
    return false;
}

bool mxi_host_wait_for_display(void) {
    return true;
}

void mxi_host_yield(void) {}

double mxi_host_frame_time(void) {
    return mx_clock_now();
}

bool mxi_host_check_graphics(void) {
    return true;
}

bool mxi_host_is_closing(void) {
    return false;
}

void mxi_host_claim_f11(void) {}

void mxi_host_announce_first_frame(const char *title, const char *description) {
    (void)title;
    (void)description;
}

void mxi_host_restore_folder(const char *folder, const char *game) {
    (void)folder;
    (void)game;
}

bool mxi_host_commit_folder(const char *folder) {
    (void)folder;
    return true;
}

#ifdef _WIN32

static bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// A program that opens no console of its own starts with only those streams that were redirected.
void mxi_host_connect(void) {
    bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
    bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
    if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
    if (!has_output && freopen("CONOUT$", "w", stdout)) setvbuf(stdout, NULL, _IONBF, 0);
    if (!has_errors && freopen("CONOUT$", "w", stderr)) setvbuf(stderr, NULL, _IONBF, 0);
}

// Made once and kept, like main's own. NULL on failure.
static char **utf8_arguments(void) {
    static char **arguments;
    int count = 0;
    wchar_t **wide = arguments ? NULL : CommandLineToArgvW(GetCommandLineW(), &count);
    int room = 3 * (int)wcslen(GetCommandLineW()) + count;
    if (wide && count == __argc) arguments = calloc(1, (size_t)(count + 1) * sizeof *arguments + (size_t)room);
    for (int i = 0, used = 0; arguments && i < count; i++) {
        arguments[i] = (char *)(arguments + count + 1) + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], room - used, NULL, NULL);
    }
    LocalFree(wide);
    return arguments;
}

char **mxi_host_arguments(int argc, char **argv) {
    bool are_mains = GetACP() != CP_UTF8 && argc == __argc && __argv;
    for (int i = 0; are_mains && i < argc; i++) are_mains = strcmp(argv[i], __argv[i]) == 0;
    return are_mains && utf8_arguments() ? utf8_arguments() : argv;
}

bool mxi_host_has_error_stream(void) {
    return leads_somewhere(STD_ERROR_HANDLE);
}

void mxi_host_report_failure(const char *title, const char *message, bool may_block) {
    if (may_block) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, NULL);
}

bool mxi_host_has_process(long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() != ERROR_INVALID_PARAMETER;
    bool is_running = WaitForSingleObject(process, 0) != WAIT_OBJECT_0;
    CloseHandle(process);
    return is_running;
}

#else

void mxi_host_connect(void) {}

char **mxi_host_arguments(int argc, char **argv) {
    (void)argc;
    return argv;
}

bool mxi_host_has_error_stream(void) {
    return true;
}

void mxi_host_report_failure(const char *title, const char *message, bool may_block) {
    (void)title;
    (void)message;
    (void)may_block;
}

bool mxi_host_has_process(long id) {
    return kill((pid_t)id, 0) == 0 || errno != ESRCH;
}

#endif
