// Runs code that damaged input may crash, in a forked child, to find out whether it is safe to run here.
#include "trial.h"

#ifdef _WIN32
bool mxi_import_survives(void (*function)(const MxAssetSource *source), const MxAssetSource *source) {
    (void)function;
    (void)source;
    return true;
}
#else
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    // The CPU time that a file is allowed. Real files take about a hundredth of it.
    BASE_SECONDS = 1,
    BYTES_A_SECOND = 256 * 1024,

    // A child is blocked once it has used almost no CPU time for this many ticks in a row.
    TICK_MICROSECONDS = 20000,
    IDLE_NANOSECONDS = 1000000,
    IDLE_TICKS = 3,

    EXIT_BLOCKED = 75,
    MAX_FORKS = 8,
};

// A fork copies the locks that other threads hold at that moment, such as the C++ locale's, but not the threads that
// would release them. Reading a file in memory never waits, so a child that stops computing has met such a lock.
static void exit_if_blocked(int signal_number) {
    (void)signal_number;
    static int64_t last_used;
    static int idle_ticks;
    struct timespec time;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) != 0) _exit(EXIT_BLOCKED);
    int64_t used = (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
    idle_ticks = used - last_used < IDLE_NANOSECONDS ? idle_ticks + 1 : 0;
    last_used = used;
    if (idle_ticks >= IDLE_TICKS) _exit(EXIT_BLOCKED);
}

static _Noreturn void run_trial(void (*function)(const MxAssetSource *source), const MxAssetSource *source) {
    // The game's crash reporter must not see these, and a worker thread may have masked any of them.
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU};
    for (int i = 0; i < MX_COUNT_OF(signals); i++) signal(signals[i], SIG_DFL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_if_blocked, .sa_flags = SA_RESTART}, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    rlim_t seconds = BASE_SECONDS + source->bytes.size / BYTES_A_SECOND;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setitimer(ITIMER_REAL, &(struct itimerval){{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}}, NULL);
    close(STDERR_FILENO);
    function(source);
    _exit(0);
}

bool mxi_import_survives(void (*function)(const MxAssetSource *source), const MxAssetSource *source) {
    // A blocked child says nothing about the file, and the next fork will most likely find the lock free.
    for (int attempt = 0; attempt < MAX_FORKS; attempt++) {
        pid_t child = fork();
        if (child == 0) run_trial(function, source);
        int status = 0;
        while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
        if (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_BLOCKED) return status == 0;
    }
    return true;
}
#endif
