#include "audio/decoders/formats.h"

#include <manx/audio/sound_reader.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

struct MxSoundReader {
    Decoder decoder;
    MxSoundData format;
};

MxSoundReader *mx_sound_reader_create(MxBytes file, const char *name) {
    MxSoundReader *reader = mx_alloc(1, sizeof *reader);
    if (!reader || !mxi_decoder_open(&reader->decoder, file.data ? file : mx_bytes("", 0), name ? name : "sound")) {
        mx_free(reader);
        return NULL;
    }
    int64_t claimed = reader->decoder.info.frame_count;
    reader->format = mxi_decoder_format(&reader->decoder, claimed > 0 && claimed <= INT32_MAX ? (int)claimed : 0);
    return reader;
}

void mx_sound_reader_destroy(MxSoundReader *reader) {
    if (reader) mxi_decoder_close(&reader->decoder);
    mx_free(reader);
}

MxSoundData mx_sound_reader_format(const MxSoundReader *reader) {
    return MX_NOT_NULL(reader) ? reader->format : (MxSoundData){0};
}

int mx_sound_reader_read(MxSoundReader *reader, int frame_count, int16_t *samples) {
    return MX_NOT_NULL(reader) ? mxi_decoder_read(&reader->decoder, reader->format.channels, frame_count, samples) : 0;
}

bool mx_sound_reader_seek(MxSoundReader *reader, int frame) {
    if (!MX_NOT_NULL(reader)) return false;
    return (frame >= 0 && mxi_decoder_seek(&reader->decoder, frame)) ||
           mx_error_set_at(reader->decoder.file.name, 0, "there is no frame %d to move to", frame);
}
