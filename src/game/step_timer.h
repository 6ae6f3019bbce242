// Turns real time into Updates.
#ifndef MANX_SRC_GAME_STEP_TIMER_H
#define MANX_SRC_GAME_STEP_TIMER_H

#include <manx/game/game_time.h>

typedef struct MxiStepTimer {
    MxGameClock clock;
    double last; // when the clock was last read
    double owed; // real seconds that no Update has covered yet
    bool has_slept;
    bool is_reset;
    int frames_since_lag[2]; // since the last two frames that had to catch up, the latest first
} MxiStepTimer;

// The first frame is due at once. A NULL clock is the real one.
MxiStepTimer mxi_step_timer(const MxGameClock *clock);

// Makes the next frame count for one step at most, however long it takes to come.
void mxi_step_timer_reset(MxiStepTimer *timer);

// Whether a step is due, or so nearly that a caller who cannot sleep should run it now.
bool mxi_step_timer_is_due(MxiStepTimer *timer, double step);

// Sleeps until a step is due.
void mxi_step_timer_wait(MxiStepTimer *timer, double step);

// Take the time that is due: as a number of whole steps, or all of it.
int mxi_step_timer_take_steps(MxiStepTimer *timer, double step, bool interpolates);
double mxi_step_timer_take_all(MxiStepTimer *timer, double step);

bool mxi_step_timer_is_running_slowly(const MxiStepTimer *timer);

#endif
