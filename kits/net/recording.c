// A match's text file: a heading, then a line for each change of input, drop and checksum, led by its Update.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "history.h"
#include "wire.h"

enum {
    FORMAT_VERSION = 1,
    MAX_FILE_SIZE = 256 << 20,
    MAX_LINE = 160
};

typedef enum LineKind {
    LINE_INPUT,
    LINE_DROP,
    LINE_CHECKSUM // of the state after its Update
} LineKind;

typedef struct Line {
    int update, player;
    LineKind kind;
    MxNetInput input;
    uint64_t checksum;
} Line;

struct MxMatchRecording {
    MxMatchInfo info;
    int update_count;
    Line *lines;
    int line_count, line_capacity;
};

typedef struct Parser {
    MxLineReader reader;
    MxText rest; // of the line
    MxMatchRecording *recording;
    bool has_length;
} Parser;

static MxText next_word(Parser *parser) {
    MxText word = {"", 0};
    mx_text_next_word(&parser->rest, &word);
    return word;
}

static int64_t read_number(Parser *parser, const char *what, int64_t least, int64_t most) {
    int64_t value = 0;
    if (mx_text_parse_int64(next_word(parser), &value) && value >= least && value <= most) return value;
    mx_line_reader_fail(&parser->reader, "%s must be a whole number from %.0f to %.0f", what, (double)least,
                        (double)most);
    return 0;
}

static uint64_t read_bits(Parser *parser, const char *what) {
    uint64_t value = 0;
    if (!mx_text_parse_uint64(next_word(parser), &value))
        mx_line_reader_fail(&parser->reader, "%s must be a whole number of 64 bits", what);
    return value;
}

static void read_name(Parser *parser, char name[MX_NET_NAME_SIZE]) {
    MxText text = mx_text_trim(parser->rest);
    if (mxi_net_is_name(text))
        snprintf(name, MX_NET_NAME_SIZE, "%.*s", MX_TEXT_ARGS(text));
    else
        mx_line_reader_fail(&parser->reader, "a name is plain text of at most %d bytes", MX_NET_NAME_SIZE - 1);
    parser->rest.size = 0;
}

static void read_heading(Parser *parser) {
    MxMatchInfo *info = &parser->recording->info;
    MxText key = next_word(parser);
    if (mx_text_equals_ignore_case(key, "game")) {
        read_name(parser, info->game);
    } else if (mx_text_equals_ignore_case(key, "content")) {
        read_name(parser, info->content_version);
    } else if (mx_text_equals_ignore_case(key, "seed")) {
        info->seed = read_bits(parser, "the seed");
    } else if (mx_text_equals_ignore_case(key, "properties")) {
        for (int i = 0; i < MX_NET_PROPERTY_COUNT; i++)
            info->properties[i] = (int32_t)read_number(parser, "a property", INT32_MIN, INT32_MAX);
    } else if (mx_text_equals_ignore_case(key, "player") && info->player_count < MX_MATCH_MAX_PLAYERS) {
        read_name(parser, info->gamertags[info->player_count++]);
    } else if (mx_text_equals_ignore_case(key, "updates") && info->player_count) {
        parser->recording->update_count = (int)read_number(parser, "the count of Updates", 0, MX_MATCH_MAX_UPDATES);
        parser->has_length = true;
    } else {
        mx_line_reader_fail(&parser->reader, "expected game, content, seed, properties, 1 to %d players, then updates",
                            MX_MATCH_MAX_PLAYERS);
    }
}

static MxNetInput read_input(Parser *parser) {
    MxNetInput input = {.buttons = (uint32_t)read_number(parser, "the buttons", 0, UINT32_MAX)};
    for (int i = 0; i < MX_NET_INPUT_AXES; i++)
        input.axes[i] = (int16_t)read_number(parser, "an axis", INT16_MIN, INT16_MAX);
    for (int i = 0; i < MX_NET_INPUT_MOTIONS; i++)
        input.motions[i] = (int16_t)read_number(parser, "a motion", INT16_MIN, INT16_MAX);
    return input;
}

static void read_line(Parser *parser) {
    MxMatchRecording *recording = parser->recording;
    int earliest = recording->line_count ? recording->lines[recording->line_count - 1].update : 0;
    Line line = {.update = (int)read_number(parser, "the Update", earliest, recording->update_count - 1)};
    MxText kind = next_word(parser);
    bool is_input = mx_text_equals_ignore_case(kind, "input");
    if (is_input || mx_text_equals_ignore_case(kind, "drop")) {
        line.kind = is_input ? LINE_INPUT : LINE_DROP;
        line.player = (int)read_number(parser, "the player", 0, recording->info.player_count - 1);
        if (is_input) line.input = read_input(parser);
    } else if (mx_text_equals_ignore_case(kind, "checksum")) {
        line.kind = LINE_CHECKSUM;
        line.checksum = read_bits(parser, "a checksum");
    } else {
        mx_line_reader_fail(&parser->reader, "expected input, drop or checksum");
    }
    if (MX_ARRAY_RESERVE(recording->lines, recording->line_capacity, recording->line_count + 1))
        recording->lines[recording->line_count++] = line;
    else
        mx_line_reader_fail(&parser->reader, "%s", mx_error());
}

static void parse(Parser *parser) {
    MxLineReader *reader = &parser->reader;
    if (!mx_line_reader_next(reader, &parser->rest) || !mx_text_equals_ignore_case(next_word(parser), "manx-match"))
        mx_line_reader_fail(reader, "not a match: those begin with \"manx-match\"");
    else if (read_number(parser, "the version", 1, INT32_MAX) > FORMAT_VERSION)
        mx_line_reader_fail(reader, "a later Manx made this match; this one reads version %d", FORMAT_VERSION);
    while (mx_line_reader_next(reader, &parser->rest)) {
        (parser->has_length ? read_line : read_heading)(parser);
        if (next_word(parser).size) mx_line_reader_fail(reader, "there is too much on the line");
    }
    if (!parser->has_length) mx_line_reader_fail(reader, "the match ends before its \"updates\" line");
}

