#include <manx/core.h>

#include "tool.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool had_usage_error;

bool tool_usage_error(const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    had_usage_error = true;
    return mx_error_set("manx: %s (see manx --help)", message);
}

bool tool_had_usage_error(void) {
    return had_usage_error;
}

void tool_print_help(void) {
    puts(
        "Usage: manx inspect FILE [OPTION...]          print what is in a file, as one JSON object\n"
        "       manx render FILE OUT.png [OPTION...]   draw a file as Manx would, with no window\n"
        "       manx check PATH                        load all of a folder or content project, and list what fails\n"
        "       manx new DIR [--template NAME]         start a game: blank (default), fps, third-person, rpg or retro\n"
        "       manx pack DIR --for TARGET             build a project for linux, windows or web, and zip it in "
        "DIR/dist\n"
        "       manx translate FROM TO                 translate an effect, or a folder's effects, as pack does\n"
        "       manx --help | --version\n"
        "\n"
        "Exit status: 0 on success, 1 on a failure, 2 on wrong usage.");
    for (const ToolKind *const *kind = tool_kinds; *kind; kind++) {
        printf("\n%s\n", (*kind)->formats);
        for (const ToolOption *option = (*kind)->options; option && option->name; option++) {
            int width = printf("  %s %s", option->name, option->argument ? option->argument : "");
            printf("%*s %s\n", width < 22 ? 22 - width : 0, "", option->help);
        }
    }
}

static const ToolOption *find_option(const ToolKind *kind, MxText name) {
    for (const ToolOption *option = kind->options; option && option->name; option++) {
        if (mx_text_equals(name, option->name)) return option;
    }
    return NULL;
}

// Takes "--name", "--name value" or "--name=value" from `argv`, which ends with NULL, and leaves `at` on its last word.
static bool parse_option(char **argv, int *at, ToolInput *input) {
    MxText name, rest;
    bool has_value = mx_text_split(mx_text(argv[*at]), '=', &name, &rest);
    const ToolOption *option = NULL;
    for (const ToolKind *const *kind = tool_kinds; *kind && !option; kind++) option = find_option(*kind, name);
    if (!option) return tool_usage_error("unknown option %.*s", MX_TEXT_ARGS(name));
    if (!option->argument && has_value) return tool_usage_error("%s takes no value", option->name);
    const char *value = !option->argument ? "" : has_value ? rest.data : argv[++*at];
    if (!value) return tool_usage_error("%s needs a value: %s", option->name, option->argument);
    if (tool_option(input, option->name)) return tool_usage_error("%s is given twice", option->name);
    if (input->option_count == TOOL_MAX_OPTIONS) return tool_usage_error("too many options");
    input->options[input->option_count].name = option->name;
    input->options[input->option_count++].value = value;
    return true;
}

// Whether `word` is this option of a command's, alone or with "=value".
static bool is_option(const char *word, const char *option) {
    MxText name, value;
    mx_text_split(mx_text(word), '=', &name, &value);
    return mx_text_equals(name, option);
}

// As parse_option, for an option of a command's.
static bool parse_value(char **argv, int *at, const char *argument, const char **value) {
    const char *word = argv[*at], *equals = strchr(word, '=');
    *value = equals ? equals + 1 : argv[++*at];
    return *value || tool_usage_error("%s needs a value: %s", word, argument);
}

static bool takes_one_folder(const char *const *words, int count, const ToolInput *input) {
    if (input->option_count > 0) return tool_usage_error("%s does not apply to %s", input->options[0].name, words[0]);
    return (count == 2 && *words[1]) || tool_usage_error("%s takes one folder", words[0]);
}

static bool check_target(const char *target) {
    if (!target) return tool_usage_error("pack needs --for linux, windows or web");
    return strcmp(target, "linux") == 0 || strcmp(target, "windows") == 0 || strcmp(target, "web") == 0 ||
           tool_usage_error("cannot pack for \"%s\": choose linux, windows or web", target);
}

static bool parse_words(const char *const *words, int count, ToolCommand *command) {
    if (count == 0) return tool_usage_error("no command was given");
    command->input.path = words[1];
    command->output = words[2];
    if (command->target && strcmp(words[0], "pack") != 0) return tool_usage_error("--for applies only to pack");
    if (strcmp(words[0], "new") == 0) {
        command->action = TOOL_ACTION_NEW;
        return takes_one_folder(words, count, &command->input);
    }
    if (command->template_name) return tool_usage_error("--template applies only to new");
    if (strcmp(words[0], "pack") == 0) {
        command->action = TOOL_ACTION_PACK;
        return takes_one_folder(words, count, &command->input) && check_target(command->target);
    }
    if (strcmp(words[0], "check") == 0) {
        command->action = TOOL_ACTION_CHECK;
        return takes_one_folder(words, count, &command->input);
    }
    if (strcmp(words[0], "inspect") == 0) {
        command->action = TOOL_ACTION_INSPECT;
        return count == 2 || tool_usage_error("inspect takes one file");
    }
    if (strcmp(words[0], "translate") == 0) {
        command->action = TOOL_ACTION_TRANSLATE;
        return (count == 3 && command->input.option_count == 0) ||
               tool_usage_error("translate takes a file or a folder, and where to write");
    }
    if (strcmp(words[0], "render") == 0) {
        command->action = TOOL_ACTION_RENDER;
        return count == 3 || tool_usage_error("render takes a file and the PNG to write");
    }
    return tool_usage_error("unknown command \"%s\"", words[0]);
}

bool tool_parse_command(int argc, char **argv, ToolCommand *command) {
    *command = (ToolCommand){0};
    const char *words[3] = {0};
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (options_ended || word[0] != '-' || !word[1]) {
            if (count < MX_COUNT_OF(words)) words[count] = word;
            count++;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "--version") == 0) {
            command->action = strcmp(word, "--version") == 0 ? TOOL_ACTION_VERSION : TOOL_ACTION_HELP;
            return true;
        } else if (is_option(word, "--template")) {
            if (!parse_value(argv, &i, "NAME", &command->template_name)) return false;
        } else if (is_option(word, "--for")) {
            if (!parse_value(argv, &i, "TARGET", &command->target)) return false;
        } else if (!parse_option(argv, &i, &command->input)) {
            return false;
        }
    }
    return parse_words(words, count, command);
}

bool tool_check_options(const ToolInput *input, const ToolKind *kind) {
    for (int i = 0; i < input->option_count; i++) {
        const char *name = input->options[i].name;
        if (!find_option(kind, mx_text(name))) return tool_usage_error("%s does not apply to %s", name, input->path);
    }
    return true;
}
