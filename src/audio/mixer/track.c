#include "audio/mixer/track.h"

#include <assert.h>
#include <math.h>
#include <string.h>

void mxi_track_post(Track *track) {
    track->posted[track->mailbox.back] = track->order;
    mxi_mailbox_post(&track->mailbox);
}

void mxi_track_stop(Track *track) {
    track->order = (TrackOrder){.serial = track->order.serial + 1, .speed = 1};
    mxi_track_post(track);
}

bool mxi_track_is_idle(const Track *track) {
    if (track->order.queue) return false;
    return !track->order.clip.samples || atomic_load(&track->ended_serial) == track->order.serial;
}

// A walk through a track's sound, over its loop or from buffer to buffer.
typedef struct Reader {
    const TrackOrder *order;
    PlayHead head;
    uint32_t pushed;
    const Clip *clip; // that the head is in; NULL at the end
} Reader;

static Reader start_reading(const Track *track) {
    Reader reader = {.order = &track->now, .head.frame = track->frame};
    const BufferQueue *queue = track->now.queue;
    if (queue) {
        reader.head = mxi_buffer_queue_head(queue);
        reader.pushed = atomic_load(&queue->pushed);
        if (reader.head.buffer != reader.pushed) reader.clip = mxi_buffer_queue_at(queue, reader.head.buffer);
    } else if (track->now.clip.samples) {
        reader.clip = &track->now.clip;
    }
    return reader;
}

// One block has one step, so a buffer at another sample rate is left for the next block.
static void leave_clip(Reader *reader) {
    int sample_rate = reader->clip->sample_rate;
    reader->clip = NULL;
    if (!reader->order->queue) return;
    reader->head = (PlayHead){reader->head.buffer + 1, 0};
    if (reader->head.buffer == reader->pushed) return;
    const Clip *next = mxi_buffer_queue_at(reader->order->queue, reader->head.buffer);
    if (next->sample_rate == sample_rate) reader->clip = next;
}

static void copy_frames(const Clip *clip, int first, int count, int16_t *restrict left, int16_t *restrict right) {
    const int16_t *samples = clip->samples + (size_t)first * clip->channels;
    if (clip->channels == MX_AUDIO_CHANNELS_MONO) {
        memcpy(left, samples, (size_t)count * sizeof *samples);
        return;
    }
    for (int i = 0; i < count; i++) {
        left[i] = samples[2 * i];
        right[i] = samples[2 * i + 1];
    }
}

// Moves on by `count` frames, and copies them with silence for those that are missing. Gives the number found.
static int read_frames(Reader *reader, int count, int16_t *left, int16_t *right) {
    int done = 0;
    while (done < count && reader->clip) {
        const Clip *clip = reader->clip;
        bool will_loop = reader->order->is_looped && reader->head.frame < clip->loop_end;
        int available = (will_loop ? clip->loop_end : clip->frame_count) - reader->head.frame;
        int span = available < count - done ? available : count - done;
        copy_frames(clip, reader->head.frame, span, left + done, right + done);
        reader->head.frame += span;
        done += span;
        if (span < available) break;
        if (will_loop) {
            reader->head.frame = clip->loop_start;
        } else {
            leave_clip(reader);
        }
    }
    if (done == count) return done;
    memset(left + done, 0, (size_t)(count - done) * sizeof *left);
    memset(right + done, 0, (size_t)(count - done) * sizeof *right);
    return done;
}

static void ramp_gains(Track *track, const Gains *gains, int frames) {
    for (int channel = 0; channel < 2; channel++) {
        for (int speaker = 0; speaker < MAX_SPEAKERS; speaker++)
            mxi_ramp_to(&track->gains[channel][speaker], gains->to[channel][speaker], frames);
    }
}

// `input` is the frame at the track's position.
static void mix_channel(Track *track, const TrackWorkspace *workspace, int channel, const int16_t *input, int frames) {
    Plane resampled;
    bool is_resampled = false;
    Submix *submix = track->now.submix;
    submix->has_input = true;
    for (int speaker = 0; speaker < workspace->format.speakers; speaker++) {
        Ramp *gain = &track->gains[channel][speaker];
        if (mxi_ramp_is_zero(gain)) continue;
        if (!is_resampled) mxi_resample(workspace->resampler, input, track->fraction, track->step, resampled, frames);
        is_resampled = true;
        mxi_ramp_mix(*gain, resampled, submix->planes[speaker], frames);
        mxi_ramp_advance(gain, frames);
    }
}

