// What XACT's built files and its projects both decode to. Volumes are in hundredths of a decibel, pitches in cents and
// times in milliseconds. The enumerations have the values that the files have.
#ifndef MANX_KITS_XACT_DATA_H
#define MANX_KITS_XACT_DATA_H

#include <manx/core/arena.h>
#include <manx/xact/xact_info.h>

enum {
    NONE = -1,
    UNLIMITED = 255,  // as a number of instances or of loops
    FOREVER = 0xFFFF, // as a number of an event's repeats
    SILENCE = -9600,
    MAX_NAMES = 1024, // categories, and variables
    MAX_NUMBER = 1000000000,
    REVERB_SETTING_COUNT = 22,
};

// What a curve or an event can change. A curve's higher values are the reverb's settings.
typedef enum Parameter {
    PARAMETER_VOLUME,
    PARAMETER_PITCH,
    PARAMETER_REVERB_SEND,
    PARAMETER_FREQUENCY,
    PARAMETER_Q,
    PARAMETER_COUNT,
} Parameter;

enum {
    WHEN_FULL_FAIL,
    WHEN_FULL_QUEUE,
    WHEN_FULL_OLDEST,
    WHEN_FULL_QUIETEST,
    WHEN_FULL_PRIORITY
};
enum {
    FADE_LINEAR,
    FADE_LOGARITHMIC,
    FADE_EQUAL_POWER
};
enum {
    SHAPE_LINEAR,
    SHAPE_FAST,
    SHAPE_SLOW,
    SHAPE_SINE
};
enum {
    ORDER_IN_TURN,
    ORDER_IN_TURN_FROM_RANDOM,
    ORDER_RANDOM,
    ORDER_NO_REPEATS,
    ORDER_SHUFFLE
};
enum {
    FILTER_LOW_PASS,
    FILTER_BAND_PASS,
    FILTER_HIGH_PASS
};

typedef struct Limit {
    int count, when_full, fade_shape;
    float fade_in, fade_out;
} Limit;

typedef struct Category {
    const char *name;
    int parent; // or NONE
    float volume;
    Limit limit;
} Category;

typedef struct Variable {
    const char *name;
    bool is_public, is_read_only, is_per_cue;
    float initial, min, max;
} Variable;

typedef struct CurvePoint {
    float x, y;
    int shape; // of the line to the next
} CurvePoint;

// An RPC curve.
typedef struct Curve {
    uint32_t code; // what sound banks call it by. Codes rise through the list
    int variable, parameter;
    CurvePoint *points;
    int point_count;
} Curve;

typedef struct Settings {
    Category *categories;
    Variable *variables;
    Curve *curves;
    int category_count, variable_count, curve_count, preset_count;
    float reverb[REVERB_SETTING_COUNT]; // of the first preset
} Settings;

// A wave that an event may play, or a sound that a cue may.
typedef struct Choice {
    int index;
    int bank; // a wave's, among the sound bank's names
    int weight;
    float min, max; // an interactive cue plays it while the variable is between these
    bool is_used;   // in this round of a shuffle
} Choice;

typedef struct Table {
    Choice *choices;
    int count, order;
    int last; // the choice that was made last, or NONE
} Table;

typedef struct Range {
    bool is_on, adds, is_new_on_loop;
    float min, max;
} Range;

typedef struct PlayEvent {
    Table waves;
    int loop_count;
    bool is_new_on_loop; // each pass chooses a wave
    bool plays_release;  // stopping as authored leaves the loop, and plays on to the end
    bool has_angle;
    float angle, arc; // degrees clockwise from ahead
    Range variations[PARAMETER_COUNT];
} PlayEvent;

typedef struct StopEvent {
    bool is_immediate, stops_cue;
} StopEvent;

// Sets the track's volume or pitch. A ramp starts from `value` and changes by `slope` each millisecond.
typedef struct SetEvent {
    Parameter parameter;
    Range value;
    float slope, duration;
} SetEvent;

// XNA does not tell a game of markers, so they only keep a cue from ending.
typedef enum EventKind {
    EVENT_MARKER,
    EVENT_PLAY,
    EVENT_STOP,
    EVENT_SET
} EventKind;

typedef struct Event {
    EventKind kind;
    float time, random_delay, interval;
    int repeats;
    union {
        PlayEvent play;
        StopEvent stop;
        SetEvent set;
    };
} Event;

// These are curves' codes until the bank is joined to an engine, and from then on their indices.
typedef struct CurveList {
    uint32_t *items;
    int count;
} CurveList;

typedef struct Track {
    float volume;
    bool has_filter;
    int filter;
    float frequency, q;
    CurveList curves;
    Event *events;
    int event_count;
} Track;

typedef struct Sound {
    int category, priority;
    float volume, pitch;
    bool has_reverb;
    CurveList curves;
    Track *tracks;
    int track_count;
} Sound;

typedef struct CueData {
    const char *name;
    Table sounds;
    int variable; // that chooses the sound of an interactive cue, or NONE
    Limit limit;
    int instance_count; // now playing or stopping
} CueData;

typedef struct SoundBankData {
    const char *name;
    MxXactNames wave_banks;
    Sound *sounds; // the author's, then one for each cue that names waves directly
    CueData *cues;
    int sound_count, authored_sound_count, cue_count;
} SoundBankData;

typedef enum WaveCodec {
    CODEC_PCM,
    CODEC_XMA,
    CODEC_ADPCM,
    CODEC_XWMA
} WaveCodec;

typedef struct WaveEntry {
    MxXactWaveInfo info;
    WaveCodec codec;
    int block_size, bytes_per_second;
    bool is_wide; // 16-bit PCM, or WMA Pro
    uint32_t loop_start, loop_length;
    MxBytes packet_table; // xWMA's: the bytes of sound up to the end of each packet
} WaveEntry;

typedef struct WaveBankData {
    const char *name;
    bool is_streaming;
    WaveEntry *waves;
    int wave_count;
} WaveBankData;

// Each of these puts what it makes in `arena`, and begins its errors with `name`. A wave bank points into the file.
bool mxi_xact_decode_settings(MxBytes bytes, const char *name, MxArena *arena, Settings *settings);
bool mxi_xact_decode_sound_bank(MxBytes bytes, const char *name, MxArena *arena, SoundBankData *bank);
bool mxi_xact_decode_wave_bank(MxBytes bytes, const char *name, MxArena *arena, WaveBankData *bank);

// Checks that the categories form a tree, and that each curve has points and a variable.
bool mxi_xact_check_settings(const Settings *settings, const char *name);

// The wave as a WAV or xWMA file. Release it with mx_bytes_free.
bool mxi_xact_wrap_wave(const WaveEntry *wave, MxBytes *file);

#endif
