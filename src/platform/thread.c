#include <manx/platform/thread.h>

#include "platform/sdl.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <math.h>
#include <stdlib.h>

struct MxThread {
    SDL_Thread *sdl;
    void (*function)(void *user);
    void *user;
};

int mx_cpu_count(void) {
    int count = SDL_GetNumLogicalCPUCores();
    return count > 1 ? count : 1;
}

bool mx_thread_is_supported(void) {
    return getenv("MANX_NO_THREADS") == NULL;
}

static int SDLCALL run_thread(void *data) {
    MxThread *thread = data;
    thread->function(thread->user);
    return 0;
}

MxThread *mx_thread_create(const char *name, void (*function)(void *user), void *user) {
    if (!MX_NOT_NULL(function)) return NULL;
    if (!mx_thread_is_supported()) {
        mx_error_set("cannot start a thread: there are none on this platform");
        return NULL;
    }
    MxThread *thread = mx_alloc(1, sizeof *thread);
    if (!thread) return NULL;
    thread->function = function;
    thread->user = user;
    thread->sdl = SDL_CreateThread(run_thread, name, thread);
    if (thread->sdl) return thread;
    mx_error_set("cannot start a thread: %s", SDL_GetError());
    mx_free(thread);
    return NULL;
}

void mx_thread_join(MxThread *thread) {
    if (!thread) return;
    SDL_WaitThread(thread->sdl, NULL);
    mx_free(thread);
}

MxMutex *mx_mutex_create(void) {
    SDL_Mutex *mutex = SDL_CreateMutex();
    if (!mutex) mx_error_set("cannot create a mutex: %s", SDL_GetError());
    return (MxMutex *)mutex;
}

void mx_mutex_destroy(MxMutex *mutex) {
    if (mutex) SDL_DestroyMutex((SDL_Mutex *)mutex);
}

void mx_mutex_lock(MxMutex *mutex) {
    if (MX_NOT_NULL(mutex)) SDL_LockMutex((SDL_Mutex *)mutex);
}

void mx_mutex_unlock(MxMutex *mutex) {
    if (MX_NOT_NULL(mutex)) SDL_UnlockMutex((SDL_Mutex *)mutex);
}

MxCondition *mx_condition_create(void) {
    SDL_Condition *condition = SDL_CreateCondition();
    if (!condition) mx_error_set("cannot create a condition: %s", SDL_GetError());
    return (MxCondition *)condition;
}

void mx_condition_destroy(MxCondition *condition) {
    if (condition) SDL_DestroyCondition((SDL_Condition *)condition);
}

void mx_condition_wait(MxCondition *condition, MxMutex *mutex) {
    if (MX_NOT_NULL(condition) && MX_NOT_NULL(mutex)) SDL_WaitCondition((SDL_Condition *)condition, (SDL_Mutex *)mutex);
}

bool mx_condition_wait_for(MxCondition *condition, MxMutex *mutex, double seconds) {
    if (!MX_NOT_NULL(condition) || !MX_NOT_NULL(mutex)) return false;
    Sint32 milliseconds = (Sint32)fmin(fmax(ceil(seconds * 1000), 0), INT32_MAX);
    return SDL_WaitConditionTimeout((SDL_Condition *)condition, (SDL_Mutex *)mutex, milliseconds);
}

void mx_condition_signal(MxCondition *condition) {
    if (MX_NOT_NULL(condition)) SDL_SignalCondition((SDL_Condition *)condition);
}

void mx_condition_broadcast(MxCondition *condition) {
    if (MX_NOT_NULL(condition)) SDL_BroadcastCondition((SDL_Condition *)condition);
}
