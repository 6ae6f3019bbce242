// Every parser written in this project, behind one signature, for the fuzzer and for tests/bad_files.
#ifndef MANX_FUZZ_PARSERS_H
#define MANX_FUZZ_PARSERS_H

#include <manx/core.h>
#include <manx/retro/art.h>
#include <manx/rpg/data.h>

// Parses the bytes, uses the result as a game would, and releases it. False, with mx_error() set, if they are refused.
typedef bool ParseFunction(MxBytes bytes);

typedef struct Parser {
    const char *name; // also that of its folder in inputs/
    ParseFunction *parse;
} Parser;

// Ends with a NULL name.
extern const Parser PARSERS[];

// What some parsers need besides their input. Making it costs more than most parses, so it is made once.
typedef struct Fixtures {
    MxRetroArt *art;
    MxRpgData *rpg_data;
} Fixtures;

extern Fixtures fixtures;

bool fixtures_create(void);
void fixtures_destroy(void);

ParseFunction parse_xnb, parse_lzx, parse_dds, parse_image, parse_spritefont, parse_kerning, parse_effect;
ParseFunction parse_xact, parse_video;
ParseFunction parse_net, parse_match;
ParseFunction parse_mgcb, parse_contentproj, parse_data, parse_bmfont, parse_bordered_font;
ParseFunction parse_json, parse_strings_csv, parse_strings_po;
ParseFunction parse_sound;
ParseFunction parse_particles, parse_hdr, parse_sprite_sheet;
ParseFunction parse_tiled, parse_wad, parse_udmf, parse_fps_level, parse_dialogue, parse_rpg_data;
ParseFunction parse_gltf, parse_vox, parse_x, parse_fbx;
ParseFunction parse_built_effect, parse_hlsl;
ParseFunction parse_tiled_world, parse_zip, parse_save, parse_script, parse_bindings;

#endif
