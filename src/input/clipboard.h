// An input's own copy of the clipboard, which is all that a game ever reads.
#ifndef MANX_SRC_INPUT_CLIPBOARD_H
#define MANX_SRC_INPUT_CLIPBOARD_H

#include <manx/input/clipboard.h>

#include "platform/devices.h"

typedef struct MxiClipboard {
    char *text;    // NULL for none
    bool is_stale; // the system has not been asked in this Update
    bool is_resimulating;
    MxiDevices *devices;                            // NULL unless the user's own clipboard is in use
    void (*listener)(const char *text, void *user); // hears of each change that a read finds
    void *listener_user;
} MxiClipboard;

MxiClipboard *mxi_input_clipboard(MxInput *input);

// Whether a clipboard can hold the text. If not, sets mx_error().
bool mxi_clipboard_check(MxText text);

#endif
