// The tags are those that the levels have in tools/assets/retro.
#include "chapters.h"

#include <manx/retro.h>

const Chapter CHAPTERS[CHAPTER_COUNT] = {
    {
        .map = "TEMPLE",
        .title = "The Outer Court",
        .music = "dusk",
        .story = "With the lamp out, the keepers know nobody, not even the lamplighter. "
                 "The way to the summit leads down first, through the vaults.",
        .goals =
            {
                {"Open the door to the right of the fountains", .tags = TAG_BIT(1)},
                {"Find the blue key, high up in the cistern", .keys = MX_RETRO_KEY_BLUE},
                {"Unlock the temple", .tags = TAG_BIT(2)},
                {"Find the lever that raises the stairs", .tags = TAG_BIT(3)},
                {.text = "Climb to the portal"},
            },
    },
    {
        .map = "VAULTS",
        .title = "The Drowned Vaults",
        .music = "depths",
        .story = "In the foundry lay an empty mould, twice as tall as any keeper. "
                 "Overhead, something heavy is walking. The sun has nearly gone.",
        .goals =
            {
                {"Find the yellow key, beyond the crushers", .keys = MX_RETRO_KEY_YELLOW},
                {"Unlock the yellow door", .tags = TAG_BIT(3)},
                {"Shoot the eye across the lava", .tags = TAG_BIT(1)},
                {"Find the lever that lowers the pedestal", .tags = TAG_BIT(2)},
                {"Take the red key from the pedestal", .keys = MX_RETRO_KEY_RED},
                {.text = "Leave by the red door"},
            },
    },
    {
        .map = "SUMMIT",
        .title = "The Summit",
        .music = "dusk",
        .story = "The wick takes your last spark. All down the mountain the keepers lower their arms, "
                 "and in the valley, one window after another answers. Night may come now.",
        .goals =
            {
                {"Pull the lever in the orchard's shrine", .tags = TAG_BIT(1)},
                {"Pull the lever above the lava", .tags = TAG_BIT(2)},
                {"Climb the stairs, and bring down the colossus", .tags = TAG_BIT(TAG_SHIELD)},
                {.text = "Light the lamp"},
            },
    },
};

const Chapter *chapter_find(const char *map) {
    for (int i = 0; i < CHAPTER_COUNT; i++)
        if (mx_text_equals_ignore_case(mx_text(map), CHAPTERS[i].map)) return &CHAPTERS[i];
    return NULL;
}

const Chapter *chapter_next(const Chapter *chapter) {
    return chapter + 1 < CHAPTERS + CHAPTER_COUNT ? chapter + 1 : NULL;
}

const char *chapter_goal(const Chapter *chapter, unsigned keys, unsigned tags) {
    const Goal *goal = chapter->goals;
    while ((goal->keys || goal->tags) && !(goal->keys & ~keys) && !(goal->tags & ~tags)) goal++;
    return goal->text;
}
