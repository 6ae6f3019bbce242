// Threads, and the locks that they share data under. None of this needs a window.
#ifndef MANX_PLATFORM_THREAD_H
#define MANX_PLATFORM_THREAD_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxThread MxThread;
typedef struct MxMutex MxMutex;
typedef struct MxCondition MxCondition;

// The number of logical CPUs; at least 1.
MX_API int mx_cpu_count(void);

// Whether threads can be started. They cannot in a browser, or with MANX_NO_THREADS set in the environment, which is
// how to test that a game does without them. Locks and conditions can still be created there.
MX_API bool mx_thread_is_supported(void);

// Runs `function(user)` on a new thread; `name` is for debuggers. NULL on failure. Every thread must be joined.
MX_API MxThread *mx_thread_create(const char *name, void (*function)(void *user), void *user);

// Waits for the thread's function to return, and releases the thread. NULL is allowed.
MX_API void mx_thread_join(MxThread *thread);

// A lock that its holder may take again. NULL on failure.
MX_API MxMutex *mx_mutex_create(void);

// Releases a mutex that nobody holds. NULL is allowed.
MX_API void mx_mutex_destroy(MxMutex *mutex);

// Take and give up the lock.
MX_API void mx_mutex_lock(MxMutex *mutex);
MX_API void mx_mutex_unlock(MxMutex *mutex);

// A condition variable. NULL on failure.
MX_API MxCondition *mx_condition_create(void);

// Releases a condition that nobody waits on. NULL is allowed.
MX_API void mx_condition_destroy(MxCondition *condition);

// Gives up `mutex`, which the caller holds once, until woken. It may wake for no reason: wait in a loop.
MX_API void mx_condition_wait(MxCondition *condition, MxMutex *mutex);

// As mx_condition_wait, for at most `seconds`. False if the time ran out.
MX_API bool mx_condition_wait_for(MxCondition *condition, MxMutex *mutex, double seconds);

// Wake one waiting thread, or all of them.
MX_API void mx_condition_signal(MxCondition *condition);
MX_API void mx_condition_broadcast(MxCondition *condition);

MX_END_DECLS

#endif
