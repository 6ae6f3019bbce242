// The regular expressions by which a world picks its maps' files: as much of Perl's syntax as file names need.
#ifndef MANX_KITS_TILEMAP_PATTERN_H
#define MANX_KITS_TILEMAP_PATTERN_H

#include <manx/core/text.h>

enum {
    MAX_PATTERN_STEPS = 128,
    PATTERN_CAPTURES = 2
};

typedef struct PatternStep {
    enum {
        STEP_BYTES,
        STEP_MARK, // a capture starts or ends here
        STEP_START,
        STEP_END
    } kind;
    uint8_t accepted[32]; // a bit for each byte
    int least, most;      // repeats
    bool is_lazy;
    int mark;
} PatternStep;

typedef struct Pattern {
    PatternStep steps[MAX_PATTERN_STEPS];
    int count;
} Pattern;

// Fails, with the cause, unless the expression is understood and has two groups.
bool mxi_pattern_compile(const char *expression, Pattern *pattern);

// Whether it matches anywhere in the name.
bool mxi_pattern_match(const Pattern *pattern, MxText name, MxText captures[PATTERN_CAPTURES]);

#endif
