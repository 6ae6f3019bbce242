// A kind of file that the tool can inspect and render. Each is a folder in kinds/ whose CMakeLists.txt calls
// manx_tool_add_kind(NAME ...), and which defines `const ToolKind tool_kind_NAME`.
#ifndef MANX_TOOL_KIND_H
#define MANX_TOOL_KIND_H

#include <manx/content/content_manager.h>
#include <manx/content/xnb.h>
#include <manx/core/json_writer.h>

enum {
    TOOL_MAX_OPTIONS = 16
};

typedef struct ToolOption {
    const char *name;     // "--map"
    const char *argument; // "NAME", or NULL for a switch
    const char *help;
} ToolOption;

// The file and the options from the command line.
typedef struct ToolInput {
    const char *path; // as it was typed
    MxBytes bytes;
    int option_count;
    struct {
        const char *name, *value;
    } options[TOOL_MAX_OPTIONS];

    // Load the file with tool_load. It has a device only for `render` and `check`.
    MxContentManager *content;
} ToolInput;

// What `render` draws on.
typedef struct ToolCanvas ToolCanvas;

// Each function returns false with mx_error() set, beginning with the file's path.
typedef struct ToolKind {
    const char *formats; // for --help: "Tiled maps: TMX, JSON"

    // Whether the file is of this kind, by its first bytes or its extension. A damaged one should still be claimed.
    bool (*recognise)(const ToolInput *input);

    // Writes "kind" and the other keys.
    bool (*inspect)(const ToolInput *input, MxJsonWriter *json);

    // Loads the file, calls tool_canvas_begin and draws. NULL if there is nothing to see.
    bool (*render)(const ToolInput *input, ToolCanvas *canvas);

    const ToolOption *options; // ending with a zeroed one; may be NULL

    bool is_fallback; // its test is a loose one, so the other kinds are asked first

    // For `manx check`, whose manager has a graphics and an audio device. Both may be NULL.
    bool (*check)(const ToolInput *input);    // loads the file as a game would; without it, `inspect` does
    bool (*is_asset)(const ToolInput *input); // false for a file that `recognise` claims on too little evidence
} ToolKind;

// The option's value ("" for a switch), or NULL if it was not given.
const char *tool_option(const ToolInput *input, const char *name);

// Sets `value` if the option was given. Fails, as wrong usage, if it is not a number from `min` to `max`.
bool tool_option_number(const ToolInput *input, const char *name, float min, float max, float *value);

// As tool_option_number, for WxH in pixels.
bool tool_option_size(const ToolInput *input, const char *name, int *width, int *height);

// Whether the file's name ends in this extension (".tmx"), in any letter case.
bool tool_has_extension(const ToolInput *input, const char *extension);

// Whether it ends in one of a list that ends with NULL, and in one of a type's extensions.
bool tool_has_extension_among(const ToolInput *input, const char *const *extensions);
bool tool_has_extension_of(const ToolInput *input, const MxAssetType *type);

// Whether a path is that of a .contentproj or an .mgcb file.
bool tool_is_project(const char *path);

// Loads the file through the content manager, which owns the asset.
MxAsset tool_load(const ToolInput *input, const MxAssetType *type, const void *options);

// Adds "xnb": the platform, version, profile and compression.
void tool_write_xnb_header(MxJsonWriter *json, const MxXnb *xnb);

// Whether .fx source mentions a technique. If not, it is taken to be only for including.
bool tool_is_whole_effect(MxBytes source);

// The device, which is there before tool_canvas_begin so that the picture's size can depend on what was loaded.
MxDevice *tool_canvas_device(ToolCanvas *canvas);

// Gives the back buffer this size and clears it to transparent; it has depth and stencil. What is in it when `render`
// returns is taken as premultiplied, and saved as a straight-alpha PNG.
bool tool_canvas_begin(ToolCanvas *canvas, int width, int height);

#endif
