#include "check.h"

#include "child.h"

#include <manx/core.h>

#include <math.h>

// Two rasterisations differ in rounding, and at the odd pixel whose centre is on an edge; two ray casts, at the odd
// ray that grazes one.
#define PICTURE_TOLERANCE 6.0f // of 255
#define PICTURE_OUTLIERS 0.02
#define NUMBER_TOLERANCE 1e-3f
#define NUMBER_OUTLIERS 0.001

#define VALUES_A_PIXEL 3

typedef struct Evidence {
    float values[MAX_EVIDENCE];
    int count;
} Evidence;

static bool gather(const char *contender, Evidence *evidence) {
    Child child;
    double cost;
    bool ok = child_start_worker(&child, contender, false) && child_ask(&child, REQUEST_ROUND, &cost, sizeof cost) &&
              child_ask(&child, REQUEST_EVIDENCE, &evidence->count, sizeof evidence->count) &&
              (unsigned)evidence->count <= MAX_EVIDENCE &&
              child_read(&child, evidence->values, (size_t)evidence->count * sizeof(float));
    return child_finish(&child) && ok;
}

// Compares each of `own`'s values with the one `shift` places further on in `other`.
static int count_outliers(const Evidence *own, const Evidence *other, int shift, Check check) {
    if (own->count != other->count) return own->count;
    int outliers = 0;
    for (int i = 0; i < own->count; i++) {
        float value = own->values[i];
        float tolerance = check == CHECK_PICTURES ? PICTURE_TOLERANCE : NUMBER_TOLERANCE * fmaxf(1, fabsf(value));
        outliers += !(fabsf(value - other->values[(i + shift) % own->count]) <= tolerance);
    }
    return outliers;
}

static bool are_few(int outliers, const Evidence *evidence, Check check) {
    return outliers <= (check == CHECK_PICTURES ? PICTURE_OUTLIERS : NUMBER_OUTLIERS) * evidence->count;
}

// A control: the comparison must tell Manx's own result from that result moved by one pixel or one number. If it
// cannot, the result is blank or too plain, and agreeing with it would show nothing.
static bool is_telling(const Evidence *own, Check check) {
    int outliers = count_outliers(own, own, check == CHECK_PICTURES ? VALUES_A_PIXEL : 1, check);
    return !are_few(outliers, own, check) || mx_error_set("what Manx made is too plain to compare");
}

static bool agrees(const Evidence *own, const char *contender, Check check) {
    static Evidence other;
    if (!gather(contender, &other)) return false;
    int outliers = count_outliers(own, &other, 0, check);
    return are_few(outliers, own, check) ||
           mx_error_set("Manx and %s differ in %d of %d values", contender, outliers, own->count);
}

int check_benchmark(const Benchmark *benchmark) {
    static Evidence own;
    Check check = benchmark->check;
    if (check == CHECK_NOTHING) return 0;
    if (!gather(benchmark->contenders[ROLE_MANX], &own) || !is_telling(&own, check)) return -1;
    if (benchmark->reference) return agrees(&own, benchmark->reference, check) ? 1 : -1;
    int count = 0;
    for (Role role = ROLE_PEER; role < ROLE_COUNT; role++) {
        const char *contender = benchmark->contenders[role];
        if (!contender || catalog_obstacle(contender)) continue;
        if (!agrees(&own, contender, check)) return -1;
        count++;
    }
    return count;
}
