// Each family is defined by its IN curve, of which the other two are made.
#include <manx/math/easing.h>

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

enum {
    FAMILY_SIZE = 3
};

// What takes BACK a tenth of the way backward before it sets off.
static const float BACK_PULL = 1.70158f;

// ELASTIC's swings take this much of the whole time each.
static const float ELASTIC_PERIOD = 0.3f;

// From exactly 0 to 1, doubling ten times.
static float exponential(float t) {
    return (mx_math_exp2(10 * t) - 1) / 1023;
}

// A ball that falls for one unit of time, and then bounces three times, each half as long as the last.
static float bounce_out(float t) {
    float time = t * 2.75f, apex = 0, half_flight = 1;
    for (int bounce = 0; bounce < 3 && time > apex + half_flight; bounce++) {
        apex += 1.5f * half_flight;
        half_flight /= 2;
    }
    return 1 - half_flight * half_flight + (time - apex) * (time - apex);
}

static float ease_in(MxEasing family, float t) {
    switch (family) {
    case MX_EASING_SINE_IN: return 1 - mx_math_cos(t * MX_PI_OVER_2);
    case MX_EASING_QUAD_IN: return t * t;
    case MX_EASING_CUBIC_IN: return t * t * t;
    case MX_EASING_QUART_IN: return t * t * t * t;
    case MX_EASING_QUINT_IN: return t * t * t * t * t;
    case MX_EASING_EXPO_IN: return exponential(t);
    case MX_EASING_CIRC_IN: return 1 - sqrtf(1 - t * t);
    case MX_EASING_BACK_IN: return t * t * (t + BACK_PULL * (t - 1));
    case MX_EASING_ELASTIC_IN: return exponential(t) * mx_math_cos((1 - t) * MX_TWO_PI / ELASTIC_PERIOD);
    default: return 1 - bounce_out(1 - t);
    }
}

float mx_ease(MxEasing easing, float amount) {
    if ((unsigned)easing >= MX_EASING_COUNT) {
        mx_error_misuse("%d is not an easing", (int)easing);
        easing = MX_EASING_LINEAR;
    }
    if (!(amount > 0)) return 0;
    if (amount >= 1) return 1;
    if (easing == MX_EASING_LINEAR) return amount;
    int member = ((int)easing - MX_EASING_SINE_IN) % FAMILY_SIZE;
    MxEasing family = (MxEasing)((int)easing - member);
    if (member == 0) return ease_in(family, amount);
    if (member == 1) return 1 - ease_in(family, 1 - amount);
    return amount < 0.5f ? ease_in(family, 2 * amount) / 2 : 1 - ease_in(family, 2 - 2 * amount) / 2;
}

#define FAMILY(name) name "In", name "Out", name "InOut"

const char *mx_easing_name(MxEasing easing) {
    static const char *const NAMES[MX_EASING_COUNT] = {
        "Linear",       FAMILY("Sine"), FAMILY("Quad"), FAMILY("Cubic"),   FAMILY("Quart"),  FAMILY("Quint"),
        FAMILY("Expo"), FAMILY("Circ"), FAMILY("Back"), FAMILY("Elastic"), FAMILY("Bounce"),
    };
    return (unsigned)easing < MX_EASING_COUNT ? NAMES[easing] : NULL;
}
