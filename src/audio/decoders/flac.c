// FLAC through libFLAC.
#include "audio/decoders/codecs.h"

#include <manx/core/error.h>

#include <FLAC/stream_decoder.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WAITING = 4 * 1024 * 1024 // samples: libFLAC gives several blocks of silence at once for a damaged stretch
};

// libFLAC pushes whole blocks, so they wait here to be read. This counts as the library's own memory and is not from
// mx_alloc, since a song is opened again at every repeat and a steady frame makes no allocation.
typedef struct Flac {
    FLAC__StreamDecoder *stream;
    float *samples;
    size_t next, count, capacity;
} Flac;

static SoundFile *file_of(void *decoder) {
    return &((Decoder *)decoder)->file;
}

static FLAC__StreamDecoderReadStatus read_file(const FLAC__StreamDecoder *stream, FLAC__byte *destination, size_t *size,
                                               void *decoder) {
    (void)stream;
    *size = (size_t)mxi_sound_file_read(destination, (int64_t)*size, file_of(decoder));
    return *size > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus seek_file(const FLAC__StreamDecoder *stream, FLAC__uint64 offset, void *decoder) {
    (void)stream;
    bool is_moved = offset <= INT64_MAX && mxi_sound_file_seek((int64_t)offset, SEEK_SET, file_of(decoder)) >= 0;
    return is_moved ? FLAC__STREAM_DECODER_SEEK_STATUS_OK : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
}

static FLAC__StreamDecoderTellStatus tell_file(const FLAC__StreamDecoder *stream, FLAC__uint64 *offset, void *decoder) {
    (void)stream;
    *offset = (FLAC__uint64)file_of(decoder)->position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus measure_file(const FLAC__StreamDecoder *stream, FLAC__uint64 *size,
                                                    void *decoder) {
    (void)stream;
    *size = (FLAC__uint64)file_of(decoder)->size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool is_at_end(const FLAC__StreamDecoder *stream, void *decoder) {
    (void)stream;
    return file_of(decoder)->position >= file_of(decoder)->size;
}

static FLAC__StreamDecoderWriteStatus take_block(const FLAC__StreamDecoder *stream, const FLAC__Frame *block,
                                                 const FLAC__int32 *const planes[], void *user) {
    (void)stream;
    const Decoder *decoder = user;
    Flac *flac = decoder->library;
    const FLAC__FrameHeader *header = &block->header;
    size_t needed = flac->count + (size_t)header->blocksize * header->channels;
    if ((int)header->channels != decoder->info.channels || needed > MAX_WAITING)
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    if (needed > flac->capacity) {
        float *larger = realloc(flac->samples, needed * sizeof *larger);
        if (!larger) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        flac->samples = larger;
        flac->capacity = needed;
    }
    float scale = ldexpf(1, 1 - (int)header->bits_per_sample);
    for (unsigned i = 0; i < header->blocksize; i++) {
        for (unsigned c = 0; c < header->channels; c++) flac->samples[flac->count++] = (float)planes[c][i] * scale;
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void take_metadata(const FLAC__StreamDecoder *stream, const FLAC__StreamMetadata *metadata, void *user) {
    (void)stream;
    Decoder *decoder = user;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO && !decoder->info.container) {
        static const char *const encodings[] = {"PCM8", "PCM16", "PCM24", "PCM32"};
        const FLAC__StreamMetadata_StreamInfo *info = &metadata->data.stream_info;
        decoder->info =
            (MxSoundInfo){"FLAC", encodings[(info->bits_per_sample - 1) / 8], (int)info->channels,
                          (int)info->sample_rate, info->total_samples ? (int64_t)info->total_samples : INT64_MAX};
    } else if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        const FLAC__StreamMetadata_VorbisComment *tags = &metadata->data.vorbis_comment;
        for (unsigned i = 0; i < tags->num_comments; i++)
            mxi_decoder_note_comment(decoder, (const char *)tags->comments[i].entry, tags->comments[i].length);
    }
}

// The library finds the next whole block by itself.
static void ignore_damage(const FLAC__StreamDecoder *stream, FLAC__StreamDecoderErrorStatus status, void *user) {
    (void)stream, (void)status, (void)user;
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    Flac *flac = decoder->library;
    while (flac->next == flac->count) {
        flac->next = flac->count = 0;
        if (FLAC__stream_decoder_get_state(flac->stream) >= FLAC__STREAM_DECODER_END_OF_STREAM) return 0;
        if (!FLAC__stream_decoder_process_single(flac->stream) && flac->count == 0) return 0;
    }
    size_t channels = (size_t)decoder->info.channels, count = (size_t)frame_count * channels;
    if (count > flac->count - flac->next) count = flac->count - flac->next;
    memcpy(samples, flac->samples + flac->next, count * sizeof *samples);
    flac->next += count;
    return (int)(count / channels);
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    Flac *flac = decoder->library;
    flac->next = flac->count = 0;
    return FLAC__stream_decoder_seek_absolute(flac->stream, (FLAC__uint64)frame);
}

static void close_codec(Decoder *decoder) {
    Flac *flac = decoder->library;
    if (flac->stream) FLAC__stream_decoder_delete(flac->stream);
    free(flac->samples);
    free(flac);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

bool mxi_flac_open(Decoder *decoder) {
    Flac *flac = decoder->library = calloc(1, sizeof *flac);
    if (flac) decoder->codec = &CODEC;
    FLAC__StreamDecoder *stream = flac ? flac->stream = FLAC__stream_decoder_new() : NULL;
    if (!stream) return mx_error_set_at(decoder->file.name, 0, "out of memory for a FLAC decoder");
    FLAC__stream_decoder_set_metadata_respond(stream, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    FLAC__StreamDecoderInitStatus status =
        FLAC__stream_decoder_init_stream(stream, read_file, seek_file, tell_file, measure_file, is_at_end, take_block,
                                         take_metadata, ignore_damage, decoder);
    if (status == FLAC__STREAM_DECODER_INIT_STATUS_OK && FLAC__stream_decoder_process_until_end_of_metadata(stream) &&
        decoder->info.container)
        return true;
    return mxi_sound_file_fail(&decoder->file, decoder->file.position, "damaged FLAC: its headers cannot be read");
}
