// Drawing that the kit's files share.
#ifndef MANX_KITS_UI_DRAWING_H
#define MANX_KITS_UI_DRAWING_H

#include <manx/ui/theme.h>

void mxi_ui_fill(MxSpriteBatch *batch, MxRect bounds, MxColor color);

#endif
