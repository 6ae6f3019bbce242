// The game's three levels, and what the player has to do in each.
#ifndef RETRO_CHAPTERS_H
#define RETRO_CHAPTERS_H

enum {
    CHAPTER_COUNT = 3,
    MAX_GOALS = 6
};

// Tags in the last level that the colossus acts on: when it is half beaten, and when it falls.
enum {
    TAG_HELP = 3,
    TAG_SHIELD = 4
};

#define TAG_BIT(tag) (1u << (tag))

// A goal is met by holding its keys, once something has acted on each of its tags. The last has neither.
typedef struct Goal {
    const char *text;
    unsigned keys, tags;
} Goal;

typedef struct Chapter {
    const char *map, *title, *music;
    const char *story; // told when it is won
    Goal goals[MAX_GOALS];
} Chapter;

extern const Chapter CHAPTERS[CHAPTER_COUNT];

// By its map's name, in any letter case. NULL if there is none.
const Chapter *chapter_find(const char *map);

// NULL after the last.
const Chapter *chapter_next(const Chapter *chapter);

// The text of the first goal that is not met.
const char *chapter_goal(const Chapter *chapter, unsigned keys, unsigned tags);

#endif
