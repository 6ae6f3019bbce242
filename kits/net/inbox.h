// The packets that wait for a game to read them. Each sender has a share of its own, so none can crowd another out.
#ifndef MANX_KITS_NET_INBOX_H
#define MANX_KITS_NET_INBOX_H

#include <manx/net/session.h>

typedef struct MxiInbox {
    uint8_t *bytes;
    int start, end, capacity;
    int held[MX_NET_MAX_GAMERS]; // bytes
} MxiInbox;

bool mxi_inbox_put(MxiInbox *inbox, int sender, MxBytes packet);
bool mxi_inbox_take(MxiInbox *inbox, MxPacketReader *reader, int *sender);

#endif
