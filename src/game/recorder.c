#include "game/recorder.h"

#include "core/posix.h"
#include "game/script.h"
#include "input/event_text.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/math/portable.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// Leaves a whole script on disk, which ends after the Update that is running. Whatever comes next is written over its
// last line, and is never shorter.
static void flush(MxiRecorder *recorder) {
    int size = recorder->can_seek ? fprintf(recorder->file, "%d end\n", recorder->frame) : 0;
    fflush(recorder->file);
    if (size > 0) fseek(recorder->file, -size, SEEK_CUR);
}

bool mxi_recorder_open(MxiRecorder *recorder, const char *path, uint64_t seed, int width, int height) {
    *recorder = (MxiRecorder){.file = fopen(path, "wb"), .path = path, .frame_time = MXI_CUE_UNSET};
    if (!recorder->file) return mx_error_set_at(path, 0, "cannot write: %s", strerror(errno));
    struct stat status;
    recorder->can_seek = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    fprintf(recorder->file, "# A Manx recording: replay it with --input\n");
    fprintf(recorder->file, "0 version %d\n0 seed %" PRIu64 "\n0 size %d %d\n0 math %s\n", MXI_SCRIPT_VERSION, seed,
            width, height, mx_math_is_portable() ? "portable" : "system");
    flush(recorder);
    return true;
}

void mxi_recorder_storage(MxiRecorder *recorder) {
    if (!recorder->file) return;
    fprintf(recorder->file, "0 storage\n");
    flush(recorder);
}

static void put_escaped(FILE *file, MxBytes bytes) {
    fputc(' ', file);
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        if (byte > ' ' && byte <= '~' && byte != '%' && byte != '#')
            fputc(byte, file);
        else
            fprintf(file, "%%%02X", byte);
    }
}

void mxi_recorder_stored(const char *path, const MxBytes *file, void *recorder) {
    MxiRecorder *self = recorder;
    if (!self->file) return;
    size_t size = strlen(path) + (file ? file->size : 0);
    if (size > MXI_SCRIPT_MAX_STORED_BYTES - self->stored_bytes || self->stored_count == MXI_SCRIPT_MAX_STORED) {
        if (!self->lacks_storage)
            mx_log(MX_LOG_LEVEL_WARNING, "%s: \"%s\" is more than a recording can carry, so a replay may differ",
                   self->path, path);
        self->lacks_storage = true;
        return;
    }
    self->stored_bytes += size;
    self->stored_count++;
    fprintf(self->file, "0 %s", file ? "file" : "folder");
    put_escaped(self->file, mx_bytes(path, strlen(path)));
    if (file && file->size > 0) put_escaped(self->file, *file);
    fputc('\n', self->file);
    flush(self);
}

void mxi_recorder_event(const MxInputEvent *event, void *recorder) {
    const MxiRecorder *self = recorder;
    if (!self->file) return;
    char line[MXI_EVENT_LINE_CAPACITY];
    mxi_event_format(event, line);
    fprintf(self->file, "%d %s\n", self->frame, line);
}

void mxi_recorder_clipboard(MxiRecorder *recorder, int frame, const char *text) {
    if (!recorder->file) return;
    fprintf(recorder->file, "%d clipboard", frame);
    if (text[0]) put_escaped(recorder->file, mx_bytes(text, strlen(text)));
    fputc('\n', recorder->file);
    flush(recorder);
}

// A replay sets the text before the Update that read it, which is the one that has already begun.
void mxi_recorder_clipboard_read(const char *text, void *recorder) {
    mxi_recorder_clipboard(recorder, ((MxiRecorder *)recorder)->frame - 1, text);
}

void mxi_recorder_resize(MxiRecorder *recorder, int width, int height) {
    if (recorder->file) fprintf(recorder->file, "%d resize %d %d\n", recorder->frame, width, height);
}

void mxi_recorder_rewind(MxiRecorder *recorder, int updates) {
    if (recorder->file) fprintf(recorder->file, "%d rewind %d\n", recorder->frame, updates);
}

void mxi_recorder_update(MxiRecorder *recorder, double frame_time, bool is_slow) {
    if (!recorder->file) return;
    int frame = recorder->frame++;
    if (frame > 0 && recorder->draws == 0) fprintf(recorder->file, "%d draw none\n", frame - 1);
    if (frame_time != recorder->frame_time)
        fprintf(recorder->file, "%d frametime %s\n", frame,
                frame_time == MXI_CUE_UNSET ? "auto" : mx_format_double(frame_time).string);
    // A pipe cannot take back its last line, so there each Update gets a line, to show how far the run went.
    if (is_slow != recorder->is_slow || !recorder->can_seek)
        fprintf(recorder->file, "%d slow %s\n", frame, is_slow ? "on" : "off");
    recorder->frame_time = frame_time;
    recorder->is_slow = is_slow;
    recorder->draws = 0;
    recorder->has_plain_draw = false;
    flush(recorder);
}

void mxi_recorder_draw(MxiRecorder *recorder, float fraction) {
    if (!recorder->file || recorder->frame == 0) return;
    if (recorder->has_plain_draw) fprintf(recorder->file, "%d draw 1\n", recorder->frame - 1);
    recorder->has_plain_draw = recorder->draws++ == 0 && fraction == 1;
    if (recorder->has_plain_draw) return;
    fprintf(recorder->file, "%d draw %s\n", recorder->frame - 1, mx_format_float(fraction).string);
    flush(recorder);
}

bool mxi_recorder_close(MxiRecorder *recorder) {
    FILE *file = recorder->file;
    if (!file) return true;
    recorder->file = NULL;
    fprintf(file, "%d end\n", recorder->frame);
    bool failed_earlier = ferror(file);
    if (fclose(file) != 0) return mx_error_set_at(recorder->path, 0, "cannot write: %s", strerror(errno));
    return !failed_earlier || mx_error_set_at(recorder->path, 0, "part of the recording could not be written");
}
