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
} ToolAction;

typedef struct ToolCommand {
    ToolAction action;
    ToolInput input;
    const char *output;
    const char *template_name; // for a new project, whose folder is the input's path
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

// Fails if an option that was given is another kind's.
bool tool_check_options(const ToolInput *input, const ToolKind *kind);

// Writes a project from a template, or from the blank one for NULL. It replaces no file.
bool tool_new_project(const char *folder, const char *template_name);

void tool_print_help(void);

bool tool_canvas_save(ToolCanvas *canvas, const char *path);

#endif
