// Draws a line of dialogue as far as it has been revealed.
#ifndef MANX_RPG_DIALOGUE_TEXT_H
#define MANX_RPG_DIALOGUE_TEXT_H

#include <manx/graphics/draw_string.h>
#include <manx/rpg/dialogue.h>

MX_BEGIN_DECLS

// Draws into a batch that has begun. The whole text is wrapped to the box first, so no word jumps down a row as it
// appears; text too long for the box scrolls up a row at a time. A NULL line draws nothing.
MX_API void mx_dialogue_line_draw(const MxDialogueLine *line, MxSpriteBatch *batch, MxSpriteFont font, MxRect box,
                                  MxColor color, float scale);

MX_END_DECLS

#endif
