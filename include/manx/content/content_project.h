// XNA's .contentproj and MonoGame's .mgcb files, which give each asset its name and its processor's settings.
#ifndef MANX_CONTENT_CONTENT_PROJECT_H
#define MANX_CONTENT_CONTENT_PROJECT_H

#include <manx/content/effect_asset.h>
#include <manx/content/model_asset.h>
#include <manx/content/texture_asset.h>
#include <manx/content/typeface.h>

MX_BEGIN_DECLS

#define MX_CONTENT_PROJECT_MAX_ITEMS 100000

// What a project makes of a file.
typedef enum MxContentItemKind {
    MX_CONTENT_ITEM_KIND_OTHER, // a font description, sound, video, XML content or the like
    MX_CONTENT_ITEM_KIND_COPY,  // nothing: it is copied as it is
    MX_CONTENT_ITEM_KIND_TEXTURE,
    MX_CONTENT_ITEM_KIND_FONT_TEXTURE,
    MX_CONTENT_ITEM_KIND_MODEL,
    MX_CONTENT_ITEM_KIND_EFFECT,
} MxContentItemKind;

typedef struct MxContentItem {
    const char *name; // that a game loads it by: "Sprites/hero"; a copied file keeps its extension
    const char *path; // of its source, in the letter case that the project has
    int line;
    MxContentItemKind kind;
    const char *processor;         // its class's name; "" if the project gives none
    bool has_custom_processor;     // which is taken to do only what the usual one for the file does
    const char *const *parameters; // the processor's: names and values in turn, ending with NULL

    // The settings, with XNA's defaults. Only those of the item's kind are set.
    MxTextureOptions texture;
    MxFontOptions font;
    MxModelOptions model;
    MxEffectOptions effect;
} MxContentItem;

typedef struct MxContentProject {
    const char *path;
    const MxContentItem *items;
    int item_count;
} MxContentProject;

// Reads the project that `name` means under the root ("Content.mgcb"), for this manager and its children. From then on
// a name that the project has means its file, and a load that gives no options gets its settings. Where projects share
// a name, the later one's counts. It logs a warning for each custom processor. The result lasts until the manager is
// destroyed or its root is changed. NULL on failure.
MX_API const MxContentProject *mx_content_use_project(MxContentManager *content, const char *name);

// The item that has this name or this source file, in the projects that the manager uses. NULL if there is none.
MX_API const MxContentItem *mx_content_find_item(const MxContentManager *content, const char *name);

MX_END_DECLS

#endif
