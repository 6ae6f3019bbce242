// Ogg Opus through opusfile. Of several streams chained in one file, the first is the sound.
#include "audio/decoders/codecs.h"

#include <manx/core/error.h>

#include <opusfile.h>

enum {
    OPUS_RATE = 48000 // whatever that of the encoder's input was
};

static int read_file(void *file, unsigned char *destination, int size) {
    return (int)mxi_sound_file_read(destination, size, file);
}

static int seek_file(void *file, opus_int64 offset, int whence) {
    return mxi_sound_file_seek(offset, whence, file) < 0 ? -1 : 0;
}

static opus_int64 tell_file(void *file) {
    return mxi_sound_file_tell(file);
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    int count, link = 0;
    do count = op_read_float(decoder->library, samples, frame_count * decoder->info.channels, &link);
    while (count == OP_HOLE);
    return count > 0 && link == 0 ? count : 0;
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    return op_pcm_seek(decoder->library, frame) == 0;
}

static void close_codec(Decoder *decoder) {
    op_free(decoder->library);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

bool mxi_opus_open(Decoder *decoder) {
    const OpusFileCallbacks callbacks = {read_file, seek_file, tell_file, NULL};
    OggOpusFile *opus = decoder->library = op_open_callbacks(&decoder->file, &callbacks, NULL, 0, NULL);
    if (!opus)
        return mx_error_set_at(decoder->file.name, 0, "damaged or unsupported Ogg: its Opus stream cannot be read");
    decoder->codec = &CODEC;
    int64_t length = op_pcm_total(opus, 0);
    decoder->info = (MxSoundInfo){"Ogg", "Opus", op_channel_count(opus, 0), OPUS_RATE, length > 0 ? length : INT64_MAX};
    decoder->is_chained = op_link_count(opus) > 1;
    const OpusTags *tags = op_tags(opus, 0);
    for (int i = 0; i < tags->comments; i++)
        mxi_decoder_note_comment(decoder, tags->user_comments[i], (size_t)tags->comment_lengths[i]);
    return true;
}
