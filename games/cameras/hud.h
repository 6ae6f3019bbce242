// The writing and marks over the garden: the cameras' keys, the controls, and what is picked.
#ifndef CAMERAS_HUD_H
#define CAMERAS_HUD_H

#include "tour.h"

// The pixels above `top` are left clear.
void hud_draw(MxSpriteBatch *batch, const Tour *tour, const MxCameraView *view, int top);

#endif
