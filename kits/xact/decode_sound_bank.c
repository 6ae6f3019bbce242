// The .xsb file.
#include "binary.h"

#include <manx/core/log.h>

enum {
    COUNTS_OFFSET = 19,
    FIRST_VERSION_WITH_FILTERS = 44,
    SOUND_SIZE = 9,
    TRACK_SIZE = 3,
    EVENT_SIZE = 7,
    CUE_SIZE = 5,
    CHOICE_SIZE = 3,
    DEFAULT_CATEGORY = 1,
};

// The parts of the file, in the order in which the header gives their offsets.
enum {
    SIMPLE_CUES,
    COMPLEX_CUES,
    CUE_NAMES,
    UNUSED_PART,
    VARIATIONS,
    TRANSITIONS,
    WAVE_BANK_NAMES,
    CUE_HASHES,
    CUE_NAME_INDEX,
    SOUNDS,
    PART_COUNT,
};

enum {
    SOUND_COMPLEX = 0x1,
    SOUND_CURVES = 0x2,
    SOUND_TRACK_CURVES = 0x4,
    SOUND_ANY_CURVES = 0xE,
    SOUND_REVERB = 0x10
};
enum {
    PLAY_RELEASE = 0x1,
    PLAY_ANGLE = 0x2,
    TABLE_NEW_ON_LOOP = 0x40,
    CUE_ONE_SOUND = 0x4
};
enum {
    STOP_IMMEDIATE = 0x1,
    STOP_CUE = 0x2,
    SET_RAMP = 0x1,
    EQUATION_ADDS = 0x1,
    EQUATION_RANDOM = 0x8
};
enum {
    TABLE_OF_WAVES = 0,
    TABLE_OF_SOUNDS = 1,
    TABLE_INTERACTIVE = 3,
    TABLE_OF_EQUAL_WAVES = 4
};

enum {
    TYPE_STOP = 0,
    TYPE_PLAY = 1,
    TYPE_PLAY_TABLE = 3,
    TYPE_PLAY_VARIED = 4,
    TYPE_PLAY_TABLE_VARIED = 6,
    TYPE_PITCH = 7,
    TYPE_VOLUME = 8,
    TYPE_MARKER = 9,
    TYPE_REPEATING_PITCH = 16,
    TYPE_REPEATING_VOLUME = 17,
    TYPE_REPEATING_MARKER = 18,
};

typedef struct Reader {
    Binary file;
    SoundBankData *bank;
    uint32_t *sound_offsets; // by which cues name sounds
    bool has_curved_ramp, has_transitions;
} Reader;

typedef struct TableHeader {
    int type, variable;
    bool is_new_on_loop;
} TableHeader;

static void read_wave(Reader *reader, Choice *choice) {
    choice->index = mx_byte_reader_u16(&reader->file.in);
    choice->bank = mx_byte_reader_u8(&reader->file.in);
    if (choice->bank >= reader->bank->wave_banks.count) mx_byte_reader_fail(&reader->file.in, "a wave has no bank");
}

static int find_sound(Reader *reader, uint32_t offset) {
    for (int low = 0, high = reader->bank->authored_sound_count; low < high;) {
        int middle = (low + high) / 2;
        if (reader->sound_offsets[middle] == offset) return middle;
        if (reader->sound_offsets[middle] < offset) low = middle + 1;
        if (reader->sound_offsets[middle] > offset) high = middle;
    }
    mx_byte_reader_fail(&reader->file.in, "a cue names a sound that is not there");
    return 0;
}

// The one choice of a new table. NULL on failure.
static Choice *only_choice(Reader *reader, Table *table) {
    *table = (Table){mxi_xact_items(&reader->file, 1, 0, sizeof(Choice)), 1, ORDER_IN_TURN, NONE};
    return table->choices;
}

static void read_choice(Reader *reader, int type, Choice *choice) {
    MxByteReader *in = &reader->file.in;
    if (type == TABLE_OF_WAVES || type == TABLE_OF_EQUAL_WAVES) {
        read_wave(reader, choice);
    } else if (type == TABLE_OF_SOUNDS || type == TABLE_INTERACTIVE) {
        choice->index = find_sound(reader, mx_byte_reader_u32(in));
    } else {
        mx_byte_reader_fail(in, "variation table type %d is not known", type);
    }
    if (type == TABLE_INTERACTIVE) {
        choice->min = mxi_xact_read_number(&reader->file);
        choice->max = mxi_xact_read_number(&reader->file);
        mx_byte_reader_u32(in); // whether it lingers in a transition
    } else if (type != TABLE_OF_EQUAL_WAVES) {
        int from = mx_byte_reader_u8(in);
        choice->weight = mx_byte_reader_u8(in) - from;
    }
}

