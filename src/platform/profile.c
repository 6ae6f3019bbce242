#include <manx/platform/profile.h>

#include <manx/core/error.h>
#include <manx/platform/clock.h>

#include <string.h>

// Zones are numbered from 1, in the order in which they first began. Number 0 is the frame, which holds them all.
typedef struct Zone {
    char name[MX_PROFILE_NAME_CAPACITY];
    int parent, first_child, next_sibling;
    int calls, last_calls;
    double began, seconds;
    float ms[MX_PROFILE_HISTORY]; // a ring
} Zone;

static struct {
    Zone zones[MX_PROFILE_MAX_ZONES + 1];
    int count;
    int open;
    int next_frame, frame_count; // in the rings
} profile;

static _Thread_local bool is_enabled, is_measuring;

// The length of a name once it is cut between characters.
static size_t kept_length(const char *name) {
    size_t length = 0;
    while (length < MX_PROFILE_NAME_CAPACITY - 1 && name[length]) length++;
    while (length > 0 && (name[length] & 0xC0) == 0x80) length--;
    return length;
}

// 0 if there is no room for a new one.
static int find_child(const char *name) {
    size_t length = kept_length(name);
    int *link = &profile.zones[profile.open].first_child;
    for (; *link; link = &profile.zones[*link].next_sibling) {
        const char *other = profile.zones[*link].name;
        if (memcmp(other, name, length) == 0 && other[length] == '\0') return *link;
    }
    if (profile.count == MX_PROFILE_MAX_ZONES) return 0;
    *link = ++profile.count;
    profile.zones[*link].parent = profile.open;
    memcpy(profile.zones[*link].name, name, length);
    return *link;
}

int mx_profile_begin(const char *name) {
    int zone = MX_NOT_NULL(name) && is_measuring ? find_child(name) : 0;
    if (zone == 0) return 0;
    profile.open = zone;
    profile.zones[zone].calls++;
    profile.zones[zone].began = mx_clock_now();
    return zone;
}

// Ends zones until `outer` is the one that is open.
static void close_up_to(int outer) {
    for (double now = mx_clock_now(); profile.open != outer; profile.open = profile.zones[profile.open].parent)
        profile.zones[profile.open].seconds += now - profile.zones[profile.open].began;
}

void mx_profile_end(int zone) {
    if (!is_measuring) return;
    int open = profile.open;
    while (open != 0 && open != zone) open = profile.zones[open].parent;
    if (open != 0) close_up_to(profile.zones[open].parent);
}

void mx_profile_set_enabled(bool enabled) {
    if (enabled == is_enabled) return;
    is_enabled = enabled;
    is_measuring = false;
    memset(&profile, 0, sizeof profile);
}

bool mx_profile_is_enabled(void) {
    return is_enabled;
}

void mx_profile_end_frame(void) {
    if (!is_measuring) {
        is_measuring = is_enabled;
        return;
    }
    close_up_to(0);
    for (Zone *zone = profile.zones + 1; zone <= profile.zones + profile.count; zone++) {
        zone->ms[profile.next_frame] = (float)(zone->seconds * 1000);
        zone->last_calls = zone->calls;
        zone->seconds = zone->calls = 0;
    }
    profile.next_frame = (profile.next_frame + 1) % MX_PROFILE_HISTORY;
    if (profile.frame_count < MX_PROFILE_HISTORY) profile.frame_count++;
}

int mx_profile_zone_count(void) {
    return is_enabled ? profile.count : 0;
}

// The zone after this one, depth first.
static const Zone *next_zone(const Zone *zone) {
    if (zone->first_child) return &profile.zones[zone->first_child];
    while (zone->parent && !zone->next_sibling) zone = &profile.zones[zone->parent];
    return &profile.zones[zone->next_sibling];
}

MxProfileZone mx_profile_zone(int index) {
    MxProfileZone result = {.depth = 0};
    if (index < 0 || index >= mx_profile_zone_count()) return result;
    const Zone *zone = profile.zones;
    for (int i = 0; i <= index; i++) zone = next_zone(zone);
    memcpy(result.name, zone->name, sizeof result.name);
    result.calls = zone->last_calls;
    for (int outer = zone->parent; outer != 0; outer = profile.zones[outer].parent) result.depth++;
    for (int i = 0; profile.frame_count > 0 && i < MX_PROFILE_HISTORY; i++) {
        float ms = result.ms[i] = zone->ms[(profile.next_frame + i) % MX_PROFILE_HISTORY];
        result.mean_ms += ms / (float)profile.frame_count;
        if (ms > result.peak_ms) result.peak_ms = ms;
    }
    return result;
}
