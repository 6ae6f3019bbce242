// The text kit: fonts that stay sharp at any scale, with colour emoji, and with shaping and right-to-left text.
#ifndef MANX_TEXT_H
#define MANX_TEXT_H

#include <manx/text/scalable_font.h>

#endif
