// Threads that share out numbered jobs. The caller is one of them.
#ifndef MANX_KITS_RETRO_THREAD_POOL_H
#define MANX_KITS_RETRO_THREAD_POOL_H

typedef struct ThreadPool ThreadPool;

// `worker` is below the pool's size, and no two threads have the same one.
typedef void ThreadPoolJob(void *user, int worker, int job);

// A pool of one starts no thread.
ThreadPool *mxi_retro_thread_pool_create(int size, ThreadPoolJob *run, void *user);
void mxi_retro_thread_pool_destroy(ThreadPool *pool);

// Runs jobs 0 up to `count`, in any order, and returns when all are done.
void mxi_retro_thread_pool_run(ThreadPool *pool, int count);

#endif
