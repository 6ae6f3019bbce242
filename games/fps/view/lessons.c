#include "lessons.h"

#include <stdio.h>

static const float LOOK_RADIANS = 0.8f, MOVE_METRES = 3, DOOR_METRES = 4.5f;
static const float READING_SECONDS = 7; // for a lesson that asks for nothing

Lesson lessons_current(const Lessons *lessons, const World *world) {
    if (world->level->safe == 0 || world->outcome != OUTCOME_PLAYING) return LESSON_COUNT;
    for (Lesson lesson = LESSON_LOOK; lesson < LESSON_COUNT; lesson++) {
        bool applies = lesson != LESSON_WEAPONS || world->player.loadout.has_weapon[WEAPON_SCATTERGUN];
        if (applies && lessons->progress[lesson] < 1) return lesson;
    }
    return LESSON_COUNT;
}

void lessons_update(Lessons *lessons, const World *world, Command command, float seconds) {
    float *progress = lessons->progress;
    Lesson current = lessons_current(lessons, world);
    progress[LESSON_LOOK] += mx_vec2_length(command.turn) / LOOK_RADIANS;
    progress[LESSON_MOVE] = mx_max(progress[LESSON_MOVE], world->player.walked / MOVE_METRES);
    if (current == LESSON_MAP || current == LESSON_WEAPONS) progress[current] += seconds / READING_SECONDS;
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        if (event->type == EVENT_KILL) progress[LESSON_FIRE] = 1;
        if (event->type == EVENT_DOOR &&
            mx_vec3_distance(event->position, player_position(&world->player)) < DOOR_METRES)
            progress[LESSON_DOOR] = 1;
    }
    // Once the robots are awake, the player needs to know how to fire more than how to look.
    if (!world->is_truce) progress[LESSON_LOOK] = progress[LESSON_MOVE] = 1;
}

typedef struct Labeller {
    const MxActionMap *actions;
    const MxInputState *input;
    bool on_pad;
} Labeller;

static MxBindingName label(Labeller from, const char *action) {
    return mx_binding_label(mx_action_map_primary_binding(from.actions, action, from.on_pad), &from.input->keyboard);
}

Prompt lesson_prompt(Lesson lesson, const MxActionMap *actions, const MxInputState *input, bool is_touch) {
    static const char *const ON_TOUCH[LESSON_COUNT + 1] = {
        [LESSON_LOOK] = "Drag a finger to look around",
        [LESSON_MOVE] = "Walk with the stick at the left",
        [LESSON_FIRE] = "Aim at a robot and touch Fire\nThey wake at your first shot, or if you come close",
        [LESSON_DOOR] = "Walk up to a door to open it\nThere is one at the top of the stairs",
        [LESSON_MAP] = "A red or blue door needs its key\nThe diamonds on the map lead to keys and the exit",
        [LESSON_WEAPONS] = "Touch Gun to change weapons",
        [LESSON_COUNT] = "",
    };
    Prompt prompt;
    const size_t size = sizeof prompt.text;
    Labeller from = {actions, input, input->pads[MX_PLAYER_INDEX_ONE].is_connected};
    snprintf(prompt.text, size, "%s", ON_TOUCH[lesson]);
    if (is_touch) return prompt;
    if (lesson == LESSON_LOOK) {
        snprintf(prompt.text, size, "Look around with the mouse%s", from.on_pad ? " or the right stick" : "");
    } else if (lesson == LESSON_MOVE) {
        Labeller keys = {actions, input, false};
        snprintf(prompt.text, size, "Walk with %.16s %.16s %.16s %.16s%s\n%.24s jumps, and %.24s runs",
                 label(keys, "forward").string, label(keys, "left").string, label(keys, "back").string,
                 label(keys, "right").string, from.on_pad ? " or the left stick" : "", label(from, "jump").string,
                 label(from, "sprint").string);
    } else if (lesson == LESSON_FIRE) {
        snprintf(prompt.text, size,
                 "Aim at a robot and fire with %.32s\nThey wake at your first shot, or if you come close",
                 label(from, "fire").string);
    } else if (lesson == LESSON_WEAPONS) {
        snprintf(prompt.text, size, "Change weapons with %.32s or %.32s", label(from, "previous_weapon").string,
                 label(from, "next_weapon").string);
    }
    return prompt;
}
