#include "audio/mixer/reverb.h"

#include "audio/mixer/ramp.h"

#include <manx/core/memory.h>

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    LINES = 8,
    DIFFUSERS = 4,
};

// In seconds, for the largest room. No two are in a simple ratio, so their echoes do not pile up.
static const float LINE_TIMES[LINES] = {0.0593f, 0.0671f, 0.0739f, 0.0823f, 0.0907f, 0.0991f, 0.1087f, 0.1193f};
static const float DIFFUSER_TIMES[DIFFUSERS] = {0.0031f, 0.0047f, 0.0079f, 0.0113f};
static const float SMALLEST_ROOM = 0.15f; // as a share of the largest
static const float DIFFUSION = 0.6f;
static const float MAX_DAMPING = 0.9f;       // the share of the decay time that the highest notes can lose
static const float LINE_SHARE = 0.35355339f; // 1 / sqrt(LINES), with which mixing the lines keeps their energy
static const float BIAS = 1e-18f;            // keeps dying echoes out of the denormal numbers

typedef struct Delay {
    float *samples;
    int length, at;
} Delay;

struct Reverb {
    MixFormat format;
    bool is_running;
    float room_size, pre_delay_time; // that the delays are laid out for
    Ramp dry, wet;
    Ramp intake; // fades the input in, since the echo of a sound that begins abruptly is a click
    Delay pre_delay, diffusers[DIFFUSERS], lines[LINES];
    float input_gain, gains[LINES], poles[LINES], damped[LINES];
    size_t capacity;
    float memory[];
};

static int delay_length(float seconds, int sample_rate) {
    return (int)(seconds * (float)sample_rate) | 1;
}

Reverb *mxi_reverb_create(MixFormat format) {
    int capacity = delay_length(REVERB_MAX_PRE_DELAY, format.sample_rate);
    for (int i = 0; i < DIFFUSERS; i++) capacity += delay_length(DIFFUSER_TIMES[i], format.sample_rate);
    for (int i = 0; i < LINES; i++) capacity += delay_length(LINE_TIMES[i], format.sample_rate);
    Reverb *reverb = mx_alloc(1, sizeof *reverb + (size_t)capacity * sizeof(float));
    if (!reverb) return NULL;
    reverb->format = format;
    reverb->capacity = (size_t)capacity;
    mxi_ramp_to(&reverb->dry, 1, 0);
    return reverb;
}

static Delay take_delay(float **memory, float seconds, int sample_rate) {
    Delay delay = {.samples = *memory, .length = delay_length(seconds, sample_rate)};
    *memory += delay.length;
    return delay;
}

static void lay_out(Reverb *reverb, const MxAudioReverb *setting) {
    int rate = reverb->format.sample_rate;
    float *memory = reverb->memory, scale = fminf(SMALLEST_ROOM + (1 - SMALLEST_ROOM) * setting->room_size, 1);
    reverb->pre_delay = take_delay(&memory, setting->pre_delay, rate);
    for (int i = 0; i < DIFFUSERS; i++) reverb->diffusers[i] = take_delay(&memory, DIFFUSER_TIMES[i], rate);
    for (int i = 0; i < LINES; i++) reverb->lines[i] = take_delay(&memory, LINE_TIMES[i] * scale, rate);
    assert(memory <= reverb->memory + reverb->capacity);
    memset(reverb->memory, 0, (size_t)(memory - reverb->memory) * sizeof *memory);
    memset(reverb->damped, 0, sizeof reverb->damped);
    reverb->room_size = setting->room_size;
    reverb->pre_delay_time = setting->pre_delay;
    reverb->is_running = true;
}

// Each line loses in proportion to its length, so that all die away together.
static void set_decay(Reverb *reverb, const MxAudioReverb *setting) {
    float decay_frames = setting->decay_time * (float)reverb->format.sample_rate, kept = 0;
    for (int i = 0; i < LINES; i++) {
        float low = powf(0.001f, (float)reverb->lines[i].length / decay_frames);
        float high = powf(low, 1 / (1 - MAX_DAMPING * setting->damping));
        reverb->gains[i] = low;
        reverb->poles[i] = (low - high) / (low + high);
        kept += low * low / LINES;
    }
    // The echoes of a steady noise are then as loud as the noise, however long they last.
    reverb->input_gain = sqrtf(1 - kept) * LINE_SHARE;
}

