#include "support/system_windows.h"
#include "support/test.h"

#include <manx/platform/clock.h>

#include <stdio.h>
#include <string.h>

static void a_killed_writer_leaves_a_whole_file(void **state) {
    const char *path = test_temp_path("José Кот.save"), *log = test_temp_path("log");
    for (int round = 0; round < 10; round++) {
        remove(path);
        HANDLE saver = test_windows_start(test_program_path("test-windows-saver"), (const char *[]){"", NULL},
                                          test_temp_path(""), log, log);
        assert_non_null(saver);
        while (!mx_file_exists(path, NULL)) assert_int_equal(WaitForSingleObject(saver, 1), WAIT_TIMEOUT);
        mx_clock_sleep(0.003 * round);
        assert_true(TerminateProcess(saver, 9));
        WaitForSingleObject(saver, INFINITE);
        CloseHandle(saver);

        const char *text = test_read_text(path);
        assert_int_equal(strspn(text, (const char[]){text[0], '\0'}), 1 << 20);
    }
}

static DWORD WINAPI close_soon(void *file) {
    Sleep(30);
    return (DWORD)fclose(file);
}

// As a virus scanner holds a file that has just been written.
static void a_write_waits_for_a_brief_reader(void **state) {
    const char *path = test_write_text("scanned", "old");
    HANDLE scanner = CreateThread(NULL, 0, close_soon, fopen(path, "rb"), 0, NULL);
    assert_ok(mx_file_write(path, mx_bytes("new", 3)));
    assert_string_equal(test_read_text(path), "new");
    WaitForSingleObject(scanner, INFINITE);
    CloseHandle(scanner);
}

TEST_MAIN(cmocka_unit_test(a_killed_writer_leaves_a_whole_file), cmocka_unit_test(a_write_waits_for_a_brief_reader))
