#include "audio/decoder.h"

#include "audio/mp3.h"
#include "audio/ogg_headers.h"

#include <manx/core/error.h>
#include <manx/core/text.h>

#include <errno.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_CHANNELS = 8,
    BLOCK_FRAMES = 512,
    MAGIC_SIZE = 12,
    ID3_HEADER_SIZE = 10,
};

// Longer than any music, and what bounds the time spent counting the frames of a file that does not state them.
static const int64_t MAX_FRAMES = INT32_MAX;

// libsndfile reads two dozen other formats, some of which print to standard output. It is never shown those.
static const char *container_of(MxBytes file) {
    if (file.size < MAGIC_SIZE) return NULL;
    const uint8_t *at = file.data;
    bool is_riff = memcmp(at, "RIFF", 4) == 0 || memcmp(at, "RIFX", 4) == 0 || memcmp(at, "RF64", 4) == 0;
    if (is_riff && memcmp(at + 8, "WAVE", 4) == 0) return "WAV";
    if (memcmp(at, "FORM", 4) == 0 && memcmp(at + 8, "AIF", 3) == 0) return "AIFF";
    if (memcmp(at, "OggS", 4) == 0) return "Ogg";
    if (memcmp(at, "fLaC", 4) == 0) return "FLAC";
    bool is_layer_2_or_3_frame = at[0] == 0xFF && ((at[1] & 0xE6) == 0xE2 || (at[1] & 0xE6) == 0xE4);
    return memcmp(at, "ID3", 3) == 0 || is_layer_2_or_3_frame ? "MP3" : NULL;
}

bool mx_sound_is_recognized(MxBytes file) {
    return container_of(file) != NULL;
}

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
    default: return "other";
    }
}

static sf_count_t memory_size(void *user) {
    return (sf_count_t)((Decoder *)user)->bytes.size;
}

static sf_count_t memory_tell(void *user) {
    return ((Decoder *)user)->byte_position;
}

int64_t mxi_decoder_seek_bytes(int64_t offset, int whence, void *user) {
    Decoder *decoder = user;
    sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->byte_position : memory_size(user);
    if (offset < -origin || offset > INT64_MAX - origin) return -1;
    return decoder->byte_position = origin + offset;
}

int64_t mxi_decoder_read_bytes(void *destination, int64_t size, void *user) {
    Decoder *decoder = user;
    sf_count_t left = memory_size(user) - decoder->byte_position;
    if (size > left) size = left;
    if (size <= 0) return 0;
    memcpy(destination, decoder->bytes.data + decoder->byte_position, (size_t)size);
    decoder->byte_position += size;
    return size;
}

bool mxi_decoder_read_at(Decoder *decoder, FILE *file, int64_t offset, uint8_t *destination, size_t size) {
    if (file) return fseek(file, (long)offset, SEEK_SET) == 0 && fread(destination, 1, size, file) == size;
    decoder->byte_position = offset;
    int64_t count = mxi_decoder_read_bytes(destination, (int64_t)size, decoder);
    decoder->byte_position = 0;
    return (size_t)count == size;
}

static const char *container_at(Decoder *decoder, FILE *file, long offset, uint8_t magic[MAGIC_SIZE]) {
    bool is_whole = mxi_decoder_read_at(decoder, file, offset, magic, MAGIC_SIZE);
    return is_whole ? container_of(mx_bytes(magic, MAGIC_SIZE)) : NULL;
}

