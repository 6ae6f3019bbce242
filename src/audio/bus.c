#include "audio/bus.h"

#include <manx/core/error.h>

#include <assert.h>
#include <float.h>

static const float MAX_GAIN = 16;
static const float MIN_Q = 0.1f, MAX_Q = 40;
static const float MIN_DECAY_TIME = 0.1f, MAX_DECAY_TIME = 30;

typedef struct Bus {
    MxAudioDevice *audio;
    uint64_t rank; // the order of creation
    MxAudioBus parent, send;
    float volume, send_level;
    MxAudioFilter filters[MX_AUDIO_FILTER_TYPE_COUNT];
    MxAudioReverb reverb;
    MxAudioProcessor *processor;
    void *processor_user;
    Submix *submix; // while the device has a mixer
} Bus;

static MxPool buses = {.item_size = sizeof(Bus)};

static Bus *find(MxAudioBus handle, const char *call) {
    Bus *bus = mx_pool_get(&buses, handle.id);
    if (!bus) mx_error_misuse("%s: the audio bus is null or has been destroyed", call);
    return bus;
}

// For iteration: the bus in a slot, if it is one of the device's.
static Bus *bus_at(const MxAudioDevice *audio, int index) {
    Bus *bus = mx_pool_at(&buses, index, NULL);
    return bus && bus->audio == audio ? bus : NULL;
}

static Submix *submix_of(MxAudioBus handle) {
    const Bus *bus = mx_pool_get(&buses, handle.id);
    return bus ? bus->submix : NULL;
}

static void post(const Bus *bus) {
    if (!bus->submix) return;
    SubmixOrder *order = &bus->submix->order;
    order->rank = bus->rank;
    order->targets[ROUTE_PARENT] = bus->parent.id ? submix_of(bus->parent) : mxi_mixer_output(bus->audio->mixer);
    order->targets[ROUTE_SEND] = submix_of(bus->send);
    order->gains[ROUTE_PARENT] = bus->volume;
    order->gains[ROUTE_SEND] = bus->volume * bus->send_level;
    for (int type = 0; type < MX_AUDIO_FILTER_TYPE_COUNT; type++) order->filters[type] = bus->filters[type];
    order->reverb_setting = bus->reverb;
    order->processor = bus->processor;
    order->processor_user = bus->processor_user;
    mxi_submix_post(bus->submix);
}

static void set_processor(Bus *bus, MxAudioProcessor *processor, void *user) {
    bool had_one = bus->processor != NULL;
    bus->processor = processor;
    bus->processor_user = user;
    post(bus);
    if (had_one && bus->submix) mxi_mixer_synchronize(bus->audio->mixer);
}

static bool provide_reverb(const Bus *bus, MxAudioReverb reverb) {
    if (!bus->submix || reverb.decay_time == 0) return true;
    SubmixOrder *order = &bus->submix->order;
    if (!order->reverb) order->reverb = mxi_reverb_create(mxi_mixer_format(bus->audio->mixer));
    return order->reverb != NULL;
}

static void give_back_submix(Bus *bus) {
    if (bus->submix) bus->submix->is_taken = false;
    bus->submix = NULL;
}

static MxAudioBus create(MxAudioDevice *audio, MxAudioBus parent) {
    MxAudioBus handle = {0};
    Bus *bus = mx_pool_add(&buses, &handle.id);
    Submix *submix = bus && audio->mixer ? mxi_mixer_take_submix(audio->mixer) : NULL;
    if (!bus || (audio->mixer && !submix)) {
        mxi_audio_pool_remove(&buses, bus ? handle.id : 0);
        return (MxAudioBus){0};
    }
    *bus = (Bus){.audio = audio, .rank = ++audio->last_bus_rank, .parent = parent, .volume = 1, .submix = submix};
    audio->bus_count++;
    post(bus);
    return handle;
}

bool mxi_buses_create(MxAudioDevice *audio) {
    audio->master_bus = create(audio, (MxAudioBus){0});
    if (audio->master_bus.id) audio->sound_bus = create(audio, audio->master_bus);
    if (audio->sound_bus.id) audio->music_bus = create(audio, audio->master_bus);
    return audio->music_bus.id != 0;
}

void mxi_buses_destroy(MxAudioDevice *audio) {
    for (int i = 0; i < buses.slot_count; i++) {
        uint64_t id;
        const Bus *bus = mx_pool_at(&buses, i, &id);
        if (bus && bus->audio == audio) mxi_audio_pool_remove(&buses, id);
    }
}

bool mxi_buses_attach(MxAudioDevice *audio) {
    for (int i = 0; i < buses.slot_count; i++) {
        Bus *bus = bus_at(audio, i);
        if (!bus) continue;
        bus->submix = mxi_mixer_take_submix(audio->mixer);
        if (!bus->submix || !provide_reverb(bus, bus->reverb)) return false;
    }
    for (int i = 0; i < buses.slot_count; i++) {
        if (bus_at(audio, i)) post(bus_at(audio, i));
    }
    return true;
}

void mxi_buses_detach(MxAudioDevice *audio) {
    for (int i = 0; i < buses.slot_count; i++) {
        if (bus_at(audio, i)) give_back_submix(bus_at(audio, i));
    }
}

