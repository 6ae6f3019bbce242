#include "platform/audio_output.h"

#include "platform/leak_check.h"
#include "platform/sdl.h"

#include <manx/core/error.h>
#include <manx/platform/thread.h>

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_RATE = 48000,
    MIN_RATE = 44100,
    MAX_RATE = 96000,
    STEREO = 2,
    SURROUND = 6,
    BUFFER_FRAMES = 512,
    UNTHREADED_BUFFER_FRAMES = 2048, // there the callback must wait for the game's frame to end
};

// The mix is never narrower or duller than stereo at 44,100, even on a headset in a call. The system converts it, and
// it is still right when the output moves to a better device.
static void choose_format(MxiAudioOutput *output, int wanted_channels, int device_channels, int device_rate) {
    output->channels = wanted_channels ? wanted_channels : device_channels >= SURROUND ? SURROUND : STEREO;
    output->sample_rate = device_rate >= MIN_RATE && device_rate <= MAX_RATE ? device_rate : DEFAULT_RATE;
}

static void fill(MxiAudioOutput *output, float *samples, int frame_count) {
    output->callback(samples, frame_count, output->user);
    atomic_fetch_add(&output->callback_count, 1);
}

static void stop_sdl(void) {
    mxi_keep_libraries_for_leak_check();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// SDL3 replaced SDL2's audio calls with streams. The two have too little in common for the shim to join them.
#if MANX_SDL == 3

#define DRIVER_HINT SDL_HINT_AUDIO_DRIVER

static void SDLCALL fill_stream(void *user, SDL_AudioStream *stream, int needed, int total) {
    (void)total;
    MxiAudioOutput *output = user;
    int frame_size = output->channels * (int)sizeof(float);
    float samples[BUFFER_FRAMES * SURROUND];
    for (int left = (needed + frame_size - 1) / frame_size; left > 0; left -= BUFFER_FRAMES) {
        int frame_count = left < BUFFER_FRAMES ? left : BUFFER_FRAMES;
        fill(output, samples, frame_count);
        SDL_PutAudioStreamData(stream, samples, frame_count * frame_size);
    }
}

static int count_devices(void) {
    int count = 0;
    SDL_free(SDL_GetAudioPlaybackDevices(&count));
    return count;
}

static void open_device(MxiAudioOutput *output, int channels, int buffer_frames) {
    SDL_AudioSpec spec = {0};
    SDL_GetAudioDeviceFormat(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, NULL);
    choose_format(output, channels, spec.channels, spec.freq);
    char frames[16];
    snprintf(frames, sizeof frames, "%d", buffer_frames);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, frames, SDL_HINT_DEFAULT);
    spec = (SDL_AudioSpec){.format = SDL_AUDIO_F32, .channels = output->channels, .freq = output->sample_rate};
    output->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, fill_stream, output);
    if (output->stream) output->device = SDL_GetAudioStreamDevice(output->stream);
}

static void resume_device(const MxiAudioOutput *output) {
    SDL_ResumeAudioDevice(output->device);
}

// SDL3's PulseAudio thread sleeps for ever if the server dies while it is mixing, and destroying its stream would wait
// for it. Stopping the subsystem wakes it, and destroys the stream too.
static void close_device(const MxiAudioOutput *output) {
    stop_sdl();
    if (SDL_WasInit(SDL_INIT_AUDIO)) SDL_DestroyAudioStream(output->stream);
}

// SDL3 keeps a default output running on a dead device, and sends no event for it, but stops listing that device.
bool mxi_audio_output_is_lost(const MxiAudioOutput *output) {
    const char *own = SDL_GetAudioDeviceName(output->device);
    int count = 0;
    SDL_AudioDeviceID *devices = SDL_GetAudioPlaybackDevices(&count);
    bool is_listed = false;
    for (int i = 0; own && i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(devices[i]);
        if (name && strcmp(name, own) == 0) is_listed = true;
    }
    SDL_free(devices);
    return !is_listed;
}

#else

#define DRIVER_HINT "SDL_AUDIODRIVER"

