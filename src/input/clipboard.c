#include "input/clipboard.h"

#include <manx/core.h>

#include <string.h>

bool mxi_clipboard_check(MxText text) {
    if (text.size > MX_CLIPBOARD_MAX_SIZE)
        return mx_error_set("the clipboard's text is limited to %d bytes", MX_CLIPBOARD_MAX_SIZE);
    return mx_text_is_utf8(text) || mx_error_set("the clipboard's text is not UTF-8");
}

// Windows ends lines with CRLF.
static void drop_returns(char *text) {
    char *end = text;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n') *end++ = (char)(*text == '\r' ? '\n' : *text);
    *end = '\0';
}

// Takes `text`, and returns whether it differs from what was held.
static bool hold(MxiClipboard *clipboard, char *text) {
    drop_returns(text);
    bool differs = strcmp(text, clipboard->text ? clipboard->text : "") != 0;
    mx_free(clipboard->text);
    clipboard->text = text;
    clipboard->is_stale = false;
    return differs;
}

const char *mx_clipboard_text(MxInput *input) {
    if (!MX_NOT_NULL(input)) return NULL;
    MxiClipboard *clipboard = mxi_input_clipboard(input);
    char *text = clipboard->devices && clipboard->is_stale ? mxi_devices_clipboard_text() : NULL;
    clipboard->is_stale &= clipboard->is_resimulating;
    if (text && !mxi_clipboard_check(mx_text(text))) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s, so it is left out", mx_error());
        text[0] = '\0';
    }
    if (text && hold(clipboard, text) && clipboard->listener) clipboard->listener(text, clipboard->listener_user);
    return clipboard->text ? clipboard->text : "";
}

bool mx_clipboard_set_text(MxInput *input, const char *text) {
    if (!MX_NOT_NULL(input) || !MX_NOT_NULL(text) || !mxi_clipboard_check(mx_text(text))) return false;
    MxiClipboard *clipboard = mxi_input_clipboard(input);
    if (clipboard->is_resimulating) return true;
    char *copy = mx_string_copy(text);
    if (!copy) return false;
    hold(clipboard, copy);
    if (clipboard->devices) mxi_devices_set_clipboard_text(copy);
    return true;
}
