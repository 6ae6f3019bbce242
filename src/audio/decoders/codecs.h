// Each of these opens a decoder whose file is at its start, and fills in the info and tags. After a failure, which sets
// the error, the codec may still need closing. The build has only those whose library it links.
#ifndef MANX_SRC_AUDIO_DECODERS_CODECS_H
#define MANX_SRC_AUDIO_DECODERS_CODECS_H

#include "audio/decoders/decoder.h"

// These two fail with the info's encoding set to OTHER_ENCODING if that is all that is wrong.
bool mxi_wav_open(Decoder *decoder);
bool mxi_aiff_open(Decoder *decoder);

#define OTHER_ENCODING "other"

bool mxi_vorbis_open(Decoder *decoder);
bool mxi_opus_open(Decoder *decoder);
bool mxi_flac_open(Decoder *decoder);
bool mxi_mp3_open(Decoder *decoder);

// These two need the file to be in memory.
bool mxi_tracker_open(Decoder *decoder);
bool mxi_added_open(Decoder *decoder);

// The added codec that recognises the file, or NULL.
const MxSoundCodec *mxi_added_codec_for(SoundFile *file);

// It is the last resort, so it leaves the error as it was.
bool mxi_sndfile_open(Decoder *decoder, const char *container);

#endif
