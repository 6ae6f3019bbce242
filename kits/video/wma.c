#include "samples.h"

#include <manx/audio/sound_reader.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/video/wma.h>

#include <string.h>

typedef struct Wma {
    Samples samples;
    MxBytes file;
    const char *name;
    int64_t position;
} Wma;

static bool is_container(MxBytes start, const char *wanted) {
    const char *container = mxi_stream_container(start);
    return container && strcmp(container, wanted) == 0;
}

static bool recognize(MxBytes start) {
    return is_container(start, "asf") || is_container(start, "xwma");
}

static void close_wma(void *state) {
    mxi_stream_close(&((Wma *)state)->samples.stream);
    mx_free(state);
}

static void *open_wma(MxBytes file, const char *name, MxSoundInfo *info) {
    Wma *wma = mx_alloc(1, sizeof *wma);
    if (!wma) return NULL;
    *wma = (Wma){.file = file, .name = name};
    if (!mxi_samples_open(&wma->samples, file, name)) {
        close_wma(wma);
        return NULL;
    }
    const Stream *stream = &wma->samples.stream;
    // The length that ASF states is only rough, so the frames are left to be counted.
    *info =
        (MxSoundInfo){is_container(file, "asf") ? "ASF" : "xWMA", stream->av->avcodec_get_name(stream->codec->codec_id),
                      wma->samples.channels, wma->samples.sample_rate, INT64_MAX};
    return wma;
}

static int read_wma(void *state, int frame_count, float *output) {
    Wma *wma = state;
    int count = mxi_samples_read(&wma->samples, frame_count, output);
    wma->position += count;
    return count;
}

// The file's own index lands only near a frame, so this decodes its way there.
static bool seek_wma(void *state, int64_t frame) {
    Wma *wma = state;
    if (frame < wma->position) {
        mxi_stream_close(&wma->samples.stream);
        wma->position = 0;
        wma->samples.has_ended = !mxi_samples_open(&wma->samples, wma->file, wma->name);
    }
    read_wma(wma, (int)FFMIN(frame - wma->position, INT32_MAX), NULL);
    return wma->position == frame;
}

bool mx_wma_enable(void) {
    static const MxSoundCodec codec = {recognize, open_wma, read_wma, seek_wma, close_wma};
    return mx_sound_add_codec(&codec);
}

bool mx_wma_stated_duration(MxBytes file, const char *name, float *seconds) {
    Stream stream = {0};
    bool ok = MX_NOT_NULL(name) && mxi_stream_open(&stream, file, name, true);
    if (ok) *seconds = (float)mxi_stream_duration(&stream);
    mxi_stream_close(&stream);
    return ok;
}
