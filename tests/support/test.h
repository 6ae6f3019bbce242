// What every test includes: cmocka, further assertions, files, pictures, and running the built programs.
#ifndef MANX_TESTS_SUPPORT_TEST_H
#define MANX_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

#include <manx/core.h>

#ifdef _WIN32
#include <process.h>
#include <stdlib.h>
#define SDL_MAIN_HANDLED // or SDL2's header would rename main
// An empty value takes the variable away there.
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#define TEST_PROGRAM_SUFFIX ".exe"
#else
#define TEST_PROGRAM_SUFFIX ""
#endif

// Defines main: TEST_MAIN(cmocka_unit_test(a), cmocka_unit_test(b)). Each test starts with no error and an empty log.
// The program fails if blocks from mx_alloc are still allocated at its end.
#define TEST_MAIN(...) TEST_MAIN_WITH(NULL, NULL, __VA_ARGS__)

// As TEST_MAIN, with cmocka's group set-up and tear-down.
#define TEST_MAIN_WITH(setup, teardown, ...)                                         \
    int main(void) {                                                                 \
        struct CMUnitTest tests[] = {__VA_ARGS__};                                   \
        return test_run_group(__FILE__, tests, MX_COUNT_OF(tests), setup, teardown); \
    }

int test_run_group(const char *name, struct CMUnitTest *tests, int count, CMFixtureFunction setup,
                   CMFixtureFunction teardown);

// Ends the whole program so that CTest reports it as skipped.
_Noreturn void test_skip_program(const char *why);

// Assertions

#define assert_near(got, want, tolerance) test_check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
#define assert_error_contains(part) assert_contains(mx_error(), part)

// Fails with mx_error() unless `result` is true or not NULL.
#define assert_ok(result) ((result) ? (void)0 : test_fail(__FILE__, __LINE__, "%s: %s", #result, mx_error()))

_Noreturn void test_fail(const char *file, int line, const char *format, ...) MX_PRINTF(3, 4);
void test_check_near(double got, double want, double tolerance, const char *expression, const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);

// What Manx has logged during this test, a line a message.
const char *test_log(void);

// Switches the whole locale to one with a decimal comma; false if none is installed. The next test is in "C" again.
bool test_use_decimal_comma(void);

// The most memory that this process has held.
long test_peak_kilobytes(void);

// Files. Every string, picture and JSON value that this header returns lasts until the program ends.

const char *test_format(const char *format, ...) MX_PRINTF(1, 2);

// A path in the source tree.
const char *test_source_path(const char *relative);

// A path in ../shared, which is no part of the project. Skips the whole program if it is absent.
const char *test_shared_path(const char *relative);

// A path in a folder that is deleted when the program ends.
const char *test_temp_path(const char *relative);

// Write a file in that folder, making its parents, and return its path.
const char *test_write_text(const char *relative, const char *text);
const char *test_write_bytes(const char *relative, const void *data, size_t size);

const char *test_read_text(const char *path);
json_t *test_parse_json(const char *text);
json_t *test_read_json(const char *path);

// The number under `key`, the number at `index` in the array under `key`, and the string under `key`.
double test_json_number(const json_t *object, const char *key);
double test_json_element(const json_t *object, const char *key, int index);
const char *test_json_string(const json_t *object, const char *key);

// Pictures, read by libpng so that they do not depend on Manx's own decoders

typedef struct TestPicture {
    int width, height;
    const uint8_t *rgba; // top row first
} TestPicture;

TestPicture test_read_png(const char *path);

// A pixel as 0xRRGGBBAA.
uint32_t test_pixel(TestPicture picture, int x, int y);

// The number of pixels within `tolerance` of the colour 0xRRGGBBAA in every channel.
int test_count_pixels(TestPicture picture, uint32_t rgba, int tolerance);

// The number of pixels that differ by more than `tolerance` in some channel. The sizes must be equal.
int test_count_differences(TestPicture a, TestPicture b, int tolerance);

// Programs

typedef struct TestRun {
    int status; // the exit status; a program killed by a signal fails the test
    const char *output, *errors;
} TestRun;

// The path of a program in build/bin, without TEST_PROGRAM_SUFFIX.
const char *test_program_path(const char *name);

// Runs a program from build/bin (or at a path, if the name has a slash) in the temporary folder:
// TEST_RUN("manx", "inspect", path).
#define TEST_RUN(...) test_run((const char *const[]){__VA_ARGS__, NULL})
TestRun test_run(const char *const *arguments);

typedef struct TestPlay {
    json_t *state;
    TestPicture picture; // the last frame
    TestRun run;
} TestPlay;

// Plays an input script through a game, headless and drawing only the last frame; it must exit with status 0.
// TEST_PLAY("0 key W down\n60 end\n", "example-camera", "--seed", "7").
#define TEST_PLAY(script, ...) test_play(script, (const char *const[]){__VA_ARGS__, NULL})
TestPlay test_play(const char *script, const char *const *arguments);

#endif
