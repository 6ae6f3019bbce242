// For tests that replay a whole game.
#ifndef MANX_TESTS_GOLDEN_PLAYTHROUGH_H
#define MANX_TESTS_GOLDEN_PLAYTHROUGH_H

#include "support/test.h"

#include <manx/core/memory.h>

#include <stdio.h>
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

// Replays a recording that has an end, with nothing logged, and gives its last state. One frame in `interval` is drawn,
// and only the first of them may compile a shader.
static inline json_t *play_without_pauses(const char *script, const char *game, const char *size, int interval) {
    const char *line = strstr(script, " end\n"), *state = test_temp_path("sampled.json");
    assert_non_null(line);
    while (line[-1] != '\n') line--;
    int end = (int)strtol(line, NULL, 10);
    size_t capacity = strlen(script) + 1 + (size_t)end * sizeof "2147483647 draw none", used = strlen(script);
    char *sampled = mx_alloc(capacity, 1);
    assert_non_null(sampled);
    memcpy(sampled, script, used + 1);
    for (int i = 0; i < end; i++)
        if (i % interval) used += (size_t)snprintf(sampled + used, capacity - used, "%d draw none\n", i);
    const char *path = test_write_text("sampled.input", sampled);
    mx_free(sampled);
    TestRun run = TEST_RUN(game, "--headless", "--stats", "--size", size, "--input", path, "--state", state);
    assert_int_equal(run.status, 0);
    assert_string_equal(run.errors, "");
    json_t *stats = test_parse_json(run.output);
    assert_true(test_json_number(stats, "shaders") > 0);
    assert_near(test_json_number(stats, "shaders_after_first_frame"), 0, 0);
    return test_read_json(state);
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