MxMatchRecording *mx_match_recording_decode(MxBytes bytes, const char *name) {
    Parser parser = {.recording = MX_NOT_NULL(name) ? mx_alloc(1, sizeof *parser.recording) : NULL};
    if (!parser.recording) return NULL;
    parser.reader = mx_line_reader_open(bytes, name, MAX_FILE_SIZE, MX_LINE_COMMENTS_WHOLE_LINE);
    parse(&parser);
    if (mx_line_reader_close(&parser.reader)) return parser.recording;
    mx_match_recording_destroy(parser.recording);
    return NULL;
}

MxMatchRecording *mx_match_recording_load(const char *path) {
    MxBytes bytes;
    if (!MX_NOT_NULL(path) || !mx_file_read(path, MAX_FILE_SIZE, &bytes)) return NULL;
    MxMatchRecording *recording = mx_match_recording_decode(bytes, path);
    mx_bytes_free(&bytes);
    return recording;
}

void mx_match_recording_destroy(MxMatchRecording *recording) {
    if (recording) mx_free(recording->lines);
    mx_free(recording);
}

const MxMatchInfo *mx_match_recording_info(const MxMatchRecording *recording) {
    return MX_NOT_NULL(recording) ? &recording->info : NULL;
}

int mx_match_recording_update_count(const MxMatchRecording *recording) {
    return MX_NOT_NULL(recording) ? recording->update_count : 0;
}

bool mxi_playback_feed(MxiPlayback *playback, MxiMatchHistory *history, int update) {
    const MxMatchRecording *recording = playback->recording;
    MxNetInput inputs[MX_MATCH_MAX_PLAYERS];
    for (int player = 0; player < MX_MATCH_MAX_PLAYERS; player++)
        inputs[player] = mxi_track_input(&history->tracks[player], update);
    for (; playback->next_line < recording->line_count; playback->next_line++) {
        const Line *line = &recording->lines[playback->next_line];
        MxiTrack *track = &history->tracks[line->player];
        if (line->update > update) break;
        if (line->kind == LINE_INPUT) inputs[line->player] = line->input;
        if (line->kind == LINE_DROP) track->end = mx_min_int(track->end, update);
    }
    for (int player = 0; player < MX_MATCH_MAX_PLAYERS && player < history->info.player_count; player++)
        if (!mxi_track_append(&history->tracks[player], inputs[player])) return false;
    return true;
}

bool mxi_playback_differs(const MxiPlayback *playback, int update_count, uint64_t checksum) {
    const Line *lines = playback->recording->lines;
    for (int i = playback->next_line - 1; i >= 0 && lines[i].update == update_count - 1; i--)
        if (lines[i].kind == LINE_CHECKSUM) return lines[i].checksum != checksum;
    return false;
}

typedef struct Output {
    char *text;
    int length, capacity;
    bool failed;
} Output;

MX_PRINTF(2, 3) static void print(Output *output, const char *format, ...) {
    output->failed = output->failed || !MX_ARRAY_RESERVE(output->text, output->capacity, output->length + MAX_LINE);
    if (output->failed) return;
    va_list arguments;
    va_start(arguments, format);
    output->length += vsnprintf(output->text + output->length, MAX_LINE, format, arguments);
    va_end(arguments);
}

static void print_heading(Output *output, const MxMatchInfo *info, int update_count) {
    print(output, "manx-match %d\ngame %s\ncontent %s\n", FORMAT_VERSION, info->game, info->content_version);
    print(output, "seed %llu\nproperties", (unsigned long long)info->seed);
    for (int i = 0; i < MX_NET_PROPERTY_COUNT; i++) print(output, " %d", (int)info->properties[i]);
    for (int player = 0; player < info->player_count; player++) print(output, "\nplayer %s", info->gamertags[player]);
    print(output, "\nupdates %d\n", update_count);
}

static void print_update(Output *output, const MxiMatchHistory *history, int update) {
    for (int player = 0; player < history->info.player_count; player++) {
        const MxiTrack *track = &history->tracks[player];
        MxNetInput input = mxi_track_input(track, update);
        if (update == track->end)
            print(output, "%d drop %d\n", update, player);
        else if (!mxi_net_inputs_equal(input, mxi_track_input(track, update - 1)))
            print(output, "%d input %d %lu %d %d %d %d %d %d\n", update, player, (unsigned long)input.buttons,
                  input.axes[0], input.axes[1], input.axes[2], input.axes[3], input.motions[0], input.motions[1]);
    }
    int index = update / MXI_CHECKSUM_INTERVAL;
    if ((update + 1) % MXI_CHECKSUM_INTERVAL == 0 && index < history->checksum_count)
        print(output, "%d checksum %llu\n", update, (unsigned long long)history->checksums[index]);
}

bool mxi_match_history_save(const MxiMatchHistory *history, int update_count, const char *path) {
    Output output = {0};
    print_heading(&output, &history->info, update_count);
    for (int update = 0; update < update_count && output.length <= MAX_FILE_SIZE; update++)
        print_update(&output, history, update);
    if (output.length > MAX_FILE_SIZE)
        output.failed = !mx_error_set_at(path, 0, "the match takes more than %d MB", MAX_FILE_SIZE >> 20);
    bool saved = !output.failed && mx_file_write(path, mx_bytes(output.text, (size_t)output.length));
    mx_free(output.text);
    return saved;
}