static TableHeader read_table(Reader *reader, Table *table, bool is_of_waves) {
    MxByteReader *in = &reader->file.in;
    int count = mx_byte_reader_u16(in), flags = mx_byte_reader_u16(in);
    mx_byte_reader_u16(in); // the last choice, which XACT keeps here as it plays
    TableHeader header = {is_of_waves ? TABLE_OF_WAVES : flags >> 3 & 7, mx_byte_reader_u16(in),
                          flags & TABLE_NEW_ON_LOOP};
    *table = (Table){mxi_xact_items(&reader->file, count, CHOICE_SIZE, sizeof(Choice)), count, flags & 7, NONE};
    for (int i = 0; table->choices && i < count; i++) read_choice(reader, header.type, &table->choices[i]);
    return header;
}

static void read_variations(Binary *file, Range *ranges) {
    static const struct {
        int is_on, adds, is_new_on_loop;
    } bits[PARAMETER_COUNT] = {
        [PARAMETER_VOLUME] = {0x2000, 0x01, 0x200},
        [PARAMETER_PITCH] = {0x1000, 0x04, 0x100},
        [PARAMETER_FREQUENCY] = {0xC000, 0x10, 0xC00},
        [PARAMETER_Q] = {0xC000, 0x40, 0xC00},
    };
    ranges[PARAMETER_PITCH].min = mx_byte_reader_i16(&file->in);
    ranges[PARAMETER_PITCH].max = mx_byte_reader_i16(&file->in);
    ranges[PARAMETER_VOLUME].min = mxi_xact_read_volume(file);
    ranges[PARAMETER_VOLUME].max = mxi_xact_read_volume(file);
    for (int i = PARAMETER_FREQUENCY; i <= PARAMETER_Q; i++) {
        ranges[i].min = mxi_xact_read_number(file);
        ranges[i].max = mxi_xact_read_number(file);
    }
    int flags = mx_byte_reader_u16(&file->in);
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        ranges[i].is_on = flags & bits[i].is_on;
        ranges[i].adds = flags & bits[i].adds;
        ranges[i].is_new_on_loop = flags & bits[i].is_new_on_loop;
    }
}

static void read_play(Reader *reader, int type, PlayEvent *play) {
    MxByteReader *in = &reader->file.in;
    bool has_table = type == TYPE_PLAY_TABLE || type == TYPE_PLAY_TABLE_VARIED;
    int flags = mx_byte_reader_u8(in);
    play->plays_release = flags & PLAY_RELEASE;
    play->has_angle = flags & PLAY_ANGLE;
    if (!has_table && only_choice(reader, &play->waves)) read_wave(reader, play->waves.choices);
    play->loop_count = mx_byte_reader_u8(in);
    play->angle = (float)mx_byte_reader_u16(in) / 100;
    play->arc = (float)mx_byte_reader_u16(in) / 100;
    if (type == TYPE_PLAY_VARIED || type == TYPE_PLAY_TABLE_VARIED) read_variations(&reader->file, play->variations);
    if (has_table) play->is_new_on_loop = read_table(reader, &play->waves, true).is_new_on_loop;
}

// False for a ramp, which does not repeat.
static bool read_set(Reader *reader, Parameter parameter, SetEvent *set) {
    Binary *file = &reader->file;
    set->parameter = parameter;
    if (mx_byte_reader_u8(&file->in) & SET_RAMP) {
        set->value.min = set->value.max = mxi_xact_read_number(file);
        set->slope = mxi_xact_read_number(file);
        reader->has_curved_ramp |= mxi_xact_read_number(file) != 0;
        set->duration = mx_byte_reader_u16(&file->in);
        return false;
    }
    int flags = mx_byte_reader_u8(&file->in);
    set->value.adds = flags & EQUATION_ADDS;
    set->value.min = mxi_xact_read_number(file);
    set->value.max = flags & EQUATION_RANDOM ? mxi_xact_read_number(file) : set->value.min;
    mx_byte_reader_bytes(&file->in, flags & EQUATION_RANDOM ? 5 : 9); // operands that the tool never sets
    return true;
}

