// The code of docs/audio.md: prints how loud a sound file is on each side, played in a cave from the right.
#include <manx/audio.h>
#include <manx/core.h>
#include <manx/math/portable.h>

#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
    MxBytes file = {0};
    if (argc != 2 || !mx_file_read(argv[1], SIZE_MAX, &file)) {
        fprintf(stderr, "%s\n", argc == 2 ? mx_error() : "usage: sample-audio_loopback SOUND");
        return argc == 2 ? 1 : 2;
    }
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK});
    MxSoundEffect shot = mx_sound_effect_from_stream(audio, file, argv[1]);
    if (!mx_sound_effect_is_valid(shot)) fprintf(stderr, "%s\n", mx_error());

    MxAudioBus cave = mx_audio_bus_create(mx_audio_device_sound_bus(audio));
    mx_audio_bus_set_filter(cave, MX_AUDIO_FILTER_TYPE_LOW_PASS, (MxAudioFilter){.frequency = 4000});
    mx_audio_bus_set_reverb(cave, mx_audio_reverb_default());
    mx_sound_effect_set_bus(shot, cave);

    MxAudioListener listener = mx_audio_listener(mx_vec3(0, 0, 0), mx_vec3(0, 0, -1));
    mx_sound_effect_play_3d(shot, listener, mx_audio_emitter(mx_vec3(2, 0, -2)), 1, 0);

    float mix[4800 * 2] = {0}, peak[2] = {0};
    mx_audio_device_render(audio, 4800, mix);
    for (int i = 0; i < MX_COUNT_OF(mix); i++) peak[i % 2] = mx_math_fmax(peak[i % 2], fabsf(mix[i]));
    printf("left %s, right %s\n", mx_format_float(peak[0]).string, mx_format_float(peak[1]).string);

    bool ok = mx_sound_effect_is_valid(shot);
    mx_audio_device_destroy(audio);
    mx_bytes_free(&file);
    return ok ? 0 : 1;
}
