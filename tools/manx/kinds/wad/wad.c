#include <manx/core.h>
#include <manx/retro.h>

#include "kind.h"

#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MAX_IGNORED = 1024,
};

static bool recognise(const ToolInput *input) {
    const uint8_t *data = input->bytes.data;
    return tool_has_extension(input, ".wad") || tool_has_extension(input, ".pk3") ||
           tool_has_extension(input, ".ipk3") ||
           (input->bytes.size >= 4 && (memcmp(data, "IWAD", 4) == 0 || memcmp(data, "PWAD", 4) == 0));
}

static bool describe_map(const MxWad *wad, const MxWadMap *map, MxJsonWriter *json) {
    static const char *const formats[] = {
        [MX_WAD_MAP_FORMAT_DOOM] = "doom", [MX_WAD_MAP_FORMAT_HEXEN] = "hexen", [MX_WAD_MAP_FORMAT_UDMF] = "udmf"};
    MxWadMapCounts counts;
    if (!mx_wad_count_map(wad, map, &counts)) return false;
    mx_json_begin_object(json, NULL);
    mx_json_write_string(json, "name", map->name);
    mx_json_write_int(json, "vertices", counts.vertices);
    mx_json_write_int(json, "lines", counts.lines);
    mx_json_write_int(json, "sides", counts.sides);
    mx_json_write_int(json, "sectors", counts.sectors);
    mx_json_write_int(json, "things", counts.things);
    if (map->format != MX_WAD_MAP_FORMAT_DOOM) mx_json_write_string(json, "format", formats[map->format]);
    mx_json_end(json);
    return true;
}

static bool list_ignored(const MxWad *wad, const MxWadMap *map, MxJsonWriter *json) {
    static const char *const kinds[] = {"line_type", "sector_type", "thing_type", "field"};
    static MxRetroIgnored list[MAX_IGNORED];
    int count = mx_wad_list_ignored(wad, map, list, MAX_IGNORED);
    for (int i = 0; i < count && i < MAX_IGNORED; i++) {
        mx_json_begin_object(json, NULL);
        mx_json_write_string(json, "map", map->name);
        int number;
        if (list[i].kind != MX_RETRO_IGNORED_KIND_FIELD && mx_text_parse_int(mx_text(list[i].name), &number))
            mx_json_write_int(json, kinds[list[i].kind], number);
        else
            mx_json_write_string(json, kinds[list[i].kind], list[i].name);
        mx_json_write_int(json, "count", list[i].count);
        mx_json_end(json);
    }
    return count >= 0;
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    MxWad *wad = mx_wad_create();
    bool is_read = wad && mx_wad_add_bytes(wad, input->bytes, input->path);
    if (is_read) {
        mx_json_write_string(json, "kind", "wad");
        mx_json_write_int(json, "lumps", mx_wad_lump_count(wad));
        mx_json_begin_array(json, "maps");
        for (int i = 0; i < mx_wad_map_count(wad) && is_read; i++)
            is_read = describe_map(wad, mx_wad_map(wad, i), json);
        mx_json_end(json);
        mx_json_begin_array(json, "ignored");
        for (int i = 0; i < mx_wad_map_count(wad) && is_read; i++)
            is_read = list_ignored(wad, mx_wad_map(wad, i), json);
        mx_json_end(json);
    }
    mx_wad_destroy(wad);
    return is_read;
}

static bool draw_start(MxRetroWorld *world, MxRetroRenderer *renderer, float turn, MxDevice *device) {
    MxRetroScene scene = mx_retro_world_scene(world);
    MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
    camera.angle += mx_to_radians(turn);
    MxRetroScreen *screen = mx_retro_screen_create(device);
    bool is_drawn = screen && mx_retro_screen_draw(screen, mx_retro_renderer_draw(renderer, &scene, &camera), NULL);
    mx_retro_screen_destroy(screen);
    return is_drawn;
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    MxRetroRendererDesc desc = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    float turn = 0;
    if (!tool_option_size(input, "--size", &desc.width, &desc.height) ||
        !tool_option_number(input, "--turn", -360, 360, &turn))
        return false;
    const char *paths[] = {tool_option(input, "--iwad"), input->path};
    MxWad *wad = paths[0] ? mx_wad_load(paths, 2) : mx_wad_load(&input->path, 1);
    MxRetroLevel *level = wad ? mx_retro_level_load(wad, tool_option(input, "--map")) : NULL;
    MxRetroArt *art = level ? mx_retro_art_load(wad) : NULL;
    MxRetroWorld *world = art ? mx_retro_world_create(&(MxRetroWorldDesc){.level = level, .art = art}) : NULL;
    MxRetroRenderer *renderer = world ? mx_retro_renderer_create(&desc) : NULL;
    bool is_drawn = renderer && tool_canvas_begin(canvas, desc.width, desc.height) &&
                    draw_start(world, renderer, turn, tool_canvas_device(canvas));
    mx_retro_renderer_destroy(renderer);
    mx_retro_world_destroy(world);
    mx_retro_art_destroy(art);
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
    return is_drawn;
}

static const ToolOption options[] = {
    {"--map", "NAME", "the level to draw, from its player start (default: the first)"},
    {"--iwad", "FILE", "the WAD with a PWAD's art (default: Freedoom, if it is installed)"},
    {"--turn", "DEGREES", "to the left of the way that the player faces"},
    {"--size", "WxH", "of the picture (default: 1280x720)"},
    {0},
};

const ToolKind tool_kind_wad = {.formats = "Doom levels: WAD, PK3",
                                .recognise = recognise,
                                .inspect = inspect,
                                .render = render,
                                .options = options};
