#include "audio/decoder.h"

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
    case SF_FORMAT_MPEG_LAYER_II: return "MPEG Layer II";
    case SF_FORMAT_MPEG_LAYER_III: return "MPEG Layer III";
    default: return "other";
    }
}

static sf_count_t memory_size(void *user) {
    return (sf_count_t)((Decoder *)user)->bytes.size;
}

static sf_count_t memory_tell(void *user) {
    return ((Decoder *)user)->byte_position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user) {
    Decoder *decoder = user;
    sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->byte_position : memory_size(user);
    if (offset < -origin || offset > INT64_MAX - origin) return -1;
    return decoder->byte_position = origin + offset;
}

static sf_count_t memory_read(void *destination, sf_count_t size, void *user) {
    Decoder *decoder = user;
    sf_count_t left = memory_size(user) - decoder->byte_position;
    if (size > left) size = left;
    if (size <= 0) return 0;
    memcpy(destination, decoder->bytes.data + decoder->byte_position, (size_t)size);
    decoder->byte_position += size;
    return size;
}

static bool read_magic(const char *path, uint8_t magic[MAGIC_SIZE], MxBytes *start) {
    FILE *file = fopen(path, "rb");
    if (!file) return mx_error_set_at(path, 0, "cannot open: %s", strerror(errno));
    *start = mx_bytes(magic, fread(magic, 1, MAGIC_SIZE, file));
    fclose(file);
    return true;
}

static bool check_limits(const MxSoundInfo *info, const char *name) {
    if (info->channels > MAX_CHANNELS)
        return mx_error_set_at(name, 0, "%d channels is more than the limit of %d", info->channels, MAX_CHANNELS);
    if (info->sample_rate < MX_SOUND_MIN_SAMPLE_RATE || info->sample_rate > MX_SOUND_MAX_SAMPLE_RATE)
        return mx_error_set_at(name, 0, "the sample rate %d is outside %d to %d", info->sample_rate,
                               MX_SOUND_MIN_SAMPLE_RATE, MX_SOUND_MAX_SAMPLE_RATE);
    return true;
}

bool mxi_decoder_open(Decoder *decoder, MxBytes bytes, const char *name) {
    *decoder = (Decoder){.bytes = bytes};
    uint8_t magic[MAGIC_SIZE];
    MxBytes start = bytes;
    if (!bytes.data && !read_magic(name, magic, &start)) return false;
    const char *container = container_of(start);
    if (!container) return mx_error_set_at(name, 0, "not a WAV, AIFF, Ogg, FLAC or MP3 file");
    if (bytes.data && strcmp(container, "Ogg") == 0 && !mxi_ogg_check_headers(bytes, name)) return false;

    SF_VIRTUAL_IO memory = {.get_filelen = memory_size, .seek = memory_seek, .read = memory_read, .tell = memory_tell};
    SF_INFO info = {0};
    decoder->file = bytes.data ? sf_open_virtual(&memory, SFM_READ, &info, decoder) : sf_open(name, SFM_READ, &info);
    if (!decoder->file) return mx_error_set_at(name, 0, "damaged or unsupported %s: %s", container, sf_strerror(NULL));
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) container = "FLAC"; // behind an ID3 tag
    decoder->info = (MxSoundInfo){container, encoding_of(info.format), info.channels, info.samplerate, info.frames};
    if (check_limits(&decoder->info, name)) return true;
    mxi_decoder_close(decoder);
    return false;
}

void mxi_decoder_close(Decoder *decoder) {
    if (decoder->file) sf_close(decoder->file);
    decoder->file = NULL;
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
        int count = (int)sf_readf_float(decoder->file, block, wanted);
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
    return sf_seek(decoder->file, frame, SEEK_SET) == frame;
}

static bool has_last_frame(Decoder *decoder) {
    float frame[MAX_CHANNELS];
    int64_t count = decoder->info.frame_count;
    return count > 0 && count <= MAX_FRAMES && mxi_decoder_seek(decoder, count - 1) &&
           sf_readf_float(decoder->file, frame, 1) == 1;
}

bool mxi_decoder_measure(Decoder *decoder, const char *name) {
    if (has_last_frame(decoder)) return true;
    // A failed seek leaves some codecs unusable.
    mxi_decoder_close(decoder);
    if (!mxi_decoder_open(decoder, decoder->bytes, name)) return false;
    int64_t total = 0, count;
    float block[BLOCK_FRAMES * MAX_CHANNELS];
    while ((count = sf_readf_float(decoder->file, block, BLOCK_FRAMES)) > 0) {
        total += count;
        if (total > MAX_FRAMES) return mx_error_set_at(name, 0, "longer than the limit of %d frames", (int)MAX_FRAMES);
    }
    decoder->info.frame_count = total;
    return total > 0 || mx_error_set_at(name, 0, "it holds no samples that can be read");
}

void mxi_decoder_find_loop(const Decoder *decoder, int frame_count, int *start, int *length) {
    SF_INSTRUMENT instrument = {0};
    if (!sf_command(decoder->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument)) return;
    uint32_t first = instrument.loops[0].start, end = instrument.loops[0].end;
    if (end > (uint32_t)frame_count) end = (uint32_t)frame_count;
    if (instrument.loop_count < 1 || first >= end) return;
    *start = (int)first;
    *length = (int)(end - first);
}

const char *mxi_decoder_title(const Decoder *decoder) {
    const char *title = sf_get_string(decoder->file, SF_STR_TITLE);
    return title ? title : "";
}

int mxi_decoder_track_number(const Decoder *decoder) {
    MxText number; // the tag may be "3/12"
    mx_text_split(mx_text(sf_get_string(decoder->file, SF_STR_TRACKNUMBER)), '/', &number, NULL);
    int track = 0;
    mx_text_parse_int(mx_text_trim(number), &track);
    return track;
}