static void SDLCALL fill_buffer(void *user, Uint8 *buffer, int size) {
    MxiAudioOutput *output = user;
    fill(output, (float *)(void *)buffer, size / (output->channels * (int)sizeof(float)));
}

static int count_devices(void) {
    return SDL_GetNumAudioDevices(0);
}

static void open_device(MxiAudioOutput *output, int channels, int buffer_frames) {
    SDL_AudioSpec own = {0};
#if SDL_VERSION_ATLEAST(2, 24, 0)
    SDL_GetDefaultAudioInfo(NULL, &own, 0);
#endif
    choose_format(output, channels, own.channels, own.freq);
    SDL_AudioSpec wanted = {.freq = output->sample_rate,
                            .format = AUDIO_F32SYS,
                            .channels = (Uint8)output->channels,
                            .samples = (Uint16)buffer_frames,
                            .callback = fill_buffer,
                            .userdata = output};
    // Some drivers, the browser's among them, tell their rate only on being opened.
    output->device = SDL_OpenAudioDevice(NULL, 0, &wanted, &own, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    if (!output->device) return;
    choose_format(output, output->channels, own.channels, own.freq);
    if (own.freq == output->sample_rate) return;
    SDL_CloseAudioDevice(output->device);
    wanted.freq = output->sample_rate;
    output->device = SDL_OpenAudioDevice(NULL, 0, &wanted, &own, 0);
}

static void resume_device(const MxiAudioOutput *output) {
    SDL_PauseAudioDevice(output->device, 0);
}

static void close_device(const MxiAudioOutput *output) {
    SDL_CloseAudioDevice(output->device);
    stop_sdl();
}

bool mxi_audio_output_is_lost(const MxiAudioOutput *output) {
    return SDL_GetAudioDeviceStatus(output->device) == SDL_AUDIO_STOPPED;
}

#endif

// Only the driver that worked is tried again. While a sound server restarts, the next in line would take the hardware
// from under it.
static bool start_sdl(const MxiAudioOutput *output) {
    // SDL would turn Ctrl-C into an event, which a program with no window never looks for.
    if (!SDL_WasInit(SDL_INIT_EVENTS)) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    bool is_pinned = *output->driver && !SDL_GetHint(DRIVER_HINT);
    if (is_pinned) SDL_SetHint(DRIVER_HINT, output->driver);
    bool is_started = SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (is_pinned) SDL_ResetHint(DRIVER_HINT);
    return is_started;
}

// ALSA prints a page of complaints at each failure, so an output that has never worked waits for a new device.
static bool is_worth_trying(const MxiAudioOutput *output, int device_count) {
    return *output->driver ? device_count != 0 : !output->has_failed || device_count != output->failed_count;
}

bool mxi_audio_output_open(MxiAudioOutput *output, int channels) {
    if (!output->has_sdl && (*output->driver || !output->has_failed)) output->has_sdl = start_sdl(output);
    int device_count = output->has_sdl ? count_devices() : 0;
    if (output->has_sdl && is_worth_trying(output, device_count))
        open_device(output, channels, mx_thread_is_supported() ? BUFFER_FRAMES : UNTHREADED_BUFFER_FRAMES);
    output->has_failed = !output->device;
    output->failed_count = device_count;
    if (output->device) {
        snprintf(output->driver, sizeof output->driver, "%s", SDL_GetCurrentAudioDriver());
        return true;
    }
    mx_error_set("no sound device could be opened: %s", SDL_GetError());
    // A connection to a sound server that has died never recovers, so the next attempt makes a new one.
    if (*output->driver) mxi_audio_output_close(output);
    return false;
}

void mxi_audio_output_start(MxiAudioOutput *output, MxiAudioCallback *callback, void *user) {
    output->callback = callback;
    output->user = user;
    resume_device(output);
}

void mxi_audio_output_close(MxiAudioOutput *output) {
    if (output->device) {
        close_device(output);
    } else if (output->has_sdl) {
        stop_sdl();
    }
    output->stream = NULL;
    output->device = 0;
    output->has_sdl = false;
}