static void read_event(Reader *reader, Event *event) {
    MxByteReader *in = &reader->file.in;
    uint32_t header = mx_byte_reader_u32(in);
    int type = (int)(header & 0x1F);
    event->time = (float)(header >> 5 & 0xFFFF);
    event->random_delay = mx_byte_reader_u16(in);
    mx_byte_reader_u8(in); // always 255
    bool repeats = type >= TYPE_REPEATING_PITCH, is_pitch = type == TYPE_PITCH || type == TYPE_REPEATING_PITCH;
    if (type == TYPE_STOP) {
        int flags = mx_byte_reader_u8(in);
        event->kind = EVENT_STOP;
        event->stop = (StopEvent){flags & STOP_IMMEDIATE, flags & STOP_CUE};
    } else if (type == TYPE_PLAY || type == TYPE_PLAY_TABLE || type == TYPE_PLAY_VARIED ||
               type == TYPE_PLAY_TABLE_VARIED) {
        event->kind = EVENT_PLAY;
        read_play(reader, type, &event->play);
    } else if (is_pitch || type == TYPE_VOLUME || type == TYPE_REPEATING_VOLUME) {
        event->kind = EVENT_SET;
        repeats &= read_set(reader, is_pitch ? PARAMETER_PITCH : PARAMETER_VOLUME, &event->set);
    } else if (type == TYPE_MARKER || type == TYPE_REPEATING_MARKER) {
        mx_byte_reader_u32(in);
    } else {
        mx_byte_reader_fail(in, "event type %d is not known", type);
    }
    event->repeats = repeats ? mx_byte_reader_u16(in) : 0;
    event->interval = repeats ? mx_byte_reader_u16(in) : 0;
}

static void read_track(Reader *reader, Track *track) {
    Binary *file = &reader->file;
    track->volume = mxi_xact_read_volume(file);
    uint32_t events_offset = mx_byte_reader_u32(&file->in);
    if (file->version >= FIRST_VERSION_WITH_FILTERS) {
        int filter = mx_byte_reader_u16(&file->in);
        track->has_filter = filter & 1;
        track->filter = filter >> 1 & 3;
        track->q = (float)(filter >> 3) / 100;
        track->frequency = mx_byte_reader_u16(&file->in);
    }
    size_t next_track = file->in.position;
    mx_byte_reader_seek(&file->in, events_offset);
    track->event_count = mx_byte_reader_u8(&file->in);
    track->events = mxi_xact_items(file, track->event_count, EVENT_SIZE, sizeof(Event));
    for (int i = 0; track->events && i < track->event_count; i++) read_event(reader, &track->events[i]);
    mx_byte_reader_seek(&file->in, next_track);
}

// Gives the sound one track that plays at once. NULL on failure.
static PlayEvent *only_event(Reader *reader, Sound *sound) {
    Event *event = mxi_xact_items(&reader->file, 1, 0, sizeof(Event));
    sound->tracks = mxi_xact_items(&reader->file, 1, 0, sizeof(Track));
    if (!event || !sound->tracks) return NULL;
    sound->track_count = 1;
    *sound->tracks = (Track){.events = event, .event_count = 1};
    event->kind = EVENT_PLAY;
    return &event->play;
}

static void read_curve_list(Binary *file, CurveList *list) {
    list->count = mx_byte_reader_u8(&file->in);
    list->items = mxi_xact_items(file, list->count, sizeof(uint32_t), sizeof(uint32_t));
    for (int i = 0; list->items && i < list->count; i++) list->items[i] = mx_byte_reader_u32(&file->in);
}

// Reads the 16-bit length of a record that began at `start`, and gives its end.
static size_t read_end(MxByteReader *in, size_t start) {
    size_t end = start + mx_byte_reader_u16(in);
    if (end < in->position) mx_byte_reader_fail(in, "a sound's record is too short");
    return end;
}

static void read_sound(Reader *reader, Sound *sound) {
    Binary *file = &reader->file;
    MxByteReader *in = &file->in;
    size_t start = in->position;
    int flags = mx_byte_reader_u8(in);
    sound->category = mx_byte_reader_u16(in);
    sound->volume = mxi_xact_read_volume(file);
    sound->pitch = mx_byte_reader_i16(in);
    sound->priority = mx_byte_reader_u8(in);
    sound->has_reverb = flags & SOUND_REVERB;
    size_t end = read_end(in, start);
    if (flags & SOUND_COMPLEX) {
        sound->track_count = mx_byte_reader_u8(in);
        sound->tracks = mxi_xact_items(file, sound->track_count, TRACK_SIZE, sizeof(Track));
    } else {
        PlayEvent *play = only_event(reader, sound);
        if (play && only_choice(reader, &play->waves)) read_wave(reader, play->waves.choices);
    }
    if (!sound->tracks) return;
    if (flags & SOUND_ANY_CURVES) {
        size_t curves_end = read_end(in, in->position);
        if (flags & SOUND_CURVES) read_curve_list(file, &sound->curves);
        for (int i = 0; flags & SOUND_TRACK_CURVES && i < sound->track_count; i++)
            read_curve_list(file, &sound->tracks[i].curves);
        mx_byte_reader_seek(in, curves_end);
    }
    if (sound->has_reverb) {
        mx_byte_reader_u16(in); // the length of a list of presets, of which a project has only one
        mx_byte_reader_bytes(in, sizeof(uint32_t) * mx_byte_reader_u8(in));
    }
    for (int i = 0; flags & SOUND_COMPLEX && i < sound->track_count; i++) read_track(reader, &sound->tracks[i]);
    mx_byte_reader_seek(in, end);
}

