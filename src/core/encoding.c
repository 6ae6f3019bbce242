#include "core/encoding.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

// The browser has these tables already, and iconv would add its own to every download.
// clang-format off
EM_JS(int, mxi_browser_convert, (const uint8_t *data, size_t size, const char *name, char *utf8, size_t room), {
    try {
        const label = new TextDecoder().decode(HEAPU8.slice(name, HEAPU8.indexOf(0, name)));
        const text = new TextDecoder(label, {fatal: true, ignoreBOM: true}).decode(HEAPU8.slice(data, data + size));
        const bytes = new TextEncoder().encode(text).subarray(0, room);
        HEAPU8.set(bytes, utf8);
        return bytes.length;
    } catch (error) {
        return -1;
    }
})
// clang-format on

ptrdiff_t mxi_convert_to_utf8(MxBytes bytes, const char *encoding, char *utf8) {
    return mxi_browser_convert(bytes.data, bytes.size, encoding, utf8, bytes.size * MXI_MAX_UTF8_BYTES_PER_BYTE);
}

#elif defined(_WIN32)

#include <manx/core/text.h>

#include <stdlib.h>
#include <string.h>
#include <windows.h>

// Windows has no iconv, and knows encodings by number. 0 if the name is not one of these.
static UINT code_page_of(const char *encoding) {
    static const struct {
        const char *prefix;
        int base;
    } FAMILIES[] = {{"WINDOWS-", 0}, {"CP", 0}, {"ISO-8859-", 28590}};
    MxText name = mx_text(encoding);
    for (int i = 0, number; i < MX_COUNT_OF(FAMILIES); i++) {
        size_t size = strlen(FAMILIES[i].prefix);
        if (name.size > size && mx_text_equals_ignore_case((MxText){encoding, size}, FAMILIES[i].prefix) &&
            mx_text_parse_int(mx_text(encoding + size), &number) && number > 0) {
            return (UINT)FAMILIES[i].base + (UINT)number;
        }
    }
    return mx_text_equals_ignore_case(name, "KOI8-R") ? 20866 : 0;
}

// The number of UTF-16 units, or 0 on failure.
static int widen(MxBytes bytes, const char *encoding, wchar_t *wide) {
    bool is_big = strcmp(encoding, "UTF-16BE") == 0;
    if (!is_big && strcmp(encoding, "UTF-16LE") != 0) {
        UINT page = code_page_of(encoding);
        int size = (int)bytes.size;
        return page ? MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)bytes.data, size, wide, size) : 0;
    }
    for (size_t i = 0; i + 1 < bytes.size; i += 2)
        wide[i / 2] = (wchar_t)(bytes.data[i + is_big] | bytes.data[i + !is_big] << 8);
    return bytes.size % 2 == 0 ? (int)(bytes.size / 2) : 0;
}

ptrdiff_t mxi_convert_to_utf8(MxBytes bytes, const char *encoding, char *utf8) {
    if (bytes.size == 0) return 0;
    wchar_t *wide = bytes.size <= INT_MAX / MXI_MAX_UTF8_BYTES_PER_BYTE ? calloc(bytes.size, sizeof *wide) : NULL;
    if (!wide) return -1;
    int count = widen(bytes, encoding, wide), room = (int)bytes.size * MXI_MAX_UTF8_BYTES_PER_BYTE;
    int size = count > 0 ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, utf8, room, NULL, NULL) : 0;
    free(wide);
    return size > 0 ? size : -1;
}

#else

#include <iconv.h>

ptrdiff_t mxi_convert_to_utf8(MxBytes bytes, const char *encoding, char *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return -1;
    char *from = (char *)bytes.data, *to = utf8;
    size_t room = bytes.size * MXI_MAX_UTF8_BYTES_PER_BYTE;
    // Libraries disagree on whether the input is const, and a void pointer suits both.
    bool ok = bytes.size == 0 || iconv(converter, (void *)&from, &bytes.size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    return ok ? to - utf8 : -1;
}

#endif
