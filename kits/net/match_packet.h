// What machines send each other during a match. Each packet says how much the sender holds, and repeats all that the
// receiver has not said that it holds, so none needs to arrive.
#ifndef MANX_KITS_NET_MATCH_PACKET_H
#define MANX_KITS_NET_MATCH_PACKET_H

#include "history.h"

enum {
    MXI_PACKET_INPUTS = 56, // of each player
    MXI_PACKET_CHECKSUMS = 8
};

typedef struct MxiInputRun {
    int held, end; // the sender's count of this player's inputs, and the drop that it knows of
    int first, count;
    MxNetInput inputs[MXI_PACKET_INPUTS];
} MxiInputRun;

typedef struct MxiMatchPacket {
    int update_count;
    int advantage;         // the sender's Updates, less those that it last heard the receiver had
    int checksums_checked; // of the receiver's
    int first_checksum, checksum_count;
    uint64_t checksums[MXI_PACKET_CHECKSUMS];
    MxiInputRun runs[MX_MATCH_MAX_PLAYERS];
} MxiMatchPacket;

void mxi_match_packet_write(const MxiMatchPacket *packet, int player_count, MxPacketWriter *writer);

// Every count that it gives is from 0 to MX_MATCH_MAX_UPDATES, or for an `end` MXI_NEVER.
bool mxi_match_packet_read(MxiMatchPacket *packet, int player_count, MxByteReader *reader);

#endif
