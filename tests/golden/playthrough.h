// For tests that replay a whole game.
#ifndef MANX_TESTS_GOLDEN_PLAYTHROUGH_H
#define MANX_TESTS_GOLDEN_PLAYTHROUGH_H

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

// A recording in the source tree. The line that gives a replay throwaway storage is left out, so that a test can look
// at what the game saved.
static inline const char *read_playthrough(const char *relative) {
    const char *script = test_read_text(test_source_path(relative)), *line = strstr(script, "\n0 storage\n");
    return line ? test_format("%.*s%s", (int)(line - script), script, line + strlen("\n0 storage")) : script;
}

// The recording, which in place of its end goes back to an Update and runs that one.
static inline const char *rewind_at_end(const char *script, int update) {
    const char *line = strstr(script, " end\n");
    assert_non_null(line);
    while (line[-1] != '\n') line--;
    int end = (int)strtol(line, NULL, 10);
    return test_format("%.*s%d rewind %d\n", (int)(line - script), script, end, end - update);
}

// Each key in a file in the source tree must have exactly that value in the state. The game may report more.
static inline void assert_state_is(json_t *state, const char *relative) {
    json_t *expected = test_read_json(test_source_path(relative)), *value;
    const char *key;
    assert_true(json_object_size(expected) > 0);
    json_object_foreach(expected, key, value) {
        if (!json_equal(json_object_get(state, key), value)) fail_msg("\"%s\" is not as in %s", key, relative);
    }
}

#endif
