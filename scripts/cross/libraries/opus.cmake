# Only the decoder.
set(celt bands celt celt_decoder celt_lpc cwrs entcode entdec entenc kiss_fft laplace mathops mdct modes pitch quant_bands rate vq)
set(silk CNG LPC_analysis_filter LPC_fit LPC_inv_pred_gain NLSF2A NLSF_decode NLSF_stabilize NLSF_unpack PLC bwexpander* code_signs
    dec_API decode* gain_quant init_decoder lin2log log2lin pitch_est_tables resampler resampler_private_* resampler_rom
    shell_coder sort stereo_MS_to_LR stereo_decode_pred sum_sqr_shift table*)
list(TRANSFORM celt REPLACE "(.+)" "celt/\\1.c")
list(TRANSFORM silk REPLACE "(.+)" "silk/\\1.c")
library(opus PACKAGE opus VERSION 1.3.1 INCLUDES include celt silk silk/float
    SOURCES src/opus.c src/opus_decoder.c src/opus_multistream.c src/opus_multistream_decoder.c ${celt} ${silk}
    DEFINES OPUS_BUILD OPUS_EXPORT= VAR_ARRAYS HAVE_LRINT HAVE_LRINTF PACKAGE_VERSION="1.3.1"
    HEADERS include/opus*.h HEADER_FOLDER opus CFLAGS "-I\${prefix}/include/opus")
licenses(COPYING)
