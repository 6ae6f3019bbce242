// Ogg Vorbis through vorbisfile. Of several streams chained in one file, the first is the sound.
#include "audio/decoders/codecs.h"

#include <manx/core/error.h>

static size_t read_file(void *destination, size_t size, size_t count, void *file) {
    return (size_t)mxi_sound_file_read(destination, (int64_t)(size * count), file) / size;
}

static int seek_file(void *file, ogg_int64_t offset, int whence) {
    return mxi_sound_file_seek(offset, whence, file) < 0 ? -1 : 0;
}

static long tell_file(void *file) {
    return (long)mxi_sound_file_tell(file);
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    float **planes;
    int link = 0;
    long count;
    do count = ov_read_float(&decoder->vorbis, &planes, frame_count, &link);
    while (count == OV_HOLE);
    if (count <= 0 || link != 0) return 0;
    for (long i = 0; i < count; i++) {
        for (int c = 0; c < decoder->info.channels; c++) *samples++ = planes[c][i];
    }
    return (int)count;
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    return ov_pcm_seek(&decoder->vorbis, frame) == 0;
}

static void close_codec(Decoder *decoder) {
    ov_clear(&decoder->vorbis);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

bool mxi_vorbis_open(Decoder *decoder) {
    OggVorbis_File *vorbis = &decoder->vorbis;
    int status =
        ov_open_callbacks(&decoder->file, vorbis, NULL, 0, (ov_callbacks){read_file, seek_file, NULL, tell_file});
    if (status != 0)
        return mx_error_set_at(decoder->file.name, 0, "damaged or unsupported Ogg: %s",
                               status == OV_ENOTVORBIS ? "it is neither Vorbis nor Opus"
                                                       : "its Vorbis stream cannot be read");
    decoder->codec = &CODEC;
    const vorbis_info *info = ov_info(vorbis, 0);
    int64_t length = ov_pcm_total(vorbis, 0);
    decoder->info = (MxSoundInfo){"Ogg", "Vorbis", info->channels, (int)info->rate, length > 0 ? length : INT64_MAX};
    decoder->is_chained = ov_streams(vorbis) > 1;
    const vorbis_comment *tags = ov_comment(vorbis, 0);
    for (int i = 0; i < tags->comments; i++)
        mxi_decoder_note_comment(decoder, tags->user_comments[i], (size_t)tags->comment_lengths[i]);
    return true;
}
