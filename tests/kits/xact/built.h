// Writes a small project's three files as XACT's builder lays them out.
#ifndef MANX_TESTS_KITS_XACT_BUILT_H
#define MANX_TESTS_KITS_XACT_BUILT_H

#include "audio/tones.h"

#include <stdio.h>

enum {
    WAVE_RATE = 8000,
    WAVE_FRAMES = WAVE_RATE / 5,
    LOW = 250,
    HIGH = 400,
};

static uint8_t built[8192];
static int built_size, curve_codes[2], preset_code;

// Appends a byte, word, double word, float, string or 64-byte name for each letter, and gives where they start.
static int put(const char *kinds, ...) {
    int start = built_size;
    va_list arguments;
    va_start(arguments, kinds);
    for (; *kinds; kinds++) {
        char bytes[64] = {0};
        int size = *kinds == 'b' ? 1 : *kinds == 'w' ? 2 : *kinds == 'n' ? 64 : 4;
        if (*kinds == 'f') {
            memcpy(bytes, &(float){(float)va_arg(arguments, double)}, 4);
        } else if (*kinds == 's' || *kinds == 'n') {
            int length = snprintf(bytes, sizeof bytes, "%s", va_arg(arguments, const char *));
            if (*kinds == 's') size = length + 1;
        } else {
            memcpy(bytes, &(int){va_arg(arguments, int)}, 4);
        }
        memcpy(built + built_size, bytes, size);
        built_size += size;
    }
    va_end(arguments);
    return start;
}

static int put_absent(int count) {
    memset(built + built_size, 0xFF, 4 * count);
    return (built_size += 4 * count) - 4 * count;
}

// Makes the offset at `at` point to what comes next.
static void point(int at) {
    memcpy(built + at, &built_size, 4);
}

static void put_names(int hashes_at, int index_at, int names_at, const char *const *names, int count) {
    point(hashes_at);
    put_absent(8);
    point(index_at);
    int index = built_size;
    for (int i = 0; i < count; i++) put("dw", 0, -1);
    point(names_at);
    for (int i = 0; i < count; i++) {
        point(index + 6 * i);
        put("s", names[i]);
    }
}

static void start_file(const char *magic) {
    memcpy(built, magic, built_size = 4);
}

static const char *write_settings(void) {
    static const float reverb[22] = {5, 5, 6, 6, 27, 27, 8, 8, 8, 4, 8, 4, 5, 5000, 0, 0, 0, 0, 1, 100, 100, 100};
    start_file("XGSF");
    put("wwwddbwwwwwww", 46, 42, 0, 0, 0, 3, 2, 3, 16, 16, 2, 1, 22);
    int parts = put_absent(11);
    point(parts);
    for (int i = 0; i < 2; i++) put("bwwbwbb", 255, 0, 0, 0, i - 1, 180, 2);
    point(parts + 4);
    put("bfffbfffbfff", 13, 0.0, 0.0, 1e6, 5, 0.0, 0.0, 10.0, 1, 0.0, 0.0, 10.0);
    point(parts + 32);
    curve_codes[0] = put("wbwffbffb", 1, 2, 1, 0.0, 0.0, 0, 10.0, 1200.0, 0);
    curve_codes[1] = put("wbwffbffb", 1, 2, 0, 0.0, 0.0, 2, 10.0, -1200.0, 0);
    point(parts + 36);
    preset_code = put("bd", 1, 22);
    point(parts + 40);
    for (int i = 0; i < 22; i++) put("bfffw", 0, reverb[i], -100.0, 20000.0, 0);
    put_names(parts + 8, parts + 12, parts + 24, (const char *[]){"Global", "Default"}, 2);
    put_names(parts + 16, parts + 20, parts + 28, (const char *[]){"Distance", "Speed", "Mood"}, 3);
    return test_write_bytes("built/Test.xgs", built, built_size);
}

static int start_sound(int flags, int volume, int pitch) {
    return put("bwbwbw", flags, 1, volume, pitch, 0, 0);
}

static int end_sound(int start) {
    memcpy(built + start + 7, &(uint16_t){(uint16_t)(built_size - start)}, 2);
    return start;
}

static void put_track(int filter, int frequency, int event_count) {
    point(put("bdww", 180, 0, filter, frequency) + 1);
    put("b", event_count);
}

static void put_event(int type, int time) {
    put("dwb", type | time << 5, 0, 255);
}

static void put_endless_wave(void) {
    put_event(1, 0);
    put("bwbbww", 12, 0, 0, 255, 0, 0);
}

