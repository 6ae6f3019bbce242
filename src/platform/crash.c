// sigaltstack belongs to POSIX's X/Open extensions.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "platform/crash.h"

#include "core/log.h"
#include "core/posix.h"
#include "platform/host.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__GLIBC__)
#include <execinfo.h>
#endif

enum {
    PATH_CAPACITY = 4096,
    TITLE_CAPACITY = 256,
    LOG_CAPACITY = 1 << 16,
    MOST_FRAMES = 64,
};

// All is made ready beforehand, since a signal handler may not allocate or format.
static struct {
    bool is_on, may_block;
    long process; // a forked child inherits the handlers, and its crashes are not the game's
    char title[TITLE_CAPACITY];
    char folder[PATH_CAPACITY], log_path[PATH_CAPACITY], recording[PATH_CAPACITY], recording_copy[PATH_CAPACITY];
    char notice[2 * PATH_CAPACITY];
} watch;

// A ring that holds the end of the log.
static char log_ring[LOG_CAPACITY];
static _Atomic size_t log_size;

static void keep_message(MxLogLevel level, const char *message, void *user) {
    (void)user;
    if (level == MX_LOG_LEVEL_DEBUG) return;
    const char *label = level == MX_LOG_LEVEL_ERROR ? "error: " : level == MX_LOG_LEVEL_WARNING ? "warning: " : "";
    const char *parts[] = {label, message, "\n"};
    size_t at = atomic_fetch_add(&log_size, strlen(label) + strlen(message) + 1);
    for (int i = 0; i < MX_COUNT_OF(parts); i++)
        for (const char *c = parts[i]; *c; c++) log_ring[at++ % LOG_CAPACITY] = *c;
}

static bool put_bytes(int file, const char *bytes, size_t size) {
    return (size_t)write(file, bytes, (unsigned)size) == size;
}

static void put(int file, const char *text) {
    put_bytes(file, text, strlen(text));
}

static int create_file(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static void create_folder(void) {
    for (char *c = watch.folder + 1; *c; c++) {
        if (*c != '/') continue;
        *c = '\0';
        mkdir(watch.folder, 0777);
        *c = '/';
    }
    mkdir(watch.folder, 0777);
}

static void copy_recording(void) {
    static char block[PATH_CAPACITY];
    unlink(watch.recording_copy); // an earlier crash's would not match this log
    int from = *watch.recording ? open(watch.recording, O_RDONLY | O_CLOEXEC) : -1;
    int to = from >= 0 ? create_file(watch.recording_copy) : -1;
    for (long size; to >= 0 && (size = (long)read(from, block, sizeof block)) > 0;)
        if (!put_bytes(to, block, (size_t)size)) break;
    if (to >= 0) close(to);
    if (from >= 0) close(from);
}

static void put_calls(int file) {
#ifdef __GLIBC__
    void *frames[MOST_FRAMES];
    put(file, "\nCalls, the innermost first:\n");
    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), file);
#else
    (void)file;
#endif
}

static bool write_report(const char *cause, bool has_crashed) {
    if (!watch.is_on || watch.process != (long)getpid()) return false;
    create_folder();
    int file = create_file(watch.log_path);
    if (file < 0) return false;
    const char *heading[] = {watch.title, " (Manx ", mx_version(), ") stopped: ", cause, "\n\nThe end of its log:\n"};
    for (int i = 0; i < MX_COUNT_OF(heading); i++) put(file, heading[i]);
    size_t size = log_size;
    size_t newest = size % LOG_CAPACITY;
    if (size >= LOG_CAPACITY) put_bytes(file, log_ring + newest, LOG_CAPACITY - newest);
    put_bytes(file, log_ring, newest);
    copy_recording();
    if (has_crashed) put_calls(file); // last, since it may fail on a damaged stack
    close(file);
    return true;
}

const char *mxi_crash_write_report(const char *cause) {
    return write_report(cause, false) ? watch.notice : "";
}

static void report_crash(const char *cause) {
    static char message[sizeof watch.notice + TITLE_CAPACITY] = "The game has crashed. ";
    if (!write_report(cause, true)) return;
    watch.is_on = false; // the handling of one crash may bring another
    memcpy(message + strlen(message), watch.notice, sizeof watch.notice);
    put(STDERR_FILENO, message);
    put(STDERR_FILENO, "\n");
    mxi_host_report_failure(watch.title, message, watch.may_block);
}

