// The manx command: reports on content files, and draws them, through the same code that games use.
#include <manx/core.h>
#include <manx/graphics/device.h>
#include <manx/video/wma.h>

#include "tool.h"

#include <stdio.h>
#include <string.h>

#define TOOL_KIND(name) extern const ToolKind tool_kind_##name;
#include "kinds.inc"
#undef TOOL_KIND

const ToolKind *const tool_kinds[] = {
#define TOOL_KIND(name) &tool_kind_##name,
#include "kinds.inc" // NOLINT(readability-duplicate-include)
    NULL,
};

// An error that the library logs is also the one that ends the run, and is printed then.
static void print_warning(MxLogLevel level, const char *message, void *user) {
    if (level == MX_LOG_LEVEL_WARNING) fprintf(stderr, "warning: %s\n", message);
}

const ToolKind *tool_recognise(const ToolInput *input) {
    const char *as = tool_option(input, "--as");
    if (as)
        return strcmp(as, "font") == 0 || tool_usage_error("--as takes font, not \"%s\"", as) ? &tool_kind_font : NULL;
    for (int is_fallback = 0; is_fallback <= 1 && input->bytes.size > 0; is_fallback++) {
        for (const ToolKind *const *kind = tool_kinds; *kind; kind++) {
            if ((*kind)->is_fallback == is_fallback && (*kind)->recognise(input)) return *kind;
        }
    }
    mx_error_set_at(input->path, 0, "%s",
                    input->bytes.size > 0 ? "not a kind of file that manx reads (see manx --help)"
                                          : "the file is empty");
    return NULL;
}

static bool inspect(const ToolKind *kind, ToolInput *input) {
    input->content = mx_content_create(NULL);
    MxJsonWriter *json = input->content ? mx_json_writer_create() : NULL;
    const char *text = json && kind->inspect(input, json) ? mx_json_writer_finish(json) : NULL;
    bool ok = text != NULL;
    if (ok && (fputs(text, stdout) < 0 || fflush(stdout) != 0)) ok = mx_error_set("manx: cannot write the output");
    mx_json_writer_destroy(json);
    mx_content_destroy(input->content);
    return ok;
}

static bool render(const ToolKind *kind, ToolInput *input, const char *output) {
    if (!kind->render) return mx_error_set_at(input->path, 0, "this kind of file has no picture; try manx inspect");
    ToolCanvas canvas = {.device = mx_device_create(&(MxDeviceDesc){.width = 1, .height = 1}),
                         .input_path = input->path};
    input->content = canvas.device ? mx_content_create(&(MxContentDesc){.device = canvas.device}) : NULL;
    bool ok = input->content && kind->render(input, &canvas) && tool_canvas_save(&canvas, output);
    mx_content_destroy(input->content);
    mx_device_destroy(canvas.device);
    return ok;
}

static bool is_same_path(const char *a, const char *b) {
    char *clean_a = mx_path_join("", a), *clean_b = mx_path_join("", b);
    bool is_same = clean_a && clean_b && strcmp(clean_a, clean_b) == 0;
    mx_free(clean_a);
    mx_free(clean_b);
    return is_same;
}

static bool run(ToolCommand *command) {
    ToolInput *input = &command->input;
    switch (command->action) {
    case TOOL_ACTION_HELP: tool_print_help(); return true;
    case TOOL_ACTION_VERSION:
        return printf("manx %d.%d.%d\n", MX_VERSION_MAJOR, MX_VERSION_MINOR, MX_VERSION_PATCH) > 0;
    case TOOL_ACTION_RENDER:
        if (is_same_path(input->path, command->output))
            return tool_usage_error("the picture would overwrite its input");
        break;
    case TOOL_ACTION_TRANSLATE:
        if (is_same_path(input->path, command->output))
            return tool_usage_error("the translation would overwrite its input");
        return tool_translate(input->path, command->output);
    case TOOL_ACTION_PACK: return tool_pack(input->path, command->target);
    case TOOL_ACTION_CHECK: return tool_check(input->path);
    case TOOL_ACTION_NEW: return tool_new_project(input->path, command->template_name);
    case TOOL_ACTION_INSPECT: break;
    }
    const ToolKind *kind =
        mx_file_read(input->path, MX_CONTENT_MAX_FILE_SIZE, &input->bytes) ? tool_recognise(input) : NULL;
    bool ok = kind && tool_check_options(input, kind) &&
              (command->action == TOOL_ACTION_RENDER ? render(kind, input, command->output) : inspect(kind, input));
    mx_bytes_free(&input->bytes);
    return ok;
}

int main(int argc, char **argv) {
    mx_log_set_callback(print_warning, NULL);
#ifdef MANX_HAVE_VIDEO
    mx_wma_enable();
#endif
    ToolCommand command;
    if (tool_parse_command(argc, argv, &command) && run(&command)) return 0;
    fprintf(stderr, "%s\n", mx_error());
    return tool_had_usage_error() ? 2 : 1;
}
