// The clipboard's text. A headless or scripted run has a clipboard of its own, and never touches the user's. A
// recording holds the text that the game read, and none that it did not.
#ifndef MANX_INPUT_CLIPBOARD_H
#define MANX_INPUT_CLIPBOARD_H

#include <manx/input/input.h>

MX_BEGIN_DECLS

// The most text, in bytes. More than this on the system's clipboard reads as none, with a warning.
#define MX_CLIPBOARD_MAX_SIZE (1 << 20)

// The text, as UTF-8 with '\n' between lines; "" if there is none. It lasts until the next Update, or until it is set.
// The system is asked once in an Update, and not before the first. A browser tells a page only what the user pastes
// into it, so there it is the text that was last pasted or set: read it on Ctrl+V.
MX_API const char *mx_clipboard_text(MxInput *input);

// Replaces the text. False if it is too long or is not UTF-8. If the system refuses it, as a browser may unless a key
// or button has just been pressed, the game is not told, since a replay could not do the same.
MX_API bool mx_clipboard_set_text(MxInput *input, const char *text);

MX_END_DECLS

#endif