static const char *find_container(Decoder *decoder, const char *name) {
    FILE *file = decoder->bytes.data ? NULL : fopen(name, "rb");
    if (!decoder->bytes.data && !file) {
        mx_error_set_at(name, 0, "cannot open: %s", strerror(errno));
        return NULL;
    }
    uint8_t magic[MAGIC_SIZE];
    const char *container = container_at(decoder, file, 0, magic);
    if (container && memcmp(magic, "ID3", 3) == 0) { // some taggers put one before FLAC too
        long size = 0;
        for (int i = ID3_HEADER_SIZE - 4; i < ID3_HEADER_SIZE; i++) size = size << 7 | (magic[i] & 0x7F);
        const char *tagged = container_at(decoder, file, ID3_HEADER_SIZE + size, magic);
        if (tagged && strcmp(tagged, "FLAC") == 0) container = tagged;
    }
    if (!container) mx_error_set_at(name, 0, "not a WAV, AIFF, Ogg, FLAC or MP3 file");
    if (container && strcmp(container, "Ogg") == 0 && !mxi_ogg_check_headers(decoder, file, name)) container = NULL;
    if (file) fclose(file);
    return container;
}

static bool check_limits(const MxSoundInfo *info, const char *name) {
    if (info->channels > MAX_CHANNELS)
        return mx_error_set_at(name, 0, "%d channels is more than the limit of %d", info->channels, MAX_CHANNELS);
    if (info->sample_rate < MX_SOUND_MIN_SAMPLE_RATE || info->sample_rate > MX_SOUND_MAX_SAMPLE_RATE)
        return mx_error_set_at(name, 0, "the sample rate %d is outside %d to %d", info->sample_rate,
                               MX_SOUND_MIN_SAMPLE_RATE, MX_SOUND_MAX_SAMPLE_RATE);
    return true;
}

static bool open_sndfile(Decoder *decoder, const char *container, const char *name) {
    MxBytes bytes = decoder->bytes;
    SF_VIRTUAL_IO memory = {.get_filelen = memory_size,
                            .seek = mxi_decoder_seek_bytes,
                            .read = mxi_decoder_read_bytes,
                            .tell = memory_tell};
    SF_INFO info = {0};
    decoder->file = bytes.data ? sf_open_virtual(&memory, SFM_READ, &info, decoder) : sf_open(name, SFM_READ, &info);
    if (!decoder->file) return mx_error_set_at(name, 0, "damaged or unsupported %s: %s", container, sf_strerror(NULL));
    decoder->info = (MxSoundInfo){container, encoding_of(info.format), info.channels, info.samplerate, info.frames};
    return true;
}

bool mxi_decoder_open(Decoder *decoder, MxBytes bytes, const char *name) {
    *decoder = (Decoder){.bytes = bytes};
    const char *container = find_container(decoder, name);
    if (!container) return false;
    bool is_open = strcmp(container, "MP3") == 0 ? mxi_mp3_open(decoder, name) : open_sndfile(decoder, container, name);
    if (is_open && check_limits(&decoder->info, name)) return true;
    mxi_decoder_close(decoder);
    return false;
}

void mxi_decoder_close(Decoder *decoder) {
    if (decoder->file) sf_close(decoder->file);
    if (decoder->mp3) mxi_mp3_close(decoder);
    decoder->file = NULL;
}

static int read_floats(Decoder *decoder, float *samples, int frame_count) {
    if (decoder->mp3) return mxi_mp3_read(decoder, samples, frame_count);
    return (int)sf_readf_float(decoder->file, samples, frame_count);
}

