// A game's types with every kind of field, for the fuzzer and for tests/content/test_data.c.
#ifndef MANX_FUZZ_LEVEL_TYPE_H
#define MANX_FUZZ_LEVEL_TYPE_H

#include <manx/content/data_type.h>
#include <manx/math.h>

typedef struct Thing {
    const char *name;
} Thing;

typedef struct Chest {
    Thing thing;
    int gold;
} Chest;

typedef struct Room {
    int number;
    const struct Room *next;
} Room;

typedef struct Range {
    int16_t least, most;
} Range;

typedef struct Level {
    Thing thing;
    uint8_t weather;
    double time_limit;
    MxColor tint;
    MX_DATA_LIST_OF(MxVec2) path;
    MX_DATA_LIST_OF(char *) tags;
    Range enemies;
    MX_DATA_DICTIONARY_OF(char *, int) scores;
    const int *par, *record;
    const Thing *boss;
    MX_DATA_LIST_OF(MxDataObject) things;
    const Room *start, *end;
    const char *sky;
    float gravity;
    MxCurveDesc fade;
    MxBoundingSphere area;
    uint32_t mark;
    int64_t made;
} Level;

static const MxDataType THING = {MX_DATA_KIND_CLASS, "Game.Thing", sizeof(Thing),
                                 .fields =
                                     (const MxDataField[]){MX_DATA_FIELD(Thing, name, "Name", &MX_DATA_STRING), {0}}};

static const MxDataType CHEST = {MX_DATA_KIND_CLASS, "Chest", sizeof(Chest), .base = &THING,
                                 .fields =
                                     (const MxDataField[]){MX_DATA_FIELD(Chest, gold, "Gold", &MX_DATA_INT32), {0}}};

static const MxDataType ROOM;
static const MxDataField ROOM_FIELDS[] = {
    MX_DATA_FIELD(Room, number, "Number", &MX_DATA_INT32),
    MX_DATA_FIELD(Room, next, "Next", MX_DATA_SHARED(&ROOM)),
    {0},
};
static const MxDataType ROOM = {MX_DATA_KIND_CLASS, "Game.Room", sizeof(Room), .fields = ROOM_FIELDS};

static const MxDataField RANGE_FIELDS[] = {
    MX_DATA_FIELD(Range, least, "Least", &MX_DATA_INT16),
    MX_DATA_FIELD(Range, most, "Most", &MX_DATA_INT16),
    {0},
};
static const MxDataType RANGE = {MX_DATA_KIND_STRUCT, "Game.Range", sizeof(Range), .fields = RANGE_FIELDS};

static const MxDataType WEATHER = {MX_DATA_KIND_ENUM, "Game.Level.Weather", sizeof(uint8_t),
                                   .constants = (const MxDataConstant[]){{"Rain", 1}, {"Fog", 2}, {"Wind", 4}, {0}}};

static const MxDataField LEVEL_FIELDS[] = {
    MX_DATA_FIELD(Level, weather, "Weather", &WEATHER),
    MX_DATA_FIELD(Level, time_limit, "TimeLimit", &MX_DATA_TIME_SPAN),
    MX_DATA_FIELD(Level, tint, "Tint", &MX_DATA_COLOR),
    MX_DATA_FIELD(Level, path, "Path", MX_DATA_LIST(&MX_DATA_VEC2)),
    MX_DATA_FIELD(Level, tags, "Tags", MX_DATA_LIST(&MX_DATA_STRING), .item_name = "Tag"),
    MX_DATA_FIELD(Level, enemies, "Enemies", &RANGE, .flags = MX_DATA_FLATTEN),
    MX_DATA_FIELD(Level, scores, "Scores", MX_DATA_DICTIONARY(&MX_DATA_STRING, &MX_DATA_INT32)),
    MX_DATA_FIELD(Level, par, "Par", MX_DATA_POINTER(&MX_DATA_INT32)),
    MX_DATA_FIELD(Level, record, "Record", MX_DATA_POINTER(&MX_DATA_INT32)),
    MX_DATA_FIELD(Level, boss, "Boss", MX_DATA_POINTER(&THING)),
    MX_DATA_FIELD(Level, things, "Things",
                  MX_DATA_LIST(MX_DATA_OBJECT(&THING, &CHEST, &MX_DATA_SINGLE, MX_DATA_LIST(&MX_DATA_INT32)))),
    MX_DATA_FIELD(Level, start, "Start", MX_DATA_SHARED(&ROOM)),
    MX_DATA_FIELD(Level, end, "End", MX_DATA_SHARED(&ROOM)),
    MX_DATA_FIELD(Level, sky, "Sky", &MX_DATA_EXTERNAL_REFERENCE),
    MX_DATA_FIELD(Level, gravity, "Gravity", &MX_DATA_SINGLE, .flags = MX_DATA_OPTIONAL),
    MX_DATA_FIELD(Level, fade, "Fade", &MX_DATA_CURVE),
    MX_DATA_FIELD(Level, area, "Area", &MX_DATA_BOUNDING_SPHERE),
    MX_DATA_FIELD(Level, mark, "Mark", &MX_DATA_CHAR),
    MX_DATA_FIELD(Level, made, "Made", &MX_DATA_DATE_TIME),
    {0},
};

static const MxDataType LEVEL = {
    MX_DATA_KIND_CLASS,          "Pipeline.LevelContent", sizeof(Level),
    .fields = LEVEL_FIELDS,      .base = &THING,          .defaults = &(const Level){.gravity = 9.5f},
    .runtime_name = "Game.Level"};

#endif