static void follow(Reverb *reverb, const MxAudioReverb *setting, bool was_silent) {
    int ramp_frames = was_silent ? 0 : reverb->format.ramp_frames;
    bool is_on = setting->decay_time > 0;
    bool fits = is_on && setting->room_size == reverb->room_size && setting->pre_delay == reverb->pre_delay_time;
    if (!fits) mxi_ramp_to(&reverb->wet, 0, ramp_frames);
    if (was_silent || (!fits && mxi_ramp_is_zero(&reverb->wet))) reverb->is_running = false;
    if (is_on && !reverb->is_running) {
        lay_out(reverb, setting);
        mxi_ramp_to(&reverb->intake, 0, 0);
        mxi_ramp_to(&reverb->intake, 1, ramp_frames);
        fits = true;
    }
    if (fits) {
        set_decay(reverb, setting);
        mxi_ramp_to(&reverb->wet, setting->wet, ramp_frames);
    }
    mxi_ramp_to(&reverb->dry, is_on ? setting->dry : 1, ramp_frames);
}

static float oldest(const Delay *delay) {
    return delay->samples[delay->at];
}

static void push(Delay *delay, float sample) {
    delay->samples[delay->at] = sample;
    if (++delay->at == delay->length) delay->at = 0;
}

static float diffuse(Reverb *reverb, float input) {
    float sample = oldest(&reverb->pre_delay) + BIAS;
    push(&reverb->pre_delay, input);
    for (int i = 0; i < DIFFUSERS; i++) {
        float delayed = oldest(&reverb->diffusers[i]), fed = sample + DIFFUSION * delayed;
        push(&reverb->diffusers[i], fed);
        sample = delayed - DIFFUSION * fed;
    }
    return sample;
}

// The Walsh-Hadamard transform: each result is a sum of all the values with its own pattern of signs.
static void scatter(float values[LINES]) {
    for (int half = 1; half < LINES; half *= 2) {
        for (int i = 0; i < LINES; i++) {
            if (i & half) continue;
            float sum = values[i] + values[i + half];
            values[i + half] = values[i] - values[i + half];
            values[i] = sum;
        }
    }
}

// Gives a different mix of the lines for each speaker.
static void echo(Reverb *reverb, float input, float echoes[LINES]) {
    float feedback[LINES], fed = diffuse(reverb, input * reverb->input_gain);
    for (int i = 0; i < LINES; i++) {
        echoes[i] = oldest(&reverb->lines[i]);
        reverb->damped[i] = echoes[i] + (reverb->damped[i] - echoes[i]) * reverb->poles[i];
        feedback[i] = reverb->damped[i] * reverb->gains[i] * LINE_SHARE;
    }
    scatter(feedback);
    scatter(echoes);
    for (int i = 0; i < LINES; i++) push(&reverb->lines[i], feedback[i] + fed);
}

void mxi_reverb_run(Reverb *reverb, const MxAudioReverb *setting, bool was_silent, Plane *planes, int frames) {
    follow(reverb, setting, was_silent);
    int speakers = reverb->format.speakers;
    if (!reverb->is_running && reverb->dry.frames_left == 0) return;
    for (int i = 0; i < frames; i++) {
        float input = 0, echoes[LINES] = {0};
        for (int speaker = 0; speaker < speakers; speaker++) input += planes[speaker][i];
        input *= mxi_ramp_at(&reverb->intake, i) * (speakers > 1 ? 0.5f : 1);
        if (reverb->is_running) echo(reverb, input, echoes);
        float dry = mxi_ramp_at(&reverb->dry, i), wet = mxi_ramp_at(&reverb->wet, i);
        for (int speaker = 0; speaker < speakers; speaker++)
            planes[speaker][i] = planes[speaker][i] * dry + (speaker == SUBWOOFER ? 0 : echoes[speaker + 1] * wet);
    }
    mxi_ramp_advance(&reverb->dry, frames);
    mxi_ramp_advance(&reverb->wet, frames);
    mxi_ramp_advance(&reverb->intake, frames);
}