static void fade_out(Track *track, const TrackWorkspace *workspace) {
    uint64_t reachable = ((uint64_t)track->frames_ahead << RESAMPLER_FRACTION_BITS) / track->step;
    int frames = reachable < (uint64_t)workspace->format.ramp_frames ? (int)reachable : workspace->format.ramp_frames;
    for (int channel = 0; channel < track->channels; channel++) {
        for (int speaker = 0; speaker < MAX_SPEAKERS; speaker++) {
            Ramp *gain = &track->gains[channel][speaker];
            if (!mxi_ramp_is_zero(gain)) *gain = (Ramp){0, -mxi_ramp_at(gain, 0) / (float)frames, frames};
        }
        mix_channel(track, workspace, channel, track->window[channel] + RESAMPLER_REACH, frames);
    }
    track->is_sounding = false;
    track->must_fade_in = true;
}

// Makes the past silent, as it is at the start of a sound.
static void forget_past(Track *track) {
    for (int channel = 0; channel < 2; channel++) memset(track->window[channel], 0, RESAMPLER_REACH * sizeof(int16_t));
    track->fraction = 0;
    track->is_sounding = false;
}

static void take_order(Track *track, const TrackWorkspace *workspace) {
    const TrackOrder *next = &track->posted[track->mailbox.front];
    bool is_new = next->serial != track->now.serial;
    if (track->is_sounding && (is_new || next->is_paused || next->submix != track->now.submix))
        fade_out(track, workspace);
    if (is_new) {
        forget_past(track);
        track->frame = next->start_frame;
        track->must_fade_in = next->fades_in;
        track->has_ended = false;
    }
    track->now = *next;
    if (track->is_sounding) ramp_gains(track, &next->gains, workspace->format.ramp_frames);
}

// A sound that starts at its beginning keeps the attack that it was made with.
static void begin_sounding(Track *track, int ramp_frames) {
    ramp_gains(track, &(Gains){0}, 0);
    ramp_gains(track, &track->now.gains, track->must_fade_in ? ramp_frames : 0);
    track->must_fade_in = false;
    track->is_sounding = true;
}

static uint64_t step_for(const Track *track, const Clip *clip, int sample_rate) {
    double step = fmin((double)track->now.speed * clip->sample_rate / sample_rate, MAX_STEP);
    assert(step > 0);
    return (uint64_t)(step * (double)((uint64_t)1 << RESAMPLER_FRACTION_BITS) + 0.5);
}

static void play(Track *track, TrackWorkspace *workspace, Reader *reader, int frames) {
    track->channels = (int)reader->clip->channels;
    track->step = step_for(track, reader->clip, workspace->format.sample_rate);
    uint64_t end = track->fraction + track->step * (uint64_t)frames;
    int passed = (int)(end >> RESAMPLER_FRACTION_BITS);
    int ahead = (int)(track->step * (uint64_t)workspace->format.ramp_frames >> RESAMPLER_FRACTION_BITS) + 1;
    track->frames_ahead = ahead < MAX_FADE_INPUT - 1 ? ahead : MAX_FADE_INPUT - 1;
    ahead = track->frames_ahead + 1 + RESAMPLER_REACH;

    int16_t *left = workspace->input[0] + RESAMPLER_REACH, *right = workspace->input[1] + RESAMPLER_REACH;
    bool is_whole = read_frames(reader, passed, left, right) == passed;
    Reader scout = *reader;
    read_frames(&scout, ahead, left + passed, right + passed);
    for (int channel = 0; channel < track->channels; channel++) {
        int16_t *input = workspace->input[channel];
        memcpy(input, track->window[channel], RESAMPLER_REACH * sizeof *input);
        mix_channel(track, workspace, channel, input + RESAMPLER_REACH, frames);
        memcpy(track->window[channel], input + passed, (size_t)(RESAMPLER_REACH + ahead) * sizeof *input);
    }
    track->fraction = (uint32_t)end;
    if (!is_whole) forget_past(track);
}

void mxi_track_run(Track *track, TrackWorkspace *workspace, int frames) {
    if (mxi_mailbox_take(&track->mailbox)) take_order(track, workspace);
    if (track->now.is_paused || track->has_ended) return;
    Reader reader = start_reading(track);
    if (!reader.clip) {
        if (track->is_sounding) forget_past(track);
        return;
    }
    if (!track->is_sounding) begin_sounding(track, workspace->format.ramp_frames);
    play(track, workspace, &reader, frames);
    if (track->now.queue) {
        mxi_buffer_queue_set_head(track->now.queue, reader.head);
    } else if (reader.clip) {
        track->frame = reader.head.frame;
    } else {
        track->has_ended = true;
        track->is_sounding = false;
        atomic_store(&track->ended_serial, track->now.serial);
    }
}