#ifdef _WIN32

static LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter;

static DWORD WINAPI report_exception(void *exception) {
    const EXCEPTION_RECORD *record = exception;
    char cause[TITLE_CAPACITY];
    snprintf(cause, sizeof cause, "exception 0x%08lX at %p, with the program at %p", record->ExceptionCode,
             record->ExceptionAddress, (void *)GetModuleHandleW(NULL));
    report_crash(cause);
    return 0;
}

// The report is made on a new thread, since this one may have run out of stack.
static LONG WINAPI handle_exception(EXCEPTION_POINTERS *exception) {
    HANDLE thread = CreateThread(NULL, 0, report_exception, exception->ExceptionRecord, 0, NULL);
    if (thread) WaitForSingleObject(thread, INFINITE);
    return earlier_filter ? earlier_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void handle_abort(int number) {
    (void)number;
    report_crash("it called abort, as a failed assertion does");
}

static void replace_abort_handler(void (*expected)(int), void (*handler)(int)) {
    void (*found)(int) = signal(SIGABRT, handler);
    if (found != expected) signal(SIGABRT, found);
}

static void set_handlers(bool on) {
    if (on) {
        earlier_filter = SetUnhandledExceptionFilter(handle_exception);
        replace_abort_handler(SIG_DFL, handle_abort);
        return;
    }
    LPTOP_LEVEL_EXCEPTION_FILTER found = SetUnhandledExceptionFilter(earlier_filter);
    if (found != handle_exception) SetUnhandledExceptionFilter(found);
    replace_abort_handler(handle_abort, SIG_DFL);
}

#else

static const struct {
    int number;
    const char *cause;
} SIGNALS[] = {
    {SIGSEGV, "SIGSEGV, a bad memory access"},
    {SIGBUS, "SIGBUS, a bad memory access"},
    {SIGILL, "SIGILL, a bad instruction"},
    {SIGFPE, "SIGFPE, an arithmetic error"},
    {SIGABRT, "SIGABRT, as from a failed assertion"},
};

// The default action is back by now, and takes the raised signal when this returns.
static void handle_signal(int number) {
    for (int i = 0; i < MX_COUNT_OF(SIGNALS); i++)
        if (SIGNALS[i].number == number) report_crash(SIGNALS[i].cause);
    raise(number);
}

// The handler needs a stack of its own to report that the program's has overflowed.
static void lend_stack(void) {
    static char room[LOG_CAPACITY];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
}

static void set_handlers(bool on) {
    if (on) lend_stack();
#ifdef __GLIBC__
    void *frame;
    backtrace(&frame, 1); // its first call loads a library, which a handler cannot do
#endif
    for (int i = 0; i < MX_COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i].number, NULL, &action);
        if (action.sa_handler != (on ? SIG_DFL : handle_signal)) continue;
        action.sa_handler = on ? handle_signal : SIG_DFL;
        action.sa_flags = on ? (int)(SA_ONSTACK | SA_RESETHAND) : 0;
        sigaction(SIGNALS[i].number, &action, NULL);
    }
}

#endif

static bool join(char path[PATH_CAPACITY], const char *first, const char *second) {
    return snprintf(path, PATH_CAPACITY, "%s%s", first, second) < PATH_CAPACITY;
}

bool mxi_crash_watch(const MxiCrashPlan *plan) {
    if (watch.is_on || !join(watch.folder, plan->folder, "") || !join(watch.log_path, plan->folder, "/crash.log") ||
        !join(watch.recording_copy, plan->folder, "/crash.input") ||
        !join(watch.recording, plan->recording ? plan->recording : "", ""))
        return false;
    snprintf(watch.title, sizeof watch.title, "%s", plan->title);
    snprintf(watch.notice, sizeof watch.notice, "Its makers can use crash.log%s, in the folder %s",
             plan->recording ? " and crash.input" : "", watch.folder);
    watch.may_block = plan->may_block;
    watch.process = (long)getpid();
    watch.is_on = true;
    log_size = 0;
    mxi_log_set_tap(keep_message);
    set_handlers(true);
    return true;
}

void mxi_crash_unwatch(void) {
    watch.is_on = false;
    set_handlers(false);
}
