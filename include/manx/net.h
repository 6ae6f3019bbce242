// All of the net headers.
#ifndef MANX_NET_H
#define MANX_NET_H

#include <manx/net/finder.h>
#include <manx/net/input.h>
#include <manx/net/packet.h>
#include <manx/net/recording.h>
#include <manx/net/rollback.h>
#include <manx/net/session.h>
#include <manx/net/simulated_link.h>
#include <manx/net/transport.h>

#endif
