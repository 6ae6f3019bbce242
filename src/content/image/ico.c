// Windows icons, which MonoGame builds as textures: a directory of pictures, each a PNG or a bitmap with a mask.
#include "content/image/image.h"

#include <string.h>

enum {
    HEADER_SIZE = 6,
    ENTRY_SIZE = 16,
    LARGEST_SIDE = 256, // which an entry gives as 0
};

typedef struct Entry {
    unsigned area, bits;
    uint32_t size, offset;
} Entry;

bool mxi_is_ico(MxBytes file) {
    return file.size >= HEADER_SIZE + ENTRY_SIZE && memcmp(file.data, "\0\0\1\0", 4) == 0 &&
           (file.data[4] | file.data[5]) != 0;
}

static Entry read_entry(MxByteReader *reader) {
    unsigned width = mx_byte_reader_u8(reader), height = mx_byte_reader_u8(reader);
    Entry entry = {.area = (width ? width : LARGEST_SIDE) * (height ? height : LARGEST_SIDE)};
    mx_byte_reader_bytes(reader, 4); // the palette's size, a reserved byte and the planes
    entry.bits = mx_byte_reader_u16(reader);
    entry.size = mx_byte_reader_u32(reader);
    entry.offset = mx_byte_reader_u32(reader);
    return entry;
}

// The largest picture, and of those the one with the most colours.
static Entry choose_entry(MxByteReader *reader) {
    mx_byte_reader_seek(reader, 4);
    Entry best = {0};
    for (unsigned count = mx_byte_reader_u16(reader); count > 0 && !reader->failed; count--) {
        Entry entry = read_entry(reader);
        if (entry.area > best.area || (entry.area == best.area && entry.bits > best.bits)) best = entry;
    }
    return best;
}

bool mxi_decode_ico(MxByteReader *reader, MxImage *image) {
    Entry entry = choose_entry(reader);
    mx_byte_reader_seek(reader, entry.offset);
    MxBytes picture = mx_byte_reader_bytes(reader, entry.size);
    if (reader->failed) return false;
    if (mx_image_file_type(picture) == MX_IMAGE_FILE_TYPE_PNG) {
        MxByteReader png = mx_byte_reader(picture, reader->name);
        return mxi_decode_png(&png, image);
    }
    mx_byte_reader_seek(reader, entry.offset);
    return mxi_decode_icon_bitmap(reader, image);
}
