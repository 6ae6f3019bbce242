// MOD, S3M, XM and IT modules through libxmp. The sound is one pass through the module, up to where it would repeat.
#include "audio/decoders/codecs.h"

#include <manx/core/error.h>

#include <string.h>
#include <xmp.h>

enum {
    TRACKER_RATE = 44100,
    MAX_MODULE_SIZE = 256 * 1024 * 1024,
};

// Mixes the module's next tick. False once it has come round to a part that it has played.
static bool mix_tick(TrackerSound *sound) {
    struct xmp_frame_info tick;
    if (xmp_play_frame(sound->context) != 0) return false;
    xmp_get_frame_info(sound->context, &tick);
    if (tick.loop_count > 0) return false;
    sound->samples = tick.buffer;
    sound->frames_left = tick.buffer_size / (int)(2 * sizeof *sound->samples);
    return sound->frames_left > 0;
}

// With NULL for `samples` the frames are skipped.
static int read_frames(Decoder *decoder, float *samples, int frame_count) {
    TrackerSound *sound = &decoder->tracker;
    if (sound->frames_left == 0 && !mix_tick(sound)) return 0;
    if (frame_count > sound->frames_left) frame_count = sound->frames_left;
    for (int i = 0; samples && i < 2 * frame_count; i++) samples[i] = (float)sound->samples[i] / 32768;
    sound->samples += 2 * frame_count;
    sound->frames_left -= frame_count;
    sound->frame += frame_count;
    return frame_count;
}

static bool start(TrackerSound *sound) {
    sound->frame = sound->frames_left = 0;
    return xmp_start_player(sound->context, TRACKER_RATE, 0) == 0;
}

// libxmp seeks only to the start of a pattern and loses the notes that are sounding, so this plays up to the frame.
// Muted channels cost next to nothing to mix, and still keep their place in their samples.
static bool seek_frame(Decoder *decoder, int64_t frame) {
    TrackerSound *sound = &decoder->tracker;
    if (frame < sound->frame && !start(sound)) return false;
    int volume = xmp_get_player(sound->context, XMP_PLAYER_VOLUME);
    while (sound->frame < frame) {
        int64_t left = frame - sound->frame;
        xmp_set_player(sound->context, XMP_PLAYER_VOLUME, left > TRACKER_RATE ? 0 : volume);
        if (read_frames(decoder, NULL, left < TRACKER_RATE ? (int)left : TRACKER_RATE) == 0) break;
    }
    xmp_set_player(sound->context, XMP_PLAYER_VOLUME, volume);
    return sound->frame == frame;
}

static void close_codec(Decoder *decoder) {
    xmp_free_context(decoder->tracker.context);
}

static const Codec CODEC = {read_frames, seek_frame, close_codec};

bool mxi_tracker_open(Decoder *decoder) {
    const SoundFile *file = &decoder->file;
    if (file->size > MAX_MODULE_SIZE)
        return mx_error_set_at(file->name, 0, "a module can have only %d bytes", MAX_MODULE_SIZE);
    TrackerSound *sound = &decoder->tracker;
    sound->context = xmp_create_context();
    if (!sound->context) return mx_error_set_at(file->name, 0, "out of memory");
    decoder->codec = &CODEC;
    if (xmp_load_module_from_memory(sound->context, file->bytes.data, (long)file->size) != 0 || !start(sound))
        return mx_error_set_at(file->name, 0, "damaged or unsupported tracker module");
    struct xmp_module_info module;
    xmp_get_module_info(sound->context, &module);
    mxi_decoder_note_title(decoder, mx_text_trim(mx_text(module.mod->name)));
    // The length that libxmp states is in whole milliseconds, and ignores how each tick is rounded to frames.
    decoder->info = (MxSoundInfo){"Module", "Tracker", 2, TRACKER_RATE, INT64_MAX};
    return true;
}
