#include "input/key_usage.h"

// Runs of consecutive usages whose keys are consecutive too.
static const struct {
    int usage;
    MxKey key;
    int count;
} RUNS[] = {
    // clang-format off
    {0x04, MX_KEY_A, 26}, {0x1E, MX_KEY_D1, 9}, {0x27, MX_KEY_D0, 1},
    {0x28, MX_KEY_ENTER, 1}, {0x29, MX_KEY_ESCAPE, 1}, {0x2A, MX_KEY_BACK, 2}, {0x2C, MX_KEY_SPACE, 1},
    {0x2D, MX_KEY_OEM_MINUS, 1}, {0x2E, MX_KEY_OEM_PLUS, 1}, {0x2F, MX_KEY_OEM_OPEN_BRACKETS, 1},
    {0x30, MX_KEY_OEM_CLOSE_BRACKETS, 1}, {0x31, MX_KEY_OEM_PIPE, 1}, {0x32, MX_KEY_OEM8, 1},
    {0x33, MX_KEY_OEM_SEMICOLON, 1}, {0x34, MX_KEY_OEM_QUOTES, 1}, {0x35, MX_KEY_OEM_TILDE, 1},
    {0x36, MX_KEY_OEM_COMMA, 1}, {0x37, MX_KEY_OEM_PERIOD, 2}, {0x39, MX_KEY_CAPS_LOCK, 1},
    {0x3A, MX_KEY_F1, 12}, {0x46, MX_KEY_PRINT_SCREEN, 1}, {0x47, MX_KEY_SCROLL, 1}, {0x48, MX_KEY_PAUSE, 1},
    {0x49, MX_KEY_INSERT, 1}, {0x4A, MX_KEY_HOME, 1}, {0x4B, MX_KEY_PAGE_UP, 1}, {0x4C, MX_KEY_DELETE, 1},
    {0x4D, MX_KEY_END, 1}, {0x4E, MX_KEY_PAGE_DOWN, 1},
    {0x4F, MX_KEY_RIGHT, 1}, {0x50, MX_KEY_LEFT, 1}, {0x51, MX_KEY_DOWN, 1}, {0x52, MX_KEY_UP, 1},
    {0x53, MX_KEY_NUM_LOCK, 1}, {0x54, MX_KEY_DIVIDE, 1}, {0x55, MX_KEY_MULTIPLY, 1}, {0x56, MX_KEY_SUBTRACT, 1},
    {0x57, MX_KEY_ADD, 1}, {0x58, MX_KEY_ENTER, 1}, {0x59, MX_KEY_NUM_PAD1, 9}, {0x62, MX_KEY_NUM_PAD0, 1},
    {0x63, MX_KEY_DECIMAL, 1}, {0x64, MX_KEY_OEM_BACKSLASH, 1}, {0x65, MX_KEY_APPS, 1}, {0x68, MX_KEY_F13, 12},
    {0x74, MX_KEY_EXECUTE, 1}, {0x75, MX_KEY_HELP, 1}, {0x77, MX_KEY_SELECT, 1},
    {0x7F, MX_KEY_VOLUME_MUTE, 1}, {0x80, MX_KEY_VOLUME_UP, 1}, {0x81, MX_KEY_VOLUME_DOWN, 1},
    {0x85, MX_KEY_SEPARATOR, 1}, {0x88, MX_KEY_OEM_COPY, 1}, {0x8A, MX_KEY_IME_CONVERT, 2},
    {0x90, MX_KEY_KANA, 1}, {0x91, MX_KEY_KANJI, 1}, {0x99, MX_KEY_ERASE_EOF, 1}, {0x9A, MX_KEY_ATTN, 1},
    {0x9C, MX_KEY_OEM_CLEAR, 1}, {0xA3, MX_KEY_CRSEL, 2},
    {0xE0, MX_KEY_LEFT_CONTROL, 1}, {0xE1, MX_KEY_LEFT_SHIFT, 1}, {0xE2, MX_KEY_LEFT_ALT, 1},
    {0xE3, MX_KEY_LEFT_WINDOWS, 1}, {0xE4, MX_KEY_RIGHT_CONTROL, 1}, {0xE5, MX_KEY_RIGHT_SHIFT, 1},
    {0xE6, MX_KEY_RIGHT_ALT, 1}, {0xE7, MX_KEY_RIGHT_WINDOWS, 1},
    {MXI_CONSUMER_PAGE + 0x32, MX_KEY_SLEEP, 1}, {MXI_CONSUMER_PAGE + 0xB5, MX_KEY_MEDIA_NEXT_TRACK, 3},
    {MXI_CONSUMER_PAGE + 0xCD, MX_KEY_MEDIA_PLAY_PAUSE, 1}, {MXI_CONSUMER_PAGE + 0x183, MX_KEY_SELECT_MEDIA, 1},
    {MXI_CONSUMER_PAGE + 0x221, MX_KEY_BROWSER_SEARCH, 1}, {MXI_CONSUMER_PAGE + 0x223, MX_KEY_BROWSER_HOME, 1},
    {MXI_CONSUMER_PAGE + 0x224, MX_KEY_BROWSER_BACK, 2}, {MXI_CONSUMER_PAGE + 0x226, MX_KEY_BROWSER_STOP, 1},
    {MXI_CONSUMER_PAGE + 0x227, MX_KEY_BROWSER_REFRESH, 1}, {MXI_CONSUMER_PAGE + 0x22A, MX_KEY_BROWSER_FAVORITES, 1},
    // clang-format on
};

MxKey mxi_key_from_usage(int usage) {
    for (int i = 0; i < MX_COUNT_OF(RUNS); i++)
        if (usage >= RUNS[i].usage && usage < RUNS[i].usage + RUNS[i].count)
            return (MxKey)((int)RUNS[i].key + usage - RUNS[i].usage);
    return MX_KEY_NONE;
}

static MxKey key_from_character(uint32_t character) {
    if (character >= 'a' && character <= 'z') return (MxKey)(MX_KEY_A + character - 'a');
    if (character >= '0' && character <= '9') return (MxKey)character;
    switch (character) {
    case '\b':
    case '\t':
    case '\r':
    case '\x1B':
    case ' ': return (MxKey)character;
    case '\x7F': return MX_KEY_DELETE;
    case ';': return MX_KEY_OEM_SEMICOLON;
    case '+':
    case '=': return MX_KEY_OEM_PLUS;
    case ',': return MX_KEY_OEM_COMMA;
    case '-': return MX_KEY_OEM_MINUS;
    case '.': return MX_KEY_OEM_PERIOD;
    case '/': return MX_KEY_OEM_QUESTION;
    case '`': return MX_KEY_OEM_TILDE;
    case '[': return MX_KEY_OEM_OPEN_BRACKETS;
    case '\\': return MX_KEY_OEM_PIPE;
    case ']': return MX_KEY_OEM_CLOSE_BRACKETS;
    case '\'': return MX_KEY_OEM_QUOTES;
    default: return MX_KEY_NONE;
    }
}

MxKey mxi_key_label(MxKey physical_key, MxiKeyMeaning meaning) {
    // As on Windows, the digits keep their names where a layout needs Shift to type them, and so do the keys of a
    // layout with other letters than Latin ones.
    if (physical_key >= MX_KEY_D0 && physical_key <= MX_KEY_D9) return physical_key;
    MxKey label = meaning.character ? key_from_character(meaning.character) : mxi_key_from_usage(meaning.usage);
    return label != MX_KEY_NONE ? label : physical_key;
}
