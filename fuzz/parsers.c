#include "parsers.h"

const Parser PARSERS[] = {
    {"xnb", parse_xnb},
    {"lzx", parse_lzx},
    {"dds", parse_dds},
    {"image", parse_image},
    {"json", parse_json},
    {"strings-csv", parse_strings_csv},
    {"strings-po", parse_strings_po},
    {"zip", parse_zip},
    {"spritefont", parse_spritefont},
    {"bmfont", parse_bmfont},
    {"bordered-font", parse_bordered_font},
    {"mgcb", parse_mgcb},
    {"contentproj", parse_contentproj},
    {"data", parse_data},
    {"kerning", parse_kerning},
    {"effect", parse_effect},
    {"built-effect", parse_built_effect},
    {"hlsl", parse_hlsl},
    {"sound", parse_sound},
    {"xact", parse_xact},
#ifdef MANX_HAVE_VIDEO
    {"video", parse_video},
#endif
    {"gltf", parse_gltf},
    {"vox", parse_vox},
    {"x", parse_x},
    {"fbx", parse_fbx},
    {"tiled", parse_tiled},
    {"tiled-world", parse_tiled_world},
    {"wad", parse_wad},
    {"udmf", parse_udmf},
    {"fps-level", parse_fps_level},
    {"dialogue", parse_dialogue},
    {"rpg-data", parse_rpg_data},
    {"particles", parse_particles},
    {"hdr", parse_hdr},
    {"sprite-sheet", parse_sprite_sheet},
    {"save", parse_save},
    {"script", parse_script},
    {"bindings", parse_bindings},
    {"net", parse_net},
    {"match", parse_match},
    {NULL, NULL},
};

Fixtures fixtures;

bool fixtures_create(void) {
    static const char definitions[] = "[item gold]\nstack = 999\n"
                                      "[item potion]\nprice = 10\n"
                                      "[quest escape]\nstep.find = Find it.\nstep.leave = Leave.\n"
                                      "[shop stall]\noffer.potion = 8\n";
    fixtures.art = mx_retro_art_create(NULL);
    fixtures.rpg_data = mx_rpg_data_decode(&(MxRpgFile){"fixture", mx_bytes(definitions, sizeof definitions - 1)}, 1);
    return fixtures.art && fixtures.rpg_data;
}

void fixtures_destroy(void) {
    mx_retro_art_destroy(fixtures.art);
    mx_rpg_data_destroy(fixtures.rpg_data);
    fixtures = (Fixtures){0};
}
