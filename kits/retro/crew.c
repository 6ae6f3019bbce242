#include "crew.h"

#include <manx/core/memory.h>
#include <manx/platform/thread.h>

#include <stdatomic.h>

// The last job ends sooner than a sleeping thread would wake, so the caller looks this many times before it sleeps.
enum {
    SPINS = 200000
};

typedef struct Member {
    Crew *crew;
    MxThread *thread;
} Member;

struct Crew {
    CrewJob *run;
    void *user;
    MxMutex *mutex;
    MxCondition *started, *finished;
    atomic_int unclaimed, unfinished;
    bool is_stopping;
    int size;
    Member members[];
};

static void do_jobs(Crew *crew, int member) {
    for (int job; (job = atomic_fetch_sub(&crew->unclaimed, 1) - 1) >= 0;) {
        crew->run(crew->user, member, job);
        if (atomic_fetch_sub(&crew->unfinished, 1) > 1 || member == 0) continue;
        mx_mutex_lock(crew->mutex);
        mx_condition_signal(crew->finished);
        mx_mutex_unlock(crew->mutex);
    }
}

static void serve(void *user) {
    Member *member = user;
    Crew *crew = member->crew;
    for (;;) {
        mx_mutex_lock(crew->mutex);
        while (!crew->is_stopping && atomic_load(&crew->unclaimed) <= 0) mx_condition_wait(crew->started, crew->mutex);
        bool is_stopping = crew->is_stopping;
        mx_mutex_unlock(crew->mutex);
        if (is_stopping) return;
        do_jobs(crew, (int)(member - crew->members));
    }
}

Crew *mxi_retro_crew_create(int size, CrewJob *run, void *user) {
    Crew *crew = mx_alloc(1, sizeof *crew + (size_t)size * sizeof(Member));
    if (!crew) return NULL;
    crew->run = run;
    crew->user = user;
    crew->size = 1;
    if (size == 1) return crew;
    crew->mutex = mx_mutex_create();
    crew->started = mx_condition_create();
    crew->finished = mx_condition_create();
    for (; crew->size < size && crew->mutex && crew->started && crew->finished; crew->size++) {
        Member *member = &crew->members[crew->size];
        member->crew = crew;
        member->thread = mx_thread_create("retro", serve, member);
        if (!member->thread) break;
    }
    if (crew->size == size) return crew;
    mxi_retro_crew_destroy(crew);
    return NULL;
}

void mxi_retro_crew_destroy(Crew *crew) {
    if (!crew) return;
    if (crew->size > 1) {
        mx_mutex_lock(crew->mutex);
        crew->is_stopping = true;
        mx_condition_broadcast(crew->started);
        mx_mutex_unlock(crew->mutex);
    }
    for (int i = 1; i < crew->size; i++) mx_thread_join(crew->members[i].thread);
    mx_condition_destroy(crew->started);
    mx_condition_destroy(crew->finished);
    mx_mutex_destroy(crew->mutex);
    mx_free(crew);
}

void mxi_retro_crew_run(Crew *crew, int count) {
    atomic_store(&crew->unfinished, count);
    atomic_store(&crew->unclaimed, count);
    if (crew->size > 1) {
        mx_mutex_lock(crew->mutex);
        mx_mutex_unlock(crew->mutex); // any member that saw no jobs is waiting by now
        mx_condition_broadcast(crew->started);
    }
    do_jobs(crew, 0);
    for (int i = 0; i < SPINS; i++)
        if (atomic_load(&crew->unfinished) == 0) return;
    mx_mutex_lock(crew->mutex);
    while (atomic_load(&crew->unfinished) > 0) mx_condition_wait(crew->finished, crew->mutex);
    mx_mutex_unlock(crew->mutex);
}
