// The outside math vectors, through xna-math, compared by the rules that come with them.
#include "support/conformance.h"

#include <manx/math.h>

#define TOLERANCE 1e-4
#define MAX_WORDS 256

typedef struct Words {
    MxText at[MAX_WORDS];
    int count;
} Words;

static int case_count, failure_count;

static Words split_words(MxText text) {
    Words words = {0};
    while (words.count < MAX_WORDS && mx_text_next_word(&text, &words.at[words.count])) words.count++;
    assert_true(words.count < MAX_WORDS);
    return words;
}

static float number(const Words *words, int index) {
    float value = NAN;
    mx_text_parse_float(words->at[index], &value);
    return value;
}

static bool starts_with(MxText text, const char *start) {
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

// Whole numbers up to 1 / TOLERANCE cannot differ within it, so only packed values need comparing as text.
static bool is_packed(MxText operation) {
    const char *name = test_format("%.*s", MX_TEXT_ARGS(operation));
    return strstr(name, "Pack") || (strstr(name, ".ctor") && !starts_with(operation, "Plane"));
}

// The four outputs from `flip` on are negated.
static bool outputs_match(const Words *got, const Words *want, bool is_exact, int flip) {
    if (got->count != want->count) return false;
    for (int i = 0; i < want->count; i++) {
        if (got->at[i].size == want->at[i].size && memcmp(got->at[i].data, want->at[i].data, got->at[i].size) == 0 &&
            (i < flip || i >= flip + 4))
            continue;
        double wanted = (i >= flip && i < flip + 4 ? -1 : 1) * number(want, i);
        if (is_exact || !(fabs(number(got, i) - wanted) <= TOLERANCE * fmax(1, fabs(wanted)))) return false;
    }
    return true;
}

static bool sphere_is_fair(MxText operation, const Words *inputs, const Words *got) {
    float values[MAX_WORDS];
    MxVec3 points[MAX_WORDS / 3];
    for (int i = 0; i < inputs->count; i++) values[i] = number(inputs, i);
    int count = MX_BOUNDING_FRUSTUM_CORNER_COUNT;
    if (starts_with(operation, "BoundingSphere.CreateFromPoints")) {
        count = (inputs->count - 1) / 3;
        memcpy(points, values + 1, count * sizeof *points);
    } else {
        MxMatrix matrix;
        memcpy(&matrix, values, sizeof matrix);
        mx_bounding_frustum_get_corners(mx_bounding_frustum(matrix), points);
    }
    MxVec3 center = mx_vec3(number(got, 0), number(got, 1), number(got, 2));
    float radius = number(got, 3), slack = TOLERANCE * mx_max(1, radius), widest = 0;
    for (int i = 0; i < count; i++) {
        if (!(mx_vec3_distance(points[i], center) <= radius + slack)) return false;
        for (int j = 0; j < i; j++) widest = mx_max(widest, mx_vec3_distance(points[i], points[j]));
    }
    return radius <= widest + slack;
}

static bool line_matches(MxText got_line, MxText want_line) {
    MxText operation, inputs, want_text, got_text;
    mx_text_split(want_line, '\t', &operation, &want_text);
    mx_text_split(want_text, '\t', &inputs, &want_text);
    size_t prefix = (size_t)(want_text.data - want_line.data);
    if (got_line.size < prefix || memcmp(got_line.data, want_line.data, prefix) != 0) return false;
    got_text = (MxText){got_line.data + prefix, got_line.size - prefix};

    Words got = split_words(got_text), want = split_words(want_text), given = split_words(inputs);
    if (mx_text_equals(want_text, "property only")) return sphere_is_fair(operation, &given, &got);
    if (outputs_match(&got, &want, is_packed(operation), MAX_WORDS)) return true;
    if (starts_with(operation, "Quaternion.CreateFromRotationMatrix")) return outputs_match(&got, &want, false, 0);
    return starts_with(operation, "Matrix.Decompose") && outputs_match(&got, &want, false, 4);
}

static bool check_file(const char *name, void *user) {
    if (!strstr(name, ".tsv")) return true;
    const char *path = test_shared_path(test_format("conformance/math/%s", name));
    TestRun run = TEST_RUN("xna-math", path);
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    MxText wanted = mx_text(test_read_text(path)), printed = mx_text(run.output), want, got;
    while (mx_text_next_line(&wanted, &want)) {
        assert_true(mx_text_next_line(&printed, &got));
        case_count++;
        if (line_matches(got, want)) continue;
        failure_count++;
        print_message("want %.*s\n got %.*s\n", MX_TEXT_ARGS(want), MX_TEXT_ARGS(got));
    }
    assert_int_equal(printed.size, 0);
    return true;
}

static void every_case_passes(void **state) {
    assert_ok(mx_directory_list(test_shared_path("conformance/math"), check_file, NULL));
    test_report_cases("math", case_count);
    assert_int_equal(failure_count, 0);
}

TEST_MAIN(cmocka_unit_test(every_case_passes))
