#include "audio/decoders/formats.h"

#include "audio/decoders/codecs.h"
#include "audio/decoders/ogg_headers.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    MAGIC_SIZE = 12,
    ID3_HEADER_SIZE = 10, // and that of its optional footer
    ID3_HAS_FOOTER = 0x10,
    MAX_ID3_TAGS = 8,
    MAX_PADDING = 1024 * 1024,
    OGG_FIRST_PACKET = 28, // where it is in the first page, which holds it alone
    COUNT_FRAMES = 256,
    S3M_MARK = 44,
    MOD_MARK = 1080,
};

// Longer than any music, and what bounds the time spent counting the frames of a file that does not state them.
static const int64_t MAX_FRAMES = INT32_MAX;

#define LACKING "this build of Manx lacks %s (see MANX_SOUND_LIBRARIES)"

#ifndef MANX_HAS_OPUS
#define mxi_opus_open NULL
#endif
#ifndef MANX_HAS_FLAC
#define mxi_flac_open NULL
#endif
#ifndef MANX_HAS_MP3
#define mxi_mp3_open NULL
#endif
#ifndef MANX_HAS_TRACKER
#define mxi_tracker_open NULL
#endif

typedef struct Format {
    const char *container;
    bool (*open)(Decoder *decoder); // NULL if the library is absent
    const char *name, *library;
} Format;

static const Format WAV = {.container = "WAV", .open = mxi_wav_open};
static const Format AIFF = {.container = "AIFF", .open = mxi_aiff_open};
static const Format VORBIS = {.container = "Ogg", .open = mxi_vorbis_open};
static const Format OPUS = {"Ogg", mxi_opus_open, "Opus", "opusfile"};
static const Format FLAC = {"FLAC", mxi_flac_open, "FLAC", "libFLAC"};
static const Format MP3 = {"MP3", mxi_mp3_open, "MP3", "libmpg123"};
static const Format TRACKER = {"Module", mxi_tracker_open, "a tracker module", "libxmp"};
static const Format ADDED = {.open = mxi_added_open};

static bool has_mark(SoundFile *file, int64_t position, const char *pattern) {
    char text[sizeof "Extended Module:"];
    size_t size = strlen(pattern);
    if (!mxi_sound_file_read_at(file, position, text, size)) return false;
    for (size_t i = 0; i < size; i++)
        if (pattern[i] == '#' ? text[i] < '0' || text[i] > '9' : text[i] != pattern[i]) return false;
    return true;
}

// libxmp reads ninety formats, some of which have no mark at all. It is shown only the four that people write today.
static bool is_module(SoundFile *file) {
    static const char *const mod_marks[] = {"M.K.", "M!K!", "FLT#", "#CHN", "##CH", "CD81", "OKTA"};
    for (int i = 0; i < MX_COUNT_OF(mod_marks); i++)
        if (has_mark(file, MOD_MARK, mod_marks[i])) return true;
    return has_mark(file, 0, "Extended Module:") || has_mark(file, 0, "IMPM") || has_mark(file, S3M_MARK, "SCRM");
}

// libsndfile reads two dozen other formats, some of which print to standard output. It is never shown those.
static const Format *format_at(SoundFile *file, int64_t position) {
    uint8_t at[MAGIC_SIZE];
    if (!mxi_sound_file_read_at(file, position, at, sizeof at)) return NULL;
    bool is_riff = memcmp(at, "RIFF", 4) == 0 || memcmp(at, "RIFX", 4) == 0 || memcmp(at, "RF64", 4) == 0;
    if (is_riff && memcmp(at + 8, "WAVE", 4) == 0) return &WAV;
    if (memcmp(at, "FORM", 4) == 0 && memcmp(at + 8, "AIF", 3) == 0) return &AIFF;
    if (memcmp(at, "fLaC", 4) == 0) return &FLAC;
    if (memcmp(at, "OggS", 4) == 0) {
        mxi_sound_file_read_at(file, position + OGG_FIRST_PACKET, at, sizeof at);
        return memcmp(at, "OpusHead", 8) == 0 ? &OPUS : &VORBIS;
    }
    bool is_layer_2_or_3_frame = at[0] == 0xFF && ((at[1] & 0xE6) == 0xE2 || (at[1] & 0xE6) == 0xE4);
    return is_layer_2_or_3_frame ? &MP3 : NULL;
}

// Editors that remove a tag often leave zeros in its place.
static int64_t skip_padding(SoundFile *file, int64_t position) {
    int64_t end = position + MAX_PADDING;
    uint8_t byte;
    while (position < end && mxi_sound_file_read_at(file, position, &byte, 1) && byte == 0) position++;
    return position;
}

