// Loads a file through a content manager with a silent audio device, cut short and with bytes changed.
#ifndef MANX_TESTS_SOUND_DAMAGE_H
#define MANX_TESTS_SOUND_DAMAGE_H

#include "support/test.h"

#include <manx/content/content_manager.h>
#include <manx/content/sound_asset.h>

#include <string.h>

static MxAudioDevice *audio;
static MxContentManager *content;

static inline void *get_audio(const char *name, void *user) {
    return audio;
}

static inline int open_content(void **state) {
    audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE});
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("."), .get_service = get_audio});
    return !content;
}

static inline int close_content(void **state) {
    mx_content_destroy(content);
    mx_audio_device_destroy(audio);
    return 0;
}

static inline void check_damage(MxBytes file, int rounds) {
    MxRandom random = mx_random(file.size);
    for (int round = 0; round < rounds; round++) {
        int reach = round % 4 < 2 && file.size > 160 ? 160 : (int)file.size; // headers get half of the damage
        size_t size = round % 2 ? file.size : (size_t)mx_random_int(&random, 0, reach);
        uint8_t *copy = memcpy(mx_alloc(size, 1), file.data, size);
        for (int i = 0; round % 2 && i < 3; i++)
            copy[mx_random_int(&random, 0, reach)] = (uint8_t)mx_random_next(&random);
        const MxAssetType *type = round % 3 ? &MX_ASSET_SOUND_EFFECT : &MX_ASSET_SONG;
        mx_error_clear();
        if (!mx_content_load_memory(content, type, "broken", mx_bytes(copy, size), NULL).id)
            assert_error_contains("broken");
        mx_content_unload(content);
        mx_free(copy);
    }
}

#endif
