// A content project inside a manager, and what its two readers share.
#ifndef MANX_SRC_CONTENT_PROJECT_PROJECT_H
#define MANX_SRC_CONTENT_PROJECT_PROJECT_H

#include <manx/content/content_project.h>

#include "content/files/name_index.h"

typedef struct MxiProject {
    MxContentProject view;
    struct MxiProject *older;
    MxContentItem *items;
    int item_capacity;
    MxiNameIndex names, paths; // both in the order of the items
    MxArena arena;
    size_t text_size; // of all the items
} MxiProject;

// lookup.c, which is all that a program with no project links.

// Destroys the older ones too. NULL is allowed.
void mxi_project_destroy(MxiProject *project);

// The newest project that the manager uses, or NULL.
const MxiProject *mxi_content_project(const MxContentManager *content);

// A path's name in whichever layer holds it, or else the whole path: what `names` and `paths` are searched by.
const char *mxi_project_key(const MxContentManager *content, const char *path);

// As mxi_content_find, but by way of the manager's projects. If `options` points to NULL, it gets the item's.
char *mxi_project_find(const MxContentManager *content, const MxAssetType *type, MxText directory, const char *name,
                       const void **options);

// items.c

enum {
    MXI_MAX_PROCESSOR_PARAMETERS = 64,
    MXI_MAX_PROJECT_TEXT = 64 << 20 // bytes
};

// An item as a project's file gives it. The texts need last only until it is added.
typedef struct MxiItemText {
    const char *project; // the path of the file that lists it
    int line;
    MxText file; // relative to `project`
    MxText name; // with no extension, unless it is copied
    bool is_copied;
    MxText importer, processor;
    MxText parameters[MXI_MAX_PROCESSOR_PARAMETERS][2];
    int parameter_count;
} MxiItemText;

// Replaces any earlier value of the parameter.
bool mxi_item_set_parameter(MxiItemText *item, MxText name, MxText value);

bool mxi_project_add_item(MxiProject *project, const MxiItemText *text);

// A path up to and including its last slash, and a path less its extension.
MxText mxi_item_folder(MxText path);
MxText mxi_item_stem(MxText path);

// The readers. An .mgcb file may include others, which it reads through `content`.

bool mxi_project_read_contentproj(MxiProject *project, MxBytes file);
bool mxi_project_read_mgcb(MxiProject *project, const MxContentManager *content, MxBytes file);

#endif