static void put_simple_sounds(int *sounds) {
    sounds[0] = start_sound(0, 90, 0);
    end_sound(put("wb", 0, 0) - 9);
    sounds[1] = start_sound(0, 220, 700);
    end_sound(put("wb", 1, 0) - 9);
    sounds[2] = start_sound(0x10, 180, 0);
    end_sound(put("wbwbd", 0, 0, 7, 1, preset_code) - 9);
}

static void put_complex_sounds(int *sounds) {
    sounds[0] = start_sound(3, 180, 0);
    put("bwbdd", 1, 11, 2, curve_codes[0], curve_codes[1]);
    put_track(0, 0, 1);
    put_endless_wave();
    end_sound(sounds[0]);

    sounds[1] = start_sound(1, 180, 0);
    put("b", 1);
    put_track(1 | 2 << 1 | 71 << 3, 1000, 1); // high-pass, with a Q of 0.71
    put_endless_wave();
    end_sound(sounds[1]);

    sounds[2] = start_sound(1, 180, 0); // both waves in turn for three passes, an octave up
    put("b", 1);
    put_track(0, 0, 1);
    put_event(6, 0);
    put("bbwwwwbbffffw", 12, 2, 0, 0, 1200, 1200, 180, 180, 0.0, 0.0, 0.0, 0.0, 0x1000);
    put("wwdwbbbwbbb", 2, 0x40, -1, 0, 0, 0, 255, 1, 0, 0, 255);
    end_sound(sounds[2]);

    sounds[3] = start_sound(1, 180, 0); // slides up an octave, drops by 6 dB twice, and stops
    put("b", 1);
    put_track(0, 0, 5);
    put_endless_wave();
    put_event(7, 0);
    put("bfffw", 1, 0.0, 6.0, 0.0, 200);
    put_event(17, 100);
    put("bbffbdww", 0, 5, -602.06, 0.0, 0, 0, 1, 100);
    put_event(9, 300);
    put("d", 7);
    put_event(0, 500);
    put("b", 1);
    end_sound(sounds[3]);
}

static const char *write_sound_bank(void) {
    static const char *const names[] = {"plain", "high",  "hall",   "engine", "thin",
                                        "relay", "slide", "either", "mood",   "waves"};
    start_file("SDBK");
    put("wwwddbwwwwbwww", 46, 43, 0, 0, 0, 1, 7, 3, 0, 16, 1, 7, 0, 0);
    int parts = put_absent(10), sounds[7];
    put("n", "Sounds");
    point(parts + 24);
    put("n", "Waves");
    point(parts + 36);
    put_simple_sounds(sounds);
    put_complex_sounds(sounds + 3);
    point(parts);
    for (int i = 0; i < 7; i++) put("bd", 4, sounds[i]);
    point(parts + 4);
    int cues[3];
    for (int i = 0; i < 3; i++) cues[i] = put("bddbwwb", 1, 0, -1, 255, 0, 0, 0);
    point(parts + 16);
    point(cues[0] + 1);
    put("wwddbbdbb", 2, 1 << 3, -1, sounds[0], 0, 255, sounds[1], 0, 255);
    point(cues[1] + 1);
    put("wwwwdffd", 1, 3 << 3, -1, 2, sounds[3], 1.0, 2.0, 0);
    point(cues[2] + 1);
    put("wwdwbwb", 2, 4 << 3, -1, 1, 0, 0, 0);
    put_names(parts + 28, parts + 32, parts + 8, names, MX_COUNT_OF(names));
    return test_write_bytes("built/Sounds.xsb", built, built_size);
}

// `flags` may ask for streaming (1) or a compact bank (0x20000). Each wave is followed by two bytes of padding.
static inline const char *write_wave_bank(int flags, int codec) {
    int format = (int)(codec | 1u << 2 | WAVE_RATE << 5 | 2u << 23 | 1u << 31), size = 2 * WAVE_FRAMES;
    bool is_compact = flags & 0x20000;
    int entry_size = is_compact ? 4 : 24, waves = 148 + 2 * entry_size;
    start_file("WBND");
    put("dddddddddddd", 46, 44, 52, 96, 148, 2 * entry_size, 0, 0, 0, 0, waves, 2 * (size + 2));
    put("ddndddddd", flags, 2, "Waves", entry_size, 64, 2, format, 0, 0);
    for (int i = 0; i < 2; i++) {
        if (is_compact) put("d", i * (size + 2) / 2 | 2 << 21);
        if (!is_compact) put("dddddd", WAVE_FRAMES << 4, format, i * (size + 2), size, 0, 0);
    }
    for (int i = 0; i < 2; i++) {
        memcpy(built + built_size, tone(i ? HIGH : LOW, WAVE_RATE, WAVE_FRAMES), size);
        built_size += size;
        put("w", 0x7FFF);
    }
    return test_write_bytes("built/Waves.xwb", built, built_size);
}

#endif
