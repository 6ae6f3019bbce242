#include "audio/media_player.h"

#include <manx/core/error.h>

#include <math.h>
#include <string.h>

enum {
    WINDOW = 2 * MX_VISUALIZATION_SIZE
};

static const float FULL_TURN = 6.28318531f;
static const float RANGE_DECIBELS = 80;

// An in-place fast Fourier transform, by decimation in frequency. Band k ends up at the bit-reversal of k.
static void transform(float real[WINDOW], float imaginary[WINDOW]) {
    for (int half = WINDOW / 2; half >= 1; half /= 2) {
        for (int k = 0; k < half; k++) {
            float angle = -FULL_TURN * (float)k / (float)(2 * half), c = cosf(angle), s = sinf(angle);
            for (int a = k, b = k + half; b < WINDOW; a += 2 * half, b += 2 * half) {
                float x = real[a] - real[b], y = imaginary[a] - imaginary[b];
                real[a] += real[b];
                imaginary[a] += imaginary[b];
                real[b] = x * c - y * s;
                imaginary[b] = x * s + y * c;
            }
        }
    }
}

static int reverse_bits(int value) {
    int reversed = 0;
    for (int bit = 1; bit < WINDOW; bit *= 2) reversed = reversed * 2 + ((value & bit) != 0);
    return reversed;
}

void mx_media_player_get_visualization_data(MxMediaPlayer *player, MxVisualizationData *data) {
    if (!MX_NOT_NULL(data)) return;
    float real[WINDOW] = {0}, imaginary[WINDOW] = {0};
    if (MX_NOT_NULL(player)) mxi_media_player_listen(player, WINDOW, real);
    memcpy(data->samples, real, sizeof data->samples);

    // A Hann window, scaled so that a full-scale sine gives 1 in its band.
    for (int i = 0; i < WINDOW; i++) real[i] *= (1 - cosf(FULL_TURN * (float)i / WINDOW)) * 2 / WINDOW;
    transform(real, imaginary);
    for (int band = 0; band < MX_VISUALIZATION_SIZE; band++) {
        int at = reverse_bits(band);
        float decibels = 20 * log10f(hypotf(real[at], imaginary[at]));
        data->frequencies[band] = fminf(fmaxf(1 + decibels / RANGE_DECIBELS, 0), 1);
    }
}
