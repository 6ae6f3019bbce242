// How a sound is heard, and the pan laws that turn that into a level for each speaker.
#ifndef MANX_SRC_AUDIO_PLACEMENT_H
#define MANX_SRC_AUDIO_PLACEMENT_H

#include "audio/mixer/track.h"
#include "audio/spatial.h"

typedef struct Placement {
    float volume, pitch, pan, speed;
    bool is_3d; // `spatial` applies in place of `pan`
    Spatial spatial;
    bool has_own_law; // `law` applies in place of the device's
    MxAudioPanLaw law;
    MxAudioBus bus; // the sound bus if it is null or has been destroyed
} Placement;

// The frames of a sound that pass for each one at its own pitch.
float mxi_placement_speed(const Placement *placement);

Gains mxi_placement_gains(const Placement *placement, MxAudioChannels channels, MxAudioPanLaw law, int speakers);

#endif