MxAudioDevice *mxi_bus_remove(MxAudioBus handle, const char *call) {
    Bus *bus = find(handle, call);
    if (!bus) return NULL;
    MxAudioDevice *audio = bus->audio;
    if (handle.id == audio->master_bus.id || handle.id == audio->sound_bus.id || handle.id == audio->music_bus.id) {
        mx_error_misuse("%s: the device's own buses last as long as it does", call);
        return NULL;
    }
    for (int i = 0; i < buses.slot_count; i++) {
        Bus *other = bus_at(audio, i);
        if (!other || (other->parent.id != handle.id && other->send.id != handle.id)) continue;
        if (other->parent.id == handle.id) other->parent = bus->parent;
        if (other->send.id == handle.id) other->send = (MxAudioBus){0};
        post(other);
    }
    if (bus->processor) set_processor(bus, NULL, NULL);
    give_back_submix(bus);
    assert(audio->bus_count > 0);
    audio->bus_count--;
    mx_pool_remove(&buses, handle.id);
    return audio;
}

bool mxi_bus_check(const MxAudioDevice *audio, MxAudioBus handle, const char *call) {
    if (!handle.id) return true;
    const Bus *bus = find(handle, call);
    return bus && (bus->audio == audio || mx_error_misuse("%s: the audio bus belongs to another device", call));
}

MxAudioBus mxi_bus_or_default(const MxAudioDevice *audio, MxAudioBus handle) {
    return mx_audio_bus_is_valid(handle) ? handle : audio->sound_bus;
}

Submix *mxi_bus_submix(const MxAudioDevice *audio, MxAudioBus handle) {
    Submix *submix = submix_of(mxi_bus_or_default(audio, handle));
    assert(submix);
    return submix;
}

MxAudioBus mx_audio_device_master_bus(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->master_bus : (MxAudioBus){0};
}

MxAudioBus mx_audio_device_sound_bus(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->sound_bus : (MxAudioBus){0};
}

MxAudioBus mx_audio_device_music_bus(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->music_bus : (MxAudioBus){0};
}

MxAudioBus mx_audio_bus_create(MxAudioBus parent) {
    const Bus *above = find(parent, __func__);
    if (!above) return (MxAudioBus){0};
    if (above->audio->bus_count < MX_AUDIO_MAX_BUSES) return create(above->audio, parent);
    mx_error_set("an audio device can have only %d buses", MX_AUDIO_MAX_BUSES);
    return (MxAudioBus){0};
}

bool mx_audio_bus_is_valid(MxAudioBus bus) {
    return mx_pool_get(&buses, bus.id) != NULL;
}

float mx_audio_bus_volume(MxAudioBus bus) {
    const Bus *self = find(bus, __func__);
    return self ? self->volume : 0;
}

void mx_audio_bus_set_volume(MxAudioBus bus, float volume) {
    Bus *self = find(bus, __func__);
    if (!self) return;
    self->volume = mxi_audio_clamp("bus volume", volume, 0, MAX_GAIN);
    post(self);
}

bool mx_audio_bus_set_send(MxAudioBus bus, MxAudioBus target, float level) {
    Bus *self = find(bus, __func__);
    if (!self || !mxi_bus_check(self->audio, target, __func__)) return false;
    if (target.id && find(target, __func__)->rank >= self->rank)
        return mx_error_misuse("%s: a bus can send only to one that was created before it", __func__);
    self->send = target;
    self->send_level = mxi_audio_clamp("send level", level, 0, MAX_GAIN);
    post(self);
    return true;
}

static bool check_type(MxAudioFilterType type, const char *call) {
    return (unsigned)type < MX_AUDIO_FILTER_TYPE_COUNT || mx_error_misuse("%s: no filter type %d", call, (int)type);
}

MxAudioFilter mx_audio_bus_filter(MxAudioBus bus, MxAudioFilterType type) {
    const Bus *self = find(bus, __func__);
    return self && check_type(type, __func__) ? self->filters[type] : (MxAudioFilter){0};
}

void mx_audio_bus_set_filter(MxAudioBus bus, MxAudioFilterType type, MxAudioFilter filter) {
    Bus *self = find(bus, __func__);
    if (!self || !check_type(type, __func__)) return;
    self->filters[type] = (MxAudioFilter){
        .frequency = mxi_audio_clamp("filter frequency", filter.frequency, 0, FLT_MAX),
        .q = filter.q == 0 ? 0 : mxi_audio_clamp("filter Q", filter.q, MIN_Q, MAX_Q),
    };
    post(self);
}

MxAudioReverb mx_audio_bus_reverb(MxAudioBus bus) {
    const Bus *self = find(bus, __func__);
    return self ? self->reverb : (MxAudioReverb){0};
}

bool mx_audio_bus_set_reverb(MxAudioBus bus, MxAudioReverb reverb) {
    Bus *self = find(bus, __func__);
    if (!self || !provide_reverb(self, reverb)) return false;
    if (reverb.decay_time != 0)
        reverb.decay_time = mxi_audio_clamp("reverb decay time", reverb.decay_time, MIN_DECAY_TIME, MAX_DECAY_TIME);
    reverb.dry = mxi_audio_clamp("dry volume", reverb.dry, 0, 1);
    reverb.wet = mxi_audio_clamp("wet volume", reverb.wet, 0, 1);
    reverb.damping = mxi_audio_clamp("reverb damping", reverb.damping, 0, 1);
    reverb.room_size = mxi_audio_clamp("room size", reverb.room_size, 0, 1);
    reverb.pre_delay = mxi_audio_clamp("reverb pre-delay", reverb.pre_delay, 0, REVERB_MAX_PRE_DELAY);
    self->reverb = reverb;
    post(self);
    return true;
}

void mx_audio_bus_set_processor(MxAudioBus bus, MxAudioProcessor *processor, void *user) {
    Bus *self = find(bus, __func__);
    if (self) set_processor(self, processor, user);
}
