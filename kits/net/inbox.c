#include "inbox.h"

#include <manx/core.h>

#include <string.h>

enum {
    SHARE = 128 * 1024
};

typedef struct Header {
    uint16_t sender, size;
} Header;

bool mxi_inbox_put(MxiInbox *inbox, int sender, MxBytes packet) {
    Header header = {(uint16_t)sender, (uint16_t)packet.size};
    int size = (int)sizeof header + header.size;
    if (inbox->held[sender] + size > SHARE) return mx_error_set("too many packets from gamer %d are unread", sender);
    if (inbox->start > inbox->end / 2) {
        memmove(inbox->bytes, inbox->bytes + inbox->start, (size_t)(inbox->end - inbox->start));
        inbox->end -= inbox->start;
        inbox->start = 0;
    }
    if (!MX_ARRAY_RESERVE(inbox->bytes, inbox->capacity, inbox->end + size)) return false;
    memcpy(inbox->bytes + inbox->end, &header, sizeof header);
    if (packet.size) memcpy(inbox->bytes + inbox->end + sizeof header, packet.data, packet.size);
    inbox->end += size;
    inbox->held[sender] += size;
    return true;
}

bool mxi_inbox_take(MxiInbox *inbox, MxPacketReader *reader, int *sender) {
    if (inbox->start == inbox->end) return false;
    Header header;
    memcpy(&header, inbox->bytes + inbox->start, sizeof header);
    memcpy(reader->data, inbox->bytes + inbox->start + sizeof header, header.size);
    reader->length = header.size;
    reader->position = 0;
    reader->failed = false;
    if (sender) *sender = header.sender;
    inbox->start += (int)sizeof header + header.size;
    inbox->held[header.sender] -= (int)sizeof header + header.size;
    return true;
}
