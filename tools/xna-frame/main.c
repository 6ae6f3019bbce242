#include "frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CASE_BYTES = 64 * 1024 * 1024
};

static const char USAGE[] =
    "usage: xna-frame CASE.json OUT.png\n"
    "Makes the XNA calls in a reference-frame case, headless, and saves the back buffer unchanged.\n";

// Every failure is printed once, by main.
static void ignore_log(MxLogLevel level, const char *message, void *user) {}

static json_t *read_case(const char *path) {
    char *text = mx_file_read_text(path, MAX_CASE_BYTES);
    if (!text) return NULL;
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    if (!root) mx_error_set_at(path, error.line, "%s", error.text);
    mx_free(text);
    return root;
}

static bool open_device(Frame *frame, const json_t *root) {
    MxDeviceDesc desc = {.width = read_int(frame, root, "width"),
                         .height = read_int(frame, root, "height"),
                         .depth_format = MX_DEPTH_FORMAT_DEPTH24};
    if (desc.width < 1 || desc.height < 1) frame_fail(frame, "width", "and \"height\" must be positive");
    if (frame->failed) return false;
    char *absolute = mx_path_absolute(frame->path); // a relative content root would start from the executable
    char *folder = absolute ? mx_path_beside(absolute, ".") : NULL;
    mx_free(absolute);
    if (folder) frame->device = mx_device_create(&desc);
    if (frame->device)
        frame->content = mx_content_create(&(MxContentDesc){.root_directory = folder, .device = frame->device});
    if (frame->content) frame->batch = mx_sprite_batch_create(frame->device);
    mx_free(folder);
    return frame_check(frame, frame->batch);
}

static bool draw_case(Frame *frame, json_t *root) {
    if (open_device(frame, root)) {
        load_resources(frame, json_object_get(root, "resources"));
        mx_device_clear(frame->device, read_color(frame, root, "clear"));
    }
    const json_t *steps = read_array(frame, root, "steps");
    for (size_t i = 0; i < json_array_size(steps) && !frame->failed; i++) {
        mx_error_clear();
        run_step(frame, json_array_get(steps, i));
        // Some calls, such as a Draw with no Begin, have no result but the message.
        if (!frame_check(frame, mx_error()[0] == '\0')) mx_error_set("step %zu: %s", i + 1, mx_error());
    }
    return !frame->failed || mx_error_set_at(frame->path, 0, "%s", mx_error());
}

static bool save(MxDevice *device, const char *path) {
    int width = mx_device_back_buffer_width(device), height = mx_device_back_buffer_height(device);
    size_t size = mx_surface_format_size(MX_SURFACE_FORMAT_COLOR, width, height);
    void *pixels = mx_alloc(size, 1);
    bool saved = pixels && mx_device_get_back_buffer_data(device, NULL, pixels, size) &&
                 mx_png_save(path, pixels, width, height);
    mx_free(pixels);
    return saved;
}

int main(int argc, char **argv) {
    bool wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
    if (argc != 3) {
        fputs(USAGE, wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    mx_log_set_callback(ignore_log, NULL);
    Frame frame = {.path = argv[1]};
    json_t *root = read_case(frame.path);
    bool succeeded = root && draw_case(&frame, root) && save(frame.device, argv[2]);
    if (!succeeded) fprintf(stderr, "%s\n", mx_error());
    mx_content_destroy(frame.content);
    mx_device_destroy(frame.device);
    mx_free(frame.resources);
    json_decref(root);
    return succeeded ? 0 : 1;
}
