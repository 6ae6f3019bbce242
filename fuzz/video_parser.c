// The code around FFmpeg: a file is measured as a video, and read as a sound. FFmpeg itself gives the fuzzer no
// guidance.
#include "parsers.h"

#include <manx/audio/sound_reader.h>
#include <manx/content/content_manager.h>
#include <manx/video.h>

enum {
    PIECE_FRAMES = 1000
};

static bool read_sound(MxBytes bytes) {
    MxSoundReader *reader = mx_sound_reader_create(bytes, "input");
    if (!reader) return false;
    int16_t samples[2 * PIECE_FRAMES];
    mx_sound_reader_read(reader, PIECE_FRAMES, samples);
    mx_sound_reader_seek(reader, PIECE_FRAMES / 2);
    mx_sound_reader_read(reader, PIECE_FRAMES, samples);
    mx_sound_reader_destroy(reader);
    return true;
}

bool parse_video(MxBytes bytes) {
    MxContentManager *content = mx_wma_enable() ? mx_content_create(NULL) : NULL;
    bool parsed = content && mx_content_load_memory(content, &MX_ASSET_VIDEO, "input", bytes, NULL).pointer;
    mx_content_destroy(content);
    return parsed && read_sound(bytes);
}
