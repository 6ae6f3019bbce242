#include "wire.h"

#include <string.h>

bool mxi_net_is_name(MxText text) {
    if (text.size >= MX_NET_NAME_SIZE || !mx_text_is_utf8(text)) return false;
    for (uint32_t character; mx_text_next_codepoint(&text, &character);)
        if (character < ' ' || (character >= 0x7F && character < 0xA0)) return false;
    return true;
}

static void store(char *string, MxText text) {
    if (text.size) memcpy(string, text.data, text.size);
    string[text.size] = '\0';
}

bool mxi_net_copy_name(char name[MX_NET_NAME_SIZE], const char *text, const char *what) {
    if (!mxi_net_is_name(mx_text(text)))
        return mx_error_set("the %s must be a line of UTF-8, of at most %d bytes", what, MX_NET_NAME_SIZE - 1);
    store(name, mx_text(text));
    return true;
}

void mxi_net_write_name(MxPacketWriter *writer, const char *name) {
    mx_packet_writer_u8(writer, (uint8_t)strlen(name));
    mx_packet_writer_bytes(writer, mx_bytes(name, strlen(name)));
}

void mxi_net_read_name(MxByteReader *reader, char name[MX_NET_NAME_SIZE]) {
    MxBytes bytes = mx_byte_reader_bytes(reader, mx_byte_reader_u8(reader));
    MxText text = {(const char *)bytes.data, bytes.size};
    *name = '\0';
    if (!text.size) return;
    if (mxi_net_is_name(text))
        store(name, text);
    else
        mx_byte_reader_fail(reader, "a name is too long, or is not a line of text");
}

void mxi_net_write_properties(MxPacketWriter *writer, const int32_t *properties) {
    for (int i = 0; i < MX_NET_PROPERTY_COUNT; i++) mx_packet_writer_i32(writer, properties[i]);
}

void mxi_net_read_properties(MxByteReader *reader, int32_t *properties) {
    for (int i = 0; i < MX_NET_PROPERTY_COUNT; i++) properties[i] = mx_byte_reader_i32(reader);
}

bool mxi_net_was_read(const MxByteReader *reader) {
    return !reader->failed && reader->position == reader->bytes.size;
}

bool mxi_net_take_transport(const MxNetworkSessionDesc *desc, MxNetTransport *transport) {
    *transport = desc->transport ? *desc->transport : mx_net_udp_transport();
    if (transport->destroy) return true;
    return desc->transport ? mx_error_set("the transport could not be made: %s", mx_error()) : false;
}

bool mxi_net_parse_address(const MxNetworkSessionDesc *desc, MxiNetAddress *address) {
    MxText name, port;
    address->port = desc->port ? desc->port : MX_NET_DEFAULT_PORT;
    bool has_port = mx_text_split(mx_text_trim(mx_text(desc->address)), ':', &name, &port);
    if (has_port && (!name.size || !mx_text_parse_int(port, &address->port) || address->port < 1))
        return mx_error_set("\"%s\" is not an address: write HOST or HOST:PORT", desc->address);
    if (address->port < -1 || address->port > UINT16_MAX)
        return mx_error_set("%d is not a port: they go from 1 to %d", address->port, UINT16_MAX);
    if (name.size >= sizeof address->name) return mx_error_set("the address is too long");
    if (address->port == -1) address->port = 0;
    store(address->name, name);
    return true;
}
