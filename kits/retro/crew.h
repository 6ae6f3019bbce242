// Threads that share out numbered jobs. The caller is one of them.
#ifndef MANX_KITS_RETRO_CREW_H
#define MANX_KITS_RETRO_CREW_H

typedef struct Crew Crew;

// `member` is below the crew's size, and no two threads have the same one.
typedef void CrewJob(void *user, int member, int job);

Crew *mxi_retro_crew_create(int size, CrewJob *run, void *user);
void mxi_retro_crew_destroy(Crew *crew);

// Runs jobs 0 up to `count`, in any order, and returns when all are done.
void mxi_retro_crew_run(Crew *crew, int count);

#endif
