// With one thread a lock has nothing to exclude, and nobody could end a wait.
#include <manx/platform/thread.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>

int mx_cpu_count(void) {
    return 1;
}

bool mx_thread_is_supported(void) {
    return false;
}

MxThread *mx_thread_create(const char *name, void (*function)(void *user), void *user) {
    (void)name;
    (void)user;
    if (MX_NOT_NULL(function)) mx_error_set("cannot start a thread: there are none on this platform");
    return NULL;
}

void mx_thread_join(MxThread *thread) {
    (void)thread;
}

MxMutex *mx_mutex_create(void) {
    return mx_alloc(1, 1);
}

void mx_mutex_destroy(MxMutex *mutex) {
    mx_free(mutex);
}

void mx_mutex_lock(MxMutex *mutex) {
    (void)MX_NOT_NULL(mutex);
}

void mx_mutex_unlock(MxMutex *mutex) {
    (void)MX_NOT_NULL(mutex);
}

MxCondition *mx_condition_create(void) {
    return mx_alloc(1, 1);
}

void mx_condition_destroy(MxCondition *condition) {
    mx_free(condition);
}

void mx_condition_wait(MxCondition *condition, MxMutex *mutex) {
    if (MX_NOT_NULL(condition) && MX_NOT_NULL(mutex)) mx_error_misuse("no other thread exists to signal a condition");
}

bool mx_condition_wait_for(MxCondition *condition, MxMutex *mutex, double seconds) {
    (void)seconds;
    (void)(MX_NOT_NULL(condition) && MX_NOT_NULL(mutex));
    return false;
}

void mx_condition_signal(MxCondition *condition) {
    (void)MX_NOT_NULL(condition);
}

void mx_condition_broadcast(MxCondition *condition) {
    (void)MX_NOT_NULL(condition);
}
