// The text over the picture: the scenes, the controls, the score and the props' labels.
#ifndef MANX_GAMES_PHYSICS_HUD_H
#define MANX_GAMES_PHYSICS_HUD_H

#include <manx/graphics.h>

#include "stage.h"

// The pixels above `top` are left clear.
void hud_draw(MxSpriteBatch *sprites, const Stage *stage, const Scene *const *scenes, int scene_count, int top);

#endif