// The size of the ID3v2 tag at a position, or 0 if there is none.
static int64_t tag_size(SoundFile *file, int64_t position) {
    uint8_t header[ID3_HEADER_SIZE];
    if (!mxi_sound_file_read_at(file, position, header, sizeof header) || memcmp(header, "ID3", 3) != 0) return 0;
    int64_t size = 0;
    for (int i = ID3_HEADER_SIZE - 4; i < ID3_HEADER_SIZE; i++) size = size << 7 | (header[i] & 0x7F);
    return size + (header[5] & ID3_HAS_FOOTER ? 2 : 1) * ID3_HEADER_SIZE;
}

// Leaves the file beginning where its codec should start. Taggers put ID3 tags before any format.
static const Format *find_format(SoundFile *file) {
    int64_t first = skip_padding(file, 0), position = first, size;
    for (int i = 0; i < MAX_ID3_TAGS && (size = tag_size(file, position)) > 0; i++)
        position = skip_padding(file, position + size);
    const Format *format = format_at(file, position);
    // libmpg123 reads the tags itself, and looks past any other litter between them and the first frame.
    if (!format && position > first) format = &MP3;
    if (!format) return is_module(file) ? &TRACKER : mxi_added_codec_for(file) ? &ADDED : NULL;
    mxi_sound_file_skip_front(file, format == &MP3 ? first : position);
    return format;
}

static bool needs_bytes(const Format *format) {
    return format == &TRACKER || format == &ADDED;
}

bool mxi_decoder_needs_bytes(const char *path) {
    SoundFile file = {0};
    bool is_needed = mxi_sound_file_open(&file, (MxBytes){0}, path) && needs_bytes(find_format(&file));
    mxi_sound_file_close(&file);
    return is_needed;
}

static bool refuse(SoundFile *file) {
    bool is_wma = has_mark(file, 0, "\x30\x26\xB2\x75") || (has_mark(file, 0, "RIFF") && has_mark(file, 8, "XWMA"));
    if (is_wma) return mx_error_set_at(file->name, 0, "it is WMA: link the video kit, and call mx_wma_enable");
    return mx_error_set_at(file->name, 0, "not a WAV, AIFF, Ogg, FLAC or MP3 file");
}

bool mx_sound_is_recognized(MxBytes file) {
    SoundFile stream;
    return file.data && mxi_sound_file_open(&stream, file, "") && find_format(&stream);
}

static bool open_with_sndfile(Decoder *decoder, const Format *format) {
#ifdef MANX_HAS_SNDFILE
    decoder->file.position = 0;
    return format != &MP3 && mxi_sndfile_open(decoder, format->container);
#else
    bool is_other = decoder->info.encoding && strcmp(decoder->info.encoding, OTHER_ENCODING) == 0;
    if (is_other && format != &MP3) mx_error_set("%s, and " LACKING, mx_error(), "libsndfile");
    return false;
#endif
}

static bool open_codec(Decoder *decoder) {
    SoundFile *file = &decoder->file;
    const Format *format = find_format(file);
    if (!format) return refuse(file);
    if (needs_bytes(format) && !file->bytes.data) return mx_error_set_at(file->name, 0, "it has changed its format");
    if ((format == &VORBIS || format == &OPUS) && !mxi_ogg_check_headers(file)) return false;
    file->position = 0;
    if (!format->open) mx_error_set_at(file->name, 0, "it is %s, and " LACKING, format->name, format->library);
    if (format->open && format->open(decoder)) return true;
    mxi_decoder_close_codec(decoder);
    return !needs_bytes(format) && open_with_sndfile(decoder, format);
}

bool mxi_decoder_open(Decoder *decoder, MxBytes bytes, const char *name) {
    *decoder = (Decoder){0};
    if (mxi_sound_file_open(&decoder->file, bytes, name) && open_codec(decoder) && mxi_decoder_check_limits(decoder))
        return true;
    mxi_decoder_close(decoder);
    return false;
}

static bool has_last_frame(Decoder *decoder) {
    float frame[MAX_FILE_CHANNELS];
    int64_t count = decoder->info.frame_count;
    return count > 0 && count <= MAX_FRAMES && mxi_decoder_seek(decoder, count - 1) &&
           decoder->codec->read(decoder, frame, 1) == 1;
}

bool mxi_decoder_measure(Decoder *decoder) {
    if (has_last_frame(decoder)) return true;
    // A failed seek leaves some codecs unusable.
    MxBytes bytes = decoder->file.bytes;
    const char *name = decoder->file.name;
    mxi_decoder_close(decoder);
    if (!mxi_decoder_open(decoder, bytes, name)) return false;
    int64_t total = 0, count;
    float block[COUNT_FRAMES * MAX_FILE_CHANNELS];
    while ((count = decoder->codec->read(decoder, block, COUNT_FRAMES)) > 0) {
        total += count;
        if (total > MAX_FRAMES) return mx_error_set_at(name, 0, "longer than the limit of %d frames", (int)MAX_FRAMES);
    }
    decoder->info.frame_count = total;
    return total > 0 || mx_error_set_at(name, 0, "it holds no samples that can be read");
}