// A table of waves becomes a sound of its own.
static void read_cue_table(Reader *reader, CueData *cue) {
    TableHeader header = read_table(reader, &cue->sounds, false);
    if (header.type == TABLE_INTERACTIVE) cue->variable = header.variable;
    if (header.type != TABLE_OF_WAVES && header.type != TABLE_OF_EQUAL_WAVES) return;
    Sound *sound = &reader->bank->sounds[reader->bank->sound_count];
    sound->category = DEFAULT_CATEGORY;
    PlayEvent *play = only_event(reader, sound);
    if (play) play->waves = cue->sounds;
    if (only_choice(reader, &cue->sounds)) cue->sounds.choices->index = reader->bank->sound_count++;
}

static void read_cue(Reader *reader, CueData *cue, bool is_complex) {
    MxByteReader *in = &reader->file.in;
    int flags = mx_byte_reader_u8(in);
    uint32_t offset = mx_byte_reader_u32(in), transitions = is_complex ? mx_byte_reader_u32(in) : 0;
    cue->variable = NONE;
    cue->limit = is_complex ? mxi_xact_read_limit(&reader->file) : (Limit){.count = UNLIMITED};
    if (!is_complex || flags & CUE_ONE_SOUND) {
        if (only_choice(reader, &cue->sounds)) cue->sounds.choices->index = find_sound(reader, offset);
        return;
    }
    reader->has_transitions |= transitions != 0 && transitions != UINT32_MAX;
    size_t next_cue = in->position;
    if (mx_byte_reader_seek(in, offset)) read_cue_table(reader, cue);
    mx_byte_reader_seek(in, next_cue);
}

static void read_parts(Reader *reader, const uint32_t *parts, int simple_count) {
    Binary *file = &reader->file;
    MxByteReader *in = &file->in;
    SoundBankData *bank = reader->bank;
    MxXactNames *names = &bank->wave_banks;
    bank->cues = mxi_xact_items(file, bank->cue_count, CUE_SIZE, sizeof(CueData));
    reader->sound_offsets = mxi_xact_items(file, bank->sound_count, SOUND_SIZE, sizeof(uint32_t));
    bank->sounds = mxi_xact_items(file, bank->sound_count + bank->cue_count - simple_count, 0, sizeof(Sound));
    names->items = mxi_xact_items(file, names->count, 0, sizeof(char *));
    if (!bank->cues || !reader->sound_offsets || !bank->sounds || !names->items) return;
    if (names->count) mx_byte_reader_seek(in, parts[WAVE_BANK_NAMES]);
    for (int i = 0; i < names->count; i++) names->items[i] = mxi_xact_read_bank_name(file);
    if (bank->sound_count) mx_byte_reader_seek(in, parts[SOUNDS]);
    for (int i = 0; !in->failed && i < bank->sound_count; i++) {
        reader->sound_offsets[i] = (uint32_t)in->position;
        read_sound(reader, &bank->sounds[i]);
    }
    for (int i = 0; !in->failed && i < bank->cue_count; i++) {
        if (i == 0 || i == simple_count) mx_byte_reader_seek(in, parts[i < simple_count ? SIMPLE_CUES : COMPLEX_CUES]);
        read_cue(reader, &bank->cues[i], i >= simple_count);
    }
    for (int i = 0; i < bank->cue_count; i++)
        bank->cues[i].name = mxi_xact_read_listed_name(file, parts[CUE_NAME_INDEX], i);
}

bool mxi_xact_decode_sound_bank(MxBytes bytes, const char *name, MxArena *arena, SoundBankData *bank) {
    Reader reader = {.file = mxi_xact_open(bytes, name, arena, MX_XACT_FILE_KIND_SOUND_BANK), .bank = bank};
    MxByteReader *in = &reader.file.in;
    mx_byte_reader_seek(in, COUNTS_OFFSET);
    int simple_count = mx_byte_reader_u16(in);
    bank->cue_count = simple_count + mx_byte_reader_u16(in);
    mx_byte_reader_u32(in); // nothing, and the size of the hash table
    bank->wave_banks.count = mx_byte_reader_u8(in);
    bank->sound_count = bank->authored_sound_count = mx_byte_reader_u16(in);
    mx_byte_reader_u32(in); // the size of the cues' names
    uint32_t parts[PART_COUNT];
    for (int i = 0; i < PART_COUNT; i++) parts[i] = mx_byte_reader_u32(in);
    bank->name = mxi_xact_read_bank_name(&reader.file);
    read_parts(&reader, parts, simple_count);
    if (in->failed) return false;
    if (reader.has_curved_ramp) mx_log(MX_LOG_LEVEL_WARNING, "%s: curved ramps are played as straight ones", name);
    if (reader.has_transitions) mx_log(MX_LOG_LEVEL_WARNING, "%s: interactive cues change with no transition", name);
    return true;
}
