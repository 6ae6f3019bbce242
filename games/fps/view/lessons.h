// Teaches the controls on a level with a safe start: one prompt at a time, each until the player has done it.
#ifndef FPS_VIEW_LESSONS_H
#define FPS_VIEW_LESSONS_H

#include <manx/input.h>

#include "../sim/world.h"

typedef enum Lesson {
    LESSON_LOOK,
    LESSON_MOVE,
    LESSON_FIRE,
    LESSON_DOOR,
    LESSON_MAP,
    LESSON_WEAPONS,
    LESSON_COUNT,
} Lesson;

// Zeroed, nothing has been learnt.
typedef struct Lessons {
    float progress[LESSON_COUNT]; // 1 when it is learnt
} Lessons;

typedef struct Prompt {
    char text[192];
} Prompt;

// Call it after each step of the world.
void lessons_update(Lessons *lessons, const World *world, Command command, float seconds);

// LESSON_COUNT if there is none to show.
Lesson lessons_current(const Lessons *lessons, const World *world);

// The lesson in terms of the player's own bindings. Empty for LESSON_COUNT.
Prompt lesson_prompt(Lesson lesson, const MxActionMap *actions, const MxInputState *input, bool is_touch);

#endif
