// The codecs that a program or a kit has added.
#include "audio/decoders/codecs.h"

#include <manx/audio/sound_reader.h>
#include <manx/core/error.h>

enum {
    START_SIZE = 2048
};

static const MxSoundCodec *codecs[MX_SOUND_MAX_CODECS];

bool mx_sound_add_codec(const MxSoundCodec *codec) {
    if (!MX_NOT_NULL(codec)) return false;
    if (!codec->recognize || !codec->open || !codec->read || !codec->seek || !codec->close)
        return mx_error_misuse("a sound codec needs all five of its functions");
    for (int i = 0; i < MX_SOUND_MAX_CODECS; i++) {
        if (!codecs[i]) codecs[i] = codec;
        if (codecs[i] == codec) return true;
    }
    return mx_error_misuse("only %d sound codecs can be added", MX_SOUND_MAX_CODECS);
}

const MxSoundCodec *mxi_added_codec_for(SoundFile *file) {
    uint8_t start[START_SIZE];
    size_t size = file->size < START_SIZE ? (size_t)file->size : START_SIZE;
    mxi_sound_file_read_at(file, 0, start, size);
    for (int i = 0; i < MX_SOUND_MAX_CODECS && codecs[i]; i++)
        if (codecs[i]->recognize(mx_bytes(start, size))) return codecs[i];
    return NULL;
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    return decoder->added.codec->read(decoder->added.state, frame_count, samples);
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    return decoder->added.codec->seek(decoder->added.state, frame);
}

static void close_codec(Decoder *decoder) {
    decoder->added.codec->close(decoder->added.state);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

bool mxi_added_open(Decoder *decoder) {
    decoder->added.codec = mxi_added_codec_for(&decoder->file);
    decoder->added.state = decoder->added.codec->open(decoder->file.bytes, decoder->file.name, &decoder->info);
    if (decoder->added.state) decoder->codec = &CODEC;
    return decoder->added.state != NULL;
}
