// What the parts of `manx check` share.
#ifndef MANX_TOOL_CHECK_H
#define MANX_TOOL_CHECK_H

#include <manx/content/content_project.h>
#include <manx/core/log.h>

#include "tool.h"

// check_report.c: a line for each failure or loss on standard output, and the progress bar on standard error.

typedef struct CheckReport {
    const char *root; // left off the front of the paths in each line
    const char *file; // that is being loaded, or NULL
    int done, total;
    int failures, warnings, notes;
    bool is_terminal, has_bar;
    double next_draw;
} CheckReport;

// Also takes over the log.
void check_report_begin(CheckReport *report, const char *root);

// An error is a failure, a warning is a loss, and information is neither.
void check_report_line(CheckReport *report, MxLogLevel level, const char *message);

void check_report_progress(CheckReport *report);

// Takes the bar away, and gives back the log.
void check_report_end(CheckReport *report);

// check_list.c: what there is to load.

typedef struct CheckFile {
    char *path;
    const MxContentProject *project; // that lists it, and the item there; or NULL
    const MxContentItem *item;
} CheckFile;

// A zeroed one is empty.
typedef struct CheckList {
    CheckFile *files;
    int count, capacity;
} CheckList;

// The path of an item's source or, as the manager would take it, of the XNB that was built from it. NULL on failure.
char *check_find_source(MxContentManager *content, const MxContentProject *project, const MxContentItem *item);

// Lists a project's items, one file, or all that is in a folder. The manager is given each project that is met. One in
// a folder is reported if it cannot be read or lists a file that is missing.
bool check_list_add(CheckList *list, const char *path, MxContentManager *content, CheckReport *report);

void check_list_free(CheckList *list);

#endif