// Where each channel belongs, by channel count: L and R at the front, C centre, l and r behind, and - for the
// subwoofer.
static const char *speakers_of(const MxSoundInfo *info) {
    static const char *const wav[] = {"", "", "LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    static const char *const ogg[] = {"", "", "LR", "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    return (strcmp(info->container, "Ogg") == 0 ? ogg : wav)[info->channels];
}

// The share of each of the file's channels in the left and right of the result. They sum to 1, so it cannot clip.
static void find_weights(const MxSoundInfo *info, float weights[2][MAX_CHANNELS]) {
    static const float HALF_POWER = 0.70710678f;
    weights[0][0] = weights[1][0] = 1;
    if (info->channels == 1) return;
    const char *speakers = speakers_of(info);
    for (int side = 0; side < 2; side++) {
        float sum = 0;
        for (int c = 0; c < info->channels; c++) {
            bool is_shared = speakers[c] == 'C' || speakers[c] == "lr"[side];
            weights[side][c] = speakers[c] == "LR"[side] ? 1 : is_shared ? HALF_POWER : 0;
            sum += weights[side][c];
        }
        for (int c = 0; c < info->channels; c++) weights[side][c] /= sum;
    }
}

// Float files and lossy decoders go beyond full scale, where libsndfile's own conversion would wrap round.
static int16_t to_sample(float value) {
    float scaled = value * 32768;
    if (scaled >= INT16_MAX) return INT16_MAX;
    if (scaled <= INT16_MIN) return INT16_MIN;
    return isnan(scaled) ? 0 : (int16_t)lrintf(scaled);
}

int mxi_decoder_read(Decoder *decoder, MxAudioChannels channels, int frame_count, int16_t *samples) {
    float weights[2][MAX_CHANNELS];
    find_weights(&decoder->info, weights);
    int stored = decoder->info.channels, done = 0;
    while (done < frame_count) {
        float block[BLOCK_FRAMES * MAX_CHANNELS];
        int wanted = frame_count - done < BLOCK_FRAMES ? frame_count - done : BLOCK_FRAMES;
        int count = read_floats(decoder, block, wanted);
        if (count <= 0) break;
        for (int frame = 0; frame < count; frame++) {
            for (int side = 0; side < (int)channels; side++) {
                float sum = 0;
                for (int c = 0; c < stored; c++) sum += block[frame * stored + c] * weights[side][c];
                *samples++ = to_sample(sum);
            }
        }
        done += count;
    }
    return done;
}

bool mxi_decoder_seek(Decoder *decoder, int64_t frame) {
    return decoder->mp3 ? mxi_mp3_seek(decoder, frame) : sf_seek(decoder->file, frame, SEEK_SET) == frame;
}

static bool has_last_frame(Decoder *decoder) {
    float frame[MAX_CHANNELS];
    int64_t count = decoder->info.frame_count;
    return count > 0 && count <= MAX_FRAMES && mxi_decoder_seek(decoder, count - 1) &&
           read_floats(decoder, frame, 1) == 1;
}

bool mxi_decoder_measure(Decoder *decoder, const char *name) {
    if (has_last_frame(decoder)) return true;
    // A failed seek leaves some codecs unusable.
    mxi_decoder_close(decoder);
    if (!mxi_decoder_open(decoder, decoder->bytes, name)) return false;
    int64_t total = 0, count;
    float block[BLOCK_FRAMES * MAX_CHANNELS];
    while ((count = read_floats(decoder, block, BLOCK_FRAMES)) > 0) {
        total += count;
        if (total > MAX_FRAMES) return mx_error_set_at(name, 0, "longer than the limit of %d frames", (int)MAX_FRAMES);
    }
    decoder->info.frame_count = total;
    return total > 0 || mx_error_set_at(name, 0, "it holds no samples that can be read");
}

void mxi_decoder_find_loop(const Decoder *decoder, int frame_count, int *start, int *length) {
    SF_INSTRUMENT instrument = {0};
    if (!decoder->file || !sf_command(decoder->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument)) return;
    uint32_t first = instrument.loops[0].start, end = instrument.loops[0].end;
    if (end > (uint32_t)frame_count) end = (uint32_t)frame_count;
    if (instrument.loop_count < 1 || first >= end) return;
    *start = (int)first;
    *length = (int)(end - first);
}

const char *mxi_decoder_title(const Decoder *decoder) {
    const char *title = decoder->mp3 ? mxi_mp3_tag(decoder, "TIT2") : sf_get_string(decoder->file, SF_STR_TITLE);
    return title ? title : "";
}

int mxi_decoder_track_number(const Decoder *decoder) {
    MxText number; // the tag may be "3/12"
    const char *tag = decoder->mp3 ? mxi_mp3_tag(decoder, "TRCK") : sf_get_string(decoder->file, SF_STR_TRACKNUMBER);
    mx_text_split(mx_text(tag), '/', &number, NULL);
    int track = 0;
    mx_text_parse_int(mx_text_trim(number), &track);
    return track;
}
