// What the tool's own files share.
#ifndef MANX_TOOL_TOOL_H
#define MANX_TOOL_TOOL_H

#include "kind.h"

typedef enum ToolAction {
    TOOL_ACTION_HELP,
    TOOL_ACTION_VERSION,
    TOOL_ACTION_INSPECT,
    TOOL_ACTION_RENDER,
    TOOL_ACTION_NEW,
    TOOL_ACTION_PACK,
    TOOL_ACTION_CHECK,
    TOOL_ACTION_TRANSLATE,
} ToolAction;

typedef struct ToolCommand {
    ToolAction action;
    ToolInput input;
    const char *output;
    const char *template_name; // for a new project, whose folder is the input's path
    const char *target;        // what to pack that folder for
} ToolCommand;

struct ToolCanvas {
    MxDevice *device;
    const char *input_path;
};

// Every kind, ending with NULL.
extern const ToolKind *const tool_kinds[];

// As mx_error_set, for a mistake on the command line, which has its own exit status.
bool tool_usage_error(const char *format, ...) MX_PRINTF(1, 2);
bool tool_had_usage_error(void);

bool tool_parse_command(int argc, char **argv, ToolCommand *command);

// The kind of a file that has been read. NULL, with mx_error() set, if it is of none.
const ToolKind *tool_recognise(const ToolInput *input);

// Fails if an option that was given is another kind's.
bool tool_check_options(const ToolInput *input, const ToolKind *kind);

// Writes a project from a template, or from the blank one for NULL. It replaces no file.
bool tool_new_project(const char *folder, const char *template_name);

// Builds the project in `folder` for "linux", "windows" or "web", and writes a zip of each game into its dist folder.
bool tool_pack(const char *folder, const char *target);

// Loads everything in a folder or a content project, and prints what fails or loses something. False if anything fails.
bool tool_check(const char *path);

// Whether standard error is a terminal on which a line can be redrawn.
bool tool_has_terminal(void);

// Translates an effect; or each one in a folder, to the same place in another folder.
bool tool_translate(const char *from, const char *to);

// Whether a program of this name is on the PATH.
bool tool_has_program(const char *name);

// Runs a program to its end. `arguments` ends with NULL, and `status` is 0 if the program succeeded. Fails if it cannot
// start.
bool tool_run_program(const char *const *arguments, int *status);

void tool_print_help(void);

bool tool_canvas_save(ToolCanvas *canvas, const char *path);

#endif
