#include "game/step_timer.h"

#include "platform/host.h"

#include <manx/platform/clock.h>

#include <math.h>

// As in XNA: a longer frame, such as one under a debugger, is not caught up; and a game is running slowly while it has
// had to catch up twice within this many frames.
#define LONGEST_FRAME_SECONDS 0.5
enum {
    SLOW_FRAMES = 20
};

// A display that is nearly in step with the game, such as one at 59.94 Hz, would otherwise leave a little more time
// over in each frame until an extra Update showed as a jump. While the display sets the pace, this part of a step is
// forgiven in each frame whose length is within NEARLY_A_STEP of one.
#define FORGIVEN_PART (1.0 / 64)
#define NEARLY_A_STEP 0.1

// A host's frames jitter. One that comes early by this part of a step runs the step, since the next would have two.
#define EARLY_PART 0.25

#define ROUNDING_SECONDS 1e-9

static double real_now(void *user) {
    (void)user;
    return mxi_host_frame_time();
}

static void real_sleep(double seconds, void *user) {
    (void)user;
    mx_clock_sleep(seconds);
}

MxiStepTimer mxi_step_timer(const MxGameClock *clock) {
    return (MxiStepTimer){
        .clock = clock ? *clock : (MxGameClock){real_now, real_sleep, NULL},
        .last = -INFINITY,
        .is_reset = true,
        .frames_since_lag = {SLOW_FRAMES, SLOW_FRAMES},
    };
}

void mxi_step_timer_reset(MxiStepTimer *timer) {
    timer->is_reset = true;
    timer->owed = 0;
    timer->frames_since_lag[0] = timer->frames_since_lag[1] = SLOW_FRAMES;
}

static double read_clock(MxiStepTimer *timer, double step) {
    double now = timer->clock.now(timer->clock.user);
    if (timer->is_reset) timer->last = fmax(timer->last, now - step);
    timer->is_reset = false;
    return now;
}

static double seconds_early(MxiStepTimer *timer, double step) {
    double now = read_clock(timer, step);
    return step - timer->owed - (now - timer->last);
}

bool mxi_step_timer_is_due(MxiStepTimer *timer, double step) {
    return seconds_early(timer, step) <= step * EARLY_PART;
}

void mxi_step_timer_wait(MxiStepTimer *timer, double step) {
    double early = seconds_early(timer, step);
    if (early <= step * FORGIVEN_PART) return;
    timer->clock.sleep(early, timer->clock.user);
    timer->has_slept = true;
}

static double advance(MxiStepTimer *timer, double step) {
    double now = read_clock(timer, step);
    double elapsed = fmin(fmax(now - timer->last, 0), fmax(LONGEST_FRAME_SECONDS, step));
    timer->last = now;
    timer->owed += elapsed;
    return elapsed;
}

static void note_lag(MxiStepTimer *timer, bool is_lagging) {
    int *since = timer->frames_since_lag;
    if (is_lagging) {
        since[1] = since[0];
        since[0] = 0;
        return;
    }
    for (int i = 0; i < 2; i++)
        if (since[i] < SLOW_FRAMES) since[i]++;
}

int mxi_step_timer_take_steps(MxiStepTimer *timer, double step, bool interpolates) {
    double elapsed = advance(timer, step);
    if (!interpolates && !timer->has_slept && fabs(elapsed - step) < step * NEARLY_A_STEP) {
        double forgiven = step * FORGIVEN_PART;
        timer->owed -= fmax(fmin(timer->owed - step, forgiven), -forgiven);
    }
    timer->has_slept = false;

    int steps = (int)((timer->owed + ROUNDING_SECONDS) / step);
    if (steps == 0 && !interpolates) steps = 1; // the wait ended a hair early; the next one makes up for it
    timer->owed -= steps * step;
    if (steps > 0) note_lag(timer, steps > 1);
    return steps;
}

double mxi_step_timer_take_all(MxiStepTimer *timer, double step) {
    double elapsed = advance(timer, step);
    timer->owed = 0;
    timer->has_slept = false;
    return elapsed;
}

bool mxi_step_timer_is_running_slowly(const MxiStepTimer *timer) {
    return timer->frames_since_lag[1] < SLOW_FRAMES;
}
