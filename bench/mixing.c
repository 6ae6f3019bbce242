// Manx's mixer and OpenAL Soft's, each making 48,000 Hz stereo from 256 looped mono voices at different pitches.
#include "contenders.h"
#include "workload.h"

#include <manx/audio.h>
#include <manx/core/error.h>

#include <math.h>
#include <string.h>

#ifdef BENCH_HAS_OPENAL
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#endif

enum {
    VOICE_COUNT = 256,
    SOUND_COUNT = 16, // of a second each
    SOUND_RATE = 44100,
    MIX_RATE = 48000,
    CALLBACK_FRAMES = 512,
    CALLBACKS_A_ROUND = 16,
};

static const float VOLUME = 1 / 16.0f;

// The power of the mix when every voice is heard is about a third of a voice's, for each speaker.
static const double MIN_POWER = 0.02;

static float mix[CALLBACK_FRAMES * 2];
static MxAudioDevice *audio;

static const int16_t *make_noise(void) {
    static int16_t samples[SOUND_RATE];
    for (int i = 0; i < SOUND_RATE; i++) samples[i] = (int16_t)workload_random(INT16_MIN, INT16_MAX);
    return samples;
}

// From an octave down to an octave up.
static float pitch_of(int voice) {
    return 2 * (float)voice / (VOICE_COUNT - 1) - 1;
}

static float pan_of(int voice) {
    return (float)(voice % 9 - 4) / 5;
}

// The cost is the percentage of one core that mixing in real time takes.
static bool time_round(void (*render)(void), double *cost) {
    double start = worker_now(), power = 0;
    for (int i = 0; i < CALLBACKS_A_ROUND; i++) render();
    *cost = 100 * (worker_now() - start) / (1e9 * CALLBACKS_A_ROUND * CALLBACK_FRAMES / MIX_RATE);
    for (int i = 0; i < MX_COUNT_OF(mix); i++) power += mix[i] * mix[i] / MX_COUNT_OF(mix);
    return power > MIN_POWER || mx_error_set("the mix is too quiet for all the voices to be in it");
}

static bool prepare_manx(int variant) {
    audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK, .voice_count = VOICE_COUNT});
    MxSoundEffect sounds[SOUND_COUNT];
    for (int i = 0; audio && i < VOICE_COUNT; i++) {
        if (i < SOUND_COUNT)
            sounds[i] = mx_sound_effect_create(audio, &(MxSoundData){.samples = make_noise(),
                                                                     .frame_count = SOUND_RATE,
                                                                     .sample_rate = SOUND_RATE,
                                                                     .channels = MX_AUDIO_CHANNELS_MONO});
        MxSoundEffectInstance voice = mx_sound_effect_create_instance(sounds[i % SOUND_COUNT]);
        if (!voice.id) return false;
        mx_sound_effect_instance_set_looped(voice, true);
        mx_sound_effect_instance_set_volume(voice, VOLUME);
        mx_sound_effect_instance_set_pitch(voice, pitch_of(i));
        mx_sound_effect_instance_set_pan(voice, pan_of(i));
        mx_sound_effect_instance_play(voice);
    }
    return audio != NULL;
}

static void render_manx(void) {
    mx_audio_device_render(audio, CALLBACK_FRAMES, mix);
}

static bool manx_round(double *cost) {
    return time_round(render_manx, cost);
}

#ifdef BENCH_HAS_OPENAL
static ALCdevice *device;

static ALint find_resampler(const char *name) {
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); i++) {
        if (strcmp(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i), name) == 0) return i;
    }
    return -1;
}

// The sinc of 24 taps is the one that is like Manx's. Linear interpolation is far cheaper, and aliases.
static bool prepare_openal(int is_band_limited) {
    const ALCint settings[] = {ALC_FORMAT_CHANNELS_SOFT,
                               ALC_STEREO_SOFT,
                               ALC_FORMAT_TYPE_SOFT,
                               ALC_FLOAT_SOFT,
                               ALC_FREQUENCY,
                               MIX_RATE,
                               ALC_MONO_SOURCES,
                               VOICE_COUNT,
                               ALC_HRTF_SOFT,
                               ALC_FALSE,
                               ALC_OUTPUT_LIMITER_SOFT,
                               ALC_FALSE,
                               0};
    device = alcLoopbackOpenDeviceSOFT(NULL);
    ALCcontext *context = device ? alcCreateContext(device, settings) : NULL;
    if (!context || !alcMakeContextCurrent(context)) return mx_error_set("OpenAL Soft has no loopback device");
    ALint resampler = find_resampler(is_band_limited ? "23rd order Sinc" : "Linear");
    ALuint sounds[SOUND_COUNT], voices[VOICE_COUNT];
    alGenBuffers(SOUND_COUNT, sounds);
    alGenSources(VOICE_COUNT, voices);
    for (int i = 0; i < VOICE_COUNT; i++) {
        if (i < SOUND_COUNT)
            alBufferData(sounds[i], AL_FORMAT_MONO16, make_noise(), SOUND_RATE * sizeof(int16_t), SOUND_RATE);
        alSourcei(voices[i], AL_BUFFER, (ALint)sounds[i % SOUND_COUNT]);
        alSourcei(voices[i], AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcei(voices[i], AL_LOOPING, AL_TRUE);
        alSourcef(voices[i], AL_GAIN, VOLUME);
        alSourcef(voices[i], AL_PITCH, exp2f(pitch_of(i)));
        alSource3f(voices[i], AL_POSITION, sinf(pan_of(i)), 0, -cosf(pan_of(i)));
    }
    alSourcePlayv(VOICE_COUNT, voices);
    return alGetError() == AL_NO_ERROR || mx_error_set("OpenAL Soft refused the voices or their resampler");
}

static void render_openal(void) {
    alcRenderSamplesSOFT(device, mix, CALLBACK_FRAMES);
}

static bool openal_round(double *cost) {
    return time_round(render_openal, cost);
}
#endif

const Contender MIXING_CONTENDERS[] = {
    {"mix", 0, prepare_manx, manx_round, NULL},
#ifdef BENCH_HAS_OPENAL
    {"openal-sinc", true, prepare_openal, openal_round, NULL},
    {"openal-linear", false, prepare_openal, openal_round, NULL},
#endif
    {0},
};
