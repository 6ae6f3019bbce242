// XACT: sounds that a designer has put together in Microsoft's audio tool. Link manx::xact.
#ifndef MANX_XACT_H
#define MANX_XACT_H

#include <manx/xact/audio_engine.h>
#include <manx/xact/banks.h>
#include <manx/xact/cue.h>
#include <manx/xact/xact_info.h>

#endif
