#include <manx/core.h>
#include <manx/platform/clock.h>

#include "check.h"

#include <stdio.h>
#include <string.h>

enum {
    BAR_WIDTH = 30
};

// Seconds between redrawing the bar on a terminal, and between lines of it in a log.
static const double TERMINAL_INTERVAL = 0.1, LOG_INTERVAL = 5;

static void on_log(MxLogLevel level, const char *message, void *report) {
    // An error that is logged is also the one that a load fails with, and is reported then.
    if (level == MX_LOG_LEVEL_WARNING) check_report_line(report, level, message);
}

void check_report_begin(CheckReport *report, const char *root) {
    *report = (CheckReport){.root = root, .is_terminal = tool_has_terminal()};
    if (!report->is_terminal) report->next_draw = mx_clock_now() + LOG_INTERVAL;
    mx_log_set_callback(on_log, report);
}

static void erase_bar(CheckReport *report) {
    if (report->has_bar) fputs("\r\033[K", stderr);
    report->has_bar = false;
}

// A file's name is anyone's text, so it must not be able to move the cursor.
static void print_text(const CheckReport *report, const char *text) {
    size_t root_size = strlen(report->root);
    while (*text) {
        if (strncmp(text, report->root, root_size) == 0 && text[root_size] == '/') {
            text += root_size + 1;
        } else {
            putchar((unsigned char)*text < ' ' ? ' ' : *text);
            text++;
        }
    }
}

void check_report_line(CheckReport *report, MxLogLevel level, const char *message) {
    bool is_failure = level == MX_LOG_LEVEL_ERROR, is_warning = level == MX_LOG_LEVEL_WARNING;
    ++*(is_failure ? &report->failures : is_warning ? &report->warnings : &report->notes);
    if (report->has_bar) report->next_draw = 0;
    erase_bar(report);
    fputs(is_failure ? "error: " : is_warning ? "warning: " : "note: ", stdout);
    if (report->file && strncmp(message, report->file, strlen(report->file)) != 0) {
        print_text(report, report->file);
        fputs(": ", stdout);
    }
    print_text(report, message);
    putchar('\n');
    fflush(stdout);
}

void check_report_progress(CheckReport *report) {
    double now = mx_clock_now();
    if (now < report->next_draw || report->total == 0) return;
    report->next_draw = now + (report->is_terminal ? TERMINAL_INTERVAL : LOG_INTERVAL);
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = (int64_t)i * report->total < (int64_t)report->done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, report->is_terminal ? "\r[%s] %d of %d" : "[%s] %d of %d\n", bar, report->done, report->total);
    report->has_bar = report->is_terminal;
}

void check_report_end(CheckReport *report) {
    erase_bar(report);
    mx_log_set_callback(NULL, NULL);
}
