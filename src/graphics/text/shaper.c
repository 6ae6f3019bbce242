// What a text shaper needs of fonts.
#include <manx/core/error.h>

#include "graphics/text/font.h"

bool mx_sprite_font_set_shaper(MxSpriteFont font, const MxTextShaper *shaper) {
    MxiFont *found = mxi_font(font);
    if (!found) return false;
    if (shaper && !(shaper->measure && shaper->fit && shaper->draw && shaper->is_right_to_left)) {
        return mx_error_misuse("mx_sprite_font_set_shaper: one of the shaper's functions is NULL");
    }
    found->shaper = shaper;
    return true;
}

void *mx_sprite_font_shaper_data(MxSpriteFont font, const MxTextShaper *shaper) {
    const MxiFont *found = mxi_font(font);
    return found && MX_NOT_NULL(shaper) && found->shaper == shaper ? found->source.user : NULL;
}

bool mx_sprite_font_glyph_sprite(MxSpriteFont font, uint32_t character, MxGlyphSprite *sprite, float *advance) {
    MxiFont *found = mxi_font(font);
    if (!found || !MX_NOT_NULL(sprite) || !MX_NOT_NULL(advance)) return false;
    const MxiGlyph *glyph = mxi_font_glyph(found, character);
    if (!glyph) return false;
    const MxGlyph *metrics = &glyph->metrics;
    *sprite = (MxGlyphSprite){
        .texture = glyph->texture,
        .source = metrics->bounds,
        .area = {metrics->left_bearing + (float)metrics->cropping.x, (float)(metrics->cropping.y - found->ascent),
                 (float)metrics->bounds.width * found->texel_size, (float)metrics->bounds.height * found->texel_size},
    };
    *advance = metrics->left_bearing + metrics->width + metrics->right_bearing;
    return true;
}
