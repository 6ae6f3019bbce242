#include "audio/output.h"

#include <manx/core/error.h>

#include <math.h>

enum {
    DEFAULT_LOOPBACK_RATE = 48000
};

// In radians from straight ahead: where OpenAL Soft has a mono source in one speaker alone, and where it puts the
// channels of a stereo one.
static const float FULL_PAN_ANGLE = 1.04719755f;
static const float SPEAKER_ANGLE = 0.52359878f;

float mxi_placement_speed(const Placement *placement) {
    return exp2f(placement->pitch) * (placement->is_3d ? placement->spatial.doppler : 1);
}

bool mxi_output_open(Output *output, const MxAudioDeviceDesc *desc, int source_count) {
    *output = (Output){.is_loopback = desc->mode == MX_AUDIO_MODE_LOOPBACK};
    output->device = output->is_loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (!output->device) return mx_error_set("no sound device could be opened");

    // HRTF would colour sounds that are only panned. A player can still force it in OpenAL Soft's own settings.
    int rate = desc->sample_rate ? desc->sample_rate : DEFAULT_LOOPBACK_RATE;
    ALCint card[] = {ALC_MONO_SOURCES, source_count, ALC_HRTF_SOFT, ALC_FALSE, 0};
    ALCint loopback[] = {ALC_MONO_SOURCES,
                         source_count,
                         ALC_HRTF_SOFT,
                         ALC_FALSE,
                         ALC_FORMAT_CHANNELS_SOFT,
                         ALC_STEREO_SOFT,
                         ALC_FORMAT_TYPE_SOFT,
                         ALC_FLOAT_SOFT,
                         ALC_FREQUENCY,
                         rate,
                         ALC_OUTPUT_LIMITER_SOFT,
                         ALC_FALSE,
                         0};
    output->context = alcCreateContext(output->device, output->is_loopback ? loopback : card);
    if (!mxi_output_bind(output)) {
        mx_error_set("the sound device could not be started: %s",
                     alcGetString(output->device, alcGetError(output->device)));
        mxi_output_close(output);
        return false;
    }
    alcGetIntegerv(output->device, ALC_FREQUENCY, 1, &output->sample_rate);
    alDistanceModel(AL_NONE); // spatial.c has XNA's
    return true;
}

void mxi_output_close(Output *output) {
    if (output->context) {
        mxi_output_unbind();
        alcDestroyContext(output->context);
    }
    if (output->device) alcCloseDevice(output->device);
    *output = (Output){0};
}

bool mxi_output_bind(const Output *output) {
    return output->context && (alcGetThreadContext() == output->context || alcSetThreadContext(output->context));
}

void mxi_output_unbind(void) {
    alcSetThreadContext(NULL);
}

bool mxi_output_is_connected(const Output *output) {
    ALCint is_connected = ALC_TRUE;
    alcGetIntegerv(output->device, ALC_CONNECTED, 1, &is_connected);
    return is_connected;
}

bool mxi_source_create(ALuint *source) {
    *source = 0;
    alGenSources(1, source);
    return *source != 0 || mx_error_set("the sound device has no voice left");
}

static float within_speakers(float angle) {
    return fminf(fmaxf(angle, -SPEAKER_ANGLE), SPEAKER_ANGLE);
}

void mxi_source_place(ALuint source, MxAudioChannels channels, const Placement *placement, float master_volume) {
    float gain = placement->volume * master_volume, pan = placement->pan;
    bool is_point = placement->is_3d || channels == MX_AUDIO_CHANNELS_MONO;
    if (placement->is_3d) {
        MxVec3 direction = placement->spatial.direction;
        alSource3f(source, AL_POSITION, direction.x, direction.y, direction.z);
        gain *= placement->spatial.attenuation;
    } else if (is_point) {
        alSource3f(source, AL_POSITION, sinf(pan * FULL_PAN_ANGLE), 0, -cosf(pan * FULL_PAN_ANGLE));
    } else {
        // As in XNA, the far channel slides across, and at the end of the range the two share one speaker equally.
        float turn = -2 * SPEAKER_ANGLE * pan;
        ALfloat angles[] = {within_speakers(turn + SPEAKER_ANGLE), within_speakers(turn - SPEAKER_ANGLE)};
        alSourcefv(source, AL_STEREO_ANGLES, angles);
        gain *= 1 - fabsf(pan) / 2;
    }
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, is_point);
    alSourcef(source, AL_GAIN, gain);
    alSourcef(source, AL_PITCH, mxi_placement_speed(placement));
}

ALint mxi_source_state(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state;
}

bool mxi_buffers_create(int count, ALuint *buffers) {
    buffers[0] = 0;
    alGenBuffers(count, buffers);
    return buffers[0] != 0 || mx_error_set("the sound device is out of memory");
}

void mxi_buffer_fill(ALuint buffer, const MxSoundData *data) {
    ALenum format = data->channels == MX_AUDIO_CHANNELS_MONO ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    ALsizei size = data->frame_count * (ALsizei)(data->channels * sizeof *data->samples);
    alBufferData(buffer, format, data->samples, size, data->sample_rate);
}
