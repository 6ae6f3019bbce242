// Content projects, a game's own types, and bitmap fonts.
#include <manx/content.h>
#include <manx/core.h>

#include <stdlib.h>

#include "level_type.h"
#include "parsers.h"

// Every name that the inputs use is a file in memory, and the root has no others.
static MxContentManager *open_content(const char *name, MxBytes bytes) {
    static const char INCLUDED[] = "/processor:TextureProcessor\n/build:included.png\n";
    // A grey TGA of 4x2 pixels.
    static const uint8_t PAGE[] = {0, 0, 3, 0, 0,  0,   0, 0,   0,   0, 0,  0, 4,
                                   0, 2, 0, 8, 32, 255, 0, 128, 255, 0, 64, 0, 9};
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = "/no-such-folder"});
    if (content && mx_content_add_file(content, name, bytes) &&
        mx_content_add_file(content, "more.mgcb", mx_bytes(INCLUDED, sizeof INCLUDED - 1)) &&
        mx_content_add_file(content, "page.tga", mx_bytes(PAGE, sizeof PAGE))) {
        return content;
    }
    mx_content_destroy(content);
    return NULL;
}

static bool use_project(const char *name, MxBytes bytes) {
    MxContentManager *content = open_content(name, bytes);
    const MxContentProject *project = content ? mx_content_use_project(content, name) : NULL;
    bool parsed = project != NULL;
    for (int i = 0; project && i < project->item_count; i++) mx_content_find_item(content, project->items[i].name);
    mx_content_destroy(content);
    return parsed;
}

bool parse_mgcb(MxBytes bytes) {
    return use_project("input.mgcb", bytes);
}

bool parse_contentproj(MxBytes bytes) {
    return use_project("input.contentproj", bytes);
}

bool parse_data(MxBytes bytes) {
    Level *level = mx_data_decode(bytes, "input", &LEVEL);
    bool parsed = level != NULL;
    mx_data_destroy(level);
    return parsed;
}

static bool load_font(const char *name, MxBytes bytes) {
    MxContentManager *content = open_content(name, bytes);
    const MxSpriteFontData *font =
        content ? mx_content_load(content, &MX_ASSET_SPRITE_FONT_DATA, name, NULL).pointer : NULL;
    bool parsed = font != NULL;
    for (int i = 0; font && i < font->glyph_count; i++) {
        MxRect at = font->bounds[i];
        if (at.x < 0 || at.y < 0 || at.x + at.width > font->atlas->width || at.y + at.height > font->atlas->height)
            abort();
    }
    mx_content_destroy(content);
    return parsed;
}

bool parse_bmfont(MxBytes bytes) {
    return load_font("input.fnt", bytes);
}

bool parse_bordered_font(MxBytes bytes) {
    return load_font("input.tga", bytes);
}
