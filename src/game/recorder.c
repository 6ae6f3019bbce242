#include "game/recorder.h"

#include "game/script.h"
#include "input/event_text.h"

#include <manx/core/error.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

bool mxi_recorder_open(MxiRecorder *recorder, const char *path, uint64_t seed, int width, int height) {
    *recorder = (MxiRecorder){.file = fopen(path, "wb"), .path = path, .frame_time = MXI_CUE_UNSET};
    if (!recorder->file) return mx_error_set_at(path, 0, "cannot write: %s", strerror(errno));
    fprintf(recorder->file, "# A Manx recording: replay it with --input\n");
    fprintf(recorder->file, "0 version %d\n0 seed %" PRIu64 "\n0 size %d %d\n", MXI_SCRIPT_VERSION, seed, width,
            height);
    return true;
}

void mxi_recorder_event(const MxInputEvent *event, void *recorder) {
    const MxiRecorder *self = recorder;
    if (!self->file) return;
    char line[MXI_EVENT_LINE_CAPACITY];
    mxi_event_format(event, line);
    fprintf(self->file, "%d %s\n", self->frame, line);
}

void mxi_recorder_resize(MxiRecorder *recorder, int width, int height) {
    if (recorder->file) fprintf(recorder->file, "%d resize %d %d\n", recorder->frame, width, height);
}

void mxi_recorder_update(MxiRecorder *recorder, double frame_time, bool is_slow) {
    if (!recorder->file) return;
    int frame = recorder->frame++;
    if (frame > 0 && recorder->draws == 0) fprintf(recorder->file, "%d draw none\n", frame - 1);
    if (frame_time != recorder->frame_time)
        fprintf(recorder->file, "%d frametime %s\n", frame,
                frame_time == MXI_CUE_UNSET ? "auto" : mx_format_double(frame_time).string);
    if (is_slow != recorder->is_slow) fprintf(recorder->file, "%d slow %s\n", frame, is_slow ? "on" : "off");
    recorder->frame_time = frame_time;
    recorder->is_slow = is_slow;
    recorder->draws = 0;
    recorder->has_plain_draw = false;
    fflush(recorder->file);
}

void mxi_recorder_draw(MxiRecorder *recorder, float fraction) {
    if (!recorder->file || recorder->frame == 0) return;
    if (recorder->has_plain_draw) fprintf(recorder->file, "%d draw 1\n", recorder->frame - 1);
    recorder->has_plain_draw = recorder->draws++ == 0 && fraction == 1;
    if (!recorder->has_plain_draw)
        fprintf(recorder->file, "%d draw %s\n", recorder->frame - 1, mx_format_float(fraction).string);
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
