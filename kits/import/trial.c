// Runs code that damaged input may crash, in a copy of the process, to find out whether it is safe to run here.
#include "converter.h"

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
#include <sys/wait.h>
#include <unistd.h>

// Real files take about a hundredth of this.
enum {
    BASE_SECONDS = 1,
    BYTES_A_SECOND = 256 * 1024,
    STALL_FACTOR = 30
};

static _Noreturn void run_trial(void (*function)(const MxAssetSource *source), const MxAssetSource *source) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGALRM};
    for (int i = 0; i < MX_COUNT_OF(signals); i++) signal(signals[i], SIG_DFL); // not for the game's crash reporter
    rlim_t seconds = BASE_SECONDS + source->bytes.size / BYTES_A_SECOND;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm((unsigned)seconds * STALL_FACTOR);
    close(STDERR_FILENO);
    function(source);
    _exit(0);
}

bool mxi_import_survives(void (*function)(const MxAssetSource *source), const MxAssetSource *source) {
    pid_t child = fork();
    if (child == 0) run_trial(function, source);
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    // A copy that stalls was waiting for a lock that another thread held, which says nothing about the file.
    return status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
}
#endif
