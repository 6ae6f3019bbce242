// Who is who in a deathmatch, and who is winning.
#ifndef FPS_VIEW_SCORES_H
#define FPS_VIEW_SCORES_H

#include "hud.h"

// A list in the corner while the viewer is fighting, which keeps out of `taken`. Otherwise, and for NOBODY, the whole
// board.
void scores_draw(const Hud *hud, MxSpriteBatch *batch, const World *world, int viewer, MxRect taken);

#endif
