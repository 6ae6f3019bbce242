// `manx check`: loads every asset of a folder or a content project as a game would, on devices that nobody sees or
// hears.
#include <manx/audio/audio_device.h>
#include <manx/content/sound_asset.h>
#include <manx/core.h>
#include <manx/graphics/device.h>

#include "check.h"

#include <stdio.h>
#include <string.h>

typedef struct Check {
    MxDevice *device;
    MxAudioDevice *audio;
    MxContentManager *content;
    CheckList list;
    CheckReport report;
    int skipped;
    bool is_one_file;
} Check;

static void *get_service(const char *name, void *check) {
    return strcmp(name, MX_AUDIO_DEVICE_SERVICE) == 0 ? ((Check *)check)->audio : NULL;
}

static bool load(const ToolKind *kind, const ToolInput *input) {
    if (kind->check) return kind->check(input);
    MxJsonWriter *json = mx_json_writer_create();
    bool ok = json && kind->inspect(input, json);
    mx_json_writer_destroy(json);
    return ok;
}

// No tool can read a type that only the game knows, so that is no fault of the file's.
static bool note_game_type(Check *check, const ToolInput *input) {
    if (!mx_xnb_is_recognized(input->bytes)) return false;
    char *error = mx_string_copy(mx_error()), *type = error ? mx_xnb_find_game_type(input->bytes) : NULL;
    char *note = type && strstr(error, type) ? mx_string_format("not loaded: it needs the game's own %s", type) : NULL;
    bool is_noted = note != NULL;
    if (note) check_report_line(&check->report, MX_LOG_LEVEL_INFO, note);
    if (error) mx_error_set("%s", error);
    mx_free(note);
    mx_free(type);
    mx_free(error);
    return is_noted;
}

static bool check_input(Check *check, ToolInput *input, const MxContentItem *item) {
    bool must_load = item ? item->kind != MX_CONTENT_ITEM_KIND_COPY : check->is_one_file;
    if (!item) item = mx_content_find_item(check->content, input->path);
    if (item && item->kind == MX_CONTENT_ITEM_KIND_FONT_TEXTURE) {
        input->options[0].name = "--as", input->options[0].value = "font";
        input->option_count = 1;
    }
    const ToolKind *kind = tool_recognise(input);
    if (!must_load && (!kind || (kind->is_asset && !kind->is_asset(input)))) {
        check->skipped++;
        return true;
    }
    if (!kind && input->bytes.size > 0) return mx_error_set_at(input->path, 0, "not a kind of file that Manx reads");
    return kind && (load(kind, input) || note_game_type(check, input));
}

static void check_file(Check *check, const CheckFile *file) {
    char *found = file->item ? check_find_source(check->content, file->project, file->item) : NULL;
    ToolInput input = {.path = file->item ? found : file->path, .content = check->content};
    check->report.file = input.path;
    bool ok = input.path && mx_file_read(input.path, MX_CONTENT_MAX_FILE_SIZE, &input.bytes) &&
              check_input(check, &input, file->item);
    if (!ok) check_report_line(&check->report, MX_LOG_LEVEL_ERROR, mx_error());
    check->report.file = NULL;
    mx_content_unload(check->content);
    mx_bytes_free(&input.bytes);
    mx_free(found);
}

static bool check_all(Check *check, const char *root, const char *path) {
    check->device = mx_device_create(&(MxDeviceDesc){.width = 1, .height = 1});
    check->audio = check->device ? mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE}) : NULL;
    MxContentDesc desc = {.root_directory = root, .device = check->device, .get_service = get_service, .user = check};
    check->content = check->audio ? mx_content_create(&desc) : NULL;
    if (!check->content) return false;
    check_report_begin(&check->report, root);
    bool ok = check_list_add(&check->list, path, check->content, &check->report);
    check->report.total = check->list.count;
    for (; ok && check->report.done < check->list.count; check->report.done++) {
        check_report_progress(&check->report);
        check_file(check, &check->list.files[check->report.done]);
    }
    check_report_end(&check->report);
    return ok;
}

static bool print_count(const Check *check, const char *path) {
    const CheckReport *report = &check->report;
    int assets = report->total - check->skipped;
    printf("%d asset%s: %d failed, %d warning%s", assets, assets == 1 ? "" : "s", report->failures, report->warnings,
           report->warnings == 1 ? "" : "s");
    if (report->notes > 0) printf(", %d of the game's own types not loaded", report->notes);
    if (check->skipped > 0) printf("; %d other file%s", check->skipped, check->skipped == 1 ? "" : "s");
    if (puts("") < 0 || fflush(stdout) != 0) return mx_error_set("manx: cannot write the output");
    return report->failures == 0 || mx_error_set_at(path, 0, "%d failed to load", report->failures);
}

bool tool_check(const char *given) {
    MxFileInfo info;
    if (!mx_file_exists(given, &info)) return mx_error_set_at(given, 0, "there is no such folder or file");
    Check check = {.is_one_file = !info.is_directory};
    char *path = mx_path_absolute(given),
         *root = path ? info.is_directory ? mx_string_copy(path) : mx_path_beside(path, ".") : NULL;
    bool ok = root && check_all(&check, root, path) && print_count(&check, given);
    check_list_free(&check.list);
    mx_content_destroy(check.content);
    mx_audio_device_destroy(check.audio);
    mx_device_destroy(check.device);
    mx_free(root);
    mx_free(path);
    return ok;
}
