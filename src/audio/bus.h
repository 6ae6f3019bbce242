// What a bus's handle stands for: settings that outlast the mixer, and the submix that carries them out.
#ifndef MANX_SRC_AUDIO_BUS_H
#define MANX_SRC_AUDIO_BUS_H

#include "audio/context.h"

// Makes the device's own three.
bool mxi_buses_create(MxAudioDevice *audio);
void mxi_buses_destroy(MxAudioDevice *audio);

// Gives each bus a submix of the device's mixer, and takes them back.
bool mxi_buses_attach(MxAudioDevice *audio);
void mxi_buses_detach(MxAudioDevice *audio);

// Removes a game's bus and gives its device, whose sounds must then be placed again. NULL, with a report of misuse by
// `call`, for a bad handle.
MxAudioDevice *mxi_bus_remove(MxAudioBus handle, const char *call);

// Reports misuse by `call` unless the handle is null or one of the device's buses.
bool mxi_bus_check(const MxAudioDevice *audio, MxAudioBus handle, const char *call);

// The handle itself, or the sound bus if that is null or has been destroyed.
MxAudioBus mxi_bus_or_default(const MxAudioDevice *audio, MxAudioBus handle);

// That bus's submix. The device must have a mixer.
Submix *mxi_bus_submix(const MxAudioDevice *audio, MxAudioBus handle);

#endif
