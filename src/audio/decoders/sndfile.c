// The rarer encodings of WAV and AIFF, such as GSM 6.10 and G.721, and files too damaged for the other codecs.
#include "audio/decoders/codecs.h"

#include <sndfile.h>

static const char *encoding_of(int format) {
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8: return "PCM8";
    case SF_FORMAT_PCM_16: return "PCM16";
    case SF_FORMAT_PCM_24: return "PCM24";
    case SF_FORMAT_PCM_32: return "PCM32";
    case SF_FORMAT_FLOAT: return "Float32";
    case SF_FORMAT_DOUBLE: return "Float64";
    case SF_FORMAT_ULAW: return "mu-law";
    case SF_FORMAT_ALAW: return "A-law";
    case SF_FORMAT_IMA_ADPCM: return "IMA ADPCM";
    case SF_FORMAT_MS_ADPCM: return "MS ADPCM";
    case SF_FORMAT_VORBIS: return "Vorbis";
    case SF_FORMAT_OPUS: return "Opus";
    default: return OTHER_ENCODING;
    }
}

static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    return (int)sf_readf_float(decoder->library, samples, frame_count);
}

static bool seek_frame(Decoder *decoder, int64_t frame) {
    return sf_seek(decoder->library, frame, SEEK_SET) == frame;
}

static void close_codec(Decoder *decoder) {
    sf_close(decoder->library);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

static int64_t size_of(void *file) {
    return ((SoundFile *)file)->size;
}

bool mxi_sndfile_open(Decoder *decoder, const char *container) {
    SF_VIRTUAL_IO io = {
        .get_filelen = size_of, .seek = mxi_sound_file_seek, .read = mxi_sound_file_read, .tell = mxi_sound_file_tell};
    SF_INFO info = {0};
    SNDFILE *file = decoder->library = sf_open_virtual(&io, SFM_READ, &info, &decoder->file);
    if (!file) return false;
    decoder->codec = &CODEC;
    decoder->info = (MxSoundInfo){container, encoding_of(info.format), info.channels, info.samplerate, info.frames};
    mxi_decoder_note_title(decoder, mx_text(sf_get_string(file, SF_STR_TITLE)));
    mxi_decoder_note_track(decoder, mx_text(sf_get_string(file, SF_STR_TRACKNUMBER)));
    SF_INSTRUMENT instrument = {0};
    if (sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) && instrument.loop_count > 0) {
        decoder->loop_start = instrument.loops[0].start;
        decoder->loop_end = instrument.loops[0].end;
    }
    return true;
}
