#include "thread_pool.h"

#include <manx/core/memory.h>
#include <manx/platform/thread.h>

#include <assert.h>
#include <stdatomic.h>

// The last job ends sooner than a sleeping thread would wake, so the caller looks this many times before it sleeps.
enum {
    SPINS = 200000
};

typedef struct Worker {
    ThreadPool *pool;
    MxThread *thread;
} Worker;

struct ThreadPool {
    ThreadPoolJob *run;
    void *user;
    MxMutex *mutex;
    MxCondition *started, *finished;
    atomic_int unclaimed, unfinished;
    bool is_stopping;
    int size;
    Worker workers[];
};

static void do_jobs(ThreadPool *pool, int worker) {
    for (int job; (job = atomic_fetch_sub(&pool->unclaimed, 1) - 1) >= 0;) {
        pool->run(pool->user, worker, job);
        if (atomic_fetch_sub(&pool->unfinished, 1) > 1 || worker == 0) continue;
        mx_mutex_lock(pool->mutex);
        mx_condition_signal(pool->finished);
        mx_mutex_unlock(pool->mutex);
    }
}

static void serve(void *user) {
    Worker *worker = user;
    ThreadPool *pool = worker->pool;
    for (;;) {
        mx_mutex_lock(pool->mutex);
        while (!pool->is_stopping && atomic_load(&pool->unclaimed) <= 0) mx_condition_wait(pool->started, pool->mutex);
        bool is_stopping = pool->is_stopping;
        mx_mutex_unlock(pool->mutex);
        if (is_stopping) return;
        do_jobs(pool, (int)(worker - pool->workers));
    }
}

ThreadPool *mxi_retro_thread_pool_create(int size, ThreadPoolJob *run, void *user) {
    ThreadPool *pool = mx_alloc(1, sizeof *pool + (size_t)size * sizeof(Worker));
    if (!pool) return NULL;
    pool->run = run;
    pool->user = user;
    pool->size = 1;
    if (size == 1) return pool;
    pool->mutex = mx_mutex_create();
    pool->started = mx_condition_create();
    pool->finished = mx_condition_create();
    for (; pool->size < size && pool->mutex && pool->started && pool->finished; pool->size++) {
        Worker *worker = &pool->workers[pool->size];
        worker->pool = pool;
        worker->thread = mx_thread_create("retro", serve, worker);
        if (!worker->thread) break;
    }
    if (pool->size == size) return pool;
    mxi_retro_thread_pool_destroy(pool);
    return NULL;
}

void mxi_retro_thread_pool_destroy(ThreadPool *pool) {
    if (!pool) return;
    if (pool->size > 1) {
        mx_mutex_lock(pool->mutex);
        pool->is_stopping = true;
        mx_condition_broadcast(pool->started);
        mx_mutex_unlock(pool->mutex);
    }
    for (int i = 1; i < pool->size; i++) mx_thread_join(pool->workers[i].thread);
    mx_condition_destroy(pool->started);
    mx_condition_destroy(pool->finished);
    mx_mutex_destroy(pool->mutex);
    mx_free(pool);
}

void mxi_retro_thread_pool_run(ThreadPool *pool, int count) {
    assert(atomic_load(&pool->unfinished) == 0);
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    if (pool->size > 1) {
        mx_mutex_lock(pool->mutex);
        mx_mutex_unlock(pool->mutex); // any worker that saw no jobs is waiting by now
        mx_condition_broadcast(pool->started);
    }
    do_jobs(pool, 0);
    for (int i = 0; i < SPINS; i++)
        if (atomic_load(&pool->unfinished) == 0) return;
    mx_mutex_lock(pool->mutex);
    while (atomic_load(&pool->unfinished) > 0) mx_condition_wait(pool->finished, pool->mutex);
    mx_mutex_unlock(pool->mutex);
}
