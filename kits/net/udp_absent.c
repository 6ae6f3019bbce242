// Stands for udp.c in a build without ENet.
#include <manx/core/error.h>
#include <manx/net/transport.h>

bool mx_net_has_udp(void) {
    return false;
}

MxNetTransport mx_net_udp_transport(void) {
#ifdef __EMSCRIPTEN__
    mx_error_set("there is no network play in a browser");
#else
    mx_error_set("there is no network play: Manx was built without ENet (libenet-dev)");
#endif
    return (MxNetTransport){0};
}
