#include "platform/audio_input.h"

#include "platform/leak_check.h"
#include "platform/sdl.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    FRAME_SIZE = sizeof(int16_t),
    BUFFER_FRAMES = 1024,
};

#if MANX_SDL == 3

static bool visit_devices(bool (*visit)(const char *name, void *user), void *user) {
    int count = 0;
    SDL_AudioDeviceID *devices = SDL_GetAudioRecordingDevices(&count);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(devices[i]);
        if (name) ok = visit(name, user);
    }
    SDL_free(devices);
    return ok;
}

// 0 if no microphone has the name.
static SDL_AudioDeviceID find_device(const char *name) {
    int count = 0;
    SDL_AudioDeviceID *devices = SDL_GetAudioRecordingDevices(&count), found = 0;
    for (int i = 0; name && i < count; i++) {
        const char *other = SDL_GetAudioDeviceName(devices[i]);
        if (other && strcmp(other, name) == 0) found = devices[i];
    }
    SDL_free(devices);
    return found;
}

static void open_device(MxiAudioInput *input, const char *name, int sample_rate) {
    SDL_AudioSpec spec = {.format = SDL_AUDIO_S16, .channels = 1, .freq = sample_rate};
    SDL_AudioDeviceID device = name ? find_device(name) : SDL_AUDIO_DEVICE_DEFAULT_RECORDING;
    input->stream = SDL_OpenAudioDeviceStream(device, &spec, NULL, NULL);
    if (!input->stream) return;
    input->device = SDL_GetAudioStreamDevice(input->stream);
    SDL_ResumeAudioDevice(input->device);
}

static void close_device(const MxiAudioInput *input) {
    SDL_DestroyAudioStream(input->stream);
}

// SDL3 goes on giving silence from a dead device, but stops listing it.
bool mxi_audio_input_is_lost(const MxiAudioInput *input) {
    return find_device(SDL_GetAudioDeviceName(input->device)) == 0;
}

int mxi_audio_input_waiting(const MxiAudioInput *input) {
    return SDL_GetAudioStreamAvailable(input->stream) / FRAME_SIZE;
}

int mxi_audio_input_read(const MxiAudioInput *input, int frame_count, int16_t *samples) {
    return SDL_GetAudioStreamData(input->stream, samples, frame_count * FRAME_SIZE) / FRAME_SIZE;
}

#else

static bool visit_devices(bool (*visit)(const char *name, void *user), void *user) {
    for (int i = 0, count = SDL_GetNumAudioDevices(1); i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(i, 1);
        if (name && !visit(name, user)) return false;
    }
    return true;
}

static void open_device(MxiAudioInput *input, const char *name, int sample_rate) {
    SDL_AudioSpec spec = {.freq = sample_rate, .format = AUDIO_S16SYS, .channels = 1, .samples = BUFFER_FRAMES};
    input->device = SDL_OpenAudioDevice(name, 1, &spec, NULL, 0);
    if (input->device) SDL_PauseAudioDevice(input->device, 0);
}

static void close_device(const MxiAudioInput *input) {
    SDL_CloseAudioDevice(input->device);
}

bool mxi_audio_input_is_lost(const MxiAudioInput *input) {
    return SDL_GetAudioDeviceStatus(input->device) == SDL_AUDIO_STOPPED;
}

int mxi_audio_input_waiting(const MxiAudioInput *input) {
    return (int)(SDL_GetQueuedAudioSize(input->device) / FRAME_SIZE);
}

int mxi_audio_input_read(const MxiAudioInput *input, int frame_count, int16_t *samples) {
    return (int)(SDL_DequeueAudio(input->device, samples, (Uint32)frame_count * FRAME_SIZE) / FRAME_SIZE);
}

#endif

// SDL counts the starts, so this leaves the output's own as it is.
static void leave_sdl(void) {
    mxi_keep_libraries_for_leak_check();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool mxi_audio_inputs_list(bool (*visit)(const char *name, void *user), void *user) {
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) return true;
    bool ok = visit_devices(visit, user);
    leave_sdl();
    return ok;
}

bool mxi_audio_input_open(MxiAudioInput *input, const char *name, int sample_rate) {
    bool has_sdl = SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (has_sdl) open_device(input, name, sample_rate);
    if (input->device) return true;
    mx_error_set("the microphone cannot be opened: %s", SDL_GetError());
    if (has_sdl) leave_sdl();
    return false;
}

void mxi_audio_input_close(MxiAudioInput *input) {
    if (!input->device) return;
    close_device(input);
    leave_sdl();
    *input = (MxiAudioInput){0};
}
