// A network inside one process, with a clock of its own. The same seed and calls give the same run.
#ifndef MANX_NET_SIMULATED_LINK_H
#define MANX_NET_SIMULATED_LINK_H

#include <manx/net/transport.h>

MX_BEGIN_DECLS

typedef struct MxSimulatedLinkDesc {
    uint64_t seed;
    float latency;     // seconds, one way
    float jitter;      // up to this many seconds more or less
    float loss;        // from 0 to 1. A reliable message that is lost comes a round trip later
    float reordering;  // the share that is held back, by up to 100 ms
    float duplication; // the share that comes twice
} MxSimulatedLinkDesc;

typedef struct MxSimulatedLink MxSimulatedLink;

// A NULL `desc` is a perfect link. NULL on failure.
MX_API MxSimulatedLink *mx_simulated_link_create(const MxSimulatedLinkDesc *desc);

// Destroy what uses its transports first. NULL is allowed.
MX_API void mx_simulated_link_destroy(MxSimulatedLink *link);

// A new machine on the link; they are numbered from 0. A host is reached by its port, whatever the address. Zeroed on
// failure.
MX_API MxNetTransport mx_simulated_link_transport(MxSimulatedLink *link);

// Moves the clock on. Nothing else does.
MX_API void mx_simulated_link_advance(MxSimulatedLink *link, double seconds);

// Pulls a machine's cable for good: nothing more reaches it or leaves it.
MX_API void mx_simulated_link_cut(MxSimulatedLink *link, int machine);

MX_END_DECLS

#endif
