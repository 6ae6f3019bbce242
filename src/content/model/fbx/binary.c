// A binary FBX file. A record is the offset of its end, its values, and then its children and an empty record.
#include "content/model/fbx/fbx.h"

#include <string.h>

static const char SIGNATURE[] = "Kaydara FBX Binary  ";

enum {
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500, // whose offsets have 64 bits
    MOST_EXPANSION = 1032,     // of deflate
};

typedef struct Parser {
    MxiRecordWriter writer;
    MxByteReader bytes;
    bool is_wide;
} Parser;

bool mxi_fbx_is_binary(MxBytes file) {
    return file.size >= sizeof SIGNATURE && memcmp(file.data, SIGNATURE, sizeof SIGNATURE) == 0;
}

// An array's type is its elements' in lower case. 0 for a type that is no number.
static size_t size_of_type(char type) {
    switch (type) {
    case 'B':
    case 'C':
    case 'Z': return 1;
    case 'Y': return 2;
    case 'F':
    case 'I': return 4;
    case 'D':
    case 'L': return 8;
    default: return 0;
    }
}

static void read_number(MxiRecordWriter *writer, MxByteReader *bytes, char type) {
    switch (type) {
    case 'F': mxi_records_add_number(writer, mx_byte_reader_f32(bytes)); break;
    case 'D': mxi_records_add_number(writer, mx_byte_reader_f64(bytes)); break;
    case 'Y': mxi_records_add_integer(writer, mx_byte_reader_i16(bytes)); break;
    case 'I': mxi_records_add_integer(writer, mx_byte_reader_i32(bytes)); break;
    case 'L': mxi_records_add_integer(writer, (int64_t)mx_byte_reader_u64(bytes)); break;
    default: mxi_records_add_integer(writer, mx_byte_reader_u8(bytes)); break;
    }
}

static void read_array(Parser *parser, char type) {
    MxiSource *source = parser->writer.source;
    size_t place = parser->bytes.position;
    uint32_t count = mx_byte_reader_u32(&parser->bytes), is_packed = mx_byte_reader_u32(&parser->bytes);
    MxBytes data = mx_byte_reader_bytes(&parser->bytes, mx_byte_reader_u32(&parser->bytes));
    uint64_t size = (uint64_t)count * size_of_type(type);
    if (size > (uint64_t)data.size * (is_packed ? MOST_EXPANSION : 1)) {
        mx_byte_reader_fail(&parser->bytes, "an array declares %u elements, and is too short for them", count);
    }
    if (parser->bytes.failed || count == 0) return;
    if (is_packed) {
        uint8_t *expanded = mxi_source_scratch(source, count, size_of_type(type));
        if (!expanded || !mxi_records_inflate(source, place, data, false, expanded, (size_t)size, 0)) return;
        data = mx_bytes(expanded, (size_t)size);
    }
    MxByteReader elements = mx_byte_reader(data, source->path);
    for (uint32_t i = 0; i < count && !source->failed; i++) read_number(&parser->writer, &elements, type);
}

static MxText read_text(MxByteReader *bytes, size_t size) {
    MxBytes text = mx_byte_reader_bytes(bytes, size);
    return text.size > 0 ? (MxText){(const char *)text.data, text.size} : mx_text("");
}

static void read_value(Parser *parser) {
    char type = (char)mx_byte_reader_u8(&parser->bytes);
    char element_type = (char)(type >= 'a' && type <= 'z' ? type - 'a' + 'A' : 0);
    if (type == 'S' || type == 'R') {
        mxi_records_add_string(&parser->writer, read_text(&parser->bytes, mx_byte_reader_u32(&parser->bytes)));
    } else if (size_of_type(type) > 0) {
        read_number(&parser->writer, &parser->bytes, type);
    } else if (size_of_type(element_type) > 0) {
        read_array(parser, element_type);
    } else {
        mx_byte_reader_fail(&parser->bytes, "a value is of the unknown type %d", (uint8_t)type);
    }
}

static uint64_t read_offset(Parser *parser) {
    return parser->is_wide ? mx_byte_reader_u64(&parser->bytes) : mx_byte_reader_u32(&parser->bytes);
}

static bool is_going(Parser *parser) {
    parser->writer.source->failed |= parser->bytes.failed;
    parser->bytes.failed |= parser->writer.source->failed;
    return !parser->bytes.failed;
}

// Reads records as far as the offset `limit`, or the empty one that ends them.
static void read_records(Parser *parser, size_t limit) {
    while (is_going(parser) && parser->bytes.position < limit) {
        size_t start = parser->bytes.position;
        uint64_t end = read_offset(parser), count = read_offset(parser);
        read_offset(parser); // the size of the values
        MxText type = read_text(&parser->bytes, mx_byte_reader_u8(&parser->bytes));
        if (end == 0 || !is_going(parser)) return;
        mxi_records_open(&parser->writer, type, mx_text(""), start);
        for (uint64_t i = 0; i < count && is_going(parser); i++) read_value(parser);
        if (end < parser->bytes.position || end > limit) {
            mxi_source_fail(parser->writer.source, start, "a record ends outside the file or the record that holds it");
        }
        read_records(parser, (size_t)end);
        if (is_going(parser) && parser->bytes.position > end) {
            mxi_source_fail(parser->writer.source, start, "a record is longer than it declares");
        }
        if (is_going(parser)) mx_byte_reader_seek(&parser->bytes, (size_t)end);
        mxi_records_close(&parser->writer, start);
    }
}

const MxiSourceRecord *mxi_fbx_parse_binary(MxiSource *source, MxBytes file) {
    Parser parser = {.bytes = mx_byte_reader(file, source->path)};
    if (!mxi_records_begin(&parser.writer, source)) return NULL;
    if (file.size >= VERSION_OFFSET && file.data[VERSION_OFFSET - 1] != 0) {
        mxi_source_fail(source, 0, "big-endian FBX files cannot be read");
    }
    if (is_going(&parser)) mx_byte_reader_seek(&parser.bytes, VERSION_OFFSET);
    parser.is_wide = mx_byte_reader_u32(&parser.bytes) >= FIRST_WIDE_VERSION;
    read_records(&parser, file.size);
    is_going(&parser);
    return mxi_records_end(&parser.writer, parser.bytes.position);
}

// An ASCII file's header begins with a comment and then says it again, but the comment is often edited away.
int mx_model_fbx_version(MxBytes file) {
    enum {
        HEADER_SIZE = 4096
    };
    static const char LABEL[] = "FBXVersion:";
    if (mxi_fbx_is_binary(file)) {
        MxByteReader bytes = mx_byte_reader(file, NULL);
        if (file.size < VERSION_OFFSET + sizeof(int32_t) || !mx_byte_reader_seek(&bytes, VERSION_OFFSET)) return 0;
        return mx_byte_reader_i32(&bytes);
    }
    MxText rest = {(const char *)file.data, file.size < HEADER_SIZE ? file.size : HEADER_SIZE}, word;
    int version = 0;
    while (mx_text_next_word(&rest, &word) && !mx_text_equals(word, LABEL)) continue;
    if (mx_text_next_word(&rest, &word)) mx_text_parse_int(word, &version);
    return version;
}
