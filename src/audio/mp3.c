#include "audio/mp3.h"

#include <manx/core/error.h>

#include <mpg123.h>
#include <stdio.h>
#include <string.h>

static ssize_t read_memory(void *decoder, void *destination, size_t size) {
    return (ssize_t)mxi_decoder_read_bytes(destination, (int64_t)size, decoder);
}

static off_t seek_memory(void *decoder, off_t offset, int whence) {
    return (off_t)mxi_decoder_seek_bytes(offset, whence, decoder);
}

static bool allow_only(mpg123_handle *handle, long rate, int channels) {
    return mpg123_format_none(handle) == MPG123_OK &&
           mpg123_format2(handle, rate, channels, MPG123_ENC_FLOAT_32) == MPG123_OK;
}

static bool open_source(Decoder *decoder, const char *name) {
    if (!decoder->bytes.data) return mpg123_open(decoder->mp3, name) == MPG123_OK;
    return mpg123_replace_reader_handle(decoder->mp3, read_memory, seek_memory, NULL) == MPG123_OK &&
           mpg123_open_handle(decoder->mp3, decoder) == MPG123_OK;
}

bool mxi_mp3_open(Decoder *decoder, const char *name) {
    mpg123_handle *handle = decoder->mp3 = mpg123_new(NULL, NULL);
    if (!handle) return mx_error_set_at(name, 0, "out of memory for an MP3 decoder");
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS, 0);
    long rate = 0;
    int channels = 0, encoding;
    struct mpg123_frameinfo frame;
    // The format is then pinned to the first frame's, so that damage further on cannot change it. A scan gives the true
    // length, which a file of variable bit rate need not state.
    if (!allow_only(handle, 0, MPG123_MONO | MPG123_STEREO) || !open_source(decoder, name) ||
        mpg123_getformat(handle, &rate, &channels, &encoding) != MPG123_OK || !allow_only(handle, rate, channels) ||
        mpg123_info(handle, &frame) != MPG123_OK) {
        bool has_cause = mpg123_errcode(handle) != MPG123_OK;
        return mx_error_set_at(name, 0, "damaged or unsupported MP3: %s",
                               has_cause ? mpg123_strerror(handle) : "it has no whole frame");
    }
    int64_t length = mpg123_scan(handle) == MPG123_OK ? mpg123_length(handle) : -1;
    const char *layer = frame.layer == 2 ? "MPEG Layer II" : frame.layer == 3 ? "MPEG Layer III" : "other";
    decoder->info = (MxSoundInfo){"MP3", layer, channels, (int)rate, length < 0 ? INT64_MAX : length};
    return true;
}

void mxi_mp3_close(Decoder *decoder) {
    mpg123_delete(decoder->mp3);
    decoder->mp3 = NULL;
}

int mxi_mp3_read(Decoder *decoder, float *samples, int frame_count) {
    size_t frame_size = (size_t)decoder->info.channels * sizeof *samples, size = 0;
    int status;
    do status = mpg123_read(decoder->mp3, samples, (size_t)frame_count * frame_size, &size);
    while (status == MPG123_NEW_FORMAT && size == 0);
    return (int)(size / frame_size);
}

bool mxi_mp3_seek(Decoder *decoder, int64_t frame) {
    return mpg123_seek(decoder->mp3, (off_t)frame, SEEK_SET) == frame;
}

const char *mxi_mp3_tag(const Decoder *decoder, const char *id) {
    mpg123_id3v2 *tags = NULL;
    mpg123_id3(decoder->mp3, NULL, &tags);
    for (size_t i = 0; tags && i < tags->texts; i++) {
        if (memcmp(tags->text[i].id, id, sizeof tags->text[i].id) == 0 && tags->text[i].text.fill > 0)
            return tags->text[i].text.p;
    }
    return NULL;
}
