// MP3 through libmpg123. libsndfile wraps the same library, but lets it print about every flaw in a file.
#include "audio/decoders/codecs.h"

#include <manx/core/error.h>

#include <mpg123.h>
#include <string.h>

static ssize_t read_file(void *file, void *destination, size_t size) {
    return (ssize_t)mxi_sound_file_read(destination, (int64_t)size, file);
}

static off_t seek_file(void *file, off_t offset, int whence) {
    return (off_t)mxi_sound_file_seek(offset, whence, file);
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    size_t frame_size = (size_t)decoder->info.channels * sizeof *samples, size = 0;
    int status;
    do status = mpg123_read(decoder->library, samples, (size_t)frame_count * frame_size, &size);
    while (status == MPG123_NEW_FORMAT && size == 0);
    return (int)(size / frame_size);
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    return mpg123_seek(decoder->library, (off_t)frame, SEEK_SET) == frame;
}

static void close_codec(Decoder *decoder) {
    mpg123_delete(decoder->library);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

static void note_tags(Decoder *decoder) {
    mpg123_id3v2 *tags = NULL;
    mpg123_id3(decoder->library, NULL, &tags);
    for (size_t i = 0; tags && i < tags->texts; i++) {
        const mpg123_text *tag = &tags->text[i];
        if (tag->text.fill == 0) continue;
        if (memcmp(tag->id, "TIT2", sizeof tag->id) == 0) mxi_decoder_note_title(decoder, mx_text(tag->text.p));
        if (memcmp(tag->id, "TRCK", sizeof tag->id) == 0) mxi_decoder_note_track(decoder, mx_text(tag->text.p));
    }
}

static bool allow_only(mpg123_handle *handle, long rate, int channels) {
    return mpg123_format_none(handle) == MPG123_OK &&
           mpg123_format2(handle, rate, channels, MPG123_ENC_FLOAT_32) == MPG123_OK;
}

static bool open_source(Decoder *decoder) {
    return mpg123_replace_reader_handle(decoder->library, read_file, seek_file, NULL) == MPG123_OK &&
           mpg123_open_handle(decoder->library, &decoder->file) == MPG123_OK;
}

bool mxi_mp3_open(Decoder *decoder) {
    const char *name = decoder->file.name;
    mpg123_handle *handle = decoder->library = mpg123_new(NULL, NULL);
    if (!handle) return mx_error_set_at(name, 0, "out of memory for an MP3 decoder");
    decoder->codec = &CODEC;
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS, 0);
    long rate = 0;
    int channels = 0, encoding;
    struct mpg123_frameinfo frame;
    // The format is then pinned to the first frame's, so that damage further on cannot change it. A scan gives the true
    // length, which a file of variable bit rate need not state.
    if (!allow_only(handle, 0, MPG123_MONO | MPG123_STEREO) || !open_source(decoder) ||
        mpg123_getformat(handle, &rate, &channels, &encoding) != MPG123_OK || !allow_only(handle, rate, channels) ||
        mpg123_info(handle, &frame) != MPG123_OK) {
        bool has_cause = mpg123_errcode(handle) != MPG123_OK;
        return mx_error_set_at(name, 0, "damaged or unsupported MP3: %s",
                               has_cause ? mpg123_strerror(handle) : "it has no whole frame");
    }
    int64_t length = mpg123_scan(handle) == MPG123_OK ? mpg123_length(handle) : -1;
    const char *layer = frame.layer == 2 ? "MPEG Layer II" : frame.layer == 3 ? "MPEG Layer III" : "other";
    decoder->info = (MxSoundInfo){"MP3", layer, channels, (int)rate, length < 0 ? INT64_MAX : length};
    note_tags(decoder);
    return true;
}
