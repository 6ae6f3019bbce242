// WAV and AIFF. It opens those codecs itself, so that what they refuse does not go on to libsndfile.
#include "parsers.h"

#include "audio/decoders/codecs.h"

enum {
    PIECE_FRAMES = 300,
    MAX_PIECES = 100,
};

bool parse_sound(MxBytes bytes) {
    if (!bytes.data) bytes = mx_bytes("", 0); // which would otherwise mean a file on disk
    mx_sound_is_recognized(bytes);
    Decoder decoder = {0};
    mxi_sound_file_open(&decoder.file, bytes, "input");
    bool parsed = bytes.size > 0 && bytes.data[0] == 'F' ? mxi_aiff_open(&decoder) : mxi_wav_open(&decoder);
    int16_t samples[PIECE_FRAMES * 2];
    for (int i = 0; parsed && i < MAX_PIECES; i++) {
        if (i == 1) mxi_decoder_seek(&decoder, decoder.info.frame_count / 2);
        if (mxi_decoder_read(&decoder, MX_AUDIO_CHANNELS_STEREO, PIECE_FRAMES, samples) == 0) break;
    }
    mxi_decoder_close(&decoder);
    return parsed;
}
