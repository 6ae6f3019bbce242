#include "match_packet.h"

#include "wire.h"

// An input is a byte with a bit for each field that differs from the input before it, then those fields.
enum {
    WORDS = MX_NET_INPUT_AXES + MX_NET_INPUT_MOTIONS,
    BUTTONS_CHANGED = 1 << WORDS,
    MOST_BESIDES_INPUTS = 96 + 8 * MXI_PACKET_CHECKSUMS
};

_Static_assert(MOST_BESIDES_INPUTS + (1 + sizeof(MxNetInput)) * MXI_PACKET_INPUTS * MX_MATCH_MAX_PLAYERS <=
                   MX_PACKET_MAX_SIZE,
               "the fullest packet must fit");

static int changed_words(const int16_t *words, const int16_t *before, int count) {
    int changed = 0;
    for (int i = 0; i < count; i++) changed |= (words[i] != before[i]) << i;
    return changed;
}

static void write_words(MxPacketWriter *writer, const int16_t *words, int count, int changed) {
    for (int i = 0; i < count; i++)
        if (changed >> i & 1) mx_packet_writer_u16(writer, (uint16_t)words[i]);
}

static void read_words(MxByteReader *reader, int16_t *words, int count, int changed) {
    for (int i = 0; i < count; i++)
        if (changed >> i & 1) words[i] = mx_byte_reader_i16(reader);
}

static void write_input(MxPacketWriter *writer, MxNetInput input, MxNetInput before) {
    int changed = (input.buttons != before.buttons ? BUTTONS_CHANGED : 0) |
                  changed_words(input.axes, before.axes, MX_NET_INPUT_AXES) |
                  changed_words(input.motions, before.motions, MX_NET_INPUT_MOTIONS) << MX_NET_INPUT_AXES;
    mx_packet_writer_u8(writer, (uint8_t)changed);
    if (changed & BUTTONS_CHANGED) mx_packet_writer_u32(writer, input.buttons);
    write_words(writer, input.axes, MX_NET_INPUT_AXES, changed);
    write_words(writer, input.motions, MX_NET_INPUT_MOTIONS, changed >> MX_NET_INPUT_AXES);
}

static MxNetInput read_input(MxByteReader *reader, MxNetInput input) {
    int changed = mx_byte_reader_u8(reader);
    if (changed & BUTTONS_CHANGED) input.buttons = mx_byte_reader_u32(reader);
    read_words(reader, input.axes, MX_NET_INPUT_AXES, changed);
    read_words(reader, input.motions, MX_NET_INPUT_MOTIONS, changed >> MX_NET_INPUT_AXES);
    return input;
}

void mxi_match_packet_write(const MxiMatchPacket *packet, int player_count, MxPacketWriter *writer) {
    mx_packet_writer_i32(writer, packet->update_count);
    mx_packet_writer_u16(writer, (uint16_t)mx_clamp_int(packet->advantage, INT16_MIN, INT16_MAX));
    mx_packet_writer_i32(writer, packet->checksums_checked);
    mx_packet_writer_i32(writer, packet->first_checksum);
    mx_packet_writer_u8(writer, (uint8_t)packet->checksum_count);
    for (int i = 0; i < packet->checksum_count; i++) mx_packet_writer_u64(writer, packet->checksums[i]);
    for (int player = 0; player < player_count; player++) {
        const MxiInputRun *run = &packet->runs[player];
        mx_packet_writer_i32(writer, run->held);
        mx_packet_writer_i32(writer, run->end);
        mx_packet_writer_i32(writer, run->first);
        mx_packet_writer_u8(writer, (uint8_t)run->count);
        for (int i = 0; i < run->count; i++)
            write_input(writer, run->inputs[i], i ? run->inputs[i - 1] : (MxNetInput){0});
    }
}

static int at_most(MxByteReader *reader, uint32_t count, uint32_t most) {
    if (count <= most) return (int)count;
    mx_byte_reader_fail(reader, "a count is out of range");
    return 0;
}

static int read_count(MxByteReader *reader) {
    return at_most(reader, mx_byte_reader_u32(reader), MX_MATCH_MAX_UPDATES);
}

bool mxi_match_packet_read(MxiMatchPacket *packet, int player_count, MxByteReader *reader) {
    packet->update_count = read_count(reader);
    packet->advantage = mx_byte_reader_i16(reader);
    packet->checksums_checked = read_count(reader);
    packet->first_checksum = read_count(reader);
    packet->checksum_count = at_most(reader, mx_byte_reader_u8(reader), MXI_PACKET_CHECKSUMS);
    for (int i = 0; i < packet->checksum_count; i++) packet->checksums[i] = mx_byte_reader_u64(reader);
    for (int player = 0; player < player_count; player++) {
        MxiInputRun *run = &packet->runs[player];
        run->held = read_count(reader);
        uint32_t end = mx_byte_reader_u32(reader);
        run->end = end == MXI_NEVER ? MXI_NEVER : at_most(reader, end, MX_MATCH_MAX_UPDATES);
        run->first = read_count(reader);
        run->count = at_most(reader, mx_byte_reader_u8(reader), MXI_PACKET_INPUTS);
        for (int i = 0; i < run->count; i++)
            run->inputs[i] = read_input(reader, i ? run->inputs[i - 1] : (MxNetInput){0});
    }
    return mxi_net_was_read(reader);
}
