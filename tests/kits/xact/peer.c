// Plays a cue in FAudio, and writes the stereo mix as floats: xact-peer XGS XSB XWB CUE SPEED RATE FRAMES OUTPUT.
// SPEED is for the cue's variable of that name. The mixer is run from here, so the result does not depend on timing.
#include <FACT.h>

#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FILE_SIZE = 4 << 20,
    MAX_QUANTUM = 1 << 16,
};

static _Atomic(FAudioEngineCallEXT) mix;

static void hold_mixer(FAudioEngineCallEXT mixer, FAudio *audio, float *output, void *user) {
    mix = mixer;
}

static void *read_file(const char *path, uint32_t *size) {
    FILE *file = fopen(path, "rb");
    void *bytes = malloc(MAX_FILE_SIZE);
    if (!file || !bytes) _exit(1);
    *size = (uint32_t)fread(bytes, 1, MAX_FILE_SIZE, file);
    fclose(file);
    return bytes;
}

static FACTCue *prepare_cue(FACTRuntimeParameters *parameters, char **argv) {
    FACTAudioEngine *engine;
    FACTSoundBank *sounds;
    FACTWaveBank *waves;
    FACTCue *cue;
    uint32_t sounds_size, waves_size;
    parameters->pGlobalSettingsBuffer = read_file(argv[1], &parameters->globalSettingsBufferSize);
    void *sound_file = read_file(argv[2], &sounds_size), *wave_file = read_file(argv[3], &waves_size);
    if (FACTCreateEngine(0, &engine) || FACTAudioEngine_Initialize(engine, parameters) ||
        FACTAudioEngine_CreateInMemoryWaveBank(engine, wave_file, waves_size, 0, 0, &waves) ||
        FACTAudioEngine_CreateSoundBank(engine, sound_file, sounds_size, 0, 0, &sounds) ||
        FACTSoundBank_Prepare(sounds, FACTSoundBank_GetCueIndex(sounds, argv[4]), 0, 0, &cue))
        _exit(1);
    uint16_t speed = FACTCue_GetVariableIndex(cue, "Speed");
    if (speed != FACTVARIABLEINDEX_INVALID) FACTCue_SetVariable(cue, speed, strtof(argv[5], NULL));
    return cue;
}

// FACT's thread starts the wave and sets its levels under one lock, which setting a variable waits for.
static void wait_for_start(FAudio *audio, FACTCue *cue) {
    for (FAudioPerformanceData data = {0}; data.ActiveSourceVoiceCount == 0; FAudio_GetPerformanceData(audio, &data))
        sched_yield();
    FACTCue_SetVariable(cue, FACTCue_GetVariableIndex(cue, "Distance"), 0);
}

int main(int argc, char **argv) {
    FACTRuntimeParameters parameters = {0};
    if (argc != 9 || FAudioCreate(&parameters.pXAudio2, 0, FAUDIO_DEFAULT_PROCESSOR)) return 1;
    FAudio *audio = parameters.pXAudio2;
    FAudio_SetEngineProcedureEXT(audio, hold_mixer, NULL);
    if (FAudio_CreateMasteringVoice(audio, &parameters.pMasteringVoice, 2, strtoul(argv[6], NULL, 10), 0, 0, NULL))
        return 1;
    while (!mix) sched_yield();
    FACTCue *cue = prepare_cue(&parameters, argv);
    FACTCue_Play(cue);
    wait_for_start(audio, cue);

    static float samples[2 * MAX_QUANTUM];
    uint32_t quantum, rate;
    FAudio_GetProcessingQuantum(audio, &quantum, &rate);
    FILE *output = fopen(argv[8], "wb");
    if (!output || quantum > MAX_QUANTUM || rate != strtoul(argv[6], NULL, 10)) _exit(1);
    for (long left = strtol(argv[7], NULL, 10); left > 0; left -= quantum) {
        memset(samples, 0, 2 * quantum * sizeof *samples);
        mix(audio, samples);
        fwrite(samples, 2 * sizeof *samples, quantum, output);
    }
    _exit(fclose(output) != 0);
}
